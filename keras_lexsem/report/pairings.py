"""Selects the pairs of rows that a claim compares."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from keras_lexsem.experiments.declaration import PUBLISHED, Claim, is_winning_trial
from keras_lexsem.experiments.manifest import Manifest, ManifestRow
from keras_lexsem.experiments.published import published_score
from keras_lexsem.experiments.records import Record
from keras_lexsem.report.bootstrap import Outcomes, Spread, pooled_spread
from keras_lexsem.report.outcomes import outcomes_of


class Side(NamedTuple):
    """One of the two rows in a comparison. If it is only `quoted`, its published score serves as its outcomes."""

    name: str
    row: ManifestRow
    published: float | None
    outcomes: Outcomes | None
    quoted: bool = False


class Pairing(NamedTuple):
    """Two sides on one data set.

    Attributes:
        better: The side that the claim says is better.
        than: The other side. Its name is `PUBLISHED` if it is the first side's own published score.
        spread: The standard deviation over seeds, or None if no row on the data set has several runs.
    """

    better: Side
    than: Side
    spread: Spread | None

    @property
    def key(self) -> tuple[str, str, str]:
        """The data set of the published values and the names of both sides, which identify it within a claim."""
        return self.better.row.published_on, self.better.name, self.than.name

    @property
    def measured_rows(self) -> list[ManifestRow]:
        """The rows of the sides that are not quoted."""
        return [side.row for side in (self.better, self.than) if not side.quoted]


def find_pairings(manifest: Manifest, claim: Claim, records: Mapping[str, Record]) -> Iterator[Pairing]:
    """Yield each pair of rows that a claim compares, on each of its data sets.

    Args:
        manifest: The experiment as it was run.
        claim: One of its claims.
        records: Its records by key.

    Returns:
        An iterator over the pairings. A side that was not run has no outcomes.
    """
    rows = [row for row in manifest.rows if not claim.datasets or row.published_on in claim.datasets]
    rows = [row for row in rows if not is_winning_trial(row.variant)]
    sides = [side for row in rows if (side := _build_side(manifest, claim, row, records))]
    for first in (side for side in sides if _is_claimed_better(manifest, claim, side)):
        dataset_sides = [side for side in sides if side.row.published_on == first.row.published_on]
        rivals = [side for side in dataset_sides if side.name in claim.than]
        if PUBLISHED in claim.than and first.published is not None:
            rivals.insert(0, _build_quoted_side(PUBLISHED, first.row, first.published))
        for second in rivals:
            better, than = (
                _score_on_common_pairs(manifest, claim, records, first, second),
                _score_on_common_pairs(manifest, claim, records, second, first),
            )
            # If both rows have a single run, the spread over seeds is estimated from the table's other rows.
            yield Pairing(better, than, _pool_spread([better, than]) or _pool_spread(dataset_sides))


def _score_on_common_pairs(
    manifest: Manifest, claim: Claim, records: Mapping[str, Record], side: Side, rival: Side
) -> Side:
    """For a leak-free claim, return `side` without the test pairs that `rival` was trained on."""
    if "leak-free" not in claim.scored.split("+") or side.quoted or side.outcomes is None:
        return side
    runs, rival_runs = (_get_runs(item.row, records) for item in (side, rival))
    grouping = manifest.groupings.get(side.row.dataset)
    return side._replace(outcomes=outcomes_of(runs, claim.metric, claim.scored, grouping, rival_runs))


def _get_runs(row: ManifestRow, records: Mapping[str, Record]) -> list[Record]:
    return [records[key] for key in row.records if "analysis" not in records[key]]


def _pool_spread(sides: list[Side]) -> Spread | None:
    return pooled_spread([side.outcomes for side in sides if side.outcomes])


def _is_claimed_better(manifest: Manifest, claim: Claim, side: Side) -> bool:
    if claim.better:
        return side.name in claim.better
    is_trained = bool(side.row.records or side.row.setup.not_run)
    return is_trained and not manifest.is_control(side.row.variant) and side.name not in manifest.published_caveats


def _build_side(manifest: Manifest, claim: Claim, row: ManifestRow, records: Mapping[str, Record]) -> Side | None:
    """Return a row as one side of a comparison, or None if it has no score in the claim's metric."""
    published = published_score(row.published, manifest.metrics, claim.metric, claim.scored)
    runs = _get_runs(row, records)
    if outcomes := outcomes_of(runs, claim.metric, claim.scored, manifest.groupings.get(row.dataset)):
        return Side(row.name, row, published, outcomes)
    if published is None:
        return None
    is_quoted = not row.records and not row.setup.not_run and not claim.scored and row.name not in claim.better
    return _build_quoted_side(row.name, row, published) if is_quoted else Side(row.name, row, published, None)


def _build_quoted_side(name: str, row: ManifestRow, score: float) -> Side:
    return Side(name, row, score, Outcomes(np.array([score]), fixed=True), quoted=True)
