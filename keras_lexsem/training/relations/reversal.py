"""Learning from reversed pairs, and answering consistently for a pair and its reverse.

A network's classes are the labels and, after them, a class for the reverse of each directed label. Hypernym and
hyponym are each other's reverse where a data set has both, and so are meronym and holonym.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import log_softmax

from keras_lexsem.data.labels import LabelSet, relation_named

_NO_REVERSE = -1
_INVERSES = (("hypernym", "hyponym"), ("meronym", "holonym"))
_TINY = 1e-9


class Reversal:
    """Knows each class's reverse.

    Attributes:
        labels: The data's labels, which are the first classes.
        reverse_of: For each class, the class of the reversed pair, or -1 where that is not known.
    """

    def __init__(self, labels: LabelSet) -> None:
        reverse_of = [column if label.symmetric else _NO_REVERSE for column, label in enumerate(labels.labels)]
        for relations in _INVERSES:
            columns = [[c for c in labels.directed if relation_named(labels.names[c]) == name] for name in relations]
            if all(len(found) == 1 for found in columns):
                (first,), (second,) = columns
                reverse_of[first], reverse_of[second] = second, first
        for column in labels.directed:
            if reverse_of[column] == _NO_REVERSE:
                reverse_of[column] = len(reverse_of)
                reverse_of.append(column)
        self.labels, self.reverse_of = labels, np.array(reverse_of)

    @property
    def class_count(self) -> int:
        """How many logits a network gives."""
        return len(self.reverse_of)

    def examples(self, pairs: np.ndarray, targets: np.ndarray, turn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Reverse the pairs that `turn` marks, where their label has a reverse.

        It takes `(n, labels)` targets, and returns the pairs with `(n, classes)` targets.
        """
        reversed_classes = self.reverse_of[targets.argmax(axis=1)]
        turn = turn & (reversed_classes != _NO_REVERSE)
        widened = np.pad(targets, [(0, 0), (0, self.class_count - targets.shape[1])])
        widened[turn] = np.eye(self.class_count)[reversed_classes[turn]]
        return np.where(turn[:, None], pairs[:, ::-1], pairs), widened

    def both_ways(self, logits_of: Callable[[np.ndarray], np.ndarray], pairs: np.ndarray) -> np.ndarray:
        """Return `(n, classes)` probabilities, from a network's mean verdict on each pair and on its reverse."""
        has_reverse = self.reverse_of != _NO_REVERSE
        if not has_reverse.any():
            return np.exp(log_softmax(logits_of(pairs), axis=1))
        forward, backward = np.split(log_softmax(logits_of(np.concatenate([pairs, pairs[:, ::-1]])), axis=1), 2)
        mean = np.where(has_reverse, (forward + backward[:, self.reverse_of]) / 2, forward)
        return np.exp(log_softmax(mean, axis=1))

    def fit_folding(self, probabilities: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return the `(classes, labels)` matrix that shares out each class's probability among the labels.

        A reverse class is no label, so it goes to the labels of the validation pairs that the network takes it for,
        but never to its own. Without such pairs it goes to the label for no relation, or else to all others alike.
        """
        count = len(self.labels.names)
        prior = np.isin(np.arange(count), self.labels.no_relation or np.arange(count))
        shares = probabilities[:, count:].T @ targets + prior / prior.sum() + _TINY
        shares[np.arange(len(shares)), self.reverse_of[count:]] = 0
        return np.vstack([np.eye(count), shares / shares.sum(axis=1, keepdims=True)])


def targets_of(codes: np.ndarray, labels: LabelSet) -> np.ndarray:
    """Return `(n, labels)` probabilities to learn: a 1 in each label's column, or a rating's place on its scale."""
    if labels.scale is None:
        return np.eye(len(labels.names), dtype=np.float32)[codes]
    places = np.interp(codes, labels.scale, (0, 1))
    return np.stack([1 - places, places], axis=1).astype(np.float32)
