"""The repelling triplet loss of the thesis's section 7.1.2."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.losses.margin_loss import MarginLoss


def repelling_triplet(y_true: Any, y_pred: Any, margin: Any) -> Any:
    """Return a hinge loss that wants the parasiamese distance smaller for antonyms, and the siamese for synonyms.

    With the parasiamese distance `Phi` and the siamese distance `Psi`:

        antonyms:  [Phi - Psi + margin]+
        synonyms:  [Psi - Phi + margin]+

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`. `y_pred` is `(batch, 2)`, holding `Phi` and `Psi`.
        The result is `(batch,)`.
    """
    sign = 2 * ops.cast(ops.reshape(y_true, (-1,)), y_pred.dtype) - 1
    return ops.relu(sign * (y_pred[:, 0] - y_pred[:, 1]) + margin)


@keras.saving.register_keras_serializable(package="keras_lexsem")
class RepellingTriplet(MarginLoss):
    """The repelling triplet loss as a Keras `Loss`: the batch mean of the function `repelling_triplet`.

    Example:
        >>> float(RepellingTriplet(1.0)(ops.array([1]), ops.array([[1.5, 2.0]])))
        0.5
    """

    def __init__(self, margin: float = 1.3, **kwargs: Any) -> None:
        super().__init__(repelling_triplet, {"margin": margin}, **kwargs)
