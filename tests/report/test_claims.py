import numpy as np
import pandas as pd
import pytest
from scipy import stats

from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.experiments.declaration import Claim
from keras_lexsem.experiments.grouping import Grouping
from keras_lexsem.experiments.manifest import Manifest, ManifestRow
from keras_lexsem.experiments.records import pack
from keras_lexsem.experiments.setup import Setup
from keras_lexsem.report.bootstrap import Outcomes, interval, pooled_spread
from keras_lexsem.report.claims import Finding
from keras_lexsem.report.comparisons import comparisons
from keras_lexsem.report.index import index_table
from keras_lexsem.report.outcomes import f1_outcomes, outcomes_of
from keras_lexsem.report.scoreboard import answer
from keras_lexsem.training.metrics import binary_scores


@pytest.mark.parametrize("group_size", [1, 10])
def test_over_items_the_interval_equals_a_plain_paired_bootstrap(group_size):
    rng = np.random.default_rng(0)
    labels, subsets, groups = rng.random(300) < 0.4, np.arange(300) % 3 == 0, np.arange(300) // group_size
    first = labels ^ (rng.random((2, 300)) < 0.1)
    second = labels ^ (rng.random((3, 300)) < 0.4 * rng.random(300)[groups])

    def f1(runs, rows):
        classes = (rows[subsets[rows] == side] for side in (True, False))
        return np.mean([binary_scores(labels[part], run[part])["f1"] for part in classes for run in runs])

    members = np.arange(300).reshape(-1, group_size)
    resamples = members[rng.integers(len(members), size=(1500, len(members)))].reshape(1500, -1)
    plain = [f1(first, rows) - f1(second, rows) for rows in resamples]
    outcomes = (f1_outcomes(labels, runs, subsets, groups, False) for runs in (first, second))
    assert interval(*outcomes, None) == pytest.approx(np.quantile(plain, [0.025, 0.975]), abs=0.007)


def test_over_seeds_the_interval_is_students():
    rows = Outcomes(np.array([0.8, 0.83, 0.84])), Outcomes(np.array([0.8, 0.78, 0.81]))
    expected = stats.ttest_ind(*(row.values for row in rows)).confidence_interval()
    assert interval(*rows, pooled_spread(rows)) == pytest.approx(expected, abs=0.003)


def test_f1_is_taken_from_the_right_test_pairs():
    test = {"pairs": 6, "labels": pack([1, 1, 0, 1, 1, 0]), "leaked": pack([1, 0, 0, 0, 1, 0])}
    scores = [{"variant": "", "f1": 0, "tn": 1, "fp": 0, "fn": 1, "tp": 1}]
    record = {"scores": scores, "test": test | {"predicted": {"": pack([1, 0, 0, 1, 0, 0])}}}
    found = [outcomes_of([record], "f1", part).values[0] for part in ("", "leak-free", "cohypo-test+leak-free")]
    assert found == pytest.approx([2 / 3, 0, 1])


def test_pairs_are_grouped_by_hypernym_only_where_a_few_dominate():
    def groups(hypernyms, relation="hypernymy"):
        test = pd.DataFrame({"word2": hypernyms, "label": 1, "subset": "all", "variant": ""})
        return Grouping.of_pairs(test, relation).columns()[2]

    assert groups(list("aaaabc")).tolist() == [0, 0, 0, 0, 1, 2]
    assert groups(list("abcdefghijkl")) is None and groups(list("aaaabc"), "antonymy") is None


def finding(rows, than=("b",), lower=False, dataset="real", **setup):
    """`rows` has each run's number of right items among 1,000. Each row is published .6, .5 and so on."""
    records = {
        str(n): {"scores": [{"rsa": n / 1000}], "right": {"rsa": {"items": 1000, "packed": pack(np.arange(1000) < n)}}}
        for runs in rows
        for n in runs
    }
    fields = {"variant": "", "published_on": "real", "cause": "", "best_of": None}
    listed = [
        ManifestRow(
            model=name,
            records=list(map(str, runs)),
            published={"all": [published]},
            dataset=dataset if runs else "real",
            setup=Setup(**setup) if runs else Setup(),
            **fields,
        )
        for name, runs, published in zip("abc", rows, (0.6, 0.5, 0.599), strict=False)
    ]
    manifest = Manifest.model_construct(rows=listed, metrics=["rsa"], tolerance=0.02, groupings={}, controls={})
    claim = Claim(says="a wins", better=["a"], than=list(than), metric="rsa", lower=lower)
    return Finding("t", claim, list(comparisons(manifest, claim, records)))


