"""What the models share: encode each word, then compare the encodings."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import keras
from keras import ops

from keras_lexsem.layers import Encoder

Encodings = Mapping[str, Any]
"""A batch of words after each encoder, by name: `F` is `F(word)`. Each is `(batch, units)`."""


class PairModel(keras.Model):
    """A model of a pair of word vectors `[x, y]`, each `(batch, width)`.

    It works in two steps. `encode` does all that depends on one word alone, and `compare` turns two words'
    encodings into the outputs. Prediction can therefore encode each distinct word once. A subclass needs only
    `compare`.

    Args:
        encoders: The networks, each under the letter that the model's equations use for it.
    """

    def __init__(self, encoders: Mapping[str, Encoder], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.encoders = dict(encoders)

    def encode(self, words: Any, training: bool | None = None) -> Encodings:
        """Return the encodings of `(batch, width)` word vectors."""
        return {letter: encoder(words, training=training) for letter, encoder in self.encoders.items()}

    def compare(self, x: Encodings, y: Encodings) -> Any:
        """Return the `(batch, outputs)` scores, given the encodings of the first words and of the second."""
        raise NotImplementedError

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        # One pass over both words is faster than a pass for each.
        both = self.encode(ops.concatenate(inputs), training)
        halves = {name: ops.split(encoded, 2) for name, encoded in both.items()}
        return self.compare(*({name: halves[name][side] for name in halves} for side in (0, 1)))

    def input_widths(self, width: int) -> dict[str, int]:
        """Return the width that each encoder takes, given the word vectors'."""
        return dict.fromkeys(self.encoders, width)

    def build(self, input_shape: Sequence[Sequence[int]]) -> None:
        for letter, width in self.input_widths(input_shape[0][-1]).items():
            if not self.encoders[letter].built:
                self.encoders[letter].build((None, width))

    def get_config(self) -> dict[str, Any]:
        encoder = keras.saving.serialize_keras_object(self.encoders["F"])
        return {"name": self.name, "trainable": self.trainable, "encoder": encoder}

    @classmethod
    def from_config(cls, config: dict[str, Any], custom_objects: Any = None) -> Self:
        return cls(**keras.saving.deserialize_keras_object(config, custom_objects))


def check_applies_twice(encoder: Encoder, width: int) -> None:
    """Make sure that an encoder of vectors of a width can take its own output."""
    if encoder.units[-1] != width:
        raise ValueError(
            f"An encoder that is applied twice must return the width that it takes, {width}, not {encoder.units[-1]}."
        )
