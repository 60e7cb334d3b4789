import os
import pickle
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from sklearn.ensemble import VotingClassifier
from sklearn.model_selection import cross_val_predict, cross_val_score

import keras_lexsem as lexsem
from keras_lexsem.classifier import streaming
from keras_lexsem.classifier.calibration import fit_slope
from keras_lexsem.classifier.learning import job_for, user_recipe
from keras_lexsem.classifier.preparing import UserPairs, prepare
from keras_lexsem.data.pairs import pair_frame
from keras_lexsem.training.families import model_names
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors.scaling import rescaled


@pytest.fixture
def fitted(toy):
    pairs, labels, options = toy
    return lexsem.RelationClassifier(**options).fit(pairs, labels)


def test_cross_validation_on_a_dataframe(toy):
    pairs, labels, options = toy
    frame = pd.DataFrame(pairs, columns=["word1", "word2"]).assign(note="x")[["note", "word2", "word1"]]
    assert cross_val_score(lexsem.RelationClassifier(**options), frame, labels, cv=3, scoring="f1").mean() > 0.85


def test_answers_come_in_the_users_own_labels(toy, tmp_path):
    pairs, labels, options = toy
    classifier = lexsem.RelationClassifier(**options).fit(pairs, np.where(labels, "ANT", "SYN"))
    classifier.save(tmp_path / "model")
    asked = [("w0", "w1"), ("w0", "w2"), ("w0", "absent"), ("w0", "w0")]
    for copy in (
        classifier,
        lexsem.RelationClassifier.load(tmp_path / "model"),
        pickle.loads(pickle.dumps(classifier)),
    ):
        assert copy.classes_.tolist() == ["ANT", "SYN"]
        assert copy.predict(asked).tolist() == ["ANT", "SYN", "unknown", "SYN"]
        assert np.sign(copy.predict_proba(asked)[:, 0] - 0.5).tolist() == [1, -1, 0, -1]


@pytest.mark.parametrize("name", [name for name in model_names() if not Recipe.named(name).family.calibrated])
def test_every_model_answers_as_its_keras_network_does(toy, tmp_path, name):
    pairs, labels, options = toy
    rows, config = [(*pair, label) for pair, label in zip(pairs, labels, strict=True)], {"hidden": [8], "max_epochs": 2}
    lexsem.train(
        Recipe.named(name).relation, rows, tmp_path / "m", vectors=options["vectors"], model=name, config=config
    )
    model = lexsem.load_model(tmp_path / "m")
    table, positions = model.vectors([word for pair in pairs for word in pair])
    inputs = rescaled(table.matrix, model.recipe.length)[positions.reshape(-1, 2).T]
    logits = model.slope * model.rule.scores(np.asarray(model.to_keras()(list(inputs))))
    either_way = replace(model, one_way=False)
    np.testing.assert_allclose(lexsem.predict(either_way, pairs).score, 1 / (1 + np.exp(-logits)), atol=1e-3)


def test_no_held_out_pair_is_in_training_in_either_direction(toy):
    pairs, labels, options = toy
    rows = [row for (a, b), label in zip(pairs, labels, strict=True) for row in ((a, b, label), (b, a, label))]
    recipe = user_recipe("antonymy")
    job = job_for(prepare("antonymy", recipe, UserPairs(pair_frame(rows)), options["vectors"], 0, "search"), 0)
    assert len(job.val.pairs) == pytest.approx(len(rows) / 10, abs=3)
    assert not set(map(frozenset, job.train.pairs.tolist())) & set(map(frozenset, job.val.pairs.tolist()))


def test_contradictions_are_counted_and_one_class_is_refused(toy, capsys):
    pairs, labels, options = toy
    lexsem.RelationClassifier(**options).fit([*pairs, pairs[0][::-1]], [*labels, 1 - labels[0]])
    assert "1 pairs of the training set have more than one label" in capsys.readouterr().err
    with pytest.raises(lexsem.LexsemError, match="one class only"):
        lexsem.RelationClassifier(**options).fit(pairs, [1] * len(pairs))


def test_an_unanswered_pair_counts_against_the_model(fitted):
    rows = [("w0", "w1", "ant"), ("w0", "w2", "syn"), ("w0", "absent", "ant"), ("absent", "w0", "syn")]
    expected = {"precision": 1, "recall": 0.5, "f1": 2 / 3, "accuracy": 0.5, "pairs": 4, "unanswered": 2}
    assert lexsem.evaluate(fitted.model_, rows).items() >= (expected | {"called-unrelated": 0}).items()


