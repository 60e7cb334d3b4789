"""The blend of several models' probabilities, which for one model is its calibration."""

from collections.abc import Sequence

import numpy as np

from keras_lexsem.regression import Parameters, fit_softmax

_SMALLEST_PROBABILITY = 1e-7
# How firmly a blend keeps to its prior: each model's weight, its departures from that for single labels, and the bias.
_BLEND_STRENGTHS = (4.0, 100.0, 4.0)


def logs_of(probabilities: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    """Return the logs of probabilities, none of which counts as quite impossible."""
    return np.asarray(np.log(np.maximum(probabilities, _SMALLEST_PROBABILITY), dtype=float))


def blended(probabilities: Sequence[np.ndarray], blend: Parameters) -> np.ndarray:
    """Return `(pairs, labels)` logits: a weighted sum of the logs of each model's probabilities, plus a bias."""
    return _weighted_sum(logs_of(probabilities), blend)


def _weighted_sum(logs: np.ndarray, blend: Parameters) -> np.ndarray:
    weights, departures, bias = blend
    return np.asarray(np.einsum("mpl,ml->pl", logs, weights[:, None] + departures) + bias)


def fit_blend(probabilities: Sequence[np.ndarray], targets: np.ndarray, prior: Sequence[float]) -> Parameters:
    """Return what `blended` takes, given each model's weight in the `prior`. For one model, this calibrates it."""
    logs, labels = logs_of(probabilities), targets.shape[1]

    def gradients_of(errors: np.ndarray) -> Parameters:
        by_label = np.einsum("mpl,pl->ml", logs, errors)
        return [by_label.sum(axis=1), by_label, errors.sum(axis=0)]

    start = [np.array(prior), np.zeros((len(prior), labels)), np.zeros(labels)]
    return fit_softmax(lambda blend: _weighted_sum(logs, blend), gradients_of, targets, start, _BLEND_STRENGTHS)
