"""The pairs that a ready-made model's sources state."""

from collections.abc import Mapping
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from keras_lexsem.ready.relations import REVERSED, UNRELATED

# A pair is one byte: its relation, and its strength as one of these levels, each half as strong as the one before.
_LEVELS, _STRONGEST = 8, 2.0


class StatedPairs:
    """Each pair's relation, and how strongly it is stated, over numbered words.

    Args:
        upper: `(words, words)` codes, with each pair once, above the diagonal.
    """

    def __init__(self, upper: sparse.csr_array) -> None:
        self._upper = upper
        relations, levels = np.divmod(upper.data, _LEVELS)
        turned = (REVERSED[relations].astype(np.uint8) * _LEVELS + levels, upper.indices, upper.indptr)
        self._codes = upper + sparse.csr_array(turned, upper.shape).T

    @classmethod
    def of_pairs(cls, pairs: pd.DataFrame, words: int) -> Self:
        """Take distinct rows of `first` < `second`, with their `relation` and `strength`."""
        levels = np.clip(np.ceil(np.log2(_STRONGEST / pairs.strength.to_numpy())), 0, _LEVELS - 1)
        codes = (pairs.relation.to_numpy() * _LEVELS + levels).astype(np.uint8)
        return cls(sparse.csr_array((codes, (pairs["first"], pairs["second"])), (words, words)))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """Undo `arrays`."""
        partners = np.cumsum(np.ascontiguousarray(arrays["stated-steps"].T).view("<u4").ravel(), dtype=np.int64)
        starts = np.append(0, np.cumsum(arrays["stated-counts"], dtype=np.int64))
        words = len(starts) - 1
        return cls(sparse.csr_array((arrays["stated-codes"], partners % words, starts), (words, words)))

    def arrays(self) -> dict[str, np.ndarray]:
        """Return arrays that compress well: the steps from each partner's number to the next, a byte at a time."""
        upper = self._upper.sorted_indices()
        steps = (np.diff(upper.indices, prepend=0) % upper.shape[0]).astype("<u4")
        return {
            "stated-steps": np.ascontiguousarray(steps.view(np.uint8).reshape(-1, 4).T),
            "stated-counts": np.diff(upper.indptr).astype("<u4"),
            "stated-codes": upper.data,
        }

    def relations(self, pairs: np.ndarray) -> np.ndarray:
        """Return the relation of each of `(n, 2)` words' numbers. -1 is a word that the sources lack."""
        found, known = np.full(len(pairs), UNRELATED), (pairs >= 0).all(axis=1)
        if known.any():
            found[known] = self._codes[pairs[known, 0], pairs[known, 1]] // _LEVELS
        return found

    def partners(self, word: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the numbers of a word's partners, what each is to it, and their strengths, from 0 to 1."""
        span = slice(self._codes.indptr[word], self._codes.indptr[word + 1]) if word >= 0 else slice(0)
        relations, levels = np.divmod(self._codes.data[span], _LEVELS)
        return self._codes.indices[span], relations, 0.5**levels
