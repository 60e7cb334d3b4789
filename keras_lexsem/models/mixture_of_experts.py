"""Xie and Zeng's (2021) mixture of experts for telling antonyms from synonyms."""

import zlib
from collections.abc import Sequence
from typing import Any

import keras
from keras import initializers, ops

NEGATING_PREFIXES = ("a", "ab", "an", "anti", "counter", "de", "dis", "il", "im", "in", "ir", "non", "sub", "un")
_NO_STEM = -1
_SMALLEST_SQUARE = 1e-16


@keras.saving.register_keras_serializable(package="keras_lexsem")
class MixtureOfExperts(keras.Model):
    """MoE-ASD: many small experts, each of which compares two words in a subspace of its own.

        u_i, v_i = A_i x + b_i, A_i y + b_i
        logit_i  = MLP_i([u_i + v_i; |u_i - v_i|; cos(u_i, v_i); flag])
        logit    = sum_i softmax(G (x + y))_i * logit_i

    `flag` is 1 if one word is the other with a negating prefix. The logit is the same for both word orders.

    Args:
        experts: The number of experts.
        projection_units: The width of each expert's subspace.
        hidden_units: The width of each expert's ReLU layer.

    Shapes:
        `[x, y]`, each `(batch, width)`, to `(batch, 1)`. For the flag, append the `hash_words` of the first words and
        of the second words as two int32 inputs. Without them it is 0.

    Example:
        >>> model = MixtureOfExperts()
        >>> model.compile(keras.optimizers.Adam(0.01), keras.losses.BinaryCrossentropy(from_logits=True))

    Reference:
        Xie and Zeng, "A Mixture-of-Experts Model for Antonym-Synonym Discrimination", ACL 2021.
    """

    def __init__(self, experts: int = 256, projection_units: int = 4, hidden_units: int = 20, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.experts, self.projection_units, self.hidden_units = experts, projection_units, hidden_units

    @staticmethod
    def hash_words(words: Sequence[str]) -> list[list[int]]:
        """Return, for each word, its 31-bit hash and then that of its stem under each of `NEGATING_PREFIXES`."""

        def hash_stem(word: str, prefix: str) -> int:
            return zlib.crc32(word.removeprefix(prefix).encode()) >> 1 if word.startswith(prefix) else _NO_STEM

        return [[hash_stem(word.lower(), prefix) for prefix in ("", *NEGATING_PREFIXES)] for word in words]

    def build(self, input_shape: Sequence[Sequence[int]]) -> None:
        width, experts, units, hidden = input_shape[0][-1], self.experts, self.projection_units, self.hidden_units
        features = 2 * units + 2

        def add_weight(name: str, shape: tuple[int, ...], initializer: Any) -> Any:
            return self.add_weight(name=name, shape=shape, initializer=initializer)

        def create_uniform(fan_in: int) -> Any:
            return initializers.RandomUniform(-((6 / fan_in) ** 0.5), (6 / fan_in) ** 0.5)

        # The initial weights have the scales of the authors' implementation.
        projection_sd = (2 / (units * (width + experts))) ** 0.5
        self.projection = add_weight(
            "projection", (width, units * experts), initializers.RandomNormal(0, projection_sd)
        )
        self.projection_bias = add_weight("projection_bias", (units, experts), "glorot_normal")
        self.hidden = add_weight("hidden", (experts, features, hidden), create_uniform(features * hidden))
        self.hidden_bias = add_weight("hidden_bias", (experts, 1, hidden), initializers.RandomNormal(0, 1))
        self.head = add_weight("head", (experts, 1, hidden), create_uniform(hidden))
        self.head_bias = add_weight("head_bias", (experts, 1), initializers.RandomUniform(0, 1))
        self.gate = add_weight("gate", (width, experts), "glorot_normal")

    def call(self, inputs: Sequence[Any]) -> Any:
        x, y, *hashes = inputs
        projected = ops.matmul(ops.concatenate([x, y]), self.projection)
        u, v = ops.split(ops.reshape(projected, (-1, self.projection_units, self.experts)) + self.projection_bias, 2)
        squares = ops.sum(u * u, axis=1, keepdims=True) * ops.sum(v * v, axis=1, keepdims=True)
        cosine = ops.sum(u * v, axis=1, keepdims=True) * ops.rsqrt(ops.maximum(squares, _SMALLEST_SQUARE))
        flag = ops.zeros_like(cosine)
        if hashes:
            first, second = hashes
            matches = ops.logical_or(ops.equal(first[:, 1:], second[:, :1]), ops.equal(second[:, 1:], first[:, :1]))
            flag += ops.cast(ops.any(matches, axis=1), flag.dtype)[:, None, None]
        features = ops.transpose(ops.concatenate([u + v, ops.abs(u - v), cosine, flag], axis=1), (2, 0, 1))
        activations = ops.relu(ops.matmul(features, self.hidden) + self.hidden_bias)  # (experts, batch, hidden)
        logits = ops.transpose(ops.sum(activations * self.head, axis=-1) + self.head_bias)
        return ops.sum(ops.softmax(ops.matmul(x + y, self.gate)) * logits, axis=-1, keepdims=True)

    def get_config(self) -> dict[str, Any]:
        sizes = {"experts": self.experts, "projection_units": self.projection_units, "hidden_units": self.hidden_units}
        return {"name": self.name, "trainable": self.trainable, **sizes}
