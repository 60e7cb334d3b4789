import os
import subprocess
import sys
from pathlib import Path

import keras
import numpy as np
import pytest

from keras_lexsem import models
from keras_lexsem.layers import Encoder

x, y = np.random.default_rng(0).standard_normal((2, 5, 4), np.float32)


def network():
    """An encoder, and the same function in NumPy."""
    encoder = Encoder([7, 4], "tanh", "tanh")
    encoder.build((None, 4))
    w1, b1, w2, b2 = encoder.get_weights()
    return encoder, lambda vectors: np.tanh(np.tanh(vectors @ w1 + b1) @ w2 + b2)


def square(u, v):
    return ((u - v) ** 2).sum(axis=1)


def assert_outputs(model, *columns):
    np.testing.assert_allclose(model([x, y]), np.stack(columns, axis=1), rtol=1e-4, atol=1e-6)


def test_chapters_5_and_6_equal_their_equations():
    encoder, f = network()
    siamese = square(f(x), f(y)) ** 0.5
    assert_outputs(models.Siamese(encoder), siamese)
    assert_outputs(models.Parasiamese(encoder), square(f(x), f(f(y))) ** 0.5, siamese)
    assert_outputs(models.Parasiamese(encoder, "left"), square(f(f(x)), f(y)) ** 0.5, siamese)
    assert_outputs(models.OrderEmbedding(encoder), (np.maximum(f(y) - f(x), 0) ** 2).sum(axis=1))


def test_concatenation_sees_both_words_in_order():
    model = models.Concatenation(Encoder([1], output_activation="linear"))
    model([x, y])
    assert_outputs(model, np.hstack([x, y]) @ model.get_weights()[0][:, 0])


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("half_twin", [False, True])
def test_chapter_7_equals_its_equations(half_twin, symmetric):
    encoder, f = network()
    twin, g = network() if half_twin else (None, lambda vectors: f(f(vectors)))
    model = models.RepellingParasiamese(encoder, twin, symmetric)
    assert_outputs(model, square(f(x), g(y)) + symmetric * square(g(x), f(y)), (1 + symmetric) * square(f(x), f(y)))
    assert np.allclose(model([x, y]), model([y, x]), atol=1e-6) == symmetric


def test_bilinear_equals_its_equations():
    encoder, f = network()
    u, v = f(x), f(y)
    assert_outputs(models.Bilinear(encoder), u[:, 0] + v[:, 0] - (u * v)[:, 1:].sum(axis=1))
    violation = (np.maximum(v - u, 0)[:, 2:] ** 2).sum(axis=1)
    assert_outputs(models.Bilinear(encoder, False), u[:, 0] + v[:, 1] + (u[:, 2] * v[:, 3] - violation) / 2**0.5)


def test_the_text_network_equals_keras_convolutions():
    model, texts = models.TextCNN(3, widths=[2, 4], filters=5), np.stack([x, y])
    logits, pooled = model(texts), []
    for width, layer in zip(model.widths, model.convolutions, strict=True):
        convolved = keras.ops.conv(texts, keras.ops.reshape(layer.kernel, (width, 4, 5))) + layer.bias
        pooled.append(np.maximum(convolved, 0).max(axis=1))
    np.testing.assert_allclose(logits, model.logits(np.hstack(pooled)), atol=1e-5)


def test_an_encoder_that_cannot_be_applied_twice_is_refused():
    with pytest.raises(ValueError, match="applied twice"):
        models.Parasiamese(Encoder([3]))([x, y])


@pytest.mark.parametrize(("first", "second"), [("tensorflow", "jax"), ("jax", "tensorflow")])
def test_fit_and_save_on_one_back_end_then_load_on_the_other(tmp_path, first, second):
    for action, backend in (("save", first), ("load", second)):
        command = [sys.executable, Path(__file__).with_name("plain_keras.py"), action, tmp_path]
        result = subprocess.run(command, env={**os.environ, "KERAS_BACKEND": backend}, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr[-2000:]
