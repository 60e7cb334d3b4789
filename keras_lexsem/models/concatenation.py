"""The baseline of section 6.2.5."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder
from keras_lexsem.models.pair_model import Encodings, PairModel


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Concatenation(PairModel):
    """`F([x; y])`: a feed-forward classifier of the two vectors joined.

    Args:
        encoder: The classifier `F`. With one linear output, it gives the relation's logit.

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> model = Concatenation(Encoder([400, 200, 1], output_activation="linear"))
        >>> model.compile("sgd", keras.losses.BinaryCrossentropy(from_logits=True))
    """

    def __init__(self, encoder: Encoder, **kwargs: Any) -> None:
        super().__init__({"F": encoder}, **kwargs)

    def input_widths(self, width: int) -> dict[str, int]:
        return {"F": 2 * width}

    def encode(self, words: Any, training: bool | None = None) -> Encodings:
        return {"vector": words}

    def compare(self, x: Encodings, y: Encodings) -> Any:
        return self.call([x["vector"], y["vector"]])

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        return self.encoders["F"](ops.concatenate(inputs, axis=-1), training=training)
