import keras
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from keras_lexsem import losses, models
from keras_lexsem.layers import Encoder
from keras_lexsem.vectors.scaling import rescaled

NOW, BEFORE = rescaled(np.random.default_rng(0).standard_normal((2, 7, 5), np.float32), 1.0)
six_pairs = arrays(int, (6, 2), elements=st.integers(0, 6))


def assert_loss(loss, labels, pairs, expected):
    copy = keras.losses.deserialize(keras.losses.serialize(loss))
    assert float(copy(labels, np.stack([NOW[pairs], BEFORE[pairs]], axis=1))) == pytest.approx(expected / 6, abs=1e-5)


@pytest.mark.parametrize("size", [1, 3])
@given(pairs=six_pairs, labels=arrays(int, 6, elements=st.integers(0, 1)))
def test_attract_repel_equals_a_plain_loop(size, pairs, labels):
    total = 0
    for n, ((a, b), is_antonym) in enumerate(zip(pairs, labels, strict=True)):
        others = set(pairs[n // size * size :][:size].ravel()) - {a, b}
        for word in (a, b):
            own, rivals = NOW[a] @ NOW[b], [NOW[word] @ NOW[other] for other in others]
            if is_antonym:
                total += max(0.2 + own - min(rivals), 0) if rivals else max(own, 0)
            else:
                total += max(0.6 + max(rivals) - own, 0) if rivals else 1 - own
            total += 0.1 * ((NOW[word] - BEFORE[word]) ** 2).sum()
    assert_loss(losses.AttractRepel(0.6, 0.2, 0.1, size), labels, pairs, total)


@given(pairs=six_pairs, labels=arrays(int, 6, elements=st.integers(-1, 1)))
def test_counter_fitting_equals_a_plain_loop(pairs, labels):
    total = 0
    for (a, b), label in zip(pairs, labels, strict=True):
        now, before = 1 - NOW[a] @ NOW[b], 1 - BEFORE[a] @ BEFORE[b]
        total += max({1: 1.2 - now, 0: now - 0.1, -1: now - before}[label], 0)
    assert_loss(losses.CounterFitting(0.1, 1.2), labels, pairs, total)


def test_the_two_models_give_their_formulas_after_saving(tmp_path):
    table, network = models.WordTable(7, 5), models.Residual(Encoder([5], output_activation="linear"))
    table.start_from(BEFORE)
    table.vectors.assign(3 * NOW)
    network(NOW)
    for model, inputs, expected in (
        (table, np.array([[1, 4]]), [[NOW[[1, 4]], BEFORE[[1, 4]]]]),
        (network, NOW, NOW + NOW @ network.get_weights()[0]),
    ):
        model.save(tmp_path / "model.keras")
        np.testing.assert_allclose(keras.saving.load_model(tmp_path / "model.keras")(inputs), expected, atol=1e-5)
