"""What the commands write, and what they never write over."""

import csv
import zipfile
from pathlib import Path

import pytest
import yaml
from python_calamine import CalamineWorkbook

import keras_lexsem
from keras_lexsem.classifier.learning import user_recipe
from keras_lexsem.data import writing
from keras_lexsem.training.families.repelling import Triplet
from keras_lexsem.training.rules import Rule
from keras_lexsem.vectors.word2vec_file import write_word2vec

SMALL = {"vectors": "words.vec", "config": {"model": "triplet", "hidden": [4], "max_epochs": 1}}


@pytest.fixture(autouse=True)
def files(toy_job, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    job = toy_job("triplet")
    write_word2vec(Path("words.vec"), job.words, job.vectors)
    Path("pairs.tsv").write_text("".join(f"w{a}\tw{b}\t{label}\n" for (a, b), label in zip(*job.train, strict=True)))


@pytest.fixture
def model():
    keras_lexsem.train("antonymy", "pairs.tsv", "model", **SMALL)
    return "model"


@pytest.mark.parametrize("reading", ["-parasiamese", "siamese"])
def test_a_saved_triplet_model_keeps_a_rule_that_training_no_longer_selects(reading, monkeypatch):
    pairs = [(f"w{number}", f"w{number + 1}") for number in range(20)]
    with monkeypatch.context() as patch:
        patch.setattr(Triplet, "rules", lambda self, recipe: [Rule(reading, 0.0)])
        expected = keras_lexsem.train("antonymy", "pairs.tsv", "model", **SMALL).probabilities(pairs)
    loaded = keras_lexsem.load_model("model")
    assert loaded.rule.reading == reading
    assert loaded.probabilities(pairs) == pytest.approx(expected)


def test_predictions_in_a_spreadsheet_stay_text(lexsem, model):
    Path("asked.csv").write_text("note,left,right\n,=1+1,@home\n,w0,w1\n")
    lexsem("predict", model, "asked.csv", "--columns", "left,right", "--out", "out.xlsx")
    rows = CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1] == ["=1+1", "@home", "unknown", ""] and 0 <= rows[2][3] <= 1
    assert b"<f>" not in zipfile.ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")
    for name in ("out.csv", "out.tsv"):
        keras_lexsem.write_predictions(model, "asked.csv", name)
    assert list(csv.reader(Path("out.csv").read_text().splitlines()))[1] == ["'=1+1", "'@home", "unknown", ""]
    assert Path("out.tsv").read_text().splitlines()[:2] == [
        "word1\tword2\trelation\tscore",
        "=1+1\t@home\tunknown\tnan",
    ]
    with pytest.raises(keras_lexsem.LexsemError, match=r"as \.xls;"):
        keras_lexsem.write_predictions(model, "asked.csv", "out.xls")


def test_force_never_replaces_an_input(model):
    keras_lexsem.split("pairs.tsv", "parts")
    Path("link.vec").symlink_to("words.vec")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    for attempt in (
        lambda: keras_lexsem.export(model, "words.vec", force=True),
        lambda: keras_lexsem.export(model, "link.vec", force=True),
        lambda: keras_lexsem.write_predictions(model, "pairs.tsv", "pairs.tsv", force=True),
        lambda: keras_lexsem.split("parts/train.tsv", "parts", force=True),
        lambda: keras_lexsem.build_antonymy(out="pairs.tsv", pairs=["pairs.tsv"], force=True),
        lambda: keras_lexsem.build_hypernymy(out="parts/val.tsv", corpora=["parts"], force=True),
        lambda: keras_lexsem.embed("parts", "link.vec", "ums", lexicon="words.vec", force=True),
    ):
        with pytest.raises(keras_lexsem.LexsemError, match="one of the inputs"):
            attempt()
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_a_failed_split_leaves_the_earlier_parts(monkeypatch):
    keras_lexsem.split("pairs.tsv", "parts")
    before, write = {path: path.read_bytes() for path in Path("parts").iterdir()}, writing.compressing

    def disk_fills(scratch, path):
        if path.name == "test.tsv":
            raise OSError("No space left on device")
        return write(scratch, path)

    monkeypatch.setattr(writing, "compressing", disk_fills)
    with pytest.raises(OSError, match="No space"):
        keras_lexsem.split("pairs.tsv", "parts", seed=1, force=True)
    assert {path: path.read_bytes() for path in Path("parts").iterdir()} == before


def test_a_search_replaces_only_its_own_result():
    def search(**options):
        return keras_lexsem.search("antonymy", "pairs.tsv", "found", workers=1, **SMALL, **options)

    search(trials=1)
    search(trials=2)
    best = Path("found/best.yaml").read_text()
    for other in ({"trials": 2, "seed": 1}, {"trials": 1}):
        with pytest.raises(keras_lexsem.LexsemError, match="another search"):
            search(**other)
    assert Path("found/best.yaml").read_text() == best
    Path("found/best.yaml").write_text("".join(line for line in best.splitlines(True) if "# Search" not in line))
    search(trials=2)  # as a result that does not name its search resumes
    assert Path("found/best.yaml").read_text() == best
    config = yaml.safe_load(best)
    every_field = user_recipe("antonymy", changes=config).model_dump(mode="json")
    Path("found/best.yaml").write_text(f"{best.splitlines()[0]}\n{yaml.safe_dump(every_field)}")
    assert search(trials=2).config == config  # earlier releases wrote every field
    assert len(search(trials=1, force=True).trials) == len(Path("found/trials.csv").read_text().splitlines()) - 1 == 1
