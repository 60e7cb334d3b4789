"""A run beside the committed reference: the verdicts that it shows, and the rule for agreeing."""

import csv
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats

import keras_lexsem
from keras_lexsem import LexsemError
from keras_lexsem.experiments.declaration import Claim
from keras_lexsem.experiments.manifest import Manifest, ManifestRow
from keras_lexsem.report import reference
from keras_lexsem.report.agreement import compute_agreement
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.section import read_sections
from keras_lexsem.workflows.checking import summarise_scores

CLAIMS = [{"says": "a wins", "better": ["a"], "than": ["b"]}]
REFERENCE_SCORES = {"a": [0.796, 0.798, 0.8, 0.802, 0.804], "b": [0.696, 0.698, 0.7, 0.702, 0.704]}
DECLARATION = "{id: mine, title: Mine, rows: [{model: concat, settings: {dataset: wordnet_antonymy-random}}]}"


def build_rows(scores, **fields):
    published = {"a": 0.8, "b": 0.75}
    return [{"model": name, "published": published[name], "f1": f1, **fields} for name, f1 in scores.items()]


def read_claim(out, profile="quick"):
    keras_lexsem.write_report(profile, out)
    with (out / "results" / profile / "claims.csv").open() as file:
        (row,) = csv.DictReader(file)
    return row["verdict"], row["reference"], row["agrees"]


@pytest.fixture
def clone(tmp_path, monkeypatch, write_experiment):
    """A directory with a reported reference in `results/full`."""
    monkeypatch.setattr(reference, "REFERENCE_DIRECTORY", tmp_path / "clone/results/full")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(DECLARATION)
    write_experiment(reference.REFERENCE_DIRECTORY, build_rows(REFERENCE_SCORES), claims=CLAIMS)
    assert read_claim(tmp_path / "clone", "full") == ("reproduced", "", "")
    return tmp_path / "clone"


def test_one_seed_shows_the_references_verdict_as_the_references(clone, tmp_path, write_experiment):
    rows = build_rows({"a": [0.801], "b": [0.7]})
    rows.append(rows[0] | {"variant": "winning-trial", "f1": [0.1]})
    write_experiment(tmp_path / "results/quick", rows, claims=CLAIMS)
    assert read_claim(tmp_path) == ("not comparable", "reproduced", "yes")
    for name in ("REPORT.md", "REPORT.html"):
        page = (tmp_path / "results/quick" / name).read_text()
        assert "This run cannot tell" in page and "the committed full run, not this one" in page
        assert "Reference (committed run)" in page and "this run agrees" in page and "We confirm" not in page
    own, _, committed, agreement = keras_lexsem.summary(out=tmp_path)[:4]
    assert "0 reproduced" in own and "reference's verdicts" in committed and "1 reproduced" in committed
    assert "on 1 of 1 compared" in agreement
    assert summarise_scores(["mine.yaml"], out=tmp_path) == [
        "mine: 1 of 2 F1 scores are at most 0.02 below the published ones; "
        "2 of 2 scores agree with the reference and 0 differ"
    ]


@pytest.mark.parametrize(("offset", "expected"), [(-0.001, True), (0.001, False)])
def test_the_limit_is_the_prediction_interval(clone, tmp_path, write_experiment, offset, expected):
    margin = stats.t.ppf(0.975, 8) * np.std(REFERENCE_SCORES["a"], ddof=1) * (2 + 2 / 5) ** 0.5
    scores = {"a": [round(0.8 + margin + offset, 3)], "b": [0.7]}
    write_experiment(tmp_path / "results/quick", build_rows(scores), claims=CLAIMS)
    assert read_sections(tmp_path / "results/quick")[0].findings[0].reference.agrees is expected


@pytest.mark.parametrize("rivals", [["b"], ["b", "c", "d"]])
def test_a_new_run_of_the_same_process_agrees_95_times_in_100(rivals):
    rng, claim = np.random.default_rng(0), Claim(says="a wins", better=["a"], than=rivals, metric="rsa")

    def simulate(seed_count):
        keys = {name: [f"{name}{seed}" for seed in range(seed_count)] for name in ["a", *rivals]}
        records = {key: {"scores": [{"rsa": rng.normal(0.8, 0.02)}]} for names in keys.values() for key in names}
        fields = {"variant": "", "dataset": "d", "published_on": "d", "published": {}, "cause": "", "best_of": None}
        rows = [ManifestRow(model=name, records=names, **fields) for name, names in keys.items()]
        return Manifest.model_construct(rows=rows, metrics=["rsa"], controls={}), records

    agreeing_count = 0
    for _ in range(1000):
        manifest, records = simulate(1)
        committed = reference.Reference(*simulate(5), {"a wins": Verdict.UNDECIDED})
        agreeing_count += compute_agreement(manifest, claim, records, committed).agrees
    assert 930 <= agreeing_count <= 975


