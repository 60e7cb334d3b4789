"""fastText's .bin format, version 12: its header, and a writer."""

import struct
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from keras_lexsem.data.writing import compressing
from keras_lexsem.storage import replacing

if TYPE_CHECKING:
    from keras_lexsem.skipgram.subword_trainer import SubwordVectors

_MAGIC_NUMBER, _VERSION = 793712314, 12
MAGIC = struct.pack("<i", _MAGIC_NUMBER)
HEADER = struct.Struct("<14id3i2q")
ENTRY_TAIL = struct.Struct("<qb")
"""What follows a dictionary entry's text and its NUL: its count and its type, which is 0 for a word."""
MATRIX_HEADER = struct.Struct("<?2q")
"""Whether the matrix is quantised, its row count and its column count."""

_NEGATIVE_SAMPLING = _SKIPGRAM = 2
_BLOCK_ROWS = 1 << 13


class Header(NamedTuple):
    """The fields of `HEADER`. `pruned_count` is negative unless the model is pruned."""

    magic: int
    version: int
    dim: int
    window: int
    epochs: int
    min_count: int
    negative: int
    word_ngrams: int
    loss: int
    model: int
    buckets: int
    min_n: int
    max_n: int
    rate_update_interval: int
    sample: float
    entry_count: int
    word_count: int
    label_count: int
    token_count: int
    pruned_count: int


def write_fasttext(path: Path, vectors: SubwordVectors) -> None:
    """Write a model that fastText and gensim can load. A bucket that no word of the vocabulary uses holds zeros.

    Args:
        path: The file, which is compressed if its suffix says so.
        vectors: The trained model.
    """
    method, word_count, dim = vectors.method, len(vectors.words), vectors.method.dim
    header = Header(
        magic=_MAGIC_NUMBER,
        version=_VERSION,
        dim=dim,
        window=method.window,
        epochs=method.epochs,
        min_count=method.min_count,
        negative=method.negative,
        word_ngrams=1,
        loss=_NEGATIVE_SAMPLING,
        model=_SKIPGRAM,
        buckets=method.buckets if method.max_n else 0,
        min_n=method.min_n,
        max_n=method.max_n,
        rate_update_interval=100,
        sample=method.sample,
        entry_count=word_count,
        word_count=word_count,
        label_count=0,
        token_count=int(vectors.counts.sum()),
        pruned_count=-1,
    )
    row_count = word_count + header.buckets
    file_rows = np.concatenate([np.arange(word_count), word_count + vectors.buckets])
    with replacing(path) as scratch, compressing(scratch, path) as file:
        file.write(HEADER.pack(*header))
        for word, count in zip(vectors.words, vectors.counts.tolist(), strict=True):
            # A NUL ends an entry, so it cannot be part of one.
            file.write(word.replace("\0", "\ufffd").encode() + b"\0" + ENTRY_TAIL.pack(count, 0))
        file.write(MATRIX_HEADER.pack(False, row_count, dim))
        for start in range(0, row_count, _BLOCK_ROWS):
            block = np.zeros((min(_BLOCK_ROWS, row_count - start), dim), "<f4")
            first, stop = np.searchsorted(file_rows, [start, start + _BLOCK_ROWS])
            block[file_rows[first:stop] - start] = vectors.model.inputs[first:stop, :dim]
            file.write(block.data.cast("B"))
        file.write(MATRIX_HEADER.pack(False, word_count, dim))
        file.write(np.ascontiguousarray(vectors.model.outputs[:, :dim], "<f4").data.cast("B"))
