"""The contrastive loss of the thesis's sections 4.1.1 and 6.2.4."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.losses.margin_loss import MarginLoss


def contrastive(y_true: Any, y_pred: Any, positive_margin: Any, negative_margin: Any) -> Any:
    """Return `[d - positive_margin]+` for a positive pair and `[negative_margin - d]+` for a negative one.

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`. `y_pred` is `(batch, outputs)`, and `d` its first
        column. The result is `(batch,)`.
    """
    distance = y_pred[:, 0]
    positive = ops.cast(ops.reshape(y_true, (-1,)), distance.dtype)
    return positive * ops.relu(distance - positive_margin) + (1 - positive) * ops.relu(negative_margin - distance)


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Contrastive(MarginLoss):
    """The contrastive loss as a Keras `Loss`: the batch mean of the function `contrastive`.

    The relaxed loss of section 6.2.4 has `positive_margin = rho * nu`, the acceptance threshold
    times the relaxation; 0 gives the plain loss.

    Example:
        >>> float(Contrastive(1.0, 3.0)(ops.array([1, 0]), ops.array([[1.5], [2.0]])))
        0.75
    """

    def __init__(self, positive_margin: float = 1.0, negative_margin: float = 3.0, **kwargs: Any) -> None:
        margins = {"positive_margin": positive_margin, "negative_margin": negative_margin}
        super().__init__(contrastive, margins, **kwargs)
