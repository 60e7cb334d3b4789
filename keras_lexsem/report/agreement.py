"""Tests whether a run's effects agree with the reference's, within the variation between seeds."""

from collections.abc import Mapping
from typing import NamedTuple

from keras_lexsem.experiments.declaration import Claim
from keras_lexsem.experiments.manifest import Manifest
from keras_lexsem.experiments.records import Record
from keras_lexsem.report.bootstrap import LEVEL, Outcomes, compute_seed_margin
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.formats.sheet import DECIMALS
from keras_lexsem.report.pairings import Pairing, find_pairings
from keras_lexsem.report.reference import Reference, RowMatch

_UNCOMPARED_REASONS = {
    RowMatch.COPIED: "its records are identical to the reference's",
    RowMatch.OTHER_SETUP: "its vectors, data or size differ",
}


class Agreement(NamedTuple):
    """The reference's verdict on a claim, and how a run relates to it.

    Attributes:
        verdict: The committed verdict.
        agrees: Whether the run's effects agree with the reference's; None if they were not compared.
        reason: Why they were not compared.
    """

    verdict: Verdict
    agrees: bool | None
    reason: str = ""


def compute_agreement(
    manifest: Manifest, claim: Claim, records: Mapping[str, Record], reference: Reference
) -> Agreement | None:
    """Compare a run with the reference on one claim.

    The run agrees if each of the claim's effects is in the reference's prediction interval for a new run with that
    many seeds. The intervals hold jointly at 95%, by Bonferroni's correction. Both runs have the same test set, so
    only the seeds vary. The spread is the reference's, so an erratic run cannot widen its own interval.

    Args:
        manifest: The run's experiment.
        claim: One of its claims.
        records: The run's records by key.
        reference: The same experiment in the reference.

    Returns:
        The agreement, or None if the reference has no verdict on the claim.
    """
    verdict = reference.verdicts.get(claim.says)
    if verdict is None:
        return None
    actual_by_key = {pairing.key: pairing for pairing in find_pairings(manifest, claim, records)}
    expected_pairings = [
        item for item in find_pairings(reference.manifest, claim, reference.records) if _get_outcomes(item)
    ]
    reasons = [] if expected_pairings else ["the reference did not run it"]
    for expected in expected_pairings:
        actual = actual_by_key.get(expected.key)
        if actual is None or not _get_outcomes(actual):
            reasons.append("it was not run")
        elif reason := _find_obstacle(actual, expected, records, reference):
            reasons.append(reason)
        elif not _is_predicted(actual, expected, 1 - (1 - LEVEL) / len(expected_pairings)):
            return Agreement(verdict, False)
    return Agreement(verdict, None, reasons[0]) if reasons else Agreement(verdict, True)


def _get_outcomes(pairing: Pairing) -> list[Outcomes]:
    """Return the outcomes of both sides, or an empty list if either was not run."""
    better, than = pairing.better.outcomes, pairing.than.outcomes
    return [better, than] if better and than else []


def _find_obstacle(actual: Pairing, expected: Pairing, records: Mapping[str, Record], reference: Reference) -> str:
    if actual.than.quoted != expected.than.quoted:
        return "a row is quoted in one run and trained in the other"
    for row in actual.measured_rows:
        if reason := _UNCOMPARED_REASONS.get(reference.match_row(row, records)):
            return reason
    return "" if expected.spread else "the reference has one seed"


def _is_predicted(actual: Pairing, expected: Pairing, level: float) -> bool:
    """Tell whether the `actual` effect is in the prediction interval of the `expected` one."""
    assert expected.spread
    outcomes = [*_get_outcomes(actual), *_get_outcomes(expected)]
    actual_better, actual_than, expected_better, expected_than = (item.values.mean() for item in outcomes)
    deviation = (actual_better - actual_than) - (expected_better - expected_than)
    return bool(round(abs(deviation), DECIMALS) <= compute_seed_margin(outcomes, expected.spread, level))
