"""The accuracy of a pair model's distances or logits."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.metrics.pair_f1_score import PairF1Score


@keras.saving.register_keras_serializable(package="keras_lexsem")
class PairAccuracy(PairF1Score):
    """The accuracy of the predictions that a `PairF1Score` with the same arguments evaluates.

    Args:
        threshold: As in `PairF1Score`. With `None`, the accuracy is measured at the threshold with the highest F1.
        output_type: As in `PairF1Score`.
        name: The name in the logs.
        dtype: The dtype of the counts and of the result.

    Example:
        >>> float(PairAccuracy(threshold=2.0)([1, 1, 0, 0], [[0.5], [2.5], [3.0], [4.0]]))
        0.75
    """

    def __init__(
        self,
        threshold: float | Sequence[float] | None = None,
        output_type: str | Sequence[str] = "distance",
        name: str = "accuracy",
        dtype: Any = None,
    ) -> None:
        super().__init__(threshold, output_type, name, dtype)

    def result(self) -> Any:
        """Return the accuracy on all pairs since the last reset."""
        f1, accuracy = self._compute_scores()
        return ops.take(accuracy, ops.argmax(f1))
