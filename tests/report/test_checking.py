import pytest

from keras_lexsem.report.cells import COLUMNS
from keras_lexsem.report.checking import check_scores


def scores(setup="vectors v", **cells):
    """Each cell is `measured,sd,runs`."""
    rows = (f"t,{model},data,all,,f1,,{numbers},{setup}" for model, numbers in cells.items())
    return "\n".join([",".join(COLUMNS), *rows]).encode()


def reasons(found):
    return dict(zip(found.unchecked.model, found.unchecked.reason, strict=True))


def test_check_allows_what_the_seeds_spread_does():
    reference = scores(a="0.8,0.01,3", b="0.8,0.01,3", c="0.8,,1")
    compared, skipped, differing = check_scores(scores(a="0.84,,1", b="0.85,,1", c="0.7,,1"), reference, ["t"])
    assert (compared, skipped, differing.model.tolist()) == (3, 0, ["b", "c"])


def test_a_cell_with_a_wide_tolerance_can_fail_but_never_passes():
    reference = scores(**dict.fromkeys("abc", "0.8,0,3"), wide="0.8,0.02,3", near="0.8,,1", far="0.8,,1")
    found = check_scores(scores(a="0.7,0.1,3", b="0.7,0,3", c="0.8,0,3", near="0.8,,1", far="0.6,,1"), reference, ["t"])
    assert (found.compared, found.differing.model.tolist()) == (4, ["a", "b", "far"])
    assert found.differing.allowed[1:].tolist() == pytest.approx(
        [4 * 0.01 * (2 / 3) ** 0.5, 4 * 0.02 * 2**0.5], abs=3e-4
    )
    assert reasons(found) == {"near": "its seeds differ too much"}


def test_what_cannot_be_compared_is_named():
    found = check_scores(scores(a="0.8,,1", new="0.8,,1"), scores(a="0.8,,1"), ["t"])
    assert reasons(found) == {"a": "its spread over seeds is not known", "new": "the reference lacks it"}
    found = check_scores(scores("vectors w", a="0.1,,1"), scores(a="0.8,0.01,3"), ["t"])
    assert (found.compared, len(found.differing), reasons(found)) == (0, 0, {"a": "the reference has another set-up"})


def test_what_rests_on_no_training_has_to_be_equal():
    reference = scores("", a="10,,1", b="10,,1", c="10,5,3")
    assert check_scores(scores("", a="10,,1", b="11,,1"), reference, ["t"], ["t"]).differing.model.tolist() == ["b"]
