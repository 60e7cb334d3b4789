"""The loss of Attract-Repel (Mrkšić et al. 2017)."""

from typing import Any

import keras
from keras import ops

from keras_lexsem.losses.margin_loss import MarginLoss

# Two vectors with a greater cosine are one word, which a mini-batch may hold several times.
_SAME_WORD = 0.99999
_BELOW_ANY_COSINE = -2.0


def attract_repel(
    y_true: Any, y_pred: Any, synonym_margin: Any, antonym_margin: Any, regularisation: Any, mini_batch: int
) -> Any:
    """Make a word closer to its synonym, and further from its antonym, than to any other word of its mini-batch.

    Each `mini_batch` pairs in a row are a mini-batch. For each word `x` of a pair, with its partner `y`, its
    original vector `x0`, and the mini-batch's other words `t`:

        synonyms:  [synonym_margin + max(x . t) - x . y]+  +  regularisation * |x - x0|^2
        antonyms:  [antonym_margin + x . y - min(x . t)]+  +  regularisation * |x - x0|^2

    Where there is no other word, the first term is `1 - x . y` for synonyms and `[x . y]+` for antonyms.

    Shapes:
        `y_true` is `(batch,)` or `(batch, 1)`, and `batch` is a multiple of `mini_batch`. `y_pred` is
        `(batch, 2, 2, width)`: the two words' unit vectors as they are now, and then as they were.
        The result is `(batch,)`.
    """
    now, before = y_pred[:, 0], y_pred[:, 1]
    words = ops.reshape(now, (-1, 2 * mini_batch, now.shape[-1]))
    cosines = ops.reshape(ops.einsum("gid,gjd->gij", words, words), (-1, 2, 2 * mini_batch))
    is_in_pair = ops.any(cosines > _SAME_WORD, axis=1, keepdims=True)  # (batch, 1, words of the mini-batch)

    # With the cosines of antonyms negated, both kinds of pair want to beat the greatest of the others.
    is_antonym = ops.cast(ops.reshape(y_true, (-1, 1)), y_pred.dtype)
    sign, margin = 1 - 2 * is_antonym, is_antonym * antonym_margin + (1 - is_antonym) * synonym_margin
    own = sign * ops.sum(now[:, :1] * now[:, 1:], axis=-1)  # (batch, 1)
    rival = ops.max(ops.where(is_in_pair, _BELOW_ANY_COSINE, sign[..., None] * cosines), axis=-1)  # (batch, 2)
    goal = ops.where(ops.all(is_in_pair, axis=-1), 1 - is_antonym, margin + rival)

    drift = ops.sum(ops.square(now - before), axis=-1)
    return ops.sum(ops.relu(goal - own) + regularisation * drift, axis=1)


@keras.saving.register_keras_serializable(package="keras_lexsem")
class AttractRepel(MarginLoss):
    """The mean of `attract_repel`. The defaults are the paper's.

    Example:
        >>> pairs = ops.array([[[1.0, 0.0], [0.0, 1.0]], [[-1.0, 0.0], [0.0, -1.0]]])
        >>> float(AttractRepel(0.5, mini_batch=2)(ops.array([0, 0]), ops.stack([pairs, pairs], axis=1)))
        1.0
    """

    def __init__(
        self,
        synonym_margin: float = 0.6,
        antonym_margin: float = 0.0,
        regularisation: float = 1e-9,
        mini_batch: int = 50,
        **kwargs: Any,
    ) -> None:
        margins = {"synonym_margin": synonym_margin, "antonym_margin": antonym_margin}
        super().__init__(
            attract_repel, margins | {"regularisation": regularisation, "mini_batch": mini_batch}, **kwargs
        )
