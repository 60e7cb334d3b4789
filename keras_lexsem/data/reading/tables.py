"""A user's table as rows of text, from delimited text, JSON lines or a workbook. Pairs and lexicons start here."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from keras_lexsem.data.reading.delimited import SPACE, Line, Row, find_dialect
from keras_lexsem.data.reading.files import format_suffix, read_lines
from keras_lexsem.data.reading.workbooks import WORKBOOK_SUFFIXES, workbook_rows
from keras_lexsem.errors import LexsemError

LONGEST_LINE = 100_000
"""The longest line allowed, in characters. It bounds the memory used on a file that has no line breaks."""
FORMULA_START = re.compile(r"'*[=+\-@]")
"""Matches a CSV cell that a spreadsheet may evaluate as a formula, unless it is escaped with an apostrophe."""
JSON_OBJECT_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')

HEAD_ROWS = 200
_JSON_ARRAY_START = re.compile(r'\s*(\{\s*$|\[\s*($|\{|\[|"))')


@dataclass(frozen=True)
class Table:
    """A table's non-empty rows. `head` is a list, for detecting the layout; `rest` can be iterated only once.

    Attributes:
        name: What messages call the table.
        head: The first rows.
        rest: The rows after those.
        spaced: Whether cells are separated by spaces, so that a multi-word term would be split.
        has_header: Whether the first row is known to name the columns, as JSON's keys do.
    """

    name: str
    head: list[Row]
    rest: Iterator[Row]
    spaced: bool = False
    has_header: bool = False

    def rows(self, first: int = 0) -> Iterator[Row]:
        """Yield the rows from a place in the head onwards."""
        return chain(self.head[first:], self.rest)


def read_table(path: Path) -> Table:
    """Open a table, and read its first rows."""

    def table(rows: Iterator[Row], **facts: bool) -> Table:
        return Table(str(path), list(islice(rows, HEAD_ROWS)), rows, **facts)

    if format_suffix(path) in WORKBOOK_SUFFIXES:
        rows = enumerate((list(map(_cell_text, values)) for values in workbook_rows(path)), 1)
        return table((number, cells) for number, cells in rows if any(cells))
    lines = ((number, line) for number, line in enumerate(read_lines(path, LONGEST_LINE), 1) if not line.isspace())
    head = list(islice(lines, HEAD_ROWS))
    if any("\0" in line for _, line in head):
        raise LexsemError(f"{path} is not text; give a .csv, .tsv, .jsonl or .xlsx file")
    if head and JSON_OBJECT_START.match(head[0][1]):
        return table(_json_rows(chain(head, lines), path), has_header=True)
    if head and _JSON_ARRAY_START.match(head[0][1]):
        raise LexsemError(f"{path} is JSON, but not JSON lines; write one object on each line")
    dialect = find_dialect(head)
    cut = dialect.rows(chain(head, lines))
    return table(map(_unescaped, cut) if format_suffix(path) == ".csv" else cut, spaced=dialect.separator == SPACE)


def json_object(line: str, path: Path, number: int) -> dict[str, object]:
    """Return the object on one line of a file of JSON lines."""
    try:
        return dict(json.loads(line).items())
    except (ValueError, AttributeError, RecursionError) as error:
        raise LexsemError(f"{path}, line {number}: not a JSON object") from error


def _json_rows(lines: Iterable[Line], path: Path) -> Iterator[Row]:
    """Yield the first object's keys as a header, and then each object's values for those keys."""
    keys: list[str] = []
    for number, line in lines:
        record = json_object(line, path, number)
        if not keys:
            keys = list(record)
            yield number, keys
        yield number, [_cell_text(record.get(key)) for key in keys]


def _cell_text(value: object) -> str:
    """Return a cell's value as the text that the user typed. A spreadsheet stores 1 as 1.0, and `true` as a boolean."""
    if isinstance(value, list):
        return ", ".join(map(_cell_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()


def _unescaped(row: Row) -> Row:
    number, cells = row
    if "'" not in "".join(cells):
        return row
    return number, [cell[1:] if cell[:1] == "'" and FORMULA_START.match(cell) else cell for cell in cells]
