"""Which dimensions of some scores make a table's blocks, its rows and its columns."""

from collections.abc import Sequence
from typing import NamedTuple

from keras_lexsem.experiments.layout import Layout
from keras_lexsem.report.tables.scores import Score


class Arrangement(NamedTuple):
    """The dimensions of each direction, outermost first."""

    blocks: tuple[str, ...]
    rows: tuple[str, ...]
    columns: tuple[str, ...]

    @property
    def dimensions(self) -> tuple[str, ...]:
        """All that are shown."""
        return (*self.blocks, *self.rows, *self.columns)


def arrange(scores: Sequence[Score], layout: Layout, changes_down: bool, sources_down: bool) -> Arrangement:
    """Complete a declared layout, so that every score has a place of its own.

    A dimension in which all the scores are alike is left out, and is for the caption to name.

    Args:
        scores: The table's scores.
        layout: What its declaration asks for.
        changes_down: Whether controls and the like are rows, and not columns.
        sources_down: Whether our scores are in a row below the published ones, and not in a column beside them.
    """
    blocks: list[str] = list(layout.blocks)
    rows: list[str] = list(layout.rows)
    columns: list[str] = list(layout.columns)
    if not (blocks or rows or columns):
        (blocks if _datasets_share_word_classes(scores) else columns).append("dataset")
    declared = {*blocks, *rows, *columns}
    rows += [dimension for dimension in ("model", "variant") if dimension not in declared]
    columns += [dimension for dimension in ("subset", "group", "metric") if dimension not in declared]
    (rows if changes_down else columns).append("change")
    (rows if sources_down else columns).append("source")
    # Where each metric has a data set of its own, a layout need not place the data sets.
    if len({score.place([*blocks, *rows, *columns]) for score in scores}) < len(scores):
        blocks.insert(0, "dataset")

    def shown(dimensions: list[str]) -> tuple[str, ...]:
        return tuple(dimension for dimension in dimensions if _says_something(scores, dimension))

    shown_rows, shown_columns = shown(rows), shown(columns)
    # Every table has a label before its numbers, and a heading above them.
    if set(shown_rows) <= {"source"}:
        shown_rows = (rows[0] if scores[0].labels[rows[0]].text else "dataset", *shown_rows)
    if set(shown_columns) <= {"source"} and "metric" in columns:
        shown_columns = ("metric", *shown_columns)
    return Arrangement(shown(blocks), shown_rows, shown_columns or ("source",))


def _says_something(scores: Sequence[Score], dimension: str) -> bool:
    labels = {score.labels[dimension] for score in scores}
    return len(labels) > 1 or (dimension == "group" and any(label.text for label in labels))


def _datasets_share_word_classes(scores: Sequence[Score]) -> bool:
    """Tell whether every data set has the same several word classes, so that these make good columns."""
    classes: dict[str, set[str]] = {}
    for score in scores:
        classes.setdefault(score.cell.dataset, set()).add(score.cell.subset)
    first, *others = classes.values()
    return len(first) > 1 and all(other == first for other in others)
