"""The loss of the ready-made models."""

from typing import Any

import keras
from keras import ops


class AllPairsCrossentropy(keras.losses.Loss):
    """Cross-entropy of every pair of some words. Class 0 is `unrelated`, and its logit is always 0.

    Shapes:
        `(words, words)` classes, with -1 for a pair that does not count, and `(words, classes - 1, words)` logits, to
        each word's sum over its pairs.
    """

    def call(self, y_true: Any, y_pred: Any) -> Any:
        classes = ops.arange(1, y_pred.shape[1] + 1, dtype=y_true.dtype)
        true_logits = ops.sum(ops.where(y_true[:, None] == classes[:, None], y_pred, 0), axis=1)
        normalisers = ops.softplus(ops.logsumexp(y_pred, axis=1))
        return ops.sum(ops.where(y_true >= 0, normalisers - true_logits, 0), axis=-1)
