"""Evidence from the training pairs as a graph whose edges have labels."""

import numpy as np
from scipy import sparse

from keras_lexsem.data.labels import LabelSet

_MOST_LABELS = 8
_ENTRIES_PER_GROUP = 1 << 20


class EdgeTypes:
    """Numbers each of the commonest labels in each direction. A symmetric label has one number for both.

    Attributes:
        forward: For each label, the type of the edge from a pair's first word to its second, or -1 if it is rare.
        backward: The type of the edge from the second word to the first.
        count: How many types there are.
    """

    def __init__(self, labels: LabelSet, codes: np.ndarray) -> None:
        self.forward, self.backward = np.full((2, len(labels.names)), -1)
        self.count = 0
        for column in np.argsort(-np.bincount(codes), kind="stable")[:_MOST_LABELS]:
            self.forward[column] = self.count
            self.backward[column] = self.count + (not labels.labels[column].symmetric)
            self.count = int(self.backward[column]) + 1

    @property
    def width(self) -> int:
        """How many columns of evidence a graph of these types gives."""
        return 3 * self.count + self.count**2


class LabelledGraph:
    """The edges of some labelled pairs, over so many `words`."""

    def __init__(self, types: EdgeTypes, pairs: np.ndarray, codes: np.ndarray, words: int) -> None:
        edges = np.concatenate([pairs, pairs[:, ::-1]])
        kinds = np.concatenate([types.forward[codes], types.backward[codes]])
        kept = (kinds >= 0) & (edges[:, 0] != edges[:, 1])
        edges, kinds, self._count = edges[kept], kinds[kept], types.count
        # The last row has no edges. It is what -1, a word that training did not have, selects.
        self._degrees = np.zeros((words + 1, types.count), np.float32)
        np.add.at(self._degrees, (edges[:, 0], kinds), 1)
        # An entry is an edge's type plus 1. Of several edges between two words, the first counts.
        _, first = np.unique(edges @ [words + 1, 1], return_index=True)
        self._edges = sparse.csr_array((kinds[first] + 1, tuple(edges[first].T)), (words + 1, words + 1))

    def evidence(self, pairs: np.ndarray) -> np.ndarray:
        """Return the logs of counts, by type: of each word's edges, the pair's own edge, and its paths of two edges."""
        joining = np.zeros((len(pairs), self._count + self._count**2), np.float32)
        known = np.flatnonzero((pairs >= 0).all(axis=1))
        # One word's edges can reach the whole vocabulary, so pairs are taken in groups of bounded reach.
        reach = np.cumsum(np.diff(self._edges.indptr)[pairs[known]].sum(axis=1))
        for group in filter(len, np.split(known, np.flatnonzero(np.diff(reach // _ENTRIES_PER_GROUP)) + 1)):
            x, y = pairs[group].T
            direct = self._edges[x, y]
            joining[group[direct > 0], direct[direct > 0] - 1] = 1
            from_x, from_y = self._edges[x], self._edges[y]
            # Both products have an entry for each word that neighbours x and y, in the same order.
            first, second = from_x.multiply(from_y > 0).tocoo(), from_y.multiply(from_x > 0).tocoo()
            np.add.at(joining, (group[first.row], self._count * first.data + second.data - 1), 1)
        return np.log1p(np.hstack([*self._degrees[pairs.T], joining]))
