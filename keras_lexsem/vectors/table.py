"""The vectors of a given set of words."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from keras_lexsem.errors import NoVectorsError
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.specs import open_source
from keras_lexsem.vectors.store import stored_vectors

_TOKENS_SHOWN = 5


@dataclass(frozen=True)
class VectorTable:
    """A row of `matrix` for each of `words`. A word that is not `known` to the source has zeros."""

    words: pd.Index
    matrix: np.ndarray
    known: np.ndarray
    source: Source

    def rows_of(self, pairs: pd.DataFrame) -> np.ndarray:
        """Return the `(n, 2)` row numbers of some pairs."""
        return np.stack([self.words.get_indexer(pairs.word1), self.words.get_indexer(pairs.word2)], axis=1)

    @property
    def missing_share(self) -> float:
        """The share of the words that have no vector."""
        return float(1 - self.known.mean())


def load_vectors(source: Source | str | Path, words: Iterable[str], width: int | None = None) -> VectorTable:
    """Return the vectors of some words, in alphabetical order.

    If no word has a vector, this raises `NoVectorsError`, unless the dimension is given as `width`.
    """
    source = source if isinstance(source, Source) else open_source(source)
    terms = sorted(set(words))
    found = stored_vectors(source, terms)
    if width is None and not found:
        raise NoVectorsError(f"none of the {len(terms)} words has a vector in {source.name}{sample_of(source)}")
    matrix = np.zeros((len(terms), width or len(next(iter(found.values())))), np.float32)
    known = np.array([term in found for term in terms], bool)
    for row in np.flatnonzero(known).tolist():
        matrix[row] = found.pop(terms[row])
    return VectorTable(pd.Index(terms, dtype=object), matrix, known, source)


def sample_of(source: Source) -> str:
    """Return a few of a source's tokens, for an error message. Their prefix or tag often explains failed lookups."""
    tokens = source.vocabulary(_TOKENS_SHOWN)
    return f", whose first tokens are {', '.join(f'{token!r:.40}' for token in tokens)}" if tokens else ""
