"""From an experiment's records to its cells, which are the rows of `scores.csv`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from keras_lexsem.data.pairs import WORD_CLASSES
from keras_lexsem.experiments.declaration import is_winning_trial, join_variants
from keras_lexsem.experiments.manifest import Manifest, ManifestRow
from keras_lexsem.experiments.records import Record

COLUMNS = ("table", "model", "dataset", "subset", "variant", "metric", "published", "measured", "sd", "runs", "setup")
KEY_COLUMNS = COLUMNS[:6]
QUOTED = "quoted"
BEST_OF = "best-of-"
"""With a number after it, the variant of the run that is best on validation among that many."""


class _Place(NamedTuple):
    """Where a score is within its row."""

    subset: str
    variant: str
    metric: str


@dataclass(frozen=True)
class Cell:
    """One number of a table: the paper's, ours, or both.

    `values` has our score in each run, and `origin` is the row of the manifest that the cell comes from.
    """

    table: str
    model: str
    dataset: str
    subset: str
    variant: str
    metric: str
    published: float | None
    values: tuple[float, ...]
    origin: ManifestRow

    @property
    def measured(self) -> float | None:
        """The mean of the runs."""
        return fmean(self.values) if self.values else None

    @property
    def sd(self) -> float | None:
        """The sample standard deviation of the runs, if there are several."""
        return stdev(self.values) if len(self.values) > 1 else None

    @property
    def runs(self) -> int:
        """How many runs there are."""
        return len(self.values)

    @property
    def setup(self) -> str:
        """What the runs were made with, or that the number is only quoted."""
        if self.values:
            return self.origin.setup.text
        return f"{QUOTED}; {self.origin.setup.text}" if self.origin.setup.not_run else QUOTED

    @property
    def key(self) -> tuple[str, ...]:
        """Its values under `KEY_COLUMNS`."""
        return tuple(getattr(self, column) for column in KEY_COLUMNS)

    @property
    def row(self) -> list[object]:
        """Its values under `COLUMNS`."""
        return [getattr(self, column) for column in COLUMNS]

    @property
    def difference(self) -> float | None:
        """Our score minus the paper's."""
        return None if self.measured is None or self.published is None else self.measured - self.published


def cells_of(manifest: Manifest, records: Mapping[str, Record]) -> list[Cell]:
    """Return an experiment's cells. A published value shares a cell with ours only if both are on the same data set."""
    cells: dict[tuple[str, ...], Cell] = {}
    for row in manifest.rows:
        for cell in _cells_of_row(manifest, row, [records[key] for key in row.records]):
            # Rows for different data sets may have run on one stand-in, and so give the same cell twice.
            cells.setdefault(cell.key, cell)
    return list(cells.values())


def _cells_of_row(manifest: Manifest, row: ManifestRow, runs: list[Record]) -> Iterator[Cell]:
    """Yield the cells that a row measured, and then the published values that have no measurement beside them."""

    def cell(dataset: str, place: _Place, published: float | None, values: list[float]) -> Cell:
        variant = join_variants(row.variant, place.variant)
        return Cell(manifest.id, row.model, dataset, place.subset, variant, place.metric, published, tuple(values), row)

    published, measured = dict(_published(row, manifest.metrics)), _measured(runs, manifest.metrics)
    comparable = {} if row.on_stand_in else published
    for place, values in measured.items():
        yield cell(row.dataset, place, comparable.get(place), values)
    if row.best_of and len(runs) >= row.best_of:
        best = max(runs[: row.best_of], key=lambda record: record["val_f1"])
        for place, values in _measured([best], manifest.metrics).items():
            if not place.variant:
                yield cell(
                    row.dataset, place._replace(variant=f"{BEST_OF}{row.best_of}"), comparable.get(place), values
                )
    if not manifest.is_control(row.variant) and not is_winning_trial(row.variant):
        for place, value in published.items():
            if value is not None and (row.on_stand_in or place not in measured):
                yield cell(row.published_on, place, value, [])


def _published(row: ManifestRow, metrics: list[str]) -> Iterator[tuple[_Place, float | None]]:
    for key, values in row.published.items():
        subset, variant = (key, "") if key in (*WORD_CLASSES.values(), "all") else ("all", key)
        for metric, value in zip(metrics, values, strict=True):
            yield _Place(subset, variant, metric), value


def _measured(records: list[Record], metrics: list[str]) -> dict[_Place, list[float]]:
    values = defaultdict(list)
    for scores in (scores for record in records for scores in record["scores"]):
        for metric in (metric for metric in metrics if metric in scores):
            values[_Place(scores["subset"], scores["variant"], metric)].append(scores[metric])
    return dict(values)
