"""The figures of a report. `catalogue` says which there are, `files` saves them, and the other modules draw them."""
