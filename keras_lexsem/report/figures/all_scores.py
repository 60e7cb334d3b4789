"""Every published F1 and accuracy against ours, as a scatter plot."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from matplotlib.figure import Figure

from keras_lexsem.report.cells import COLUMNS, Cell
from keras_lexsem.report.figures.style import COLUMN_WIDTH, GREY, PALETTE, Rows, set_size
from keras_lexsem.report.section import Section, by_group

EXPLANATION = "Each point is one F1 or accuracy of a paper's table. On the line, ours equals the published one."
_METRICS = ("f1", "accuracy", "rsa", "wcd", "wmd", "cnn", "lr")
_MARKERS = "os^Dv<>P"


def shown_cells(sections: Sequence[Section]) -> dict[str, list[Cell]]:
    """Return the headline scores that are both published and measured, by the name of their table."""
    tables = {}
    for section in (section for members in by_group(sections).values() for section in members if section.paper):
        cells = [cell for cell in section.cells if cell.metric in _METRICS and not cell.variant]
        cells = [cell for cell in cells if cell.origin.name not in section.manifest.published_caveats]
        if compared := [cell for cell in cells if cell.difference is not None]:
            author = str(section.paper).partition(" (")[0]
            tables[f"{author}, {section.reference}"] = compared
    return tables


def draw(figure: Figure, tables: Mapping[str, Sequence[Cell]], width: float | None) -> Rows:
    """Draw each cell as a point, in its table's colour and shape."""
    set_size(figure, width or COLUMN_WIDTH, 3.3)
    axes = figure.subplots()
    axes.axline((0.5, 0.5), slope=1, color=GREY, linewidth=0.6)
    for (name, cells), colour, marker in zip(tables.items(), cycle(PALETTE), cycle(_MARKERS)):
        published, measured = zip(*((cell.published, cell.measured) for cell in cells), strict=True)
        axes.plot(published, measured, marker, color=colour, markerfacecolor="none", markeredgewidth=0.8, label=name)
    limits = (min(*axes.get_xlim(), *axes.get_ylim()), 1)
    axes.set(xlabel="Published F1 or accuracy", ylabel="Ours", xlim=limits, ylim=limits)
    axes.legend(loc="lower right", fontsize="small", labelspacing=0.2, handletextpad=0)
    return [COLUMNS, *(cell.row for cells in tables.values() for cell in cells)]
