"""The network that the `finetuned` model adds to `best`."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops


class CrossEncoder(keras.Model):
    """A logit for each class, from a transformer that reads both words in one text.

    Args:
        backbone: A KerasHub encoder, such as RoBERTa's.
        classes: How many logits there are.
        spread: The standard deviation of the classification layer's initial weights.

    Shapes:
        Three of `(batch, tokens)` to `(batch, classes)`. The inputs are the token IDs, a mask that is false for
        padding, and each token's weight in the mean pooling of the last layer's states.
    """

    def __init__(self, backbone: keras.Model, classes: int, spread: float = 0.02, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.backbone = backbone
        self.head = keras.layers.Dense(classes, kernel_initializer=keras.initializers.RandomNormal(stddev=spread))
        self.head.build((None, backbone.hidden_dim))
        self.built = True

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        tokens, mask, weights = inputs
        named = {"token_ids": tokens, "padding_mask": mask, "segment_ids": ops.zeros_like(tokens)}
        states = self.backbone({name: named[name] for name in self.backbone.input}, training=training)
        if isinstance(states, dict):  # BERT's backbone gives a pooled output too
            states = states["sequence_output"]
        return self.head(ops.einsum("btw,bt->bw", states, weights))
