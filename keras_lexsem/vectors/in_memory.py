"""Vectors that are in memory already."""

from collections.abc import Collection, Sequence

import numpy as np

from keras_lexsem.vectors.source import Dictionary, Found


class InMemory(Dictionary):
    """A row of `matrix` for each of `words`, the most frequent first."""

    cached = False

    def __init__(self, name: str, words: Sequence[str], matrix: np.ndarray) -> None:
        self.spec = self.name = self.fingerprint = name
        self._words, self._matrix = list(words), matrix

    def rows(self, tokens: Collection[str]) -> Found:
        return {word: self._matrix[row] for row, word in enumerate(self._words) if word in tokens}

    def vocabulary(self, limit: int) -> list[str]:
        return self._words[:limit]

    def head(self, limit: int) -> tuple[list[str], np.ndarray]:
        return self._words[:limit], self._matrix[:limit]