def test_a_faulty_run_disagrees(clone, tmp_path, write_experiment):
    write_experiment(tmp_path / "results/quick", build_rows({"a": [0.5], "b": [0.7]}), claims=CLAIMS)
    assert read_claim(tmp_path) == ("not comparable", "reproduced", "no")
    assert "1 of 2 scores agree with the reference and 1 differ" in summarise_scores(["mine.yaml"], out=tmp_path)[0]


@pytest.mark.parametrize("setup", [{"vectors": "other"}, {"corpus": "less text", "tokens": 2_500_000}])
def test_another_setup_is_not_compared(clone, tmp_path, write_experiment, setup):
    write_experiment(tmp_path / "results/quick", build_rows({"a": [0.8], "b": [0.7]}, setup=setup), claims=CLAIMS)
    assert read_claim(tmp_path) == ("not comparable", "reproduced", "")
    (line,) = summarise_scores(["mine.yaml"], out=tmp_path)
    assert "2 not compared (the reference has another set-up)" in line
    assert ("a small run (only 2,500,000 tokens of text)" in line) == ("tokens" in setup)


def test_rows_with_one_configuration_are_compared_whatever_their_description(clone, tmp_path, write_experiment):
    rows = build_rows({"a": [0.8], "b": [0.7]}, setup={"search_trials": 200})
    write_experiment(
        tmp_path / "results/quick", [row | {"key": f"full-{row['model']}-"} for row in rows], claims=CLAIMS
    )
    assert read_claim(tmp_path) == ("not comparable", "reproduced", "yes")
    assert "2 of 2 scores agree" in summarise_scores(["mine.yaml"], out=tmp_path)[0]


def test_a_copy_of_the_reference_or_of_one_of_its_seeds_never_agrees(clone, tmp_path, write_experiment):
    shutil.copytree(clone / "results/full", tmp_path / "results/full")
    assert read_claim(tmp_path, "full") == ("reproduced", "", "")
    with pytest.raises(LexsemError, match="identical to the reference's"):
        keras_lexsem.check(["mine.yaml"], "full", tmp_path)

    rows = [row | {"key": f"full-{row['model']}-"} for row in build_rows({"a": [0.8], "b": [0.7]})]
    write_experiment(tmp_path / "results/quick", rows, claims=CLAIMS)
    shutil.copytree(clone / "results/full/records", tmp_path / "results/quick/records", dirs_exist_ok=True)
    assert read_claim(tmp_path) == ("not comparable", "reproduced", "")


def test_a_run_that_overwrites_the_reference_is_compared_with_the_committed_version(clone, write_experiment):
    assert summarise_scores(["mine.yaml"], "full", clone)[0].endswith("there is no reference")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "core.hooksPath=no-hooks"]
    for arguments in (["init"], ["add", "results"], [*identity, "commit", "-m", "Add the reference"]):
        subprocess.run(["git", "-C", clone, *arguments], check=True, capture_output=True)
    assert "2 not compared (its records are identical" in summarise_scores(["mine.yaml"], "full", clone)[0]

    write_experiment(clone / "results/full", build_rows(REFERENCE_SCORES | {"b": [0.6, 0.602]}), claims=CLAIMS)
    assert read_claim(clone, "full") == ("reproduced", "", "")
    assert "1 of 2 scores agree with the reference and 1 differ" in summarise_scores(["mine.yaml"], "full", clone)[0]


@pytest.mark.parametrize("is_missing", [True, False])
def test_without_a_readable_reference_the_columns_are_empty(clone, tmp_path, write_experiment, is_missing):
    if is_missing:
        shutil.rmtree(clone)
    else:
        (clone / "results/full/records/full-a--0.json").write_text("damaged")
    write_experiment(tmp_path / "results/quick", build_rows({"a": [0.8], "b": [0.7]}), claims=CLAIMS)
    assert read_claim(tmp_path) == ("not comparable", "", "")
