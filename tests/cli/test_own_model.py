import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import keras_lexsem
from keras_lexsem.storage import sha256_of
from keras_lexsem.vectors.word2vec_file import write_word2vec

ASKED = [("w0", "w1"), ("w0", "w2")]
TUNABLE = """
import keras

def build(width, hp):
    x, y = keras.Input((width,)), keras.Input((width,))
    hidden = keras.layers.Dense(hp.Int("units", 2, 30), hp.Choice("activation", ["relu", "tanh"]))(x * y)
    return keras.Model([x, y], keras.layers.Dense(1)(hidden))
"""


@pytest.fixture(autouse=True)
def files(toy_job, tmp_path, monkeypatch):
    """The toy pairs and their vectors, and the example of the docs as mine.py."""
    monkeypatch.chdir(tmp_path)
    job = toy_job("concat")
    write_word2vec(Path("toy.vec"), job.words, job.vectors)
    Path("pairs.tsv").write_text("".join(f"w{a}\tw{b}\t{label}\n" for (a, b), label in zip(*job.train, strict=True)))
    docs = (Path(__file__).parents[2] / "docs/models.md").read_text(encoding="utf-8")
    Path("mine.py").write_text(re.search(r"```python\n(# mine.py.*?)```", docs, re.DOTALL)[1])


def test_a_saved_model_needs_no_file_and_runs_no_code_that_is_new_here(lexsem, monkeypatch, tmp_path):
    lexsem("train", "antonymy", "pairs.tsv", "--vectors", "toy.vec", "--model", "mine.py:build", "--out", "model")
    Path("mine.py").write_text("raise SystemExit")
    answers = keras_lexsem.predict("model", ASKED)
    assert answers.relation.tolist() == ["antonym", "synonym"]
    keras_lexsem.export("model", "encoded.vec", ["w0", "w1"])
    assert Path("encoded.vec").read_text().startswith("2 8\n")

    # Someone else's copy, with a line added and the checksum to match.
    shutil.copytree("model", "theirs")
    code, description = Path("theirs/model.py"), Path("theirs/model.json")
    code.write_text(code.read_text() + "open('ran', 'w').close()\n")
    with pytest.raises(keras_lexsem.LexsemError, match="not the file that was saved"):
        keras_lexsem.load_model("theirs")
    fields = json.loads(description.read_text())
    fields["checksums"]["model.py"] = sha256_of(code)
    description.write_text(json.dumps(fields))
    with pytest.raises(keras_lexsem.LexsemError, match="LEXSEM_TRUST_CODE"):
        keras_lexsem.predict("theirs", ASKED)
    assert not Path("ran").exists()
    with monkeypatch.context() as once:
        once.setenv("LEXSEM_TRUST_CODE", "1")
        pd.testing.assert_frame_equal(keras_lexsem.predict("theirs", ASKED), answers)
    assert Path("ran").exists() and keras_lexsem.load_model("theirs").classes == ("synonym", "antonym")


def test_a_search_of_a_function_gives_a_config_that_trains_for_either_relation():
    Path("mine.py").write_text(TUNABLE)
    options = {"vectors": "toy.vec", "config": {"max_epochs": 2}, "trials": 2, "workers": 1}
    found = keras_lexsem.search("antonymy", "pairs.tsv", "found", model="mine.py:build", fast=False, **options)
    assert found.config["tune_threshold"] and {"hp.units", "hp.activation"} <= set(pd.read_csv("found/trials.csv"))
    assert "length" not in Path("found/best.yaml").read_text()
    trained = keras_lexsem.train("hypernymy", "pairs.tsv", "model", vectors="toy.vec", config="found/best.yaml")
    assert trained.to_keras().get_weights()[0].shape == (8, found.config["hp"]["units"])
    assert trained.probabilities(ASKED).shape == (2, 2)
    with pytest.raises(keras_lexsem.LexsemError, match="no vector for a single word"):
        keras_lexsem.export(trained, "encoded.vec")
    keras_lexsem.train("antonymy", "pairs.tsv", "model", vectors="toy.vec", model="concat", force=True)
    assert not Path("model/model.py").exists()
