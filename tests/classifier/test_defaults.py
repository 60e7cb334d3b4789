"""What a user gets without any option."""

import numpy as np
import pytest

import keras_lexsem as lexsem
from keras_lexsem.classifier import default_vectors
from keras_lexsem.classifier.calibration import best_expected_threshold
from keras_lexsem.errors import UnavailableError
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.word2vec_file import write_word2vec

WORDS = {
    "en": "hot cold big small fast slow wet dry large huge quick rapid damp moist old aged",
    "es": "caliente frío grande pequeño rápido lento mojado seco enorme gigante veloz ligero húmedo empapado",
    "de": "heiß kalt groß klein schnell langsam nass trocken riesig gewaltig rasch zügig feucht klamm alt betagt",
}
QUICK = {"config": {"max_epochs": 1}}


def pairs_in(language):
    words = WORDS[language].split()
    return [(a, b, int(n < 4)) for n, (a, b) in enumerate(zip(words[::2], words[1::2], strict=True))]


@pytest.mark.parametrize(("language", "wanted"), [("en", "en_core"), ("es", "es_core"), ("de", "multilingual")])
def test_the_default_vectors_suit_the_language_and_are_named(language, wanted, monkeypatch, capsys):
    asked = []

    def installed(spec):
        if "de_core" in spec:
            raise UnavailableError("not installed")
        asked.append(spec)
        return open_source("ngrams:8")

    monkeypatch.setattr(default_vectors, "open_source", installed)
    trained = lexsem.train("antonymy", pairs_in(language), **QUICK)
    assert len(asked) == 1 and wanted in asked[0]
    assert f"`{language}`, so the vectors are ngrams:8" in capsys.readouterr().err
    assert trained.held_out is None


def test_without_vectors_that_have_meaning_training_stops_and_says_what_to_install(monkeypatch):
    def missing(spec):
        assert "ngrams" not in spec
        raise UnavailableError("not installed")

    monkeypatch.setattr(default_vectors, "open_source", missing)
    with pytest.raises(lexsem.LexsemError, match=r"without huggingface.co; name your own with --vectors"):
        lexsem.train("antonymy", pairs_in("en"))


def test_a_tagged_word_gets_its_plain_words_answer_and_a_term_with_an_unknown_part_gets_none(toy, rows):
    with open(toy[2]["vectors"], "r+") as file:  # noqa: PTH123
        lines = file.readlines()[1:]
        file.seek(0)
        file.writelines([*lines, *(f"{token} 9 9 9 9 9 9 9 9\n" for token in ("j", "en", "ADJ", "w2-n"))])
    trained = lexsem.train("antonymy", rows, vectors=toy[2]["vectors"], **QUICK)
    plain, *tagged = trained.scores([("w0", "w1"), ("w0-j", "w1-j"), ("en_w0", "en_w1"), ("w0_ADJ", "w1")])
    assert tagged == pytest.approx([plain] * 3)
    assert np.isnan(trained.scores([("qzx-j", "w1"), ("en_qzx", "w1"), ("w0 qzx", "w1")])).all()
    table, places = trained.vectors(["w2-n", "w0 w1", "w0", "w1"])
    own, phrase, *parts = table.matrix[places]
    assert own.tolist() == [9] * 8 and phrase == pytest.approx(np.mean(parts, axis=0))


@pytest.mark.parametrize("model", ["best", "parasiamese"])
def test_the_held_out_score_is_evaluates_on_the_pairs_that_training_did_not_have(toy, rows, tmp_path, model):
    val = [*rows[130:], *((f"w{n}", f"w{n + 60}", "unrelated") for n in range(20)), ("w0", "absent", 1)]
    options = {"vectors": toy[2]["vectors"], "model": model, **QUICK}
    lexsem.train("antonymy", rows[:130], tmp_path / "model", val=val, **options)
    score, scores = lexsem.load_model(tmp_path / "model").held_out, lexsem.evaluate(tmp_path / "model", val)
    assert score == ("antonym F1", scores["unseen-f1"], scores["unseen-pairs"])
    assert 50 <= scores["in-training"] == len(val) - score.pairs <= 61
    turned = [(b.upper(), a, label) for a, b, label in rows[:130]]
    assert lexsem.evaluate(tmp_path / "model", turned)["in-training"] == 130


def test_validation_pairs_that_are_training_pairs_give_no_score(toy, rows):
    assert lexsem.train("antonymy", rows, val=rows, vectors=toy[2]["vectors"], **QUICK).held_out is None


@pytest.mark.parametrize("rare", [0, 1])
def test_a_rare_class_is_found(tmp_path, rare):
    """Each word's first number is its pole, so faintly that no pair of the rare class is more likely than not."""
    rng = np.random.default_rng(0)
    poles = np.arange(6000) % 2
    vectors = rng.normal(size=(6000, 4)) + np.outer(2 * poles - 1, [1.1, 0, 0, 0])
    write_word2vec(tmp_path / "words.bin", [f"w{n}" for n in range(6000)], vectors)

    def drawn(label, count):
        first, second = 2 * rng.integers(3000, size=(2, count)) + rng.integers(2, size=count)
        return [(f"w{a}", f"w{b ^ label}", label) for a, b in zip(first, second, strict=True)]

    trained = lexsem.train(
        "antonymy",
        drawn(rare, 100) + drawn(1 - rare, 2000),
        vectors=tmp_path / "words.bin",
        config={"max_epochs": 3, "hidden": [16]},
    )
    assert lexsem.evaluate(trained, drawn(rare, 500))["accuracy"] > 0.2
    assert lexsem.evaluate(trained, drawn(1 - rare, 500))["accuracy"] > 0.65


def test_the_expected_threshold_is_where_f1_is_best():
    rng = np.random.default_rng(0)
    logits = rng.normal(-4, 1.5, 200_000)
    labels = rng.random(len(logits)) < 1 / (1 + np.exp(-logits))
    f1 = {t: 2 * labels[logits > t].sum() / ((logits > t).sum() + labels.sum()) for t in np.arange(-4, 1, 0.1)}
    assert best_expected_threshold(logits) == pytest.approx(max(f1, key=f1.get), abs=0.25)
