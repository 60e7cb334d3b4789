"""Each number of an experiment, published or ours, with the labels that place it in a table or a figure."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from keras_lexsem.experiments.declaration import is_winning_trial, join_variants
from keras_lexsem.report.cells import BEST_OF, Cell
from keras_lexsem.report.section import Section
from keras_lexsem.report.tables.kinds import Kind, kind_of

PARTS_OF_F1 = ("precision", "recall")
"""Where space is short, these metrics give way to the F1 that follows from them."""
_MAIN_VARIANT = "headline"
"""Under this key, a declaration's `names` may name the rows that have no variant."""


class Label(NamedTuple):
    """A value of one dimension: its ID, and its display name."""

    key: str
    text: str


PUBLISHED, OURS = Label("published", "Publ."), Label("ours", "Ours")


class Score(NamedTuple):
    """One side of a cell: its published value, or our measurement.

    Attributes:
        labels: Its label in each dimension of a `Layout`, and in two more. `source` is `PUBLISHED` or `OURS`, and
            `change` is the control, ablation or rescoring that keeps it out of the main table.
        kind: The table that its `change` belongs in; None for a score of the main table.
    """

    cell: Cell
    labels: Mapping[str, Label]
    kind: Kind | None

    @property
    def is_published(self) -> bool:
        """Whether it is the published side."""
        return self.labels["source"] == PUBLISHED

    @property
    def value(self) -> float:
        """The published value, or our mean."""
        return (self.cell.published if self.is_published else self.cell.measured) or 0.0

    @property
    def on_stand_in(self) -> bool:
        """Whether we measured it on other data than the paper's."""
        return not self.is_published and self.cell.origin.on_stand_in

    def place(self, dimensions: Sequence[str]) -> tuple[Label, ...]:
        """Return its labels in some dimensions."""
        return tuple(self.labels[dimension] for dimension in dimensions)

    def relabelled(self, **labels: Label) -> Score:
        """Return it with other labels in some dimensions."""
        return self._replace(labels={**self.labels, **labels})


def scores_of(section: Section) -> list[Score]:
    """Return an experiment's scores.

    A cell that differs from the main table in two ways, such as a control's leak-free score, is left to `scores.csv`.
    """
    kind_of_part = cache(partial(kind_of, manifest=section.manifest))
    scores: dict[tuple[Label, ...], Score] = {}
    for cell in section.cells:
        parts = [part for part in cell.variant.split("+") if part]
        changes = [part for part in parts if kind_of_part(part)]
        if len(changes) <= 1:
            change, variant = "".join(changes), join_variants(*(part for part in parts if part not in changes))
            score = Score(cell, _labels(section, cell, variant, change), kind_of_part(change) if change else None)
            for side in _sides(section, score):
                scores.setdefault((*side.labels.values(), Label(cell.metric, "")), side)
    return list(scores.values())


def _labels(section: Section, cell: Cell, variant: str, change: str) -> dict[str, Label]:
    names, metric = section.names, section.names.metric(cell.metric)
    metric_name = metric.name + " (%)" * (cell.metric in section.layout.percent)
    return {
        "model": Label(cell.model, names.model(cell.model)),
        "variant": Label(variant, names.variant(variant) if variant else names.own.get(_MAIN_VARIANT, "")),
        "dataset": Label(cell.dataset, names.dataset(cell.dataset)),
        "subset": Label(cell.subset, names.subset(cell.subset)),
        "group": Label(metric.group, metric.group),
        # Metrics of different groups share a column if they have one name, as `train-positive` and `test-positive` do.
        "metric": Label(metric_name if metric.group else cell.metric, metric_name),
        "change": Label(change, names.variant(change)),
    }


def _sides(section: Section, score: Score) -> Iterator[Score]:
    cell, published_as = score.cell, section.layout.published_as
    # The published value of a control, or of a selected run, is that of its row in the main table.
    is_selected_run = BEST_OF in cell.variant or is_winning_trial(cell.variant)
    repeats_published = section.manifest.is_control(cell.variant) or is_selected_run
    if cell.published is not None and not repeats_published:
        published = score.relabelled(source=PUBLISHED)
        was_run = cell.origin.records or cell.origin.setup.not_run
        yield published.relabelled(model=Label("", published_as)) if published_as and was_run else published
    if cell.values:
        yield score.relabelled(source=OURS)


def main_scores(section: Section, scores: Sequence[Score]) -> list[Score]:
    """Return the scores of the main table."""
    metrics = section.layout.metrics or section.manifest.metrics
    return [score for score in scores if score.kind is None and score.cell.metric in metrics]


def ranks(section: Section, scores: Sequence[Score]) -> dict[tuple[str, Label], int]:
    """Return the position of each label in its dimension: the order of the declaration's metrics and rows."""
    metrics = [*section.layout.metrics, *section.manifest.metrics]
    by_metric = sorted(scores, key=lambda score: metrics.index(score.cell.metric))
    labels = [("source", PUBLISHED), ("source", OURS)]
    labels += [(dimension, score.labels[dimension]) for score in by_metric for dimension in ("group", "metric")]
    labels += [item for score in scores for item in score.labels.items()]
    # The label with an empty ID, such as that of the rows without a variant, comes first.
    labels.sort(key=lambda item: bool(item[1].key) or item[0] == "group")
    return {item: rank for rank, item in enumerate(dict.fromkeys(labels))}
