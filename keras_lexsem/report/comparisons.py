"""The comparisons that a claim makes: our effect with its interval, beside the published effect."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from keras_lexsem.experiments.declaration import PUBLISHED, Claim
from keras_lexsem.experiments.manifest import Manifest
from keras_lexsem.experiments.records import Record
from keras_lexsem.report.bootstrap import compute_seed_margin, interval
from keras_lexsem.report.formats.sheet import DECIMALS
from keras_lexsem.report.pairings import Pairing, find_pairings

ONE_SEED = "run at too small a scale: one seed"
"""The obstacle of a comparison whose spread over seeds is not known."""


class Verdict(StrEnum):
    """`claims.MEANINGS` says what each means."""

    REPRODUCED = "reproduced"
    CONTRADICTED = "contradicted"
    NOT_REPLICATED = "not replicated"
    UNDECIDED = "undecided"
    NOT_COMPARABLE = "not comparable"


class EffectSize(StrEnum):
    """The size of our effect relative to the published one. It agrees if our interval includes that effect."""

    AGREES = "agrees"
    SMALLER = "smaller"
    LARGER = "larger"


class Comparison(NamedTuple):
    """One row against another on one data set. An effect is how far the row that should be better is ahead.

    Attributes:
        published: The paper's effect, if it gives both numbers.
        measured: Ours, with the ends of its interval in `low` and `high`; None if a row was not run.
        obstacle: Why it cannot be judged, or empty if it can.
        on_stand_in: Whether it ran on other data than the paper's.
        unlike_the_paper: Which of its vectors, corpus and test items were not the paper's.
        threshold: The value that the effect has to exceed: zero, or minus the table's tolerance if `than` is
            `PUBLISHED`.
        scores: Our score and the published one, if `than` is `PUBLISHED`.
        caveats: The `published_caveats` of its rows.
    """

    dataset: str
    better: str
    than: str
    published: float | None
    measured: float | None = None
    low: float | None = None
    high: float | None = None
    obstacle: str = "not run"
    on_stand_in: bool = False
    unlike_the_paper: frozenset[str] = frozenset()
    threshold: float = 0.0
    scores: tuple[float, float] | None = None
    caveats: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        """The verdict that follows from the interval, unless there is an obstacle."""
        if self.obstacle or self.low is None or self.high is None:
            return Verdict.NOT_COMPARABLE
        if self.low > self.threshold:
            return Verdict.REPRODUCED
        if self.high < self.threshold:
            return Verdict.CONTRADICTED
        return Verdict.UNDECIDED if self._relative_size in (None, EffectSize.AGREES) else Verdict.NOT_REPLICATED

    @property
    def size(self) -> EffectSize | None:
        """The size of a reproduced effect; None for any other verdict, or if no effect is published."""
        return self._relative_size if self.verdict is Verdict.REPRODUCED else None

    @property
    def _relative_size(self) -> EffectSize | None:
        if self.published is None or self.low is None or self.high is None:
            return None
        published = round(self.published, DECIMALS)
        if self.high < published:
            return EffectSize.SMALLER
        return EffectSize.LARGER if self.low > published else EffectSize.AGREES


def comparisons(manifest: Manifest, claim: Claim, records: Mapping[str, Record]) -> Iterator[Comparison]:
    """Yield a comparison for each pair of rows that a claim sets against each other, on each of its data sets.

    Args:
        manifest: The experiment as it was run.
        claim: One of its claims.
        records: Its records by key.

    Returns:
        An iterator over the comparisons, including those that cannot be judged.
    """
    return (_compare(manifest, claim, pairing) for pairing in find_pairings(manifest, claim, records))


def _compare(manifest: Manifest, claim: Claim, pairing: Pairing) -> Comparison:
    better, than, spread = pairing
    first, second = (than, better) if claim.lower else (better, than)
    against_published, rows = than.name == PUBLISHED, pairing.measured_rows
    has_published_effect = not against_published and first.published is not None and second.published is not None
    comparison = Comparison(
        better.row.dataset,
        better.name,
        than.name,
        (first.published or 0) - (second.published or 0) if has_published_effect else None,
        threshold=-(manifest.tolerance or 0.0) if against_published else 0.0,
        caveats=tuple(filter(None, (manifest.published_caveats.get(side.name) for side in (better, than)))),
    )
    if first.outcomes is None or second.outcomes is None:
        return comparison
    is_fixed = first.outcomes.fixed and second.outcomes.fixed
    on_stand_in = any(row.on_stand_in for row in rows)
    if on_stand_in:
        obstacle = "run on stand-in data"
    elif reduction := next(filter(None, (row.setup.reduction for row in rows)), ""):
        obstacle = f"run at too small a scale: {reduction}"
    else:
        obstacle = ONE_SEED if spread is None and not is_fixed else ""
    unlike = frozenset(what for row in rows for what in row.setup.unlike_the_paper)
    comparison = comparison._replace(obstacle=obstacle, on_stand_in=on_stand_in, unlike_the_paper=unlike)
    if against_published and on_stand_in:
        return comparison

    means = float(first.outcomes.values.mean()), float(second.outcomes.values.mean())
    measured = means[0] - means[1]
    comparison = comparison._replace(measured=measured)
    if not against_published:
        low, high = interval(first.outcomes, second.outcomes, spread)
    else:
        # The published score is of the same test set, so the items add no error.
        comparison = comparison._replace(scores=(means[1], means[0]) if claim.lower else means)
        if spread is None and not is_fixed:
            return comparison
        margin = compute_seed_margin([first.outcomes, second.outcomes], spread) if spread else 0.0
        low, high = measured - margin, measured + margin
    # The ends are rounded as in `claims.csv`, so that a reader of that file reaches the same verdict.
    return comparison._replace(low=round(low, DECIMALS), high=round(high, DECIMALS))
