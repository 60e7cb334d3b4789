"""Features from paths in the graph of training pairs, which capture inferences such as transitivity."""

from collections.abc import Sequence
from functools import reduce
from operator import matmul

import numpy as np
from scipy import sparse

_ENTRIES_PER_GROUP = 1 << 20


def _adjacency(pairs: np.ndarray, weights: np.ndarray, words: int) -> sparse.csr_array:
    # The extra last row has no edges. Words unseen in training have index -1, which selects it.
    return sparse.coo_array((weights.astype(float), tuple(pairs.T)), (words + 1, words + 1)).tocsr()


def _paths(first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
    return np.asarray(first.multiply(second).sum(axis=1))


def _count_paths(starts: Sequence[sparse.csr_array], ends: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """Return, for each pair `(x, y)`, the total weight of the paths between x and y.

    A path takes one step from x in each adjacency matrix of `starts`, and ends at a neighbour of y in `ends`. One
    word's paths can reach the whole vocabulary, so pairs are processed in groups to bound the memory used.
    """
    reach = np.ones(ends.shape[0])
    for edges in reversed(starts):
        reach = np.minimum(abs(edges) @ reach, ends.shape[0])
    entries = reach[pairs[:, 0]] + np.diff(ends.indptr)[pairs[:, 1]]
    boundaries = np.flatnonzero(np.diff(np.cumsum(entries) // _ENTRIES_PER_GROUP)) + 1
    groups = np.split(pairs, boundaries)
    return np.concatenate(
        [_paths(reduce(matmul, starts[1:], starts[0][x]), ends[y]) for x, y in map(np.transpose, groups)]
    )


class SignedGraph:
    """Antonyms are edges of -1 and synonyms of +1, so a path's product is -1 where it implies antonymy."""

    PRIOR = (4.0, 1.0, 0.5, 0.0, 0.0, 0.0)
    """The prior mean of each feature's coefficient in the regression that is fitted on the validation pairs."""

    def __init__(self, pairs: np.ndarray, labels: np.ndarray, words: int) -> None:
        edges = _adjacency(pairs, 1 - 2 * labels, words)
        self._edges = (edges + edges.T).sign()

    def evidence(self, pairs: np.ndarray) -> np.ndarray:
        """Return six features: the votes for antonymy of paths of 1, 2 and 3 edges, and whether each vote is not 0."""
        found, known = np.zeros((len(pairs), 3)), (pairs >= 0).all(axis=1)
        if known.any():
            longer = [_count_paths([self._edges] * steps, self._edges, pairs[known]) for steps in (1, 2)]
            direct = self._edges[pairs[known, 0], pairs[known, 1]]
            found[known] = np.stack([direct, *longer], axis=1)
        return np.hstack([-np.tanh(found), found != 0])


class DirectedGraph:
    """The hypernymy graph: positive edges from a word to its hypernyms, and negative ones to known non-hypernyms."""

    PRIOR = (4.0, -4.0, 1.0, *[0.0] * 9)

    def __init__(self, pairs: np.ndarray, labels: np.ndarray, words: int) -> None:
        self._up, other = (_adjacency(pairs, labels == label, words).sign() for label in (1, 0))
        self._signed, self._down = self._up - other, self._up.T.tocsr()
        self._roles = np.log1p(np.stack([edges.sum(axis=axis) for edges in (self._up, other) for axis in (0, 1)], 1))

    def evidence(self, pairs: np.ndarray) -> np.ndarray:
        """Return twelve graph features for each pair `(x, y)`.

        They are the signed edge from x to y, the positive edge from y to x, the two-step hypernym chains from x to y,
        how often y is a hypernym of x's co-hyponyms, and each word's log in- and out-degrees for positive and negative
        edges.
        """
        found, known = np.zeros((len(pairs), 4)), (pairs >= 0).all(axis=1)
        if known.any():
            x, y = pairs[known].T
            chains = _count_paths([self._up], self._down, pairs[known])
            # From x to its hypernyms, to their other hyponyms, and to y.
            together = _count_paths([self._up, self._down], self._down, pairs[known])
            found[known] = np.stack([self._signed[x, y], self._up[y, x], np.tanh(chains), np.log1p(together)], axis=1)
        return np.hstack([found, *self._roles[pairs.T]])
