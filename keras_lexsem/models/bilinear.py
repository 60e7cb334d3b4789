"""The network of the `best` model."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder, OrderViolation
from keras_lexsem.models.pair_model import Encodings, PairModel


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Bilinear(PairModel):
    """A bilinear scorer that outputs a relation's logit, from the encodings `u = F(x)` and `v = F(y)` of width `n`.

    Symmetric: `u[0] + v[0] - 2 u[1:] . v[1:] / sqrt(n)`. The encodings of antonyms point in opposite
    directions and those of synonyms in the same direction, so an antonym of an antonym is a synonym.

    Directed: `u[0] + v[1] + (p . q - ||max(0, v[2:] - u[2:])||^2) / sqrt(n / 2)`, where `p` is the
    first half of `u[2:]` and `q` the second half of `v[2:]`. The last term is the order violation.

    Args:
        encoder: The network `F`, with a linear output of an even width.
        symmetric: Whether to use the symmetric form (antonymy) or the directed one (hypernymy).

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> model = Bilinear(Encoder([256, 128], output_activation="linear"))
        >>> model.compile("adam", keras.losses.BinaryCrossentropy(from_logits=True))
    """

    def __init__(self, encoder: Encoder, symmetric: bool = True, **kwargs: Any) -> None:
        super().__init__({"F": encoder}, **kwargs)
        self.symmetric = symmetric
        self.violation = OrderViolation()

    def compare(self, x: Encodings, y: Encodings) -> Any:
        u, v = x["F"], y["F"]
        width = u.shape[-1]
        if self.symmetric:
            return u[:, :1] + v[:, :1] - 2 * ops.sum(u[:, 1:] * v[:, 1:], axis=-1, keepdims=True) / width**0.5
        middle = 1 + width // 2
        product = ops.sum(u[:, 2:middle] * v[:, middle:], axis=-1, keepdims=True)
        return u[:, :1] + v[:, 1:2] + (product - self.violation([u[:, 2:], v[:, 2:]])) / (width / 2) ** 0.5

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "symmetric": self.symmetric}
