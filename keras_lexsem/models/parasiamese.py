"""The parasiamese network of section 6.2.4 and Figure 23."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder, EuclideanDistance
from keras_lexsem.models.pair_model import Encodings, PairModel, check_applies_twice


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Parasiamese(PairModel):
    """An encoder applied once to one word and twice to the other, which brings antonyms close.

        right:  Phi(x, y) = d(F(x), F(F(y)))
        left:   Phi(x, y) = d(F(F(x)), F(y))
                Psi(x, y) = d(F(x), F(y))

    `d` is the Euclidean distance or its square. `Contrastive` trains `Phi` alone; the siamese
    distance `Psi` comes with it, as in Table 10. To pretrain, first fit a `Siamese` with the same
    encoder on the opposite labels.

    Args:
        encoder: The network `F`, whose output is as wide as its input.
        side: Which word is encoded twice, `"left"` or `"right"`.
        squared: Whether `d` is the squared distance.

    Shapes:
        Two of `(batch, width)` to `(batch, 2)`, holding `Phi` and `Psi`.

    Example:
        >>> from keras_lexsem.losses import Contrastive
        >>> model = Parasiamese(Encoder([227, 109, 300]))
        >>> model.compile("sgd", Contrastive(1.0, 3.0))
    """

    def __init__(self, encoder: Encoder, side: str = "right", squared: bool = False, **kwargs: Any) -> None:
        if side not in ("left", "right"):
            raise ValueError(f"`side` is 'left' or 'right', not {side!r}.")
        super().__init__({"F": encoder}, **kwargs)
        self.side = side
        self.squared = squared
        self.distance = EuclideanDistance(squared)

    def build(self, input_shape: Sequence[Sequence[int]]) -> None:
        check_applies_twice(self.encoders["F"], input_shape[0][-1])
        super().build(input_shape)

    def encode(self, words: Any, training: bool | None = None) -> Encodings:
        once = self.encoders["F"](words, training=training)
        return {"F": once, "FF": self.encoders["F"](once, training=training)}

    def compare(self, x: Encodings, y: Encodings) -> Any:
        parasiamese = self.distance([x["F"], y["FF"]] if self.side == "right" else [x["FF"], y["F"]])
        siamese = self.distance([x["F"], y["F"]])
        return ops.concatenate([parasiamese, siamese], axis=-1)

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        # Only one of the two words needs its second encoding.
        f = self.encoders["F"]
        x, y = ({"F": once} for once in ops.split(f(ops.concatenate(inputs), training=training), 2))
        twice = y if self.side == "right" else x
        twice["FF"] = f(twice["F"], training=training)
        return self.compare(x, y)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "side": self.side, "squared": self.squared}
