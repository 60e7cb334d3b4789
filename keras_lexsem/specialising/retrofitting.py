"""Retrofitting (Faruqui et al. 2015): each word moves to halfway between its own vector and its synonyms' mean."""

from concurrent.futures import ThreadPoolExecutor

import loky
import numpy as np
from numba import njit
from scipy import sparse

# No column depends on another. So each thread takes this many at a time, which then stay in the processor's cache.
_COLUMNS = 80


def retrofit(directions: np.ndarray, synonyms: np.ndarray, epochs: int) -> np.ndarray:
    """Return `(words, width)` vectors after so many passes through the words, each of which sees the moves before it.

    `synonyms` are `(pairs, 2)` row numbers, with each pair once.
    """
    (words, width), both_ways = directions.shape, np.concatenate([synonyms, synonyms[:, ::-1]])
    graph = sparse.csr_array((np.ones(len(both_ways), bool), both_ways.T), (words, words))
    starts, neighbours = graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32)
    moved = np.empty_like(directions)

    def move_columns(first: int) -> None:
        columns, count = np.zeros((words, _COLUMNS), np.float32), min(_COLUMNS, width - first)
        columns[:, :count] = directions[:, first : first + count]
        moved[:, first : first + count] = _passes(columns, starts, neighbours, epochs)[:, :count]

    with ThreadPoolExecutor(loky.cpu_count()) as pool:
        list(pool.map(move_columns, range(0, width, _COLUMNS)))
    return moved


@njit(cache=True, nogil=True, fastmath=True)
def _passes(originals: np.ndarray, starts: np.ndarray, neighbours: np.ndarray, epochs: int) -> np.ndarray:
    """Retrofit `_COLUMNS` columns. The synonyms of word `w` are `neighbours[starts[w] : starts[w + 1]]`."""
    moved, total = originals.copy(), np.empty(_COLUMNS, np.float32)
    for _ in range(epochs):
        for word in range(len(moved)):
            if starts[word] == starts[word + 1]:
                continue
            total[:] = 0
            for place in range(starts[word], starts[word + 1]):
                synonym = neighbours[place]
                for j in range(_COLUMNS):
                    total[j] += moved[synonym, j]
            share = np.float32(0.5 / (starts[word + 1] - starts[word]))
            for j in range(_COLUMNS):
                moved[word, j] = np.float32(0.5) * originals[word, j] + share * total[j]
    return moved
