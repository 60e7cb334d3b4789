"""The loss of counter-fitting (Mrkšić et al. 2016)."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.losses.margin_loss import MarginLoss


def counter_fitting(y_true: Any, y_pred: Any, synonym_distance: Any, antonym_distance: Any) -> Any:
    """Pull synonyms together, push antonyms apart, and let no other neighbours drift apart.

    With a pair's cosine distance `d`, which was `d0` in the original vectors:

        antonyms (label 1):     [antonym_distance - d]+
        synonyms (label 0):     [d - synonym_distance]+
        neighbours (label -1):  [d - d0]+

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`. `y_pred` is `(batch, 2, 2, width)`: the two words' unit vectors
        as they are now, and then as they were. The result is `(batch,)`.
    """
    label = ops.reshape(y_true, (-1,))
    now, before = (1 - ops.sum(y_pred[:, time, 0] * y_pred[:, time, 1], axis=-1) for time in (0, 1))
    furthest_allowed = ops.where(label < 0, before, synonym_distance)
    return ops.relu(ops.where(label > 0, antonym_distance - now, now - furthest_allowed))


@keras.saving.register_keras_serializable(package="keras_lexsem")
class CounterFitting(MarginLoss):
    """The mean of `counter_fitting`. The distances are the paper's `gamma` and `delta`.

    Example:
        >>> pair = ops.array([[[1.0, 0.0], [0.0, 1.0]]])
        >>> float(CounterFitting()(ops.array([0]), ops.stack([pair, pair], axis=1)))
        1.0
    """

    def __init__(self, synonym_distance: float = 0.0, antonym_distance: float = 1.0, **kwargs: Any) -> None:
        margins = {"synonym_distance": synonym_distance, "antonym_distance": antonym_distance}
        super().__init__(counter_fitting, margins, **kwargs)
