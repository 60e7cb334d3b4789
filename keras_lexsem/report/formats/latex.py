"""Tables and figures as floats for a two-column paper. They need the packages booktabs and graphicx."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from keras_lexsem.report.tables import widths
from keras_lexsem.report.tables.grid import MISSING, Entry, Grid, Span, Table

MARK = "% Written by keras-lexsem, which replaces this file whenever it writes the report.\n"
"""The first line of every LaTeX file of a report, which tells it from a user's own file of that name."""

_SPECIAL = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "±": r"$\pm$"},
}
_MOST_LINES = 40
"""The lines that fit on a page together with a long caption."""
_LATEX_GAP = 12.0
"""LaTeX's own space between two columns, in points."""
_PREAMBLE = r"""\documentclass[a4paper,twocolumn]{article}
\usepackage[margin=2.5cm,columnsep=0.6cm]{geometry}
\usepackage{booktabs,graphicx}
% The document is all floats, and more of them than LaTeX expects to wait for a page.
\extrafloats{500}
\maxdeadcycles=1000
"""


def escape(text: str) -> str:
    """Return text that LaTeX shows as it is."""
    text = " ".join(text.split()).translate(str.maketrans(_SPECIAL))
    return re.sub("-(?=-)", "-{}", text).replace(MISSING, "--")


def is_generated(path: Path) -> bool:
    """Tell whether a report wrote a file."""
    return path.is_file() and path.read_bytes().startswith(MARK.encode())


def table(content: Table) -> str:
    """Return a table as one float: a column wide if it fits, and else a page wide. It is never scaled.

    A table that is longer than a page continues in further floats, under the same number.
    """
    panels = [part for panel in content.panels for part in widths.fitted(panel)]
    wide = not all(map(widths.fits_column, panels))
    environment, room = ("table*", widths.PAGE) if wide else ("table", widths.COLUMN)
    floats = []
    for number, grids in enumerate(_pages(panels)):
        ending = [rf"\caption{{{_caption(content.caption)}}}", rf"\label{{tab:{content.name}}}"]
        if number:
            ending = [r"\addtocounter{table}{-1}", rf"\caption{{Continued. {_caption(content.caption)}}}"]
        body = "\n\\par\\medskip\n".join(_tabular(grid, room) for grid in grids)
        lines = [rf"\begin{{{environment}}}[tp]", r"\centering", r"{\small", body + r"\par}", *ending]
        floats.append("\n".join([*lines, rf"\end{{{environment}}}", ""]))
    return MARK + "\n".join(floats)


def figure(name: str, caption: str, wide: bool) -> str:
    """Return the float of the figure `name.pdf`."""
    environment = "figure*" if wide else "figure"
    lines = [
        rf"\begin{{{environment}}}[tp]",
        r"\centering",
        rf"\includegraphics[width=\linewidth,height=0.82\textheight,keepaspectratio]{{{name}.pdf}}",
        rf"\caption{{{_caption(caption)}}}",
        rf"\label{{fig:{name}}}",
        rf"\end{{{environment}}}",
    ]
    return MARK + "\n".join(lines) + "\n"


def document(floats: Mapping[str, str], figures: str) -> str:
    """Return a two-column document of floats, given their texts by their paths, and the path of the figures' folder.

    The page-wide floats come first, because LaTeX starts a new page wherever the width of the floats changes.
    """
    paths = sorted(floats, key=lambda path: not re.search(r"^\\begin\{(table|figure)\*\}", floats[path], re.MULTILINE))
    inputs = "".join(f"\\input{{{path}}}\n" for path in paths)
    return f"{MARK}{_PREAMBLE}\\graphicspath{{{{{figures}/}}}}\n\\begin{{document}}\n{inputs}\\end{{document}}\n"


def _caption(text: str) -> str:
    """Escape a caption. The full stop of an abbreviation gets an ordinary space after it."""
    return re.sub(r"\b(al|Publ)\. ", r"\1.\\ ", escape(text))


