"""The siamese network of section 6.2.2 and Figure 22."""

from typing import Any

import keras

from keras_lexsem.layers import Encoder, EuclideanDistance
from keras_lexsem.models.pair_model import Encodings, PairModel


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Siamese(PairModel):
    """`d(F(x), F(y))`, where `d` is the Euclidean distance or its square.

    Args:
        encoder: The network `F`.
        squared: Whether `d` is the squared distance.

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> from keras_lexsem.losses import Contrastive
        >>> model = Siamese(Encoder([227, 109, 300]))
        >>> model.compile("sgd", Contrastive(1.0, 3.0))
    """

    def __init__(self, encoder: Encoder, squared: bool = False, **kwargs: Any) -> None:
        super().__init__({"F": encoder}, **kwargs)
        self.squared = squared
        self.distance = EuclideanDistance(squared)

    def compare(self, x: Encodings, y: Encodings) -> Any:
        return self.distance([x["F"], y["F"]])

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "squared": self.squared}
