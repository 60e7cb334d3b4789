"""Tables as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

DECIMALS = 4


def table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Return a table. A text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in (header, *rows))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, DECIMALS):z.10g}"
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
