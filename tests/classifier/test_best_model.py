from itertools import product

import numpy as np
import pytest

import keras_lexsem as lexsem

ASKED = [("w0", "w1"), ("w0", "w2"), ("w0", "w60"), ("w0", "w0"), ("w0", "absent")]


def test_the_default_knows_unrelated_words_without_being_shown_any(toy, rows, tmp_path):
    trained = lexsem.train("antonymy", rows, tmp_path / "model", vectors=toy[2]["vectors"])
    found = lexsem.predict(tmp_path / "model", ASKED)
    assert found.relation.tolist() == ["antonym", "synonym", "unrelated", "synonym", "unknown"]
    assert found.score[0] > 0.5 > found.score[2] and found.score[3] == 0

    np.testing.assert_allclose(trained.scores([("W0", "W1"), ("W0", "W2")]), found.score[:2], rtol=1e-4)

    numbers = np.array(list(product(range(0, 120, 3), range(1, 120, 2))))
    pairs = [(f"w{a}", f"w{b}") for a, b in numbers]
    odds, swapped = trained.odds(pairs), trained.odds([pair[::-1] for pair in pairs])
    np.testing.assert_array_equal(odds.answers, swapped.answers)
    np.testing.assert_allclose(odds.probabilities.sum(axis=1), 1)
    same_topic = numbers[:, 0] // 6 == numbers[:, 1] // 6
    assert (odds.answers[~same_topic] == 2).mean() > 0.95 and (odds.answers[same_topic] == 2).mean() < 0.05

    far = "antonym" if trained.odds(ASKED[2:3]).forced[0] > 0.5 else "synonym"
    forced = lexsem.evaluate(trained, [("w0", "w1", "antonym"), ("w0", "w60", far)])
    assert (forced["accuracy"], forced["called-unrelated"]) == (1, 1)
    assert lexsem.evaluate(trained, [("w0", "w1", "antonym"), ("w0", "w60", "unrelated")])["accuracy"] == 1

    table, _ = trained.vectors(["w0", "w1"])
    inputs, scorer = trained.scorer.transform(table.matrix, ""), trained.scorer
    logits = scorer.evidence(scorer.encode(table.matrix, table.words), np.array([[0, 1]]))["networks"]
    assert float(trained.to_keras(2)([inputs[:1], inputs[1:]])[0, 0]) == pytest.approx(logits[0, 2], abs=1e-4)


def test_the_estimator_gives_a_third_answer_when_its_labels_have_one_or_it_is_asked_to(toy, tmp_path):
    pairs, labels, options = toy
    assert lexsem.RelationClassifier(**options).fit(pairs, labels).classes_.tolist() == [0, 1]
    assert lexsem.RelationClassifier(**options, unrelated=True).fit(pairs, labels).predict(ASKED).tolist() == [
        1,
        0,
        2,
        0,
        -1,
    ]
    three = lexsem.RelationClassifier(**options).fit(
        [*pairs, ("w1", "w99")], [*np.where(labels, "ant", "syn"), "random"]
    )
    three.save(tmp_path / "model")
    loaded = lexsem.RelationClassifier.load(tmp_path / "model")
    assert loaded.predict(ASKED[:3]).tolist() == ["ant", "syn", "random"]
    assert loaded.classes_[loaded.predict_proba(ASKED[:3]).argmax(axis=1)].tolist() == ["ant", "syn", "random"]


def test_hypernymy_is_directed_and_a_few_pairs_are_enough_to_train(toy, rows):
    up = [(f"w{a}", f"w{b}", int(b % 2 > a % 2)) for a, b in product(range(60), repeat=2) if a // 6 == b // 6]
    trained = lexsem.train("hypernymy", up, vectors=toy[2]["vectors"] + "+ngrams:4")
    assert lexsem.predict(trained, [("w0", "w1"), ("w1", "w0"), ("w1", "W1")]).relation.tolist() == [
        "hypernym",
        "other",
        "other",
    ]
    few = [row for label in (0, 1) for row in [row for row in rows if row[2] == label][:3]]
    assert np.isfinite(lexsem.train("antonymy", few, vectors=toy[2]["vectors"]).scores(ASKED[:4])).all()


def test_best_cannot_be_searched(rows):
    with pytest.raises(lexsem.LexsemError, match="no space to search"):
        lexsem.search("antonymy", rows, model="best")
