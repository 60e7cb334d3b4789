"""The text classifier that Li et al. score word vectors with."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops


@keras.saving.register_keras_serializable(package="keras_lexsem")
class TextCNN(keras.Model):
    """Kim's (2014) network: convolutions of several widths, the maximum over the text, dropout and a linear layer.

    Args:
        classes: How many logits it gives.
        widths: The window sizes of the convolutions, in words.
        filters: The number of filters for each window size.
        dropout: The share of the pooled features to drop in training.

    Shapes:
        `(batch, words, width)` to `(batch, classes)`.

    Example:
        >>> TextCNN(4)(keras.ops.ones((8, 20, 50))).shape[1]
        4
    """

    def __init__(
        self, classes: int, widths: Sequence[int] = (3, 4, 5), filters: int = 100, dropout: float = 0.5, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.classes, self.widths, self.filters, self.dropout = classes, tuple(widths), filters, dropout
        self.convolutions = [keras.layers.Dense(filters) for _ in widths]
        self.drop = keras.layers.Dropout(dropout)
        self.logits = keras.layers.Dense(classes)

    def build(self, input_shape: Sequence[int]) -> None:
        for width, layer in zip(self.widths, self.convolutions, strict=True):
            layer.build((None, width * input_shape[-1]))
        self.logits.build((None, len(self.widths) * self.filters))

    def call(self, inputs: Any, training: bool | None = None) -> Any:
        pooled = []
        # A dense layer over concatenated neighbouring words equals a `Conv1D`. It is used because XLA is slow to
        # compute the gradient of `Conv1D` on a CPU.
        for width, layer in zip(self.widths, self.convolutions, strict=True):
            windows = ops.concatenate([inputs[:, n : (n + 1 - width) or None] for n in range(width)], axis=-1)
            features = layer(ops.reshape(windows, (-1, windows.shape[-1])))
            pooled.append(ops.max(ops.reshape(features, (-1, ops.shape(windows)[1], self.filters)), axis=1))
        return self.logits(self.drop(ops.relu(ops.concatenate(pooled, axis=-1)), training=training))

    def get_config(self) -> dict[str, Any]:
        own = {"classes": self.classes, "widths": list(self.widths), "filters": self.filters, "dropout": self.dropout}
        return {**super().get_config(), **own}
