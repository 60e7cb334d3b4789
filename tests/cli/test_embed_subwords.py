from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

import keras_lexsem
from keras_lexsem.vectors import load_vectors

TOPICS = [[f"{stem}{letter}" for letter in "abcdefgh"] for stem in ("niño", "doggy", "fish")]
TERMS = ["niñoa", "doggyb", "doggyz", "fishes"]
OPTIONS = {"dim": 20, "threads": 1, "sample": 0, "buckets": 20_000}


@pytest.fixture(autouse=True)
def text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    Path("text.txt").write_text("".join(" ".join(rng.choice(TOPICS[n % 3], 8)) + "\n" for n in range(1500)))


def test_gensim_loads_the_model_and_unseen_words_join_their_topic(lexsem):
    from gensim.models.fasttext import load_facebook_model

    options = ["--method", "fasttext", "--min-n", 2, "--max-n", 4, "--buckets", 20_000, "--sample", 0]
    lexsem("embed", "text.txt", "--out", "model.bin", *options)
    model, table = load_facebook_model("model.bin"), load_vectors("model.bin", TERMS)
    assert (model.vector_size, model.epochs, model.sg, model.wv.min_n, model.wv.max_n) == (100, 5, True, 2, 4)
    np.testing.assert_allclose(model.wv[table.words], table.matrix, atol=1e-6)
    assert {word for word, _ in model.wv.most_similar("doggyz", topn=8)} == set(TOPICS[1])


@pytest.mark.parametrize("max_n", [0, 6])
def test_fasttext_loads_the_model_and_a_text_file_has_the_same_vectors(max_n):
    fasttext = pytest.importorskip("fasttext")
    for name in ("model.bin", "model.vec"):
        keras_lexsem.embed("text.txt", name, "fasttext", max_n=max_n, **OPTIONS)
    model, table = fasttext.load_model("model.bin"), load_vectors("model.vec", TOPICS[0])
    assert sorted(model.words) == sorted(word for topic in TOPICS for word in topic)
    np.testing.assert_allclose([model[word] for word in table.words], table.matrix, rtol=1e-4, atol=1e-6)


def test_a_compressed_model_is_read_back():
    for name in ("model.bin", "model.bin.gz"):
        keras_lexsem.embed("text.txt", name, "fasttext", **OPTIONS)
    assert (load_vectors("model.bin.gz", TERMS).matrix == load_vectors("model.bin", TERMS).matrix).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--min-n", 2], "`min_n` applies to the method fasttext only"),
        (["--method", "fasttext", "--min-n", 7], "min_n=7, max_n=6"),
        (["--method", "fasttext", "--buckets", 0], "buckets"),
    ],
)
def test_bad_subword_options_are_refused(lexsem, options, message):
    lexsem("embed", "text.txt", "--out", "model.bin", *options, fails=message)


def test_the_version_is_printed(lexsem):
    assert lexsem("--version").stdout == f"keras-lexsem {version('keras-lexsem')}\n"
