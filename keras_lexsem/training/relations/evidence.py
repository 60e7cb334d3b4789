"""What the network is told about a pair, besides the vectors of its two words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.training.best.evidence import dot_products
from keras_lexsem.training.best.spelling import Change, Spellings
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.relations.graph import EdgeTypes, LabelledGraph
from keras_lexsem.vectors.centring import ENTRY_SPREAD, centred

_MOST_AFFIXES = 32
_COSINE_SCALE = 8  # it gives a cosine about the spread of the network's other inputs


class Words(NamedTuple):
    """Some words' centred `vectors`, their `spellings`, and their `numbers` in the training graph, or -1."""

    vectors: np.ndarray
    spellings: Spellings
    numbers: np.ndarray


class PairEvidence:
    """Gives a pair's cosine in each source of vectors, its affixes, and its surroundings in the training graph.

    It is made from the training pairs, their labels, and the sources' `means` among the weights.
    """

    def __init__(self, learned: Learned) -> None:
        assert learned.pairs is not None and learned.labels is not None
        self._means = learned.weights["means"]
        numbers, words = pd.factorize(learned.pairs[["word1", "word2"]].to_numpy().ravel())
        self._words = pd.Index(words, dtype=object)
        self._pairs, self._codes = numbers.reshape(-1, 2), learned.pairs.label.to_numpy()
        self._types = EdgeTypes(learned.labels, self._codes)
        self._graph = self.graph_of(np.ones(len(self._codes), bool))
        changes = Spellings(words.tolist()).changes(np.concatenate([self._pairs, self._pairs[:, ::-1]]))
        commonest = Counter(key for change in changes.values() for key in _keys(change)).most_common(_MOST_AFFIXES)
        self._affix_columns = {key: column for column, (key, _) in enumerate(commonest)}
        self.graph_width = self._types.width
        self.width = len(self._means) + _MOST_AFFIXES + self.graph_width

    def graph_of(self, chosen: np.ndarray) -> LabelledGraph:
        """Return the graph of those training pairs that a mask chooses."""
        return LabelledGraph(self._types, self._pairs[chosen], self._codes[chosen], len(self._words))

    def words(self, vectors: np.ndarray, words: Sequence[str]) -> Words:
        """Do for each word all that does not depend on its partner."""
        return Words(centred(vectors, self._means), Spellings(words), self._words.get_indexer(words))

    def of_pairs(self, words: Words, pairs: np.ndarray, graph: LabelledGraph | None = None) -> np.ndarray:
        """Return the `(pairs, width)` evidence. The graph's columns come last, and are by default the whole graph's."""
        widths = [len(mean) for mean in self._means]
        cosines = dot_products(words.vectors, pairs, widths) / (ENTRY_SPREAD**2 * sum(widths) / len(widths))
        affixes = np.zeros((len(pairs), _MOST_AFFIXES), np.float32)
        for place, change in words.spellings.changes(pairs).items():
            affixes[place, [self._affix_columns[key] for key in _keys(change) if key in self._affix_columns]] = 1
        return np.hstack([_COSINE_SCALE * cosines, affixes, (graph or self._graph).evidence(words.numbers[pairs])])


def _keys(change: Change) -> tuple[object, object]:
    """Return a change, and its kind: which end of the words differs, and which of them has an affix there."""
    side, first, second = change
    return change, (side, bool(first), bool(second))
