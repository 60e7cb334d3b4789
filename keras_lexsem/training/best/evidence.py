"""The features (`evidence`) that the `best` model computes for a pair of words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.training.best.graph import DirectedGraph, SignedGraph
from keras_lexsem.training.best.regression import Evidence
from keras_lexsem.training.best.spelling import Affixes, Spellings
from keras_lexsem.training.families.best import Best, BestRecipe
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.network_scorer import on_all_cores
from keras_lexsem.vectors.centring import ENTRY_SPREAD, centred
from keras_lexsem.vectors.scaling import rescaled

ROWS_PER_PASS = 2048
# A chunk of this many pairs is small enough for its vectors to stay in the CPU cache.
_PAIRS_PER_PRODUCT = 128
# Cosines are multiplied by this, so that their spread is about that of a logit.
_COSINE_SCALE = 5


@dataclass(frozen=True)
class Words:
    """Precomputed per-word data, with one row for each word.

    Attributes:
        vectors: The centred word vectors.
        shared: The vectors projected by `shared_directions` (a CCA of related pairs), at unit length.
        encoded: Each network's encodings.
        spellings: The index that finds affix changes between two words.
        numbers: The word's row in the training graph, or -1.
    """

    vectors: np.ndarray
    shared: np.ndarray
    encoded: list[Any]
    spellings: Spellings
    numbers: np.ndarray


class EvidenceFinder:
    """Computes the features of word pairs from a trained model's parameters.

    It uses the training pairs and these entries of the weights: the networks (`F0`, `F1` and so on), the mean vector of
    each source (`means`), and the CCA projection (`shared`).
    """

    def __init__(self, family: Best, recipe: BestRecipe, learned: Learned, width: int) -> None:
        weights, training = learned.weights, learned.pairs
        assert training is not None
        self._means, (self._shared,) = weights["means"], weights["shared"]
        members = (Learned({"F": weights[f"F{number}"]}) for number in range(recipe.members))
        self._networks = [family.member.scorer(recipe, member, width) for member in members]
        numbers, words = pd.factorize(training[["word1", "word2"]].to_numpy().ravel())
        pairs, labels = numbers.reshape(-1, 2), training.label.to_numpy()
        self._words = pd.Index(words, dtype=object)
        self.graph = (SignedGraph if family.symmetric else DirectedGraph)(pairs, labels, len(words))
        self._affixes = Affixes(Spellings(words.tolist()), pairs, labels, family.symmetric)

    def transform(self, vectors: np.ndarray, encoding: str = "F") -> np.ndarray:
        """Return word vectors as the networks take them, or after the first network's encoder."""
        return self._networks[0].transform(centred(vectors, self._means), encoding)

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Words:
        """Precompute, for each word, everything that does not depend on the other word of a pair."""
        inputs = on_all_cores(partial(centred, means=self._means), vectors, ROWS_PER_PASS)
        encoded = [network.encode(inputs, words) for network in self._networks]
        shared = rescaled(inputs @ self._shared, 1.0)
        return Words(inputs, shared, encoded, Spellings(words), self._words.get_indexer(words))

    def evidence(self, words: Words, pairs: np.ndarray) -> Evidence:
        """Return groups of columns: each network's logit, the cosines, the affixes and the graph."""
        widths = [len(mean) for mean in self._means]
        squared_length = ENTRY_SPREAD**2 * sum(widths) / len(widths)
        networks = zip(self._networks, words.encoded, strict=True)
        return {
            "networks": np.hstack([network.outputs(encoded, pairs) for network, encoded in networks]),
            "cosines": _COSINE_SCALE * dot_products(words.vectors, pairs, widths) / squared_length,
            "shared": _COSINE_SCALE * dot_products(words.shared, pairs, words.shared.shape[1:]),
            "affixes": self._affixes.evidence(words.spellings, pairs),
            "graph": on_all_cores(self.graph.evidence, words.numbers[pairs], ROWS_PER_PASS),
        }


def dot_products(vectors: np.ndarray, pairs: np.ndarray, widths: Sequence[int]) -> np.ndarray:
    """Return `(pairs, parts)` dot products, one for each consecutive slice of the vectors that `widths` defines."""
    products = np.empty((len(pairs), len(widths)), np.float32)
    for start in range(0, len(pairs), _PAIRS_PER_PRODUCT):
        rows = slice(start, start + _PAIRS_PER_PRODUCT)
        first, second = vectors.take(pairs[rows].T, axis=0)  # a third faster than indexing
        for part, (left, right) in enumerate(pairwise(accumulate(widths, initial=0))):
            products[rows, part] = np.vecdot(first[:, left:right], second[:, left:right])
    return products
