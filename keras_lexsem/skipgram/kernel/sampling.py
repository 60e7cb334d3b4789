"""Which words are trained on, and which are drawn as negatives: word2vec's two distributions."""

import numpy as np
from numba import njit

from keras_lexsem.skipgram.corpus import BREAK

_TABLE_ENTRIES_PER_WORD, _SMALLEST_TABLE = 50, 100_000


class Sampler:
    """Turns a stretch of a corpus into the kernel's text and negatives.

    Args:
        counts: Each vocabulary word's count.
        sample: Words with more than about this share of the text are thinned out; 0 keeps all.
        negative: How many negatives each word of the text gets.
        exponent: A word is drawn as a negative in proportion to this power of its count.

    Attributes:
        visits: How often an epoch is expected to keep each word.
        draws: How often it is expected to draw each as a negative.
        table: A shuffled sample of the negatives' distribution.
    """

    def __init__(self, counts: np.ndarray, sample: float, negative: int = 5, exponent: float = 0.75) -> None:
        self._negative = negative
        ratio = sample * counts.sum() / counts
        self._kept = np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32) if sample else np.ones(len(counts), "f4")
        shares = np.cumsum(counts**exponent)
        self.visits = counts * self._kept
        self.draws = negative * self.visits.sum() * counts**exponent / shares[-1]
        ends = np.rint(shares / shares[-1] * max(_TABLE_ENTRIES_PER_WORD * len(counts), _SMALLEST_TABLE)).astype(int)
        self.table = np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(ends, prepend=0))
        # Once it is shuffled, any run of the table is a draw, and is read without a cache miss.
        np.random.default_rng(0).shuffle(self.table)

    def subsample(self, words: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Return the words that are kept, between two `BREAK`s."""
        return _thinned(words, self._kept, rng.random(len(words), np.float32))

    def draw(self, words: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Return the subsampled words, and a row of negatives for each."""
        text = self.subsample(words, rng)
        return text, _runs(self.table, rng.integers(len(self.table), size=self._negative), len(text))


@njit(cache=True, nogil=True)
def _runs(table: np.ndarray, starts: np.ndarray, length: int) -> np.ndarray:
    """Return `(length, len(starts))`: in each column, the table from one start on, and from its beginning again."""
    runs = np.empty((length, len(starts)), np.int32)
    for column, place in enumerate(starts):
        for row in range(length):
            runs[row, column] = table[place]
            place = place + 1 if place + 1 < len(table) else 0
    return runs


@njit(cache=True, nogil=True)
def _thinned(words: np.ndarray, kept: np.ndarray, draws: np.ndarray) -> np.ndarray:
    text, size = np.full(len(words) + 2, BREAK, np.int32), 1
    for place, word in enumerate(words):
        text[size] = word
        size += word == BREAK or (word < len(kept) and draws[place] < kept[word])
    text[size] = BREAK
    return text[: size + 1]
