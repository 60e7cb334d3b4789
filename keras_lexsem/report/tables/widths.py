"""Estimates how wide LaTeX will set a grid, and breaks its lines and columns until it fits without being scaled.

Widths are in points, for 9-point Computer Modern. That is `\\small` in the usual two-column styles, and their other
fonts are narrower.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from keras_lexsem.report.tables.grid import MISSING, Entry, Grid, Row, Span

PAGE, COLUMN = 455.0, 219.0
"""The widths of the text and of one column in the ACL style, which are among the narrowest in use."""
LEAST_GAP = 4.0
"""The least space between two columns."""
_COMFORTABLE_GAP = 6.0

_POINTS_PER_EM = 9.25
# The widths of characters in ems. Any other lower-case letter is _USUAL_EMS, and any other character _WIDE_EMS.
_EMS = {
    character: ems
    for characters, ems in {
        "il.,:;'!|[]": 0.28,
        "fj- ": 0.33,
        "rstI()": 0.39,
        "cez": 0.445,
        f"ago0123456789/{MISSING}": 0.5,
        "JS": 0.56,
        "BEFLPZ": 0.68,
        "ACDGHNRTUVXYw": 0.74,
        "m%": 0.84,
        "MW": 1.0,
    }.items()
    for character in characters
}
_USUAL_EMS, _WIDE_EMS = 0.555, 0.78
_BOLD_FACTOR, _SPREAD_FACTOR = 1.15, 0.87
# A short remark in brackets is not broken across lines.
_WORD = re.compile(r"\([^()]{1,15}\)\S*|\S+")
# A heading that is no wider than this stays on one line, even above a narrower column.
_UNBROKEN_HEADING = 54.0
# The widths to which text is wrapped, in the order that they are tried.
_TEXT_WIDTHS = (math.inf, 260.0, 200.0, 150.0, 110.0, 85.0)


def text_width(text: str) -> float:
    """Return the width of a text's longest line."""
    return max(sum(map(_character_width, line)) for line in text.split("\n"))


def _character_width(character: str) -> float:
    return _POINTS_PER_EM * _EMS.get(character, _USUAL_EMS if character.islower() else _WIDE_EMS)


def _wrap(text: str, width: float) -> str:
    """Put line breaks between words, so that no line is wider than `width` unless one word is."""
    lines: list[str] = []
    for word in _WORD.findall(" ".join(text.split())):
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def _entry_width(entry: Entry, numeric: bool) -> float:
    text = entry.text.replace("-", "+") if numeric else entry.text  # a minus sign is as wide as a plus
    return text_width(text) * (_BOLD_FACTOR if entry.best else 1)


def _column_widths(grid: Grid) -> list[float]:
    """Return the width of each column's entries, headings aside."""
    return [
        max(_entry_width(entry, column.numeric) for entry in entries)
        + max(text_width(f"±{entry.spread}") * _SPREAD_FACTOR if entry.spread else 0 for entry in entries)
        for column, *entries in zip(grid.columns, *(row.entries for row in grid.rows), strict=True)
    ]


def _room_under(span: Span, widths: list[float]) -> float:
    return sum(widths[span.start : span.start + span.size]) + LEAST_GAP * (span.size - 1)


def _widen_for(span: Span, widths: list[float]) -> None:
    """Make room for a heading as LaTeX does, by widening the last column under it."""
    widths[span.start + span.size - 1] += max(text_width(span.text) - _room_under(span, widths), 0)


def grid_width(grid: Grid) -> float:
    """Return the width of a grid with `LEAST_GAP` between its columns."""
    widths = _column_widths(grid)
    for spans in reversed(grid.heading_rows()):
        for span in spans:
            _widen_for(span, widths)
    titles = (text_width(title) for title in (grid.title, *(row.block for row in grid.rows)))
    return max(_room_under(Span("", 0, len(widths)), widths), *titles)


def _wrapped(grid: Grid, widest_text: float) -> Grid:
    """Return a grid with line breaks in its text entries, and in the headings that are wider than their columns."""
    rows = [
        Row(
            tuple(
                entry if column.numeric else entry._replace(text=_wrap(entry.text, widest_text))
                for entry, column in zip(row.entries, grid.columns, strict=True)
            ),
            _wrap(row.block, PAGE),
        )
        for row in grid.rows
    ]
    widths, headings = _column_widths(replace(grid, rows=rows)), [list(column.headings) for column in grid.columns]
    for level, spans in reversed(list(enumerate(grid.heading_rows()))):
        for span in spans:
            text = _wrap(span.text, max(_room_under(span, widths), _UNBROKEN_HEADING))
            _widen_for(span._replace(text=text), widths)
            for column in headings[span.start : span.start + span.size]:
                column[level] = text
    columns = [column._replace(headings=tuple(texts)) for column, texts in zip(grid.columns, headings, strict=True)]
    return replace(grid, columns=columns, rows=rows)


def fits_column(grid: Grid) -> bool:
    """Tell whether a grid fits in one column of the page without being cramped."""
    return _comfortable_width(grid) <= COLUMN


def _comfortable_width(grid: Grid) -> float:
    return grid_width(grid) + (_COMFORTABLE_GAP - LEAST_GAP) * (len(grid.columns) - 1)


def fits_page(grid: Grid) -> bool:
    """Tell whether a grid fits across the page with each of its rows on one line."""
    return grid_width(_wrapped(grid, math.inf)) <= PAGE


def fitted(grid: Grid) -> Iterator[Grid]:
    """Yield a grid with the line breaks that make it fit the page or, if none do, its columns in several grids."""
    # Numbers can stand closer together than words can.
    only_numbers = all(column.numeric for column in grid.columns[grid.label_columns :])
    width_of = grid_width if only_numbers else _comfortable_width
    for widest_text in _TEXT_WIDTHS:
        candidate = _wrapped(grid, widest_text)
        if width_of(candidate) <= PAGE:
            yield candidate
            return
    first, end = grid.label_columns, len(grid.columns)
    if end - first < 2:
        yield candidate
        return
    # Cut between two headings of the highest level that has several, as near to the middle as can be.
    levels = ([span.start for span in spans if span.start > first] for spans in grid.heading_rows())
    cut = min(next(filter(None, levels)), key=lambda start: abs(start - (first + end) / 2))
    yield from fitted(_with_columns(grid, range(first, cut)))
    yield from fitted(_with_columns(grid, range(cut, end)))


def _with_columns(grid: Grid, chosen: range) -> Grid:
    """Return a grid's labels and some of its other columns, without the rows that have nothing in those."""
    kept = [*range(grid.label_columns), *chosen]
    rows = [
        Row(tuple(row.entries[number] for number in kept), row.block)
        for row in grid.rows
        if any(row.entries[number].text != MISSING for number in chosen)
    ]
    return replace(grid, columns=[grid.columns[number] for number in kept], rows=rows)
