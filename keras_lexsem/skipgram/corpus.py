"""A corpus as word numbers on disk, so that memory follows the vocabulary and not the text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import BinaryIO

import numpy as np

from keras_lexsem.console import status
from keras_lexsem.data.read_ahead import read_ahead
from keras_lexsem.errors import LexsemError
from keras_lexsem.lexicons.tokens import Cleaner
from keras_lexsem.skipgram.token_table import TokenTable, tokens_of
from keras_lexsem.storage import replacing, write_text

BREAK = -1
"""Stands in the text where a line ends. No window crosses it."""

FORMAT = 2
"""Raised when a corpus's folder changes its layout, so that no older one is read."""

_TEXT, _WORDS, _COUNTS = "text.int32", "words.txt", "counts.npy"
_BLOCK = 1 << 20
_LONGEST_TOKEN = 1000
_REMEMBERED_TOKENS = 1 << 21


class Corpus:
    """What `encode` left in a folder. Words are numbered from the most frequent.

    The vocabulary is the words that occur `min_count` times, up to `max_vocab` of them. Numbers from `len(words)` on
    are those of the other words.
    """

    def __init__(self, folder: Path, min_count: int, max_vocab: int | None = None) -> None:
        self._path = folder / _TEXT
        self.size = self._path.stat().st_size // 4
        counts = np.load(folder / _COUNTS)
        self.counts = counts[counts >= min_count][:max_vocab]
        self.words = (folder / _WORDS).read_bytes().decode().split("\n", len(self.counts))[: len(self.counts)]
        if len(self.words) < 2:
            raise LexsemError(
                f"fewer than two words occur {min_count} times in the corpus; "
                "lower --min-count, or put spaces between the words if its script has none"
            )

    def read(self, start: int, size: int) -> np.ndarray:
        """Return a stretch of word numbers."""
        return np.fromfile(self._path, np.int32, size, offset=4 * start)


def encode(pieces: Iterable[str], clean: Cleaner, folder: Path, limit: int | None = None) -> None:
    """Write a text, given in pieces that may end anywhere, to a new folder. `limit` keeps its first tokens only."""
    with replacing(folder) as scratch:
        scratch.mkdir()
        with (scratch / _TEXT).open("w+b") as file:
            words, counts = _write_numbers(pieces, clean, file, limit)
            if not counts.any():
                raise LexsemError("the corpus is empty: it has no words")
            order = np.argsort(-counts, kind="stable")
            _renumber(file, order)
        write_text(scratch / _WORDS, "\n".join(np.array(words, object)[order]))
        np.save(scratch / _COUNTS, counts[order])


def _write_numbers(
    pieces: Iterable[str], clean: Cleaner, file: BinaryIO, limit: int | None
) -> tuple[list[str], np.ndarray]:
    """Write a text with its words numbered as they first come. Return those words and their counts."""
    numbers: dict[str, int] = defaultdict(count().__next__)

    def numbers_of(token: str) -> list[int]:
        if token == "\n":
            return [BREAK]
        if not token.isascii() and (parts := token.split()) != [token]:  # it holds a space that is not ASCII
            return [number for part in parts for number in numbers_of(part)]
        return [numbers[word] for word in clean(token[:_LONGEST_TOKEN])]

    table, counts, size = TokenTable(numbers_of, _REMEMBERED_TOKENS), np.zeros(0, np.int64), 0
    with status("Reading the corpus") as show:
        for tokens in read_ahead(map(tokens_of, _blocks(pieces))):
            block = table.numbers(tokens)[: limit and limit - size]
            if len(counts) <= len(numbers):  # the last place is kept for `BREAK`
                counts = np.pad(counts[:-1], (0, len(numbers) + 2))
            np.add.at(counts, block, 1)
            size += file.write(block.data) // 4
            show(f"{size:,} words")
            if size == limit:
                break
    return list(numbers), counts[: len(numbers)]


def _renumber(file: BinaryIO, order: np.ndarray) -> None:
    """Replace each word's number in a file with its place in `order`."""
    places = np.append(np.argsort(order), BREAK).astype(np.int32)
    for start in range(0, file.tell(), 4 * _BLOCK):
        file.seek(start)
        block = places.take(np.frombuffer(file.read(4 * _BLOCK), np.int32))
        file.seek(start)
        file.write(block.data)


def _blocks(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the text in blocks of about `_BLOCK` characters, which end between two tokens."""
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size >= _BLOCK:
            text = "".join(held)
            unfinished = "" if text[-1].isspace() else text.rsplit(None, 1)[-1]
            held, size = [unfinished[:_LONGEST_TOKEN]], 0
            yield text[: len(text) - len(unfinished)]
    yield "".join(held)
