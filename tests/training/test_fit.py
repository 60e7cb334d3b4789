import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from keras_lexsem.errors import DivergedError
from keras_lexsem.training.engines.jax_engine import JaxEngine
from keras_lexsem.training.families import model_names
from keras_lexsem.training.fit import fit
from keras_lexsem.training.metrics import binary_scores
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import best_threshold, choose_rule

# The blended models read real words, and have tests of their own.
LEFT_OUT = ("siamese", "finetuned-antonymy", "adapted-antonymy")
ANTONYMY = [name for name in model_names() if Recipe.named(name).relation == "antonymy" and name not in LEFT_OUT]


@pytest.mark.parametrize("name", ANTONYMY)
def test_each_model_learns_poles(toy_job, name):
    job = toy_job(name, hidden=[64], optimizer="adam", learning_rate=0.01, max_epochs=40)
    assert fit(replace(job, recipe=job.recipe.replace_where_read(patience=40, tune_threshold=True))).val_f1 > 0.9


def test_one_seed_gives_one_result_and_another_seed_another(toy_job):
    first, again, other = (fit(toy_job("order-selu-relu", seed)).outputs["val"] for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_best_epoch_is_scored_not_the_last(toy_job):
    val = toy_job("contrastive").val
    fitted = fit(toy_job("contrastive", job={"score": {"again": val.pairs}}, max_epochs=200, learning_rate=0.02))
    scores = [point["val_f1"] for point in fitted.curve]
    assert fitted.epoch == np.argmax(scores) + 1 < len(scores) < 200
    assert np.array_equal(fitted.outputs["again"], fitted.outputs["val"])
    assert fitted.rule.judge(fitted.outputs["again"], val.labels)["f1"] == max(scores)


@pytest.mark.parametrize("pretrain", [False, True])
@pytest.mark.parametrize("reverse", [False, True])
def test_pretraining_and_reversal_can_each_be_turned_off(toy_job, monkeypatch, pretrain, reverse):
    job, seen = toy_job("parasiamese", max_epochs=1, pretrain=pretrain, reverse=reverse), []

    def epoch(engine, tables, pairs, labels, batch_size):
        seen.append((type(engine.model).__name__, set(map(tuple, pairs[labels == 1].tolist()))))
        return 0.0

    monkeypatch.setattr(JaxEngine, "epoch", epoch)
    fit(job)
    synonyms, antonyms = (set(map(tuple, job.train.pairs[job.train.labels == label].tolist())) for label in (0, 1))
    antonyms |= {(b, a) for a, b in antonyms if reverse}
    assert seen == [("Siamese", synonyms)] * pretrain + [("Parasiamese", antonyms)]


def test_divergence_is_an_error(toy_job):
    with pytest.raises(DivergedError):
        fit(toy_job("contrastive", optimizer="sgd", learning_rate=1e30))


@pytest.mark.parametrize("backend", ["tensorflow", "torch"])
def test_other_back_ends_give_the_same_fit(toy_job, backend):
    job = toy_job("contrastive-htwin-sym")
    code = (
        "import pickle, sys; from keras_lexsem.training.fit import fit;"
        "pickle.dump(fit(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    environment = {**os.environ, "KERAS_BACKEND": backend}
    theirs = pickle.loads(
        subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(job), env=environment)
    )
    assert theirs.versions["backend"] == backend
    np.testing.assert_allclose([p["loss"] for p in theirs.curve], [p["loss"] for p in fit(job).curve], rtol=1e-3)


@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(0, 1)), min_size=1, max_size=20))
def test_the_swept_threshold_is_the_best_of_all(rows):
    scores, labels = np.array(rows, float).T
    found = binary_scores(labels, scores > best_threshold(scores, labels))
    assert found["f1"] == pytest.approx(max(binary_scores(labels, scores > t)["f1"] for t in range(-6, 6)))
    expected = precision_recall_fscore_support(labels, scores > 0, labels=[1], average="micro", zero_division=0)
    assert list(binary_scores(labels, scores > 0).values())[:3] == pytest.approx(expected[:3])


def test_a_triplet_model_accepts_a_distance_gap_above_its_margin():
    recipe, outputs = Recipe.named("triplet", threshold=1.0), np.array([[1.0, 2.5], [1.0, 1.5], [2.0, 1.5]])
    rule = choose_rule(recipe, outputs, np.ones(3, int), tune=False)
    assert (rule.scores(outputs) > 0).tolist() == [True, False, False]


def test_monitoring_the_loss_keeps_the_epoch_with_the_lowest(toy_job):
    job = toy_job("siamese", monitor="loss", optimizer="adam", learning_rate=0.05, max_epochs=30, patience=2)
    fitted = fit(job)
    losses = [point["val_loss"] for point in fitted.curve]
    assert fitted.epoch == np.argmin(losses) + 1 == len(losses) - 2
    by_hand = [
        max(d - 1, 0) if y else max(3 - d, 0) for (d,), y in zip(fitted.outputs["val"], job.val.labels, strict=True)
    ]
    assert min(losses) == pytest.approx(np.mean(by_hand), rel=1e-5)
