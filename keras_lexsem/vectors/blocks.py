"""Going through all of a source's words, with only a block of their vectors in memory."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from keras_lexsem.vectors.source import Source

BLOCK_WORDS = 4096


class Block(NamedTuple):
    """Some words. `vectors` takes places among them, and reads only those words' `(places, width)` vectors."""

    words: list[str]
    vectors: Callable[[Sequence[int]], np.ndarray]


@runtime_checkable
class ReadInBlocks(Protocol):
    """A source that can go through its words faster than it can look them up."""

    def blocks(self) -> Iterator[Block]:
        """Yield all of its words, in order."""


def blocks_of(source: Source) -> Iterator[Block]:
    """Yield all of a source's own words, in its order."""
    if isinstance(source, ReadInBlocks):
        return source.blocks()
    words = source.vocabulary(sys.maxsize)
    parts = (words[start : start + BLOCK_WORDS] for start in range(0, len(words), BLOCK_WORDS))
    return (Block(some, partial(_looked_up, source, some)) for some in parts)


def matrix_blocks(words: Sequence[str], matrix: np.ndarray, rows: np.ndarray | None = None) -> Iterator[Block]:
    """Yield words whose vectors are the `rows` of a matrix, or else its rows in order."""
    rows = np.arange(len(words)) if rows is None else rows
    for start in range(0, len(words), BLOCK_WORDS):
        some = slice(start, start + BLOCK_WORDS)
        yield Block(list(words[some]), partial(_taken, matrix, rows[some]))


def _taken(matrix: np.ndarray, rows: np.ndarray, places: Sequence[int]) -> np.ndarray:
    return np.asarray(matrix[rows[list(places)]], np.float32)


def _looked_up(source: Source, words: list[str], places: Sequence[int]) -> np.ndarray:
    """Return the vectors at some places. A joined source leaves out a vector of zeros, which is put back."""
    found = source.compute([words[place] for place in places])
    blank = np.zeros(sum(source.widths))
    return np.array([found.get(words[place], blank) for place in places], np.float32)
