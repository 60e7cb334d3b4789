"""The max-margin loss for order embeddings, from the thesis's equation 5.4."""

from typing import Any

import keras

from keras_lexsem.losses.contrastive import contrastive
from keras_lexsem.losses.margin_loss import MarginLoss


def order_margin(y_true: Any, y_pred: Any, margin: Any) -> Any:
    """Return the order violation `E` for a hypernym pair and `[margin - E]+` for any other.

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`, `y_pred` is `(batch, 1)`, and the result `(batch,)`.
    """
    return contrastive(y_true, y_pred, 0.0, margin)


@keras.saving.register_keras_serializable(package="keras_lexsem")
class OrderMargin(MarginLoss):
    """The order-embedding loss as a Keras `Loss`: the batch mean of the function `order_margin`.

    Example:
        >>> float(OrderMargin(1.0)(keras.ops.array([1, 0]), keras.ops.array([[0.5], [0.25]])))
        0.625
    """

    def __init__(self, margin: float = 1.0, **kwargs: Any) -> None:
        super().__init__(order_margin, {"margin": margin}, **kwargs)
