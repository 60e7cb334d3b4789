"""Split lines of delimited text into cells, detecting the file's separator."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from keras_lexsem.data.labels import is_known

SPACE = " "
_SEPARATORS = ("\t", ";", ",", "|", SPACE)
_MOST_LINES_IN_A_CELL = 20

Line = tuple[int, str]
"""A line's number and its text."""
Row = tuple[int, list[str]]
"""A row's number, and its cells without outer spaces."""


@dataclass(frozen=True)
class Dialect:
    """A file's separator and quoting.

    `quoted` means that every word is in quotes. Otherwise, in a tab-separated file, a quote is part of its term.
    """

    separator: str
    quoted: bool = False

    def rows(self, lines: Iterable[Line]) -> Iterator[Row]:
        """Yield the rows that are not empty."""
        lines = iter(lines)
        for number, line in lines:
            if '"' not in line:
                cells = line.split(None if self.separator == SPACE else self.separator)
            elif self.separator == "\t" and not self.quoted:
                cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
            else:
                cells = self._quoted_cells(line, lines)
            if any(cells := list(map(str.strip, cells))):
                yield number, cells

    def _quoted_cells(self, line: str, lines: Iterator[Line]) -> list[str]:
        # A quote that is left open in a word is part of it. Only a cell after the two words may run over several lines.
        opened = line.count('"') % 2 and re.search(f'[{self.separator}] *"(?:[^"]|"")*+$', line)
        if opened and self.separator in line[: opened.start()]:
            for _, more in islice(lines, _MOST_LINES_IN_A_CELL):
                line += more
                if line.count('"') % 2 == 0:
                    break
        tight = line.strip() if self.separator == SPACE else re.sub(f'(?<=") +(?=[{self.separator}]|$)', "", line)
        try:
            return next(csv.reader([tight], delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return line.split(self.separator)


def _unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting of a term that holds a quote or a comma. Other quotes are part of the term."""
    inner = re.fullmatch(r'"((?:[^"]|"")*+)"', cell)
    return inner[1].replace('""', '"') if inner and re.search('[",;]|^$', inner[1]) else cell


def find_dialect(head: Sequence[Line]) -> Dialect:
    """Return the dialect of a file that begins with these lines."""

    def fitness(separator: str) -> tuple[bool, int, int]:
        rows = [list(filter(None, cells)) for _, cells in Dialect(separator, quoted=True).rows(head)]
        split = sum(len(cells) > 1 for cells in rows)
        labelled = sum(any(map(is_known, cells[2:])) for cells in rows)
        # Terms may hold spaces, so a space separates only where nothing else does.
        return separator != SPACE and 2 * split >= max(len(rows), 1), labelled, split

    separator = max(_SEPARATORS, key=fitness)
    last_rows = [cells for _, cells in Dialect(separator).rows(head)][-3:]
    return Dialect(separator, quoted=all(re.fullmatch('".*"', cell) for cells in last_rows for cell in cells[:2]))
