"""The order-violation penalty of order embeddings: the energy `E` of the thesis's equation 5.2."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops


@keras.saving.register_keras_serializable(package="keras_lexsem")
class OrderViolation(keras.layers.Layer):
    """`E(u, v) = ||max(0, v - u)||^2`, which is 0 exactly when no coordinate of `v` exceeds `u`'s.

    `u` stands for the hyponym and `v` for the hypernym, so the origin is the most general term.

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> float(OrderViolation()([ops.array([[3.0, 1.0]]), ops.array([[0.0, 3.0]])])[0, 0])
        4.0
    """

    def call(self, inputs: Sequence[Any]) -> Any:
        u, v = inputs
        return ops.sum(ops.square(ops.relu(v - u)), axis=-1, keepdims=True)
