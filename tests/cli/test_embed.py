import bz2
import errno
import gzip
import json
import lzma
import os
import resource
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

import keras_lexsem
from keras_lexsem.skipgram import epochs

TOPICS = [[f"{stem}{letter}" for letter in "abcdefgh"] for stem in ("кот", "dog", "fish")]
OPTIONS = {"dim": 16, "threads": 1, "sample": 0}


@pytest.fixture
def text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    Path("text.txt").write_text("".join(" ".join(rng.choice(TOPICS[n % 3], 8)) + ".\n" for n in range(1500)))
    Path("synonyms.csv").write_text("Doga,fisha\n")
    return Path("text.txt").read_bytes()


def test_gensim_and_our_models_load_the_vectors_and_synonyms_come_closer(lexsem, text):
    result = lexsem("embed", "text.txt", "--out", "plain.vec", "--dim", 16, list_imports=True)
    assert not {"keras", "jax", "tensorflow"} & set(result.stderr.split())
    keras_lexsem.embed("text.txt", "pulled.bin", "bmts", lexicon="synonyms.csv", alpha=5, **OPTIONS)
    plain = KeyedVectors.load_word2vec_format("plain.vec")
    pulled = KeyedVectors.load_word2vec_format("pulled.bin", binary=True)
    assert plain.vectors.shape == (24, 16)
    assert {word for word, _ in pulled.most_similar(TOPICS[0][0], topn=7)} == set(TOPICS[0][1:])
    assert pulled.similarity("doga", "fisha") > pulled.similarity("dogb", "fishb") + 0.1
    pairs = [(a, b, int(b in TOPICS[1])) for a in TOPICS[0] for b in TOPICS[1] + TOPICS[2]]
    assert keras_lexsem.train("hypernymy", pairs, vectors="pulled.bin", model="concat").val_f1 == 1


def test_each_of_gensims_options_changes_the_vectors_and_keeps_the_topics(text):
    usual = keras_lexsem.embed("text.txt", "out.bin", **OPTIONS).read_bytes()
    changes = {"learning_rate": 0.05, "min_learning_rate": 0.01, "negative": 12, "ns_exponent": -1, "method": "cbow"}
    for name, value in {**changes, "paired_windows": True, "max_vocab": 20}.items():
        path = keras_lexsem.embed("text.txt", "out.bin", force=True, **{name: value}, **OPTIONS)
        vectors = KeyedVectors.load_word2vec_format(path, binary=True)
        assert path.read_bytes() != usual and len(vectors) == (20 if name == "max_vocab" else 24)
        assert all(vectors.most_similar(word)[0][0][:3] == word[:3] for word in vectors.index_to_key)


def test_compressed_parts_give_the_vectors_of_the_whole(text):
    lines = text.splitlines(keepends=True)
    for n, (name, module) in enumerate((("a.gz", gzip), ("b.bz2", bz2), ("c.xz", lzma))):
        Path(name).write_bytes(module.compress(b"".join(lines[500 * n : 500 * n + 500]).rstrip()))
    Path("text.txt").write_bytes(text.rstrip())
    whole = keras_lexsem.embed("text.txt", "whole.bin", **OPTIONS).read_bytes()
    assert keras_lexsem.embed(["a.gz", "b.bz2", "c.xz"], "parts.bin", **OPTIONS).read_bytes() == whole


def test_a_folder_json_lines_and_standard_input_give_the_vectors_of_the_text(lexsem, text):
    whole = keras_lexsem.embed("text.txt", "whole.bin", **OPTIONS).read_bytes()
    Path("folder/AA").mkdir(parents=True)
    Path("folder/AA/wiki_00").write_bytes(text)
    Path("folder/.DS_Store").write_bytes(b"\xff")
    Path("text.jsonl").write_text(json.dumps({"title": "other words", "text": text.decode()}) + "\n")
    for corpus in ("folder", "text.jsonl"):
        assert keras_lexsem.embed(corpus, "again.bin", force=True, **OPTIONS).read_bytes() == whole
    lexsem("embed", "-", "--out", "piped.bin.gz", "--dim", 16, "--threads", 1, "--sample", 0, input=text.decode())
    assert gzip.decompress(Path("piped.bin.gz").read_bytes()) == whole


def test_embed_says_how_much_of_a_lexicon_it_used(text, capfd):
    Path("synonyms.csv").write_text("doga,fisha\ndogb,absent\ndogc,two words\n")
    keras_lexsem.embed("text.txt", "out.vec", "ums", lexicon="synonyms.csv", **OPTIONS)
    said = capfd.readouterr().err
    assert "Using 1 of the lexicon's 2 pairs" in said and "1 pairs of synonyms.csv are left out" in said


@pytest.mark.parametrize("method", ["ums", "wetd"])
def test_an_interrupted_run_resumes_and_ends_the_same(text, monkeypatch, capfd, method):
    options, save = {"lexicon": "synonyms.csv", **OPTIONS}, epochs._save

    def interrupted(model, path, epoch_count):
        if epoch_count == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(model, path, epoch_count)

    expected = keras_lexsem.embed("text.txt", "whole.bin", method, **options).read_bytes()
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(epochs, "_save", interrupted)
        keras_lexsem.embed("text.txt", "resumed.bin", method, **options)
    assert keras_lexsem.embed("text.txt", "resumed.bin", method, **options).read_bytes() == expected
    assert "Resuming after epoch 2" in capfd.readouterr().err
    assert not list(Path(os.environ["LEXSEM_CACHE"]).glob("embedding/*/*"))


def test_mistakes_get_one_line_and_leave_the_earlier_file(lexsem, text):
    for name, content in (
        ("out.vec", "earlier"),
        ("empty.txt", " ... \n"),
        ("other.txt", "grand gros\n"),
        ("a.gz", "a"),
    ):
        Path(name).write_text(content)
    forced = ["--out", "out.vec", "--force"]
    lexsem("embed", "text.txt", "--out", "out.vec", fails="out.vec exists")
    lexsem("embed", "text.txt", "--out", "text.txt", "--force", fails="one of the inputs")
    lexsem("embed", "empty.txt", *forced, fails="the corpus is empty")
    lexsem("embed", "other.txt", *forced, fails="--min-count")
    lexsem("embed", "a.gz", *forced, fails="a.gz is cut short or damaged")
    lexsem("embed", "text.txt", *forced, "--method", "ums", "--lexicon", "other.txt", fails="shares no pair")
    lexsem("embed", "text.txt", *forced, "--method", "ums", fails="needs --lexicon")
    lexsem("embed", "text.txt", *forced, "--dim", 0, fails="dim")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))  # LLVM's OpenMP writes 1,024 bytes when it starts

    lexsem("embed", "text.txt", *forced, fails="cannot write", preexec_fn=fill_the_disk)
    assert Path("out.vec").read_text() == "earlier" and not list(Path().glob(".*.part"))


def test_score_agrees_with_gensim_and_names_what_it_cannot_score(lexsem, mirror, tmp_path):
    questions = mirror / "wordsim_analogy/questions-words.txt"
    words = list(dict.fromkeys(questions.read_text().split()[2:]))[:24]
    vectors = KeyedVectors(6)
    vectors.add_vectors(words, np.random.default_rng(0).standard_normal((24, 6)))
    vectors.save_word2vec_format(str(tmp_path / "cased.vec"))
    result = lexsem("score", tmp_path / "cased.vec", "--task", "analogy", "--task", "triples", "--json")
    assert json.loads(result.stdout)["analogy"]["accuracy"] == pytest.approx(
        vectors.evaluate_word_analogies(questions)[0]
    )
    assert "triples is not scored" in result.stderr
