"""Diagrams of the thesis's networks, with the inputs at the bottom."""

from matplotlib.figure import Figure

from keras_lexsem.report.figures.style import BLUE, COLUMN_WIDTH, GREY, ORANGE, Rows, set_size
from keras_lexsem.report.section import Section

# A node has a one-letter name, its text, its column, its row, and the names of the nodes that feed it.
# An encoder's name is a capital letter.
Node = tuple[str, str, float, float, str]
_WORDS: list[Node] = [("x", "$x$", 1, 0, ""), ("y", "$y$", 3, 0, ""), ("A", "$F$", 1, 1, "x"), ("B", "$F$", 3, 1, "y")]
_DIAGRAMS: dict[str, list[Node]] = {
    "thesis-fig18": [
        ("x", "hyponym $x$", 1, 0, ""),
        ("y", "hypernym $y$", 3, 0, ""),
        *_WORDS[2:],
        ("e", r"$\Vert \max(0,\ F(y) - F(x)) \Vert^2$", 2, 2, "AB"),
    ],
    "thesis-fig22": [*_WORDS, ("d", "$d(F(x),\\ F(y))$", 2, 2, "AB")],
    "thesis-fig23": [*_WORDS, ("C", "$F$", 3, 2, "B"), ("d", "$d(F(x),\\ F(F(y)))$", 2, 3, "AC")],
    "thesis-fig25": [
        *_WORDS,
        ("C", "$F$", 3, 2, "B"),
        ("s", "siamese $d$", 1, 3, "AB"),
        ("p", "parasiamese $d$", 3, 3, "AC"),
        ("c", "contrast $c$", 2, 4, "sp"),
    ],
    "thesis-fig26": [
        *_WORDS,
        ("C", "$F$", 0.6, 2, "A"),
        ("D", "$F$", 3.4, 2, "B"),
        ("l", "$d(F(F(x)),\\ F(y))$", 1, 3.2, "CB"),
        ("r", "$d(F(x),\\ F(F(y)))$", 3, 3.2, "AD"),
        ("s", "sum", 2, 4.2, "lr"),
    ],
}


def draw(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw the diagram that has the experiment's ID."""
    nodes = _DIAGRAMS[section.manifest.id]
    top = max(node[3] for node in nodes)
    set_size(figure, width or COLUMN_WIDTH, 0.6 + 0.52 * top)
    axes, boxes = figure.subplots(), {}
    for key, text, column, row, sources in nodes:
        colour = BLUE if key.isupper() else ORANGE if sources else GREY
        frame = {"boxstyle": "square,pad=0.6" if key.isupper() else "round,pad=0.45", "fc": "white", "ec": colour}
        boxes[key] = axes.text(column, row, text, ha="center", va="center", bbox=frame, parse_math=True)
        for source in sources:
            ends = {"patchA": boxes[source].get_bbox_patch(), "patchB": boxes[key].get_bbox_patch()}
            arrow = {"arrowstyle": "-|>", "color": GREY, "lw": 0.8, **ends}
            axes.annotate("", (column, row), boxes[source].get_position(), arrowprops=arrow, zorder=4)
    axes.text(2, 1, "shared weights", ha="center", va="center", size="small", color=BLUE)
    axes.set(xlim=(0, 4), ylim=(-0.4, top + 0.4))
    axes.set_axis_off()
    return [("node", "text", "column", "row", "inputs"), *nodes]
