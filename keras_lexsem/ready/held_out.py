"""Which words and pairs the ready-made models were not trained on. It follows from their spelling alone."""

import zlib
from collections.abc import Iterable

import numpy as np

TRAIN, VALIDATION, TEST = range(3)
_BOUNDARIES = (0.94, 0.96)  # so 2% of the words are for validation and 4% for the test
_VALIDATION_PAIRS = 0.02


def parts_of(words: Iterable[str]) -> np.ndarray:
    """Return each word's part. No pair with a word of `VALIDATION` or `TEST` is trained on."""
    return np.searchsorted(_BOUNDARIES, [zlib.crc32(word.encode()) / 2**32 for word in words])


def is_validation_pair(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Tell which pairs of training words, given by their numbers in either order, are kept for validation."""
    mixed = (first.astype(np.uint64) + 1) * (second.astype(np.uint64) + 1) * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray(mixed / 2.0**64 < _VALIDATION_PAIRS)
