"""A table's headline scores as dots: ours beside the published ones, with the quoted baselines."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from keras_lexsem.report.cells import COLUMNS
from keras_lexsem.report.figures.style import (
    BLUE,
    COLUMN_WIDTH,
    ORANGE,
    PAGE_WIDTH,
    WIDEST_IN_A_COLUMN,
    Rows,
    set_size,
)
from keras_lexsem.report.section import Section
from keras_lexsem.report.tables.scores import PARTS_OF_F1, Label, Score, main_scores, ranks, scores_of

EXPLANATION = (
    "Dots are measured here, with a bar of one standard deviation where there are several runs. Diamonds, where shown, "
    "are published scores, and a row without a dot is only quoted."
)
_MOST_PANELS_STACKED, _MOST_PANELS_ACROSS = 3, 4
# Heights in inches: of one model's row, of a line of a title or an axis's label, of a panel's ticks and
# padding, and of the legend.
_ROW_HEIGHT, _TEXT_HEIGHT, _PANEL_MARGIN, _LEGEND_HEIGHT = 0.14, 0.16, 0.33, 0.3

Panel = list[Score]


def shown_scores(section: Section) -> list[Score]:
    """Return the main table's scores in the headline metrics, on the data sets that were run.

    The headline metrics are those that the layout lists, or else the first metric that each data set has.
    """
    scores = [score for score in main_scores(section, scores_of(section)) if score.cell.metric not in PARTS_OF_F1]
    measured = {(score.cell.dataset, score.cell.metric) for score in scores if not score.is_published}
    if not section.layout.metrics:
        first_metrics: dict[str, str] = {}
        for dataset, metric in sorted(measured, key=lambda pair: section.manifest.metrics.index(pair[1])):
            first_metrics.setdefault(dataset, metric)
        measured = set(first_metrics.items())
    return [score for score in scores if (score.cell.dataset, score.cell.metric) in measured]


def draw(figure: Figure, section: Section, width: float | None) -> Rows:
    """Draw a panel for each data set, word class and metric, with a row for each model."""
    scores = shown_scores(section)
    variant_has_panels = "variant" in (*section.layout.blocks, *section.layout.columns)
    title_dimensions = [*["variant"] * variant_has_panels, "dataset", "subset"]
    panel_dimensions = [*title_dimensions, "group", "metric"]
    row_dimensions = ["model", *["variant"] * (not variant_has_panels)]
    position = ranks(section, scores)

    def rank(score: Score, dimensions: Sequence[str]) -> list[int]:
        return [position[dimension, score.labels[dimension]] for dimension in dimensions]

    panels: dict[tuple[Label, ...], Panel] = {}
    for score in sorted(scores, key=lambda score: rank(score, panel_dimensions)):
        panels.setdefault(score.place(panel_dimensions), []).append(score)
    lines = _lines_of_panels(list(panels.values()), stacked=width is not None and width <= WIDEST_IN_A_COLUMN)
    rows_of_lines = []
    for line in lines:
        in_order = sorted((score for panel in line for score in panel), key=lambda score: rank(score, row_dimensions))
        rows_of_lines.append(list(dict.fromkeys(score.place(row_dimensions) for score in in_order)))

    across, heights = max(map(len, lines)), [len(rows) + 0.6 for rows in rows_of_lines]
    one_metric = len({score.cell.metric for score in scores}) == 1
    title_lines = sum(bool(label.text) for line in lines for label in line[0][0].place(title_dimensions))
    text_lines = title_lines + (1 if one_metric else len(lines))
    height = _LEGEND_HEIGHT + _PANEL_MARGIN * len(lines) + _TEXT_HEIGHT * text_lines + _ROW_HEIGHT * sum(heights)
    set_size(figure, width or (PAGE_WIDTH if across > 1 else COLUMN_WIDTH), height)
    grid = figure.add_gridspec(len(lines), across, height_ratios=heights)
    for down, (line, rows) in enumerate(zip(lines, rows_of_lines, strict=True)):
        for right, panel in enumerate(line):
            axes = figure.add_subplot(grid[down, right], sharex=figure.axes[0] if one_metric and figure.axes else None)
            _draw_panel(axes, panel, [rows.index(score.place(row_dimensions)) for score in panel])
            labels = [_joined(row, ", ") if right == 0 else "" for row in rows]
            axes.set(yticks=range(len(rows)), yticklabels=labels, ylim=(len(rows) - 0.2, -0.8))
            axes.set_title(_joined(panel[0].place(title_dimensions), "\n"))
            if not one_metric or down == len(lines) - 1:
                metric = section.names.metric(panel[0].cell.metric)
                axes.set_xlabel(f"{metric.group} {metric.name}".strip())
    handles = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(handles.values(), handles.keys(), loc="outside upper right", ncols=len(handles))
    cells = {id(score.cell): score.cell for score in scores}
    return [COLUMNS, *(cell.row for cell in cells.values())]


def _joined(labels: Sequence[Label], separator: str) -> str:
    return separator.join(label.text for label in labels if label.text)


def _lines_of_panels(panels: Sequence[Panel], stacked: bool) -> list[Sequence[Panel]]:
    """Divide the panels into the lines of the figure. Word classes go side by side, with a line for each data set."""
    word_classes = len({panel[0].cell.subset for panel in panels})
    if stacked or (word_classes == 1 and len(panels) <= _MOST_PANELS_STACKED):
        across = 1
    else:
        across = min(word_classes if word_classes > 1 else math.ceil(len(panels) / 2), _MOST_PANELS_ACROSS)
    return [panels[start : start + across] for start in range(0, len(panels), across)]


def _draw_panel(axes: Axes, panel: Panel, rows: Sequence[int]) -> None:
    """Draw each score in the row of that number."""
    if published := [(score.value, row) for score, row in zip(panel, rows, strict=True) if score.is_published]:
        axes.plot(*zip(*published, strict=True), "D", color=ORANGE, markerfacecolor="none", label="Published")
    ours = [
        (score.value, row, score.cell.sd or 0) for score, row in zip(panel, rows, strict=True) if not score.is_published
    ]
    if ours:
        means, heights, spreads = zip(*ours, strict=True)
        axes.errorbar(means, heights, xerr=spreads, fmt="o", color=BLUE, label="Ours")
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.margins(x=0.08)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color="0.9")
