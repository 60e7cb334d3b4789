"""The repelling contrastive loss of the thesis's section 7.1.1."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.losses.contrastive import contrastive
from keras_lexsem.losses.margin_loss import MarginLoss


def repelling_contrastive(y_true: Any, y_pred: Any, positive_margin: Any, negative_margin: Any) -> Any:
    """Return a contrastive loss on both distances: the label decides which must be small and which large.

    With the parasiamese distance `Phi` and the siamese distance `Psi`:

        antonyms:  [Phi - positive_margin]+  +  [negative_margin - Psi]+
        synonyms:  [Psi - positive_margin]+  +  [negative_margin - Phi]+

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`. `y_pred` is `(batch, 2)`, holding `Phi` and `Psi`.
        The result is `(batch,)`.
    """
    antonym = ops.cast(y_true, y_pred.dtype)
    parasiamese = contrastive(antonym, y_pred[:, :1], positive_margin, negative_margin)
    siamese = contrastive(1 - antonym, y_pred[:, 1:], positive_margin, negative_margin)
    return parasiamese + siamese


@keras.saving.register_keras_serializable(package="keras_lexsem")
class RepellingContrastive(MarginLoss):
    """The batch mean of `repelling_contrastive`, as a Keras `Loss`. The margins are the thesis's `mu_p` and `mu_s`.

    Example:
        >>> float(RepellingContrastive(1.0, 3.0)(ops.array([1]), ops.array([[1.5, 2.0]])))
        1.5
    """

    def __init__(self, positive_margin: float = 2.3, negative_margin: float = 5.2, **kwargs: Any) -> None:
        margins = {"positive_margin": positive_margin, "negative_margin": negative_margin}
        super().__init__(repelling_contrastive, margins, **kwargs)
