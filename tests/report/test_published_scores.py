"""Claims, counts and captions that set a table's rows against their published scores."""

import pytest
from pydantic import ValidationError

import keras_lexsem
from keras_lexsem.experiments.declaration import Claim, Declaration
from keras_lexsem.report import shortfalls
from keras_lexsem.report.leakage import describe_leak
from keras_lexsem.report.section import read_sections
from keras_lexsem.report.tables import tables_of

ALL_ROWS = {"says": "Every row reaches its published F1", "than": ["published"]}
ABOVE = {"model": "above", "published": 0.7, "f1": [0.9, 0.902, 0.904]}
BELOW = {"model": "below", "published": 0.811, "f1": [0.721, 0.723, 0.725]}


@pytest.fixture
def build_section(write_experiment, tmp_path):
    def build(rows, **fields):
        write_experiment(tmp_path / "results/quick", rows, **{"claims": [ALL_ROWS]} | fields)
        return read_sections(tmp_path / "results/quick")[0]

    return build


def test_a_shortfall_decides_the_claim_although_the_mean_of_the_rows_is_above(build_section):
    (finding,) = build_section([ABOVE, BELOW, BELOW | {"model": "also", "published": 0.76}]).findings
    assert finding.verdict == "contradicted" and finding.effects[:2] == pytest.approx((None, -0.088))
    assert "1 of 3 rows" in finding.remarks and "the weakest is below (0.723 against 0.811)" in finding.remarks
    assert "also below the tolerance: also (0.723 against 0.760)" in finding.remarks


def test_a_claim_can_be_limited_to_one_data_set(build_section):
    claims = [ALL_ROWS | {"datasets": [name]} for name in ("random", "lexical")]
    section = build_section([ABOVE | {"dataset": "random"}, BELOW | {"dataset": "lexical"}], claims=claims)
    assert [finding.verdict for finding in section.findings] == ["reproduced", "contradicted"]


def test_controls_quoted_rows_winning_trials_and_rows_with_a_caveat_are_not_counted(build_section):
    rows = [ABOVE, BELOW, {"model": "quoted", "published": 0.9, "f1": []}]
    rows += [ABOVE | {"variant": variant, "f1": [0.5]} for variant in ("control", "winning-trial")]
    section = build_section(rows, controls={"control": "A control."}, published_caveats={"below": "Other vectors."})
    assert [item.better for item in section.findings[0].comparisons] == ["above"]
    assert [cell.model for cell in shortfalls.compared(section.manifest, section.cells)] == ["above"]
    assert tables_of(section)[0].caption.endswith("Other vectors.")


def test_a_claim_between_trained_rows_has_the_published_effect_and_the_caveat(build_section):
    claims = [{"says": "above wins", "better": ["above"], "than": ["below"]}]
    (finding,) = build_section([ABOVE, BELOW], claims=claims, published_caveats={"below": "Other vectors."}).findings
    assert finding.effects[:2] == pytest.approx((-0.111, 0.179)) and finding.remarks.endswith("Other vectors.")


def test_the_winning_trial_is_shown_unfolded_beside_the_mean_and_the_published_score(build_section, tmp_path):
    main, winning, *_ = tables_of(build_section([ABOVE, ABOVE | {"variant": "winning-trial", "f1": [0.95]}, BELOW]))
    assert "0.950" not in [entry.text for row in main.panels[0].rows for entry in row.entries]
    assert [[entry.text for entry in row.entries] for row in winning.panels[0].rows] == [
        ["Mean over seeds", "\N{EN DASH}", "0.902"],
        ["Winning trial", "0.700", "0.950"],
    ]
    keras_lexsem.write_report(out=tmp_path)
    page = (tmp_path / "results/quick/tables/mine.md").read_text()
    assert page.index("0.950") < page.index("<details>")


def test_a_note_on_the_vectors_appears_once_in_each_caption(build_section, tmp_path):
    note = "A tenth of the vectors are mapped."
    rows = [row | {"setup": {"vectors": "theirs", "vectors_note": note}} for row in (ABOVE, BELOW)]
    build_section(rows, figure="comparison")
    keras_lexsem.write_report(out=tmp_path)
    captions = [*tmp_path.glob("results/quick/tables/*.tex"), *tmp_path.glob("figures/quick/*.t[ex][xt]")]
    assert len(captions) == 6 and all(path.read_text().count(note) == 1 for path in captions)
    for name in ("scores.csv", "REPORT.md", "REPORT.html"):
        assert note in (tmp_path / "results/quick" / name).read_text()
    assert "not the paper's" not in (tmp_path / "results/quick/tables/mine.tex").read_text()


def test_the_leak_is_computed_from_the_records(build_section):
    rows = [row | {"dataset": "nguyen2017"} for row in (ABOVE, BELOW | {"f1": [0.8]})]
    text = describe_leak([build_section(rows, leaked_count=500)])
    # Without the 500 leaked true positives, there are 300 left, with 200 errors of each kind.
    assert "2,000 test pairs of `nguyen2017`, 500 (25%)" in text and "below is 0.600 instead of 0.800" in text
    assert describe_leak([build_section(rows)]) == describe_leak([build_section([ABOVE], leaked_count=500)]) == ""


def test_invalid_declarations_are_refused():
    with pytest.raises(ValidationError, match="`better` may be omitted only"):
        Claim(says="wins", than=["concat"])
    with pytest.raises(ValidationError, match="Received: absent"):
        Declaration(id="a", part="a", title="A", rows=[{"model": "concat"}], published_caveats={"absent": "Text."})
