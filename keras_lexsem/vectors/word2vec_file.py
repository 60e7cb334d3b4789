"""word2vec, GloVe and fastText .vec files: one pass that parses only the rows that are needed."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO
from unicodedata import normalize

import numpy as np

from keras_lexsem.data.reading.files import format_suffix, opened
from keras_lexsem.data.writing import check_format, compressing
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import file_fingerprint, replacing
from keras_lexsem.vectors.blocks import BLOCK_WORDS, Block
from keras_lexsem.vectors.source import Dictionary, Found, token_of

VECTOR_SUFFIXES = (".vec", ".txt", ".bin")

_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s*")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]?(nan|inf)")
_NOT_TEXT = re.compile("[\0-\b\x0e-\x1f\ufffd]")
_OTHER_FORMATS = {
    **dict.fromkeys((b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"), "a pickle, such as gensim's .kv or .model"),
    b"\x93NUMPY": "a NumPy array, which has no words",
}
_EXPECTED = "each line is a word and its numbers, with spaces between them and points for decimals"
_CHUNK = 1 << 20
_SAMPLE = 1 << 14
# From this many numbers on, compiled conversions repay the time that it takes to load them.
_MANY_NUMBERS = 100_000

# A row's place in the file, its token, and its numbers: as text, or as an array from a binary file.
_Row = tuple[int, bytes, bytes | np.ndarray]


class Word2VecFile(Dictionary):
    """A text file, with or without a header, or a binary one. Of duplicate tokens, the first counts."""

    def __init__(self, path: Path) -> None:
        self._path = self.path = path.resolve()
        self.spec, self.name, self.fingerprint = str(path.resolve()), path.name, file_fingerprint(path)

    def rows(self, tokens: Collection[str]) -> Found:
        found = {}
        for number, raw, values in self._scan():
            token = normalize("NFC", token_of(raw))
            if token in tokens and token not in found:
                found[token] = self._parse(number, values)
        return found

    def vocabulary(self, limit: int) -> list[str]:
        return [normalize("NFC", token_of(raw)) for _, raw, _ in islice(self._scan(), limit)]

    def head(self, limit: int) -> tuple[list[str], np.ndarray]:
        words, matrices = [], []
        for block in self._blocks(islice(self._scan(), limit)):
            words += [normalize("NFC", token) for token in block.words]
            matrices.append(block.vectors(range(len(block.words))))
        return words, np.concatenate(matrices) if matrices else np.zeros(0, np.float32)

    def blocks(self) -> Iterator[Block]:
        """Yield every row of the file, with its token as it is written."""
        return self._blocks(self._scan())

    def _blocks(self, scan: Iterator[_Row]) -> Iterator[Block]:
        while rows := list(islice(scan, BLOCK_WORDS)):
            yield Block([token_of(raw) for _, raw, _ in rows], partial(self._parse_many, rows))

    def _parse_many(self, rows: Sequence[_Row], places: Sequence[int]) -> np.ndarray:
        values: list[Any] = [rows[place][2] for place in places]
        if not isinstance(values[0], bytes):
            matrix = np.array(values)
        elif len(values) * (width := values[0].count(b" ") + 1) >= _MANY_NUMBERS:
            from keras_lexsem.vectors.decimals import rows_from_text

            matrix = rows_from_text(values, width)
        else:
            matrix = np.full((len(values), width), np.nan, np.float32)
        # `_parse` reads whatever is left, or says what is wrong with it.
        for n in np.flatnonzero(~np.isfinite(matrix).all(axis=1)).tolist():
            matrix[n] = self._parse(rows[places[n]][0], values[n])
        return matrix

    def _parse(self, number: int, values: bytes | np.ndarray) -> np.ndarray:
        try:
            vector = np.array(values.split() if isinstance(values, bytes) else values, np.float32)
            return np.asarray_chkfinite(vector)
        except ValueError as error:
            place, hint = ("line", f"; {_EXPECTED}") if isinstance(values, bytes) else ("vector", "")
            raise LexsemError(f"{self._path}, {place} {number}: a value is not a finite number{hint}") from error

    def _scan(self) -> Iterator[_Row]:
        with opened(self._path) as file:
            first = file.readline(_CHUNK).removeprefix(b"\xef\xbb\xbf")
            if kind := next((kind for magic, kind in _OTHER_FORMATS.items() if first.startswith(magic)), None):
                raise LexsemError(f"{self._path} is {kind}; write it with gensim's save_word2vec_format")
            if header := _HEADER.fullmatch(first):
                count, width = int(header[1]), int(header[2])
                start = file.read(_SAMPLE) + file.readline(_CHUNK)
                # Raw floats may hold a line break anywhere, but most of what lies between does not end in decimals.
                sample = [line for line in start.split(b"\n") if line.strip()]
                in_decimals = 2 * sum(_numbers_at_end(line[-_SAMPLE:]) > 0 for line in sample) > len(sample)
                if not in_decimals and _NOT_TEXT.search(start.decode(errors="replace")):
                    yield from self._binary_rows(file, start, count, width)
                else:
                    yield from self._text_rows(enumerate(chain(BytesIO(start), file), 2), count, width)
            else:
                head = [first, *islice(file, 20)]
                # The commonest, since a token may itself end in a number.
                widths = [_numbers_at_end(line) for line in head if line.strip()]
                width = max(widths, key=widths.count, default=0)
                if not width:
                    raise LexsemError(f"{self._path} is not a word2vec, GloVe or fastText file: {_EXPECTED}")
                yield from self._text_rows(enumerate(chain(head, file), 1), None, width)

    def _text_rows(self, lines: Iterable[tuple[int, bytes]], count: int | None, width: int) -> Iterator[_Row]:
        seen = 0
        for number, line in lines:
            row = line.rstrip()
            token, _, values = row.partition(b" ")
            if values.count(b" ") != width - 1 or b"\t" in token or not values:
                if not row:
                    continue
                token, values = self._split_slowly(number, row, width)
            seen += 1
            yield number, token, values
        if count is not None and seen != count:
            raise LexsemError(f"{self._path} has {seen} vectors, but its first line announces {count}")

    def _split_slowly(self, number: int, row: bytes, width: int) -> tuple[bytes, bytes]:
        """Split a row whose token holds spaces or whose separators are not single spaces."""
        token, *values = row.rsplit(None, width)
        *_, last = token.split() or [b""]
        # In "a 0.1 0.2 0.3" at width 2, the token would end in what is plainly one value too many.
        too_long = last != token.strip() and b"." in last and _NUMBER.fullmatch(last)
        if len(values) != width or too_long or not all(map(_NUMBER.fullmatch, values)):
            found = _numbers_at_end(row) or f"{token_of(row[:40])!r}; {_EXPECTED}"
            raise LexsemError(f"{self._path}, line {number}: expected {width} numbers, found {found}")
        return token, b" ".join(values)

    def _binary_rows(self, file: BinaryIO, buffer: bytes, count: int, width: int) -> Iterator[_Row]:
        start = 0
        for number in range(1, count + 1):
            while (space := buffer.find(b" ", start)) < 0 or space + 1 + 4 * width > len(buffer):
                more = file.read(_CHUNK)
                if not more:
                    raise LexsemError(f"{self._path} is cut short: it ends in vector {number} of {count}")
                buffer, start = buffer[start:] + more, 0
            yield number, buffer[start:space].lstrip(b"\n"), np.frombuffer(buffer, "<f4", width, space + 1)
            start = space + 1 + 4 * width
        if (buffer[start:] + file.read(_SAMPLE)).strip():
            raise LexsemError(
                f"{self._path} is longer than {count} vectors of {width} float32 numbers; "
                "if it holds float64, write it as float32 or as text"
            )


def _numbers_at_end(line: bytes) -> int:
    cells = line.split()[1:]
    return next((count for count, cell in enumerate(reversed(cells)) if not _NUMBER.fullmatch(cell)), len(cells))


def write_word2vec(path: Path, words: Sequence[str], matrix: np.ndarray) -> None:
    """Write vectors in word2vec's format: binary if the name has .bin, and else text; compressed if it says so."""
    blocks = (slice(start, start + BLOCK_WORDS) for start in range(0, len(words), BLOCK_WORDS))
    write_word2vec_blocks(path, (len(words), matrix.shape[1]), ((words[block], matrix[block]) for block in blocks))


