"""Word vectors as weights, which counter-fitting and Attract-Repel train."""

from typing import Any

import keras
from keras import ops

_SHORTEST_SQUARE = 1e-12


@keras.saving.register_keras_serializable(package="keras_lexsem")
class WordTable(keras.Model):
    """Gives the directions of pairs of words as they are now, and as they were before training.

    Args:
        words: How many words there are.
        width: The width of their vectors.

    Shapes:
        `(batch, 2)` word numbers to `(batch, 2, 2, width)`: now and before, and within each the two words.

    Example:
        >>> table = WordTable(3, 3)
        >>> table.start_from(ops.eye(3))
        >>> tuple(table(ops.array([[0, 2]])).shape)
        (1, 2, 2, 3)
    """

    def __init__(self, words: int, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.vectors = self.add_weight(shape=(words, width), initializer="zeros", name="vectors")
        self.originals = self.add_weight(shape=(words, width), initializer="zeros", trainable=False, name="originals")
        self.built = True

    def start_from(self, directions: Any) -> None:
        """Take `(words, width)` vectors of length 1 as the original ones."""
        self.vectors.assign(directions)
        self.originals.assign(ops.copy(self.vectors))

    def call(self, inputs: Any) -> Any:
        numbers = ops.cast(inputs, "int32")
        now = ops.take(self.vectors, numbers, axis=0)
        now = now * ops.rsqrt(ops.sum(ops.square(now), axis=-1, keepdims=True) + _SHORTEST_SQUARE)
        return ops.stack([now, ops.take(self.originals, numbers, axis=0)], axis=1)

    def get_config(self) -> dict[str, Any]:
        words, width = self.vectors.shape
        return {**super().get_config(), "words": words, "width": width}