@pytest.mark.parametrize(
    ("ours", "options", "verdict", "remark"),
    [
        ([700, 705], {}, "reproduced", "larger than the published effect"),
        ([600, 605], {}, "reproduced", "the size agrees"),
        ([540, 541], {}, "reproduced", "smaller than the published effect"),
        ([700, 705], {"unlike_the_paper": ["vectors"]}, "reproduced", "not the paper's vectors"),
        ([300, 305], {}, "contradicted", ""),
        ([300, 305], {"lower": True}, "reproduced", ""),
        ([520, 900], {}, "undecided", ""),
        ([501, 501], {}, "not replicated", ""),
        ([300, 305], {"dataset": "stand-in"}, "not comparable", "stand-in data"),
        ([300, 305], {"epoch_cap": 8}, "not comparable", "at most 8 epochs"),
        ([700, 705], {"tokens": 2_500_000}, "not comparable", "2,500,000 tokens"),
        ([700, 705], {"missing_words": 0.7}, "not comparable", "70% of the words"),
    ],
)
def test_the_rule(ours, options, verdict, remark):
    found = finding([ours, [500, 500]], **options)
    assert found.verdict == verdict and remark in found.remarks
    assert (found.effects[1] is None) == ("dataset" in options)


def test_single_runs_are_judged_only_where_another_row_shows_the_spread():
    assert "one seed" in finding([[700], [500]]).remarks
    assert finding([[700], [500], [400, 402, 404]]).verdict == "reproduced"


def test_a_claim_is_as_good_as_its_weakest_comparison():
    found = finding([[700, 705], [500, 500], [800, 805]], than="bc")
    assert found.verdict == "contradicted" and found.effects[:2] == pytest.approx((0.001, -0.1))
    assert found.row[5] < found.row[4] < found.row[6] < 0


@pytest.mark.parametrize(
    ("ours", "than", "unlike", "verdict", "effects"),
    [
        ([600, 602, 604], "b", ["vectors"], "reproduced", (0.1, 0.102)),
        ([400, 402, 404], "b", ["vectors"], "contradicted", (0.1, -0.098)),
        ([400, 402, 404], "b", [], "contradicted", (0.1, -0.098)),
        ([650, 652, 654], "published", [], "reproduced", (None, 0.052)),
        ([650, 652, 654], "published", ["vectors"], "reproduced", (None, 0.052)),
        ([588, 590, 592], "published", [], "reproduced", (None, -0.01)),
        ([570, 582, 594], "published", [], "undecided", (None, -0.018)),
        ([550, 552, 554], "published", [], "contradicted", (None, -0.048)),
        ([550, 552, 554], "published", ["vectors"], "contradicted", (None, -0.048)),
    ],
)
def test_against_a_published_number(ours, than, unlike, verdict, effects):
    found = finding([ours, []], than=[than], unlike_the_paper=unlike)
    assert found.verdict == verdict and found.effects[:2] == pytest.approx(effects)
    assert ("not the paper's vectors" in found.remarks) == bool(unlike)


def test_the_interval_against_a_rows_published_score_covers_only_the_seeds():
    expected = stats.ttest_1samp(np.array([0.57, 0.582, 0.6]) - 0.6, 0).confidence_interval()
    assert finding([[570, 582, 600]], than=["published"]).effects[2:] == pytest.approx(expected, abs=1e-4)


def test_a_score_from_one_seed_or_stand_in_data_gets_no_verdict_against_the_published_one():
    single, stand_in = finding([[700]], than=["published"]), finding([[700, 705]], ["published"], dataset="stand-in")
    assert single.verdict == stand_in.verdict == "not comparable"
    assert single.effects == pytest.approx((None, 0.1, None, None)) and stand_in.effects == (None,) * 4


def test_a_comparison_that_is_not_replicated_outranks_an_undecided_one():
    found = finding([[500, 502], [500, 500], [300, 900]], than="bc")
    assert [item.verdict for item in found.comparisons] == ["not replicated", "undecided"]
    assert found.verdict == "not replicated"


@pytest.mark.parametrize(
    ("runs", "lead", "words"),
    [
        ([[700, 705]], "Yes. Of the 1 claim judged, 1 is reproduced and none is", "We confirm “a wins”."),
        ([[700, 705], [300, 305]], "In part. Of the 2 claims judged, 1 is", "We find the opposite of “a wins”."),
        ([[300, 305]], "No. Of the 1 claim judged, none is reproduced and 1 is", "the opposite"),
        ([[520, 900]], "Undecided.", "For 1 claim the test is too small"),
        ([[520, 900], [501, 501]], "No. Of the 2 claims", "For 1 claim our interval includes zero and excludes"),
        ([[700, 705], [600, 605]], "Yes.", "the size agrees with the published one in 1 and is larger in 1."),
        ([[]], "This run cannot tell.", "could not be judged: 1 (not run)"),
    ],
)
def test_the_opening_sentences_follow_from_the_verdicts(runs, lead, words):
    paragraph = answer({None: [finding([ours, [500, 500]]) for ours in runs]}, from_a_paper=False)
    assert paragraph.lead.startswith(lead) and words in paragraph.text


def test_the_index_has_every_table_and_figure():
    rows = [[entry.text for entry in row.entries] for row in index_table("quick", []).panels[0].rows]
    assert len([row for row in rows if " Table " in row[0] or " Figure " in row[0]]) == 19 + 27 + 6 + 3
    assert set(declarations()) <= {command.split()[1] for _, _, command in rows if command}
