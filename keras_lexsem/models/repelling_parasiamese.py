"""The repelling parasiamese network of chapter 7 and Figures 25 and 26."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder, EuclideanDistance
from keras_lexsem.models.pair_model import Encodings, PairModel, check_applies_twice


@keras.saving.register_keras_serializable(package="keras_lexsem")
class RepellingParasiamese(PairModel):
    """A parasiamese distance and a siamese one, which a repelling loss drives apart.

        Phi(x, y) = ||F(x) - G(y)||^2
        Psi(x, y) = ||F(x) - F(y)||^2

    The symmetric variant returns `Phi(x, y) + Phi(y, x)` and `Psi(x, y) + Psi(y, x)`.
    `G` is `F` applied twice or, in a half-twin, a network of its own. With the choice between
    `RepellingContrastive` and `RepellingTriplet`, that makes the eight models of Table 12.

    Args:
        encoder: The network `F`.
        twin: The network `G` of a half-twin (section 7.2.1).
        symmetric: Whether to add the left version to the right one (section 7.2.2).

    Shapes:
        Two of `(batch, width)` to `(batch, 2)`, holding `Phi` and `Psi`.

    Example:
        >>> from keras_lexsem.losses import RepellingContrastive
        >>> model = RepellingParasiamese(Encoder([900, 900, 300]), Encoder([900, 900, 300]), symmetric=True)
        >>> model.compile("adam", RepellingContrastive(5.5, 9.1))
    """

    def __init__(self, encoder: Encoder, twin: Encoder | None = None, symmetric: bool = False, **kwargs: Any) -> None:
        super().__init__({"F": encoder} if twin is None else {"F": encoder, "G": twin}, **kwargs)
        self.symmetric = symmetric
        self.distance = EuclideanDistance(squared=True)

    def build(self, input_shape: Sequence[Sequence[int]]) -> None:
        if "G" not in self.encoders:
            check_applies_twice(self.encoders["F"], input_shape[0][-1])
        super().build(input_shape)

    def _g(self, words: Any, f_of_words: Any, training: bool | None) -> Any:
        if "G" in self.encoders:
            return self.encoders["G"](words, training=training)
        return self.encoders["F"](f_of_words, training=training)

    def encode(self, words: Any, training: bool | None = None) -> Encodings:
        once = self.encoders["F"](words, training=training)
        return {"F": once, "G": self._g(words, once, training)}

    def compare(self, x: Encodings, y: Encodings) -> Any:
        parasiamese = self.distance([x["F"], y["G"]])
        siamese = self.distance([x["F"], y["F"]])
        if self.symmetric:
            parasiamese += self.distance([y["F"], x["G"]])
            siamese *= 2
        return ops.concatenate([parasiamese, siamese], axis=-1)

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        if self.symmetric:
            return super().call(inputs, training)
        # Only the second word needs `G`.
        f_x, f_y = ops.split(self.encoders["F"](ops.concatenate(inputs), training=training), 2)
        return self.compare({"F": f_x}, {"F": f_y, "G": self._g(inputs[1], f_y, training)})

    def get_config(self) -> dict[str, Any]:
        twin = keras.saving.serialize_keras_object(self.encoders.get("G"))
        return {**super().get_config(), "twin": twin, "symmetric": self.symmetric}
