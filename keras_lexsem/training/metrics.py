"""Metrics for binary classification."""

import numpy as np


def scores_from_counts(hits: int, called: int, positives: int) -> dict[str, float]:
    """Return precision, recall and F1 (0 if undefined) from the true, predicted (`called`) and gold positives."""
    return {
        "precision": hits / max(called, 1),
        "recall": hits / max(positives, 1),
        "f1": 2 * hits / max(called + positives, 1),
    }


def binary_scores(labels: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Return the positive class's precision, recall and F1, and the accuracy."""
    labels, predicted = np.asarray(labels, bool), np.asarray(predicted, bool)
    scores = scores_from_counts(int((labels & predicted).sum()), int(predicted.sum()), int(labels.sum()))
    return scores | {"accuracy": int((labels == predicted).sum()) / max(len(labels), 1)}


def calibration_error(probabilities: np.ndarray, happened: np.ndarray, bins: int = 10) -> float:
    """Return the expected calibration error: the gap between probability and frequency, averaged over equal bins."""
    places = np.minimum(probabilities * bins, bins - 1).astype(int)
    return float(np.abs(np.bincount(places, probabilities - happened)).sum() / len(places))