def _pages(panels: Sequence[Grid]) -> Iterator[list[Grid]]:
    """Yield the grids of each float. One that is longer than a page is cut into parts of about equal length."""
    page: list[Grid] = []
    for panel in panels:
        rows_per_part = math.ceil(len(panel.rows) / math.ceil(_line_count(panel) / _MOST_LINES))
        for start in range(0, len(panel.rows), rows_per_part):
            part = replace(panel, rows=panel.rows[start : start + rows_per_part])
            if page and sum(map(_line_count, [*page, part])) > _MOST_LINES:
                yield page
                page = []
            page.append(part)
    yield page


def _line_count(grid: Grid) -> int:
    texts = [[span.text for span in spans] for spans in grid.heading_rows()]
    for row in grid.shown_rows():
        texts += [[entry.text for entry in row.entries]] + [[row.block]] * bool(row.block)
    return sum(1 + max(text.count("\n") for text in line) for line in texts)


def _tabular(grid: Grid, room: float) -> str:
    # A column of scores with spreads is two columns in LaTeX, so that the scores' digits line up.
    sizes = [2 if any(row.entries[n].spread for row in grid.rows) else 1 for n in range(len(grid.columns))]
    specs = ["r@{}l" if size == 2 else "r" if c.numeric else "l" for c, size in zip(grid.columns, sizes, strict=True)]
    spare = max(room - widths.grid_width(grid), 0) / max(len(grid.columns) - 1, 1)
    gap = math.floor(min(widths.LEAST_GAP + spare, _LATEX_GAP))
    lines = [
        rf"\setlength{{\tabcolsep}}{{{gap / 2:g}pt}}%",
        rf"\begin{{tabular}}{{@{{}}{''.join(specs)}@{{}}}}",
        r"\toprule",
    ]

    def across(text: str) -> str:
        return rf"\multicolumn{{{sum(sizes)}}}{{@{{}}l@{{}}}}{{\itshape {_stacked(text, 'l', 't')}}} \\"

    lines += [across(grid.title), r"\midrule"] if grid.title else []
    lines += _header(grid, sizes)
    for number, row in enumerate(grid.shown_rows()):
        lines += [r"\midrule"] if row.block or not number else [r"\addlinespace[2pt]"] if row.spaced else []
        lines += [across(row.block)] if row.block else []
        parts = zip(row.entries, (column.numeric for column in grid.columns), sizes, strict=True)
        lines.append(" & ".join(_entry(*part) for part in parts) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _header(grid: Grid, sizes: Sequence[int]) -> Iterator[str]:
    """Yield the rows of headings, with a rule under each heading that has others below it."""

    def extent(span: Span) -> tuple[int, int]:
        return sum(sizes[: span.start]) + 1, sum(sizes[: span.start + span.size])

    def heading(span: Span) -> str:
        first, last = extent(span)
        if first == last:
            return _stacked(span.text, "r" if grid.columns[span.start].numeric else "l", "b")
        spec = "c@{}" if last == sum(sizes) else "c"
        return rf"\multicolumn{{{last - first + 1}}}{{{spec}}}{{{_stacked(span.text, 'c', 'b')}}}"

    *upper, lowest = grid.heading_rows()
    for spans in upper:
        yield " & ".join(map(heading, spans)) + r" \\"
        rules = (extent(span) for span in spans if span.text)
        yield " ".join(rf"\cmidrule({'l' if last == sum(sizes) else 'lr'}){{{first}-{last}}}" for first, last in rules)
    yield " & ".join(map(heading, lowest)) + r" \\"


def _stacked(text: str, alignment: str, position: str) -> str:
    """Escape a text, and keep its line breaks."""
    lines = [escape(line) for line in text.split("\n")]
    if len(lines) == 1:
        return lines[0]
    return rf"\begin{{tabular}}[{position}]{{@{{}}{alignment}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"


def _entry(entry: Entry, numeric: bool, size: int) -> str:
    if numeric:
        text = "--" if entry.text == MISSING else re.sub("[-+]", r"$\g<0>$", escape(entry.text))
    else:
        text = _stacked(entry.text, "l", "t")
    text = rf"\textbf{{{text}}}" if entry.best else text
    spread = rf"{{\scriptsize$\pm${entry.spread}}}" if entry.spread else ""
    return f"{text} & {spread}" if size == 2 else text
