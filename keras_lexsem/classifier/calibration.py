"""Calibrate a network's scores into probabilities, and correct for class imbalance.

If one class is rare, the most probable label is nearly always the other one. The decision threshold is therefore moved
to maximise the rare class's F1, and the probabilities are shifted to match.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from keras_lexsem.data.pairs import UNRELATED
from keras_lexsem.training.job import Examples, Fitted, Job
from keras_lexsem.training.rules import Rule, best_threshold

RARE_SHARE = 0.15
"""A class with less than this share of the pairs is rare."""
# A rare class is oversampled until it has about this many training pairs for each pair of the other class.
_WANTED_RATIO = 0.5


def _rare_class(labels: np.ndarray) -> int | None:
    sizes = np.bincount(labels[labels != UNRELATED], minlength=2)
    return int(sizes.argmin()) if sizes.min() < RARE_SHARE * sizes.sum() else None


def balanced_for_training(job: Job) -> Job:
    """Return the job with its rare class oversampled. Uncalibrated models tune a threshold instead, and are skipped."""
    pairs, labels = job.train
    rare = _rare_class(labels)
    if rare is None or not job.recipe.family.calibrated:
        return job
    times = round(_WANTED_RATIO * (labels == 1 - rare).sum() / (labels == rare).sum())
    rows = np.repeat(np.arange(len(labels)), np.where(labels == rare, times, 1))
    return replace(job, train=Examples(pairs[rows], labels[rows]))


def calibrated(job: Job, fitted: Fitted) -> tuple[Rule, float]:
    """Return the final decision rule and the slope that maps its scores to logits, both fitted on validation pairs."""
    rule, outputs, labels = fitted.rule, fitted.outputs["val"], job.val.labels[job.val.labels != UNRELATED]
    scores, rare = rule.scores(outputs), _rare_class(labels)
    if job.recipe.family.calibrated:  # its scores are logits already
        towards_rare = 1 if rare == 1 else -1
        shift = 0.0 if rare is None else towards_rare * min(best_expected_threshold(towards_rare * scores), 0.0)
        return rule._replace(threshold=rule.threshold + shift), 1.0
    if rare == 0 and job.recipe.tune_threshold:  # training tunes the threshold for class 1's F1
        rule = rule._replace(threshold=rule.threshold - best_threshold(-scores, 1 - labels))
    return rule, fit_slope(rule.scores(outputs), labels)


def best_expected_threshold(logits: np.ndarray) -> float:
    """Return the logit threshold that maximises the expected F1, assuming that the logits are calibrated.

    As a probability, this threshold is half of the best F1. The estimate uses every pair's probability, whereas a
    threshold sweep would depend on the few labelled pairs of the rare class.
    """
    probabilities = np.sort(expit(logits))[::-1]
    expected_f1 = 2 * np.cumsum(probabilities) / (np.arange(1, len(logits) + 1) + probabilities.sum())
    return float(logit(expected_f1.max() / 2))


def fit_slope(scores: np.ndarray, labels: np.ndarray) -> float:
    """Return the `a` for which `sigmoid(a * score)` fits the labels best.

    This is Platt scaling without an intercept, so a probability is above 0.5 exactly when the rule predicts positive.
    """
    positives, negatives = labels.sum(), len(labels) - labels.sum()
    targets = np.where(labels == 1, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    slopes = np.geomspace(1e-2, 1e2, 200) / max(np.abs(scores).mean(), 1e-12)
    return float(min(slopes, key=lambda a: (np.logaddexp(0, a * scores) - targets * a * scores).sum()))
