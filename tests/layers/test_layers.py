import math

import keras
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from keras_lexsem.layers import Encoder, EuclideanDistance, OrderViolation

vectors = arrays(np.float32, (3, 4), elements=st.integers(0, 40).map(lambda n: n / 8))


def values(layer, *inputs):
    return keras.ops.convert_to_numpy(layer(list(inputs)))[:, 0]


@given(vectors, vectors)
def test_comparisons_equal_a_loop(u, v):
    rows = [list(zip(a, b, strict=True)) for a, b in zip(u.tolist(), v.tolist(), strict=True)]
    squares = [sum((x - y) ** 2 for x, y in row) for row in rows]
    assert values(EuclideanDistance(squared=True), u, v) == pytest.approx(squares)
    assert values(EuclideanDistance(), u, v) == pytest.approx(list(map(math.sqrt, squares)), abs=1e-5)
    assert values(OrderViolation(), u, v) == pytest.approx([sum(max(0, y - x) ** 2 for x, y in row) for row in rows])


@given(vectors, vectors)
def test_a_term_further_from_the_origin_is_a_hyponym(hypernym, extra):
    assert not values(OrderViolation(), hypernym + extra, hypernym).any()


@pytest.mark.parametrize(
    "layer", [Encoder([5, 3], "selu", "sigmoid", 0.1), EuclideanDistance(squared=True), OrderViolation()]
)
def test_config_round_trip(layer):
    copy = keras.saving.deserialize_keras_object(keras.saving.serialize_keras_object(layer))
    assert type(copy) is type(layer) and copy.get_config() == layer.get_config()


def test_dropout_acts_in_training_only():
    encoder, inputs = Encoder([64, 4], "tanh", "linear", dropout=0.5), np.ones((2, 3), np.float32)
    assert np.array_equal(encoder(inputs), encoder(inputs))
    assert not np.array_equal(encoder(inputs, training=True), encoder(inputs))
