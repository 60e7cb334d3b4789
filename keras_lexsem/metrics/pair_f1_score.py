"""The F1 score of a pair model's distances or logits."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

OUTPUT_TYPES = {
    "distance": (-1.0,),
    "logit": (1.0,),
    "distance_gap": (-1.0, 1.0),
    "second_distance": (0.0, 1.0),
}
"""For each output type, the coefficients of the output columns in a score that is higher for positive pairs."""

# The threshold sweep uses a histogram that is uniform in `arcsinh(score / _LINEAR_RANGE)`. That is a signed logarithmic
# scale, on which adjacent thresholds differ by 0.6% for magnitudes from 1e-4 to 1e6.
_BIN_COUNT, _LINEAR_RANGE, _MAX_ARCSINH = 8192, 1e-4, 24.0


@keras.saving.register_keras_serializable(package="keras_lexsem")
class PairF1Score(keras.metrics.Metric):
    """The F1 score of the positive class, for a model that outputs distances or logits and not probabilities.

    | `output_type` | a pair is predicted positive if | models |
    |---|---|---|
    | `"distance"` | `y_pred[:, 0] < threshold` | siamese, parasiamese, contrastive and order embedding |
    | `"distance_gap"` | `y_pred[:, 1] - y_pred[:, 0] > threshold` | triplet |
    | `"second_distance"` | `y_pred[:, 1] > threshold` | any with a siamese distance as its second output |
    | `"logit"` | `y_pred[:, 0] > threshold` | concatenation |

    A pair whose score is NaN is predicted negative. The result is 0 if there is no true positive.

    Args:
        threshold: The acceptance threshold, or one for each of several output types. With `None`, the result is the
            highest F1 over a logarithmic grid of thresholds that are 0.6% apart.
        output_type: A name from the table. With several names, the result is the highest F1 among those that
            `y_pred` has enough columns for.
        name: The name in the logs. The default gives `f1` and `val_f1`.
        dtype: The dtype of the counts and of the result.

    Raises:
        ValueError: `output_type` is unknown, or `threshold` is a sequence of another length.

    Shapes:
        `y_true` and `sample_weight` are `(batch,)` or `(batch, 1)`. `y_pred` is `(batch,)` or `(batch, outputs)`.

    Example:
        >>> metric = PairF1Score(threshold=2.0)
        >>> float(metric([1, 1, 0, 0], [[0.5], [2.5], [1.5], [4.0]]))
        0.5
    """

    def __init__(
        self,
        threshold: float | Sequence[float] | None = None,
        output_type: str | Sequence[str] = "distance",
        name: str = "f1",
        dtype: Any = None,
    ) -> None:
        super().__init__(name=name, dtype=dtype)
        output_types = [output_type] if isinstance(output_type, str) else list(output_type)
        if not output_types or not OUTPUT_TYPES.keys() >= set(output_types):
            raise ValueError(f"`output_type` must be among {list(OUTPUT_TYPES)}. Received: output_type={output_type!r}")
        if isinstance(threshold, Sequence) and len(threshold) != len(output_types):
            raise ValueError(
                f"`threshold` must have one value for each of {len(output_types)} output types. "
                f"Received: threshold={threshold}"
            )
        thresholds = threshold if isinstance(threshold, Sequence) else [threshold] * len(output_types)
        self.threshold, self.output_type = threshold, output_type
        self._rules = list(zip(output_types, thresholds, strict=True))
        # Keras's callbacks read this attribute when their `mode` is "auto".
        self._direction = "up"
        # The weighted number of pairs by rule, score bin and label. Bin 0 is never predicted positive.
        shape = (len(output_types), _BIN_COUNT + 1 if threshold is None else 2, 2)
        self.histogram = self.add_variable(shape=shape, initializer="zeros", name="histogram")

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        """Add a batch to the counts.

        Args:
            y_true: The labels, 1 or 0.
            y_pred: The model's outputs.
            sample_weight: A weight for each pair, or a scalar.

        Raises:
            ValueError: `y_pred` has too few columns for `output_type`.
        """
        labels = ops.reshape(ops.convert_to_tensor(y_true, self.dtype), (-1, 1))
        outputs = ops.convert_to_tensor(y_pred, self.dtype)
        outputs = ops.expand_dims(outputs, -1) if len(outputs.shape) == 1 else outputs
        if outputs.shape[1] < min(len(OUTPUT_TYPES[output_type]) for output_type, _ in self._rules):
            raise ValueError(
                f"`y_pred` must have two columns for output_type={self.output_type!r}. "
                f"Received: y_pred.shape={tuple(outputs.shape)}"
            )
        counts = ops.concatenate([1 - labels, labels], axis=1)
        if sample_weight is not None:
            counts = counts * ops.reshape(ops.convert_to_tensor(sample_weight, self.dtype), (-1, 1))
        bin_count = self.histogram.shape[1]
        histograms = [ops.segment_sum(counts, _assign_bins(outputs, *rule), bin_count) for rule in self._rules]
        self.histogram.assign_add(ops.stack(histograms))

    def result(self) -> Any:
        """Return the F1 score of all pairs since the last reset."""
        return ops.max(self._compute_scores()[0])

    def _compute_scores(self) -> tuple[Any, Any]:
        """Return the F1 scores and the accuracies of every rule and threshold, as two flat tensors."""
        accepted = ops.cumsum(ops.flip(self.histogram[:, 1:], axis=1), axis=1)
        false_positives, true_positives = accepted[..., 0], accepted[..., 1]
        negatives, positives = ops.unstack(ops.sum(self.histogram[0], axis=0))
        f1 = ops.divide_no_nan(2 * true_positives, true_positives + false_positives + positives)
        accuracy = ops.divide_no_nan(true_positives + negatives - false_positives, positives + negatives)
        return ops.reshape(f1, (-1,)), ops.reshape(accuracy, (-1,))

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "threshold": self.threshold, "output_type": self.output_type}


def _assign_bins(outputs: Any, output_type: str, threshold: float | None) -> Any:
    """Return the histogram bin of each pair. A higher bin means a higher score."""
    coefficients = OUTPUT_TYPES[output_type]
    if len(coefficients) > outputs.shape[1]:
        return ops.zeros_like(outputs[:, 0], "int32")
    scores = sum(factor * outputs[:, column] for column, factor in enumerate(coefficients) if factor)
    if threshold is not None:
        return ops.cast(scores > (-threshold if output_type == "distance" else threshold), "int32")
    positions = (ops.arcsinh(scores / _LINEAR_RANGE) / _MAX_ARCSINH + 1) * (_BIN_COUNT / 2)
    return ops.cast(ops.where(ops.isnan(scores), 0.0, ops.clip(ops.ceil(positions), 1, _BIN_COUNT)), "int32")
