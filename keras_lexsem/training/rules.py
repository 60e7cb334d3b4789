"""Decision rules, which turn a model's outputs into binary predictions."""

from typing import NamedTuple

import numpy as np

from keras_lexsem.training.metrics import binary_scores
from keras_lexsem.training.recipe import Recipe

# A "reading" is a linear combination of a model's first outputs, which gives one score that is higher for positive
# pairs. These are each reading's coefficients.
_READINGS = {
    **dict.fromkeys(["first", "logit", "first-logit"], (1.0,)),
    **dict.fromkeys(["-first", "-distance", "-parasiamese"], (-1.0,)),
    **dict.fromkeys(["second", "siamese"], (0.0, 1.0)),
    **dict.fromkeys(["second-first", "siamese-parasiamese"], (-1.0, 1.0)),
}


class Rule(NamedTuple):
    """A decision rule: a pair is positive if its score, computed as `reading` names, is above `threshold`."""

    reading: str
    threshold: float

    @property
    def coefficients(self) -> tuple[float, ...]:
        """The factor of each of the model's first outputs in the score."""
        return _READINGS[self.reading]

    def scores(self, outputs: np.ndarray) -> np.ndarray:
        """Return how far above the threshold each pair is."""
        factors = np.array(self.coefficients)
        return np.asarray(outputs[:, : len(factors)] @ factors - self.threshold)

    def judge(self, outputs: np.ndarray, labels: np.ndarray) -> dict[str, float]:
        """Return the precision, recall, F1 and accuracy of the rule's predictions."""
        return binary_scores(labels, self.scores(outputs) > 0)


def best_threshold(scores: np.ndarray, labels: np.ndarray) -> float:
    """Return the threshold that maximises F1, placed halfway between two adjacent scores."""
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    below = np.append(ranked[1:], ranked[-1] - 1)
    f1 = 2 * np.cumsum(labels[order]) / (np.arange(1, len(order) + 1) + labels.sum())
    cut = np.argmax(np.where(ranked > below, f1, -1))
    return float(ranked[cut] + below[cut]) / 2


def choose_rule(recipe: Recipe, outputs: np.ndarray, labels: np.ndarray, tune: bool) -> Rule:
    """Return the rule with the best F1 on validation pairs. With `tune`, every threshold is tried."""
    rules = [rule for rule in recipe.family.rules(recipe) if len(rule.coefficients) <= outputs.shape[1]]
    if tune:
        readings = dict.fromkeys(rule.reading for rule in rules)
        rules = [Rule(name, best_threshold(Rule(name, 0).scores(outputs), labels)) for name in readings]
    return max(rules, key=lambda rule: rule.judge(outputs, labels)["f1"])
