"""The network of the ready-made models."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder


class AllPairs(keras.Model):
    """Each relation's logit for every pair of the words in a batch: `[e(x); 1] W [e(y); 1]`, with a `W` for each.

    A word's encoding `e` comes from one of two encoders. The rich one reads all of its features. The plain one reads
    only the first of them, which can be computed for any term on any machine. In training, the first words of a batch
    go through the plain one and the others through the rich one, so the two learn to give encodings that mix.

    Args:
        plain_encoder: Its last layer is linear.
        plain_width: How many of the features it reads.
        rich_encoder: Its last layer is linear too, and as wide. Without one, every word goes through the plain one.
        plain_words: How many words of a batch go through the plain one.
        symmetric: How many relations are symmetric. They come first among the outputs.
        directed: How many are directed. Each of them has two outputs, one for either direction.

    Shapes:
        `(words, features)` and `(words,)` to `(words, relations, words)`. The second input is added to the logits of
        each of a word's pairs, to make up for how the words were sampled.
    """

    def __init__(
        self,
        plain_encoder: Encoder,
        plain_width: int,
        rich_encoder: Encoder | None,
        plain_words: int,
        symmetric: int,
        directed: int,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.plain_encoder, self.plain_width = plain_encoder, plain_width
        self.rich_encoder, self.plain_words = rich_encoder, plain_words
        self.symmetric, self.width = symmetric, plain_encoder.units[-1]
        shape = (symmetric + directed, self.width + 1, self.width + 1)
        self.kernels = self.add_weight(shape=shape, initializer=keras.initializers.RandomNormal(stddev=0.03))

    def build(self, input_shape: Sequence[Sequence[int | None]]) -> None:
        self.plain_encoder.build((None, self.plain_width))
        if self.rich_encoder is not None:
            self.rich_encoder.build(input_shape[0])

    def encode(self, features: Any, training: bool | None = None) -> Any:
        """Return the `(words, width)` encodings of a batch."""
        if self.rich_encoder is None:
            return self.plain_encoder(features[:, : self.plain_width], training=training)
        plain = self.plain_encoder(features[: self.plain_words, : self.plain_width], training=training)
        return ops.concatenate([plain, self.rich_encoder(features[self.plain_words :], training=training)])

    def relation_matrices(self) -> Any:
        """Return each relation's `W`, as `(relations, width + 1, width + 1)`."""
        matrices = []
        for number, kernel in enumerate(ops.unstack(self.kernels / self.width**0.5)):
            turned = ops.transpose(kernel)
            matrices += [kernel + turned] if number < self.symmetric else [kernel, turned]
        return ops.stack(matrices)

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        features, offsets = inputs
        encodings = ops.pad(self.encode(features, training), [(0, 0), (0, 1)], constant_values=1)
        queries = ops.einsum("xi,rij->xrj", encodings, self.relation_matrices())
        return ops.einsum("xrj,yj->xry", queries, encodings) + offsets[:, None, None] + offsets
