"""A user's vectors, corpus, rows and declarations in `lexsem reproduce`."""

import csv
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import keras_lexsem
from keras_lexsem import LexsemError
from keras_lexsem.evaluations.toy import toy_text

DOCS = Path(__file__).parents[2] / "docs"
DATASET = "wordnet_antonymy-random"
DECLARATION = f"""
id: mine-1
title: "Wider | <b>better</b>"
settings: {{dataset: {DATASET}, recipe: {{max_epochs: 5}}}}
profiles: {{quick: {{vectors: mine.vec, seeds: 3}}}}
rows:
  - {{model: concat, settings: {{recipe: {{hidden: [32], optimizer: adam, learning_rate: 0.01}}}}}}
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(name="scores", profile="smoke"):
    with Path("results", profile, f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def predictions(change=lambda rows: rows):
    """Right answers for the test pairs, in another order and as `lexsem predict` writes them."""
    test = keras_lexsem.load_dataset(DATASET).test
    rows = [f"{a}\t{b}\t{['unrelated', 'antonym'][label]}\t0.5" for a, b, label in test.iloc[::-1, :3].to_numpy()]
    Path("mine.tsv").write_text("\n".join(["word1\tword2\trelation\tscore", *change(rows)]))
    return [row.split("\t")[:2] for row in rows]


def write_telling_vectors():
    """A word's vector says how often its pairs are antonyms, so a model that learns at all does well."""
    pairs = pd.concat(keras_lexsem.load_dataset(DATASET)).melt("label", ["word1", "word2"], value_name="word")
    shares = pairs.groupby("word").label.mean()
    Path("mine.vec").write_text("".join(f"{word} {share - 0.5:.2f} 1.0\n" for word, share in shares.items()))


def test_rows_from_predictions_a_config_and_the_manuals_function_join_the_table(lexsem):
    predictions()
    Path("narrow.yaml").write_text("{model: siamese, hidden: [4]}")
    page = (DOCS / "own-model.md").read_text()
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    added = ["--add", "oracle_100%=mine.tsv", "--add", "narrow=narrow.yaml", "--add", "soft=mine.py:build"]
    result = lexsem("reproduce", "thesis-8", "--profile", "smoke", *added)
    f1 = {row["model"]: row for row in table() if row["metric"] == "f1" and row["measured"] and not row["variant"]}
    assert f1["oracle_100%"]["measured"] == "1" and "mine.tsv" in f1["oracle_100%"]["setup"]
    assert f1["narrow"]["setup"] == f1["soft"]["setup"] == f1["parasiamese"]["setup"]
    claims = {row["claim"]: row for row in table("claims")}
    oracle = claims["oracle_100% beats parasiamese on nguyen2017"]
    assert 0 < float(oracle["low"]) < float(oracle["measured"]) < float(oracle["high"])
    assert "soft beats parasiamese" in result.stdout and "Etcheverry (2024), 5 claims" in result.stdout
    assert r"oracle\_100\%" in Path("results/smoke/tables/thesis-8.tex").read_text()
    assert ",soft," in Path("figures/smoke/thesis-8.csv").read_text()
    for name, label in (("thesis-8", "oracle_100%"), ("claims", "soft beats parasiamese on nguyen2017")):
        figure = keras_lexsem.draw_figure(name, "smoke")
        assert label in [text.get_text() for axes in figure.axes for text in axes.get_yticklabels()]


@pytest.mark.parametrize(
    ("change", "message"), [(lambda rows: rows[2:], "misses 2 test pairs"), (lambda rows: rows + rows[:2], "repeats 2")]
)
def test_predictions_that_miss_or_repeat_pairs_are_refused_before_any_work(change, message):
    first, second, *_ = predictions(change)
    for dry_run in (True, False):
        with pytest.raises(LexsemError, match=message) as caught:
            keras_lexsem.reproduce(["thesis-12"], "smoke", add={"mine": "mine.tsv"}, dry_run=dry_run)
        assert "/".join(first) in str(caught.value) and "/".join(second) in str(caught.value)
    assert not Path("results").exists()


def test_a_users_vectors_and_corpus_fill_the_tables(lexsem):
    write_telling_vectors()
    Path("mine.txt").write_text("".join(toy_text()))
    lexsem("reproduce", "thesis-8", "li-5", "--profile", "smoke", "--vectors", "mine.vec", "--corpus", "mine.txt")
    for row in (row for row in table() if row["measured"]):
        assert ("vectors mine.vec (" if row["table"] == "thesis-8" else "corpus mine.txt (") in row["setup"]
    assert {row["setup"] for row in table() if row["model"] == "parasiamese-elmo"} == {
        "quoted; not run: the row is about other vectors than --vectors names"
    }
    assert not any(str(Path.cwd()) in path.read_text() for path in Path("results").rglob("*.json"))


