import csv
from pathlib import Path

import numpy as np
import pytest
import yaml
from gensim.models import KeyedVectors

import keras_lexsem
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.vectors.word2vec_file import write_word2vec

WORDS = ["groß", "riesig", "klein", "heiß", "kalt", "riesige", "Berlin", "\xa0", "leer"]


@pytest.fixture
def before(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matrix = np.random.default_rng(0).normal(0.8, 1, (len(WORDS), 41))
    matrix[5], matrix[8] = matrix[1] + 0.1 * matrix[5], 0
    write_word2vec(Path("words.vec"), WORDS, matrix)
    Path("lexicon.csv").write_text("word,synonyms,antonyms\nGroß,riesig; gewaltig,klein\nheiß,,kalt\nleer,klein,\n")
    return KeyedVectors.load_word2vec_format("words.vec")


@pytest.mark.parametrize("method", ["retrofit", "counter-fit", "attract-repel", "best"])
def test_synonyms_come_together_and_antonyms_apart(before, capfd, method):
    path = keras_lexsem.specialise("words.vec", "out.bin", method, lexicon="lexicon.csv")
    after = KeyedVectors.load_word2vec_format(path, binary=True)

    def gain(a, b):
        return after.similarity(a, b) - before.similarity(a, b)

    assert after.index_to_key == WORDS and "Using 1 of the lexicon's 3 pairs of synonyms" in capfd.readouterr().err
    np.testing.assert_allclose(*(np.linalg.norm(both.vectors, axis=1) for both in (after, before)), rtol=1e-5)
    assert gain("groß", "riesig") > 0.15 and (gain("heiß", "kalt") < -0.15 or method == "retrofit")
    if method == "best":
        assert gain("groß", "riesige") > 0.1
    else:
        np.testing.assert_array_equal(after.vectors[5:], before.vectors[5:])


def test_the_command_retrofits_without_keras_and_takes_a_source_without_a_vocabulary(lexsem, before):
    Path("more.txt").write_text("Berlin\n")
    options = ["--method", "retrofit", "--lexicon", "lexicon.csv", "--words", "more.txt"]
    result = lexsem("specialise", "ngrams:8", "--out", "out.vec.gz", *options, list_imports=True)
    assert result.stdout == "out.vec.gz\n" and not {"keras", "jax"} & set(result.stderr.split())
    after = KeyedVectors.load_word2vec_format("out.vec.gz")
    assert after.vectors.shape == (8, 8) and {"Berlin", "gewaltig"} < set(after.index_to_key)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"force": False}, "out.vec exists"),
        ({"out": "words.vec"}, "one of the inputs"),
        ({"lexicon": "french.txt"}, "shares no word with words.vec"),
        ({"lexicon": "absent.txt"}, "absent.txt is not a file"),
        ({"lexicon": None}, "needs --lexicon"),
        ({"lexicon": None, "antonyms": "opposites.txt"}, "retrofit uses only synonyms"),
        ({"method": "fit"}, "unknown method"),
        ({"strength": 2}, "is for the method best"),
        ({"vectors": "broken.vec"}, "broken.vec, line 3"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(before, changes, fault):
    files = {"out.vec": "earlier", "french.txt": "grand gros\n", "opposites.txt": "heiß kalt\n"}
    for name, text in {**files, "broken.vec": "groß 1 2\nriesig 2 1\nklein nan 1\n"}.items():
        Path(name).write_text(text)
    usual = {"vectors": "words.vec", "out": "out.vec", "method": "retrofit", "lexicon": "lexicon.csv", "force": True}
    with pytest.raises(keras_lexsem.LexsemError, match=fault):
        keras_lexsem.specialise(**usual | changes)
    assert Path("out.vec").read_text() == "earlier" and not list(Path().glob(".*.part"))


def test_a_declaration_specialises_the_profiles_vectors_or_trained_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(Executor, "run", lambda self, jobs, function: ((key, function(job)) for key, job in jobs))
    trained = {"model": "retrofit", "variant": "trained", "settings": {"options": {"trained_by": "skipgram"}}}
    declaration = {"id": "mine", "title": "Mine", "metrics": ["simlex"]}
    declaration |= {"settings": {"dataset": "wordsim_analogy", "task": "similarity"}}
    declaration |= {"rows": [{"model": "original"}, {"model": "retrofit"}, trained]}
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(declaration))
    keras_lexsem.reproduce([str(tmp_path / "mine.yaml")], "smoke", tmp_path)
    with (tmp_path / "results/smoke/scores.csv").open() as file:
        original, retrofitted, on_skipgram = csv.DictReader(file)
    assert float(retrofitted["measured"]) > float(original["measured"]) + 0.2
    assert "vectors ngrams:16" in retrofitted["setup"] and "corpus wordnet_toy" in on_skipgram["setup"]
