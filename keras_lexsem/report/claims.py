"""A verdict on each claim of the papers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from keras_lexsem.experiments.declaration import PUBLISHED, Claim
from keras_lexsem.report.agreement import Agreement
from keras_lexsem.report.comparisons import ONE_SEED, Comparison, EffectSize, Verdict
from keras_lexsem.report.effects import effects_as_text
from keras_lexsem.report.names import Names, listed

OWN_COLUMNS = ("table", "claim", "verdict", "published", "measured", "low", "high")
"""The columns that do not depend on the reference. Every release's `claims.csv` starts with them."""
COLUMNS = (*OWN_COLUMNS, "reference", "agrees")
METHOD = (
    "A claim says that one row of a table beats another, and its effect is the difference between their scores. An F1 "
    "is the mean over the word classes. Our effect has one 95% interval, which covers both the choice of seeds and the "
    "sample of test items. Where five hypernyms account for most of the positive pairs, the pairs are resampled by "
    "hypernym. Analogies are resampled by their answer.",
    "A claim that makes several comparisons gets the verdict of the weakest, whose numbers are the ones shown. A "
    "baseline that we only quote enters with its published score, without an error of its own. On other vectors "
    "than the paper's, a win and a loss count alike, and the verdict says that the vectors differ.",
    "For a claim that rows reach their published scores, the effect is our score minus the published one, and the "
    "interval is compared with minus the table's tolerance instead of zero. The test set is fixed, so that interval "
    "covers only the seeds. Each row is one comparison, so no shortfall is averaged away.",
)
AGREEMENT_METHOD = (
    "The reference is the committed run of the `full` profile. This run agrees with it on a claim if each of its "
    "effects is in the reference's prediction interval for a new run. Those intervals cover the seeds, and hold "
    "together at 95%, so about one claim in twenty disagrees by chance. Agreement is not a verdict."
)
MEANINGS = {
    Verdict.REPRODUCED: "Our interval is above zero. The size agrees too if it includes the published effect.",
    Verdict.CONTRADICTED: (
        "Our interval is below zero, so the effect is reversed here; or a score is below the published one by more "
        "than the tolerance."
    ),
    Verdict.NOT_REPLICATED: "Our interval includes zero and excludes the published effect.",
    Verdict.UNDECIDED: "Our interval includes zero and any published effect, so the test is too small to tell.",
    Verdict.NOT_COMPARABLE: (
        "The claim was not run, ran on stand-in data, or ran at too small a scale to judge: with one seed, capped "
        "epochs or little text."
    ),
}
# Of a claim's comparisons, the one whose verdict comes first here decides.
_WEAKEST_FIRST = (
    Verdict.CONTRADICTED,
    Verdict.NOT_REPLICATED,
    Verdict.NOT_COMPARABLE,
    Verdict.UNDECIDED,
    Verdict.REPRODUCED,
)
_SIZE_REMARKS = {
    EffectSize.AGREES: "the size agrees with the published effect",
    EffectSize.SMALLER: "smaller than the published effect",
    EffectSize.LARGER: "larger than the published effect",
}
_AGREES_VALUES = {True: "yes", False: "no", None: ""}


class Effects(NamedTuple):
    """The published effect, ours, and the ends of our interval. Each is None if it is not known."""

    published: float | None
    measured: float | None = None
    low: float | None = None
    high: float | None = None


class Finding(NamedTuple):
    """A claim of a table, with every comparison that it makes, and the names of that table's rows.

    `verdict` is always this run's own. `reference` has the committed one, if there is a reference.
    """

    table: str
    claim: Claim
    comparisons: Sequence[Comparison]
    names: Names = Names()
    reference: Agreement | None = None

    @property
    def deciding(self) -> Comparison:
        """The weakest comparison."""

        def get_rank(comparison: Comparison) -> tuple[int, float]:
            lowest = comparison.measured if comparison.low is None else comparison.low
            margin = -math.inf if lowest is None else lowest - comparison.threshold
            return _WEAKEST_FIRST.index(comparison.verdict), margin

        return min(self.comparisons or [Comparison("", "", "", None)], key=get_rank)

    @property
    def verdict(self) -> Verdict:
        """The verdict of the weakest comparison."""
        return self.deciding.verdict

    @property
    def effects(self) -> Effects:
        """The effects of the weakest comparison. One from stand-in data is never shown beside a published one."""
        found = self.deciding
        if found.on_stand_in and found.published is not None:
            return Effects(found.published)
        return Effects(found.published, found.measured, found.low, found.high)

    @property
    def row(self) -> list[object]:
        """Its values under `COLUMNS`."""
        reference = [str(self.reference.verdict), _AGREES_VALUES[self.reference.agrees]] if self.reference else ["", ""]
        return [self.table, self.claim.says, str(self.verdict), *self.effects, *reference]

    @property
    def agreement_text(self) -> str:
        """Whether this run agrees with the reference, in words; empty if there is no reference."""
        if self.reference is None:
            return ""
        if self.reference.agrees is None:
            return f"this run is not compared: {self.reference.reason}"
        return "this run agrees" if self.reference.agrees else "this run disagrees"

    @property
    def shown_effects(self) -> list[str]:
        """The published effect, ours and our interval, as text."""
        return effects_as_text(*self.effects)

    @property
    def remarks(self) -> str:
        """What a reader needs to know beside the numbers."""
        found, names, remarks = self.deciding, self.names, [self.deciding.obstacle]
        if found.obstacle == ONE_SEED and found.low is not None:
            remarks.append("the interval covers only the test items")
        if found.size:
            remarks.append(_SIZE_REMARKS[found.size])
        if found.than == PUBLISHED:
            remarks += self._describe_published_scores()
        elif len(self.comparisons) > 1 and not found.obstacle:
            weakest = f"{names.row(found.better)} against {names.row(found.than)} on {names.dataset(found.dataset)}"
            remarks.append(f"{self._count_held()} comparisons hold, and the weakest is {weakest}")
        if found.unlike_the_paper:
            remarks.append(f"not the paper's {' or '.join(sorted(found.unlike_the_paper))}")
        return ". ".join(filter(None, ["; ".join(filter(None, remarks)), " ".join(found.caveats)]))

    def _count_held(self) -> str:
        return f"{sum(item.verdict is Verdict.REPRODUCED for item in self.comparisons)} of {len(self.comparisons)}"

    def _describe_published_scores(self) -> list[str]:
        """Return the tolerance, the weakest row, and each other row whose mean is not within the tolerance."""
        deciding, names = self.deciding, self.names
        if deciding.scores is None:
            return []
        has_several_datasets = len({item.dataset for item in self.comparisons}) > 1

        def describe(item: Comparison) -> str:
            assert item.scores
            dataset = f" on {names.dataset(item.dataset)}" * has_several_datasets
            return f"{names.row(item.better)}{dataset} ({item.scores[0]:.3f} against {item.scores[1]:.3f})"

        remarks = [f"the tolerance is {abs(deciding.threshold):g}"]
        if len(self.comparisons) == 1:
            return [*remarks, describe(deciding)]
        if not deciding.obstacle:
            remarks.append(f"{self._count_held()} rows are shown to be within it")
        remarks.append(f"the weakest is {describe(deciding)}")
        others = (item for item in self.comparisons if item is not deciding and item.scores)
        if short_rows := listed(describe(item) for item in others if (item.measured or 0) < item.threshold):
            remarks.append(f"also below the tolerance: {short_rows}")
        return remarks