def test_blocks_change_nothing_and_too_many_words_are_refused(fitted, toy, monkeypatch):
    whole = lexsem.predict(fitted.model_, toy[0])
    monkeypatch.setattr(streaming, "_ROWS", 64)
    pd.testing.assert_frame_equal(lexsem.predict(fitted.model_, toy[0]), whole, atol=1e-5)
    assert lexsem.predict(fitted.model_, []).empty
    monkeypatch.setattr(streaming, "MOST_WORDS", 10)
    with pytest.raises(lexsem.LexsemError, match="more than 10 distinct words"):
        lexsem.predict(fitted.model_, toy[0])


def test_retrieval_and_export(fitted, tmp_path):
    assert set(fitted.neighbours("w0", "synonyms", top=2).word) == {"w2", "w4"}
    assert set(fitted.neighbours("w0", top=3).word) == {"w1", "w3", "w5"}
    lexsem.export(fitted.model_, tmp_path / "out.bin")
    exported = KeyedVectors.load_word2vec_format(tmp_path / "out.bin", binary=True)
    assert exported.index_to_key == [f"w{n}" for n in range(120)]
    assert np.linalg.norm(exported["w0"] - exported["w2"]) < np.linalg.norm(exported["w0"] - exported["w1"])


def test_the_slope_is_recovered():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=20_000)
    assert fit_slope(scores, rng.random(20_000) < 1 / (1 + np.exp(-3 * scores))) == pytest.approx(3, rel=0.08)


@pytest.mark.parametrize(("negative", "positive", "unknown"), [(-1, 1, -2), (1, 2, -1), (False, True, -1)])
def test_any_two_numbers_are_classes(toy, negative, positive, unknown):
    pairs, labels, options = toy
    classifier = lexsem.RelationClassifier(**options).fit(pairs, [positive if label else negative for label in labels])
    assert classifier.predict([("w0", "w1"), ("w0", "w2"), ("w0", "absent")]).tolist() == [positive, negative, unknown]
    assert set(classifier.neighbours("w0", "antonym", top=3).word) == {"w1", "w3", "w5"}


def test_the_name_of_the_labels_column_is_honoured(toy):
    pairs, labels, options = toy
    classifier = lexsem.RelationClassifier(**options).fit(pairs, pd.Series(1 - labels, name="is_synonym"))
    assert classifier.predict([("w0", "w1"), ("w0", "w2")]).tolist() == [0, 1]
    assert lexsem.predict(classifier.model_, [("w0", "w1")]).relation.tolist() == ["antonym"]


@pytest.mark.parametrize("model", ["best", "contrastive-htwin-sym"])
def test_scikit_learns_numbering_of_the_classes_costs_no_accuracy(toy, model):
    pairs, labels, options = toy
    pairs, names = np.array(pairs), np.where(labels, "antonym", "synonym")
    classifier = lexsem.RelationClassifier(model=model, **options)
    by_name = cross_val_predict(classifier, pairs, names, cv=2)
    probabilities = cross_val_predict(classifier, pairs, names, cv=2, method="predict_proba")
    assert (by_name == names).mean() > 0.7
    assert (np.array(["antonym", "synonym"])[probabilities.argmax(axis=1)] == names).mean() > (
        by_name == names
    ).mean() - 0.03


@pytest.mark.parametrize("third", ["unrelated", "random"])
def test_a_voting_ensemble_with_a_third_class(toy, third):
    pairs, labels, options = toy
    far = [(f"w{n}", f"w{(n + 61) % 120}") for n in range(40)]
    names = [*np.where(labels, "antonym", "synonym"), *[third] * len(far)]
    voting = VotingClassifier([("one", lexsem.RelationClassifier(**options))], voting="soft").fit(pairs + far, names)
    assert voting.predict([("w0", "w1"), ("w0", "w2"), ("w0", "w60")]).tolist() == ["antonym", "synonym", third]


def test_an_estimator_on_a_fasttext_model_is_pickled_without_it_and_notices_other_vectors(
    fasttext_model, toy, tmp_path
):
    path = shutil.copy(fasttext_model[1], tmp_path / "model.bin")
    classifier = lexsem.RelationClassifier(vectors=path, hyperparameters={"max_epochs": 1}).fit(*toy[:2])
    expected, pickled = classifier.predict_proba([("pan", "agua")]), pickle.dumps(classifier)
    assert path.read_bytes()[2000:2064] not in pickled
    np.testing.assert_array_equal(pickle.loads(pickled).predict_proba([("pan", "agua")]), expected)
    other = np.frombuffer(path.read_bytes(), np.uint8).copy()
    other[1000:] = 0x3C
    path.unlink()
    path.write_bytes(other.tobytes())
    shutil.rmtree(os.environ["LEXSEM_CACHE"])
    with pytest.raises(lexsem.LexsemError, match="does not hold the vectors"):
        pickle.loads(pickled)
