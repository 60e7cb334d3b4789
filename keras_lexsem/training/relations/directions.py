"""Which of a data set's labels are symmetric, which are directed, and which says that the words are unrelated.

A well-known name tells that. Under any other name the pairs have to.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from keras_lexsem.data.labels import Direction, Label, LabelSet
from keras_lexsem.data.pairs import shares_pair
from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors import VectorTable
from keras_lexsem.vectors.centring import centred, source_means
from keras_lexsem.vectors.scaling import rescaled

_FEWEST_PAIRS, _MOST_PAIRS = 15, 1000  # of a label, to judge it by
# A label is symmetric if this share of its pairs are listed both ways.
_LISTED_BOTH_WAYS = 0.1
# It is directed if the order of the words can be told from their vectors in this share of its pairs. In the
# benchmarks that share is at most 0.74 for a symmetric relation, and at least 0.80 for a directed one.
_ORDER_TOLD = 0.78
# Its words are unrelated if their mean cosine is within this many standard deviations of that of random pairs.
_LIKE_RANDOM = 0.4


def labels_of(
    pairs: pd.DataFrame, table: VectorTable, symmetric: Sequence[str] = (), directed: Sequence[str] = ()
) -> LabelSet:
    """Return the pairs' labels in alphabetical order, or the scale of their ratings.

    `symmetric` and `directed` name labels whose direction the user has stated.
    """
    if pairs.label.dtype.kind == "f":
        return LabelSet.graded(float(pairs.label.min()), float(pairs.label.max()))
    named = LabelSet.named(sorted(set(pairs.label)))
    labels, directions = list(named.labels), None
    for column, label in enumerate(labels):
        if label.direction == "unknown" and label.is_relation:
            directions = _centred_directions(table) if directions is None else directions
            labels[column] = _judged(label, pairs[pairs.label == label.name], table, directions)
    stated: tuple[tuple[Direction, Sequence[str]], ...] = (("symmetric", symmetric), ("directed", directed))
    for direction, names in stated:
        for name in names:
            if (found := named.find(name)) is None:
                raise LexsemError(f"{name!r} is stated to be {direction}, but the labels are {', '.join(named.names)}")
            labels[found] = replace(labels[found], direction=direction, is_relation=named.labels[found].is_relation)
    return LabelSet(tuple(labels))


def _centred_directions(table: VectorTable) -> np.ndarray:
    means = source_means(table.matrix, table.source.widths or [table.matrix.shape[1]])
    return rescaled(centred(table.matrix, means), 1.0)


def _judged(label: Label, pairs: pd.DataFrame, table: VectorTable, directions: np.ndarray) -> Label:
    if len(pairs) < _FEWEST_PAIRS:
        return label
    rng = np.random.default_rng(0)
    first, second = directions[rng.permutation(table.rows_of(pairs))[:_MOST_PAIRS].T]
    at_random = np.vecdot(first, rng.permutation(second))
    if np.vecdot(first, second).mean() - at_random.mean() < _LIKE_RANDOM * at_random.std():
        return replace(label, is_relation=False)
    reverse = pairs.assign(word1=pairs.word2, word2=pairs.word1)
    if shares_pair(reverse, pairs, ordered=True).mean() >= _LISTED_BOTH_WAYS:
        return replace(label, direction="symmetric")
    return replace(label, direction="directed") if order_accuracy(first - second) >= _ORDER_TOLD else label


def order_accuracy(differences: np.ndarray) -> float:
    """Return how often ridge regression tells `x - y` from `y - x`, for each pair in turn left out of its fit."""
    products = differences.astype(float) @ differences.T
    inverse = np.linalg.inv(products + (products.diagonal().mean() + 1e-9) * np.eye(len(products)))
    left_out_predictions = 1 - inverse.sum(axis=1) / inverse.diagonal()
    return float(np.mean(left_out_predictions > 0))