def write_word2vec_blocks(
    path: Path, shape: tuple[int, int], blocks: Iterable[tuple[Sequence[str], np.ndarray]]
) -> None:
    """Write vectors as `write_word2vec` does, from blocks of words and their vectors that add up to `shape`."""
    check_format(path, VECTOR_SUFFIXES)
    binary = format_suffix(path) == ".bin"
    with replacing(path) as scratch, compressing(scratch, path) as file:
        file.write(b"%d %d\n" % shape)
        for words, matrix in blocks:
            # A token ends at the first ASCII space. Others, such as fastText's no-break space, can stay.
            tokens = (b"_".join(word.encode().split()) or b"_" for word in words)
            rows = _written_rows(matrix.astype("<f4", copy=False), binary)
            file.write(b"".join(chain.from_iterable(zip(tokens, rows, strict=True))))


def _written_rows(matrix: np.ndarray, binary: bool) -> list[bytes]:
    """Return what follows each token."""
    if binary:
        return [b" %b\n" % row.tobytes() for row in matrix]
    if matrix.size >= _MANY_NUMBERS and np.isfinite(matrix).all():
        from keras_lexsem.vectors.decimals import rows_as_text

        return rows_as_text(matrix)
    numbers = b" %.6g" * matrix.shape[1] + b"\n"
    return [numbers % tuple(row) for row in matrix.tolist()]
