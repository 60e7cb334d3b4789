"""The report's blocks as GitHub's Markdown."""

import html
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from keras_lexsem.report import blocks
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.tables.grid import MISSING, Entry, Grid, Table

CODE_SPAN = re.compile(r"`([^`]+)`")
_SYMBOLS = {
    Verdict.REPRODUCED: "✅",
    Verdict.CONTRADICTED: "❌",
    Verdict.NOT_REPLICATED: "🔶",
    Verdict.UNDECIDED: "❔",
    Verdict.NOT_COMPARABLE: "⬜",
}


def escape(text: str) -> str:
    """Return text that Markdown shows as it is."""
    return re.sub(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", re.sub(r"\s+", " ", text))


def anchor(heading: str) -> str:
    """Return a heading's anchor, as GitHub names it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def page(content: Sequence[blocks.Block], folder: Path) -> str:
    """Return the text of a page that will be saved in a folder, from which it links to its pictures."""
    return "\n\n".join(_block(block, folder) for block in content) + "\n"


def _block(block: blocks.Block, folder: Path) -> str:
    match block:
        case blocks.Heading(level, text):
            return f"{'#' * level} {escape(text)}"
        case blocks.Paragraph():
            return _paragraph(block)
        case blocks.Bullets(items):
            return "\n".join(f"- {_paragraph(item)}" for item in items)
        case blocks.Picture(path, description, caption):
            return f"![{escape(description)}]({Path(os.path.relpath(path, folder)).as_posix()})\n\n{escape(caption)}"
        case Table():
            return "\n\n".join(filter(None, [*map(_grid, block.panels), escape(block.caption)]))
        case blocks.Tally(counts, title):
            header = [f"{_SYMBOLS[verdict]} {verdict}" for verdict in Verdict]
            table = _table(header, [True] * len(header), [[str(counts.get(verdict, 0)) for verdict in Verdict]])
            return f"*{escape(title)}*\n\n{table}" if title else table
        case blocks.ClaimList():
            return _claims(block)
        case blocks.Contents(headings):
            lines = ([f"- {_link(top)}", *(f"  - {_link(text)}" for text in under)] for top, under in headings.items())
            return "\n".join(line for group in lines for line in group)
        case blocks.Folded(summary, inner):
            return (
                f"<details><summary>{html.escape(summary, quote=False)}</summary>\n\n{page(inner, folder)}\n</details>"
            )
        case blocks.SideBySide(left, right):
            return page([*left, *right], folder).rstrip()


def _paragraph(paragraph: blocks.Paragraph) -> str:
    # Every second piece is code.
    pieces = CODE_SPAN.split(" ".join(paragraph.text.split()))
    text = "".join(f"`{piece}`" if number % 2 else escape(piece) for number, piece in enumerate(pieces))
    return f"**{escape(paragraph.lead)}** {text}".rstrip() if paragraph.lead else text


def _link(heading: str, text: str = "") -> str:
    return f"[{escape(text or heading)}](#{anchor(heading)})"


def _table(header: Sequence[str], numeric: Sequence[bool], rows: Iterable[Sequence[str]]) -> str:
    rules = ["---:" if is_numeric else "---" for is_numeric in numeric]
    return "\n".join(f"| {' | '.join([*row, *[''] * (len(header) - len(row))])} |" for row in (header, rules, *rows))


def _grid(grid: Grid) -> str:
    """Markdown has one row of headings and no spans, so the lower headings become the first rows."""
    header, *rows = (
        [text for span in spans for text in (escape(span.text), *[""] * (span.size - 1))]
        for spans in grid.heading_rows()
    )
    rows = [[text and f"**{text}**" for text in row] for row in rows]
    for row in grid.shown_rows():
        rows += [[f"*{escape(row.block)}*"]] if row.block else []
        rows.append([_entry(entry) for entry in row.entries])
    table = _table(header, [column.numeric for column in grid.columns], rows)
    return f"*{escape(grid.title)}*\n\n{table}" if grid.title else table


def _entry(entry: Entry) -> str:
    text = _link(entry.link, entry.text) if entry.link else escape(entry.text)
    return (f"**{text}**" if entry.best else text) + (f" ±{entry.spread}" if entry.spread else "")


def _claims(claims: blocks.ClaimList) -> str:
    rows = []
    for title, findings in claims.findings.items():
        rows.append(["", f"**{_link(title)}**"])
        for finding in findings:
            remarks = f"<br><sub>{escape(finding.remarks)}</sub>" if finding.remarks else ""
            effects = (text or MISSING for text in finding.shown_effects)
            rows.append([_format_verdict(finding.verdict), escape(finding.claim.says) + remarks, *effects])
            if finding.reference:
                rows[-1].append(
                    f"{_format_verdict(finding.reference.verdict)}<br><sub>{escape(finding.agreement_text)}</sub>"
                )
    return _table(claims.headings, [heading in blocks.EFFECT_HEADINGS for heading in claims.headings], rows)


def _format_verdict(verdict: Verdict) -> str:
    return f"{_SYMBOLS[verdict]}&nbsp;{verdict}"
