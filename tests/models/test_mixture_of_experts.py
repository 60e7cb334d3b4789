import keras
import numpy as np
import pytest
from scipy.special import softmax

import keras_lexsem as lexsem
from keras_lexsem.models import MixtureOfExperts
from keras_lexsem.training.engines.jax_engine import JaxEngine
from keras_lexsem.training.fit import fit

PAIRS = [("kind", "unkind"), ("Antisocial", "social"), ("man", "woman"), ("undo", "undo"), ("able", "table")]
FLAGS = [1, 1, 0, 0, 0]


def compute_logit(model, x, y, flag):
    weights = {variable.name: variable.numpy() for variable in model.weights}
    projections = weights["projection"].reshape(len(x), model.projection_units, model.experts)
    logits = []
    for expert in range(model.experts):
        u, v = (word @ projections[..., expert] + weights["projection_bias"][:, expert] for word in (x, y))
        features = np.array([*(u + v), *np.abs(u - v), u @ v / np.linalg.norm(u) / np.linalg.norm(v), flag])
        hidden = np.maximum(features @ weights["hidden"][expert] + weights["hidden_bias"][expert, 0], 0)
        logits.append(hidden @ weights["head"][expert, 0] + weights["head_bias"][expert, 0])
    return softmax((x + y) @ weights["gate"]) @ logits


def test_outputs_equal_a_plain_loop_in_both_word_orders_and_after_saving(tmp_path):
    model, (x, y) = MixtureOfExperts(3, 2, 5), np.random.default_rng(0).normal(size=(2, 5, 6)).astype(np.float32)
    first, second = (np.array(model.hash_words(words), np.int32) for words in zip(*PAIRS, strict=True))
    actual = np.asarray(model([x, y, first, second]))[:, 0]
    assert actual == pytest.approx([compute_logit(model, *row) for row in zip(x, y, FLAGS, strict=True)], abs=1e-5)
    assert np.asarray(model([x, y]))[0, 0] == pytest.approx(compute_logit(model, x[0], y[0], 0), abs=1e-5)
    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    assert np.asarray(loaded([y, x, second, first]))[:, 0] == pytest.approx(actual, abs=1e-5)


def test_the_learning_rate_is_halved_every_15_epochs(toy_job, monkeypatch):
    rates, run_epoch = [], JaxEngine.epoch

    def record_rate(engine, *arguments):
        rates.append(float(engine.model.optimizer.learning_rate))
        return run_epoch(engine, *arguments)

    monkeypatch.setattr(JaxEngine, "epoch", record_rate)
    fit(toy_job("moe-asd", experts=2, max_epochs=31, patience=31))
    assert rates == pytest.approx([0.01] * 15 + [0.005] * 15 + [0.0025])


def test_a_trained_model_uses_the_prefix_flag_after_loading(tmp_path):
    rows = [(f"w{n}", f"unw{n}" if n % 2 else f"unw{n + 1000}", ("synonym", "antonym")[n % 2]) for n in range(300)]
    options = {"model": "moe-asd", "vectors": "ngrams:2", "config": {"experts": 4, "max_epochs": 30, "patience": 30}}
    lexsem.train("antonymy", rows, tmp_path / "model", **options)
    assert lexsem.evaluate(tmp_path / "model", rows)["f1"] > 0.95
