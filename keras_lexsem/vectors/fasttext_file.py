"""fastText .bin models, whose subwords give every term a vector.

The library would load the whole model, 7 GB for the published ones. Here the file is mapped, and
only the rows of the subwords that occur are read.
"""

import mmap
import shutil
import struct
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from keras_lexsem.data.reading.files import opened
from keras_lexsem.errors import LexsemError
from keras_lexsem.skipgram.subword_buckets import subword_buckets
from keras_lexsem.storage import cache_dir, replacing
from keras_lexsem.vectors.fasttext_format import ENTRY_TAIL, HEADER, MAGIC, MATRIX_HEADER, Header
from keras_lexsem.vectors.fasttext_training import model_path
from keras_lexsem.vectors.source import Found, Source, token_of


class _Model(NamedTuple):
    words: dict[str, int]
    matrix: np.ndarray
    buckets: int
    shortest: int
    longest: int


class FastTextFile(Source):
    """A model in a file that `locate` finds, downloads or trains when it is first needed.

    The words of a term are joined with `_`. A term that is in the vocabulary only in lower case is
    read in lower case.
    """

    def __init__(self, locate: Callable[[], Path], spec: str, name: str, fingerprint: str, path: Path | None) -> None:
        self._locate = locate
        self.spec, self.name, self.fingerprint, self.path = spec, name, fingerprint, path

    def __getstate__(self) -> dict[str, object]:
        """Leave the mapped file out of a pickle, which would otherwise hold a copy of all of it."""
        return {name: value for name, value in vars(self).items() if name != "_model"}

    def _uncompressed(self) -> Path:
        path = self._locate()
        with path.open("rb") as file:
            if file.read(len(MAGIC)) == MAGIC:
                return path
        plain = model_path(self.fingerprint)
        if not plain.exists():
            cache_dir(plain.parent.name)
            with replacing(plain) as scratch, scratch.open("wb") as target, opened(path) as source:
                shutil.copyfileobj(source, target)
        return plain

    @cached_property
    def _model(self) -> _Model:
        with self._uncompressed().open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        try:
            header = Header(*HEADER.unpack_from(data))
            words: dict[str, int] = {}
            start = HEADER.size
            for row in range(header.entry_count):
                end = data.find(b"\0", start)
                if end < 0:
                    raise ValueError(f"it ends in word {row + 1} of {header.entry_count}")
                if row < header.word_count:
                    words.setdefault(normalize("NFC", token_of(data[start:end])), row)
                start = end + 1 + ENTRY_TAIL.size
            quantised, rows, _ = MATRIX_HEADER.unpack_from(data, start + 8 * max(header.pruned_count, 0))
            if quantised:
                raise LexsemError(f"{self.name} is a quantised fastText model; use the .bin or .vec file")
            start, width = start + MATRIX_HEADER.size, header.dim
            if start + 4 * rows * width > len(data):
                raise ValueError(f"it ends in vector {(len(data) - start) // (4 * width) + 1} of {rows}")
        except (struct.error, ValueError) as error:
            raise LexsemError(f"{self.name} is cut short: {error}") from error
        matrix = np.frombuffer(data, "<f4", rows * width, start).reshape(rows, width)
        return _Model(words, matrix, header.buckets, header.min_n, header.max_n)

    def compute(self, terms: Sequence[str]) -> Found:
        words, matrix, buckets, shortest, longest = self._model
        found = {}
        for term in terms:
            token = "_".join(term.split())
            token = token.lower() if token not in words and token.lower() in words else token
            hashes = subword_buckets(token, shortest, longest, buckets) if buckets and longest else []
            rows = [words[token]] if token in words else []
            rows += [len(matrix) - buckets + bucket for bucket in hashes]
            if rows:
                found[term] = matrix[rows].mean(axis=0)
        return found

    def entries(self, terms: Collection[str]) -> Collection[str]:
        return {term for term in terms if term in self._model.words}

    def vocabulary(self, limit: int) -> list[str]:
        return list(islice(self._model.words, limit))
