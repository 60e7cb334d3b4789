"""What a table consists of, whatever format it is written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

MISSING = "\N{EN DASH}"


class Entry(NamedTuple):
    """The text at one place of a table.

    Attributes:
        spread: A standard deviation, which follows the text.
        best: Whether it is the best score among its rivals.
        published: Whether it is a published number, or the label of some.
        link: The title of the report's section that it leads to.
    """

    text: str = ""
    spread: str = ""
    best: bool = False
    published: bool = False
    link: str = ""


class Column(NamedTuple):
    """A column's headings from the top down, of which any may be empty, and whether it holds numbers."""

    headings: tuple[str, ...]
    numeric: bool = False


class Row(NamedTuple):
    """A row's entries, and the heading of the block of rows that it is in."""

    entries: tuple[Entry, ...]
    block: str = ""


class Span(NamedTuple):
    """A heading above `size` columns, from the column `start` on."""

    text: str
    start: int
    size: int


class ShownRow(NamedTuple):
    """A row as it is printed. `block` is empty unless a block starts here, and `spaced` asks for a gap above it."""

    entries: tuple[Entry, ...]
    block: str
    spaced: bool


@dataclass(frozen=True)
class Grid:
    """Rows under headings. The first `label_columns` columns say what each row is."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    label_columns: int = 0
    title: str = ""

    def heading_rows(self) -> list[list[Span]]:
        """Return each level of the header. Neighbours share a heading if they share all the headings above it too."""
        levels = []
        depth = len(self.columns[0].headings)
        for level in range(depth):
            keys = [
                column.headings[: level + 1] if column.headings[level] and level < depth - 1 else number
                for number, column in enumerate(self.columns)
            ]
            spans, start = [], 0
            for _, members in groupby(keys):
                size = len(list(members))
                spans.append(Span(self.columns[start].headings[level], start, size))
                start += size
            levels.append(spans)
        return levels

    def shown_rows(self) -> list[ShownRow]:
        """Return the rows without the labels that only repeat those of the row above."""
        repeated = [0] + [self._repeated_labels(*pair) for pair in zip(self.rows, self.rows[1:], strict=False)]
        shown = []
        for number, (row, count) in enumerate(zip(self.rows, repeated, strict=False)):
            continues_block = number > 0 and self.rows[number - 1].block == row.block
            entries = (Entry(),) * count + row.entries[count:]
            spaced = continues_block and count == 0 and any(repeated)
            shown.append(ShownRow(entries, "" if continues_block else row.block, spaced))
        return shown

    def _repeated_labels(self, above: Row, row: Row) -> int:
        count = 0
        while (
            above.block == row.block and count < self.label_columns - 1 and above.entries[count] == row.entries[count]
        ):
            count += 1
        return count


class Table(NamedTuple):
    """One or more grids under one caption.

    Attributes:
        name: The name of its file, and of its LaTeX label.
        heading: A few words that announce it in the report.
    """

    name: str
    heading: str
    caption: str
    panels: Sequence[Grid]
