"""The order embedding of section 5.2 and Figure 18."""

from typing import Any

import keras

from keras_lexsem.layers import Encoder, OrderViolation
from keras_lexsem.models.pair_model import Encodings, PairModel


@keras.saving.register_keras_serializable(package="keras_lexsem")
class OrderEmbedding(PairModel):
    """`||max(0, F(y) - F(x))||^2`, which is near 0 when `y` is a hypernym of `x`.

    Args:
        encoder: The network `F`. Its output should not be negative, so it ends in ReLU or sigmoid.

    Shapes:
        Two of `(batch, width)` to `(batch, 1)`.

    Example:
        >>> from keras_lexsem.losses import OrderMargin
        >>> model = OrderEmbedding(Encoder([600, 400, 200], "selu", dropout=0.1))
        >>> model.compile("adam", OrderMargin(1.0))
    """

    def __init__(self, encoder: Encoder, **kwargs: Any) -> None:
        super().__init__({"F": encoder}, **kwargs)
        self.violation = OrderViolation()

    def compare(self, x: Encodings, y: Encodings) -> Any:
        return self.violation([x["F"], y["F"]])
