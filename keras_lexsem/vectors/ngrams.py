"""Vectors from spelling alone, which need no file and no network."""

import zlib
from collections.abc import Sequence

import numpy as np

from keras_lexsem.vectors.source import Found, Source


class Ngrams(Source):
    """`ngrams:300`: a term's character 2- to 4-grams, hashed into that many signed buckets."""

    def __init__(self, width: int) -> None:
        self._width = width
        self.spec = self.name = self.fingerprint = f"ngrams:{width}"

    def compute(self, terms: Sequence[str]) -> Found:
        return {term: self._vector(f"<{term.lower()}>") for term in terms}

    def _vector(self, text: str) -> np.ndarray:
        grams = (text[start : start + size] for size in (2, 3, 4) for start in range(len(text) - size + 1))
        hashes = np.array([zlib.crc32(gram.encode()) for gram in grams])
        return np.bincount(hashes // 2 % self._width, hashes % 2 * 2 - 1, self._width).astype(np.float32)
