"""One declaration for each table or figure, the runner that carries it out, and the records it leaves."""
