"""Scores of answers among several labels, and of ratings."""

from collections.abc import Collection

import numpy as np

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.training.metrics import scores_from_counts


def confusion_matrix(codes: np.ndarray, answers: np.ndarray, labels: int) -> np.ndarray:
    """Return `(labels, labels)` counts, with a row for each true label and a column for each answer."""
    return np.bincount(codes.astype(int) * labels + answers, minlength=labels**2).reshape(labels, labels)


def scores_by_label(confusion: np.ndarray) -> list[dict[str, float]]:
    """Return each row's precision, recall, F1 and number of `pairs`. A further column is no label's answer."""
    rows = zip(
        confusion.diagonal().tolist(), confusion.sum(axis=0).tolist(), confusion.sum(axis=1).tolist(), strict=False
    )
    return [scores_from_counts(hits, called, pairs) | {"pairs": pairs} for hits, called, pairs in rows]


def average_f1(confusion: np.ndarray, ignored: Collection[object] = ()) -> dict[str, float]:
    """Return the labels' mean F1, weighted by their pairs and plain, over those that have pairs and are not ignored.

    An ignored label's pairs still count against the precision of the labels that they are taken for.
    """
    counted = [
        scores for row, scores in enumerate(scores_by_label(confusion)) if scores["pairs"] and row not in ignored
    ]
    if not counted:
        return {}
    f1, pairs = ([scores[name] for scores in counted] for name in ("f1", "pairs"))
    return {"weighted-f1": float(np.average(f1, weights=pairs)), "macro-f1": float(np.mean(f1))}


def spearman(ratings: np.ndarray, predicted: np.ndarray) -> float:
    """Return Spearman's correlation, or 0 where one side never varies."""
    from scipy.stats import spearmanr

    return float(spearmanr(ratings, predicted).statistic) if np.ptp(ratings) and np.ptp(predicted) else 0.0


def headline_score(labels: LabelSet, codes: np.ndarray, probabilities: np.ndarray) -> float:
    """Return the weighted F1 of the most probable labels, or for a graded relation Spearman's correlation."""
    if labels.scale:
        return spearman(codes, probabilities[:, 1])
    return average_f1(confusion_matrix(codes, probabilities.argmax(axis=1), len(labels.names)))["weighted-f1"]
