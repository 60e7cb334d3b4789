"""The Euclidean distance `d` of the thesis's chapters 6 and 7."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

# The square root's gradient is infinite at 0, the distance between identical words, so the square is clipped to this.
_SMALLEST_SQUARE = 1e-12


@keras.saving.register_keras_serializable(package="keras_lexsem")
class EuclideanDistance(keras.layers.Layer):
    """`d(u, v) = ||u - v||`, or its square.

    Args:
        squared: Whether to return the square, as chapter 7 does.

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> float(EuclideanDistance()([ops.array([[3.0, 0.0]]), ops.array([[0.0, 4.0]])])[0, 0])
        5.0
    """

    def __init__(self, squared: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.squared = squared

    def call(self, inputs: Sequence[Any]) -> Any:
        u, v = inputs
        square = ops.sum(ops.square(u - v), axis=-1, keepdims=True)
        return square if self.squared else ops.sqrt(ops.maximum(square, _SMALLEST_SQUARE))

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "squared": self.squared}