@pytest.mark.parametrize(
    ("ids", "options", "message"),
    [
        (["thesis-8"], {"config": "absent.yaml"}, "absent.yaml"),
        (["thesis-8"], {"config": "order.yaml"}, "none of these experiments has"),
        (["thesis-8"], {"vectors": "absent.vec"}, "absent.vec"),
        (["thesis-8"], {"vectors": "spacy:absent"}, "not installed"),
        (["thesis-8"], {"corpus": "order.yaml"}, "take --vectors"),
        (["thesis-8"], {"workers": 0}, "at least 1"),
        (["thesis-8"], {"out": "order.yaml"}, "cannot write"),
        (["li-2"], {"corpus": "absent.txt"}, "absent.txt"),
        (["li-2"], {"vectors": "paper"}, "take --corpus"),
        (["li-2"], {"add": ["mine=order.yaml"]}, "models of word pairs"),
        (["thesis-8"], {"add": ["mine=order.yaml"]}, "another relation"),
        (["thesis-2"], {"add": ["order-relu=order.yaml"]}, "already"),
        (["thesis-8"], {"add": ["order.yaml"]}, "NAME=WHAT"),
        (["thesis-8"], {"add": ["mine=absent.py:build"]}, "absent.py"),
        (["order.yaml"], {}, "order.yaml: id"),
    ],
)
@pytest.mark.parametrize("dry_run", [True, False])
def test_a_dry_run_refuses_what_a_run_does(ids, options, message, dry_run):
    Path("order.yaml").write_text("model: order-relu")
    with pytest.raises((LexsemError, OSError), match=message):
        keras_lexsem.reproduce(ids, "smoke", dry_run=dry_run, **options)
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mine-1", "thesis-8", "is taken"),
        ("mine-1", "../up", "id: String should match"),
        ("model: concat", "model: transformer", "unknown model"),
        ("model: concat", "model: order-relu", "not a model of antonymy"),
        ("seeds: 3", "sedes: 3", "sedes"),
        ("rows:", "layout: {rows: [model], columns: [model]}\nrows:", "only one of blocks, rows and columns"),
        ("rows:", "layout: {metrics: [f2]}\nrows:", "f2 is not one of the metrics"),
        ("rows:", "claims: [{says: s, better: [concat], than: [other]}]\nrows:", "not one of the rows"),
    ],
)
def test_a_mistake_in_a_declaration_is_named(old, new, message):
    Path("mine.yaml").write_text(DECLARATION.replace(old, new))
    with pytest.raises(LexsemError, match=message):
        keras_lexsem.estimate(["mine.yaml"])


def test_check_fails_on_a_model_that_was_trained_wrongly(lexsem):
    write_telling_vectors()
    Path("mine.yaml").write_text(DECLARATION)
    lexsem("reproduce", "mine.yaml", "--out", "right", "--workers", 1)
    assert "<b>" not in Path("right/results/quick/REPORT.html").read_text()
    reference = "right/results/quick/scores.csv"
    agreeing = keras_lexsem.check(["mine.yaml"], reference=shutil.copy(reference, "same.csv"), out="right")
    assert agreeing.compared and agreeing.differing.empty
    # The same set-up, but its steps are too small to learn anything.
    Path("mine.yaml").write_text(DECLARATION.replace("learning_rate: 0.01", "learning_rate: 1.0e-9"))
    lexsem("reproduce", "mine.yaml", "--workers", 1)
    result = lexsem("reproduce", "mine.yaml", "--reference", reference, fails="differ by more")
    assert re.search(r"\tf1\t.*\tit differs", result.stdout)


@pytest.mark.parametrize(
    "name",
    [
        "results/smoke/REPORT.md",
        "results/smoke/claims.csv",
        "results/smoke/tables/thesis-8-controls.tex",
        "figures/smoke/thesis-8.png",
        "figures/smoke/thesis-8.txt",
        "figures/smoke/claims.pdf",
    ],
)
def test_a_users_file_is_never_replaced(name):
    if "REPORT" not in name:
        keras_lexsem.reproduce(["thesis-9"], "smoke")
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("mine")
    with pytest.raises(LexsemError, match="would be replaced"):
        keras_lexsem.reproduce(["thesis-8"], "smoke")
    assert Path(name).read_text() == "mine"


def test_a_run_that_fails_still_reports_the_experiments_that_finished():
    Path("mine.yaml").write_text(DECLARATION.replace("quick: {vectors: mine.vec", "smoke: {vectors: mine.vec"))
    Path("mine.vec").write_text("no-such-word 1.0 2.0\n")
    with pytest.raises(LexsemError, match="has a vector"):
        keras_lexsem.reproduce(["thesis-9", "mine.yaml"], "smoke")
    assert {row["table"] for row in table()} == {"thesis-9"}


def test_the_manuals_comparison_of_two_sets_of_predictions():
    namespace = {}
    code = re.findall(r"```python\n(.*?)```", (DOCS / "own-model.md").read_text(), re.DOTALL)[-1]
    exec(code.replace("nguyen2017", DATASET).replace("spacy:en_core_web_lg", "ngrams:300"), namespace)
    test, found = namespace["test"], namespace["difference"]
    assert found.low < found.difference < found.high and found.difference == pytest.approx(found.first - found.second)
    assert keras_lexsem.compare(DATASET, test, namespace["second"]).first == 1
