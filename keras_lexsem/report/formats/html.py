"""The report's blocks as one HTML page that needs no other file."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from keras_lexsem.report import blocks
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.figures.style import saved_width
from keras_lexsem.report.formats.markdown import CODE_SPAN, anchor
from keras_lexsem.report.tables.grid import MISSING, Entry, Grid, Span, Table

_SYMBOLS = {
    Verdict.REPRODUCED: "✓",
    Verdict.CONTRADICTED: "✗",
    Verdict.NOT_REPLICATED: "≠",
    Verdict.UNDECIDED: "?",
    Verdict.NOT_COMPARABLE: "○",
}
_SCREEN_PIXELS_PER_INCH = 125


def page(title: str, content: Sequence[blocks.Block]) -> str:
    """Return the whole page, with its style sheet and its pictures inside it."""
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    return (
        f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<style>\n{style}</style>\n'
        f"<main>\n{_blocks(content)}\n</main>\n</html>\n"
    )


def _element(name: str, inner: str, css_class: str = "", **attributes: object) -> str:
    """Wrap HTML in an element. Attributes that are empty are left out."""
    given = {"class": css_class, **attributes}
    listed = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in given.items() if value)
    return f"<{name}{listed}>{inner}</{name}>"


def _blocks(content: Iterable[blocks.Block]) -> str:
    return "\n".join(map(_block, content))


def _block(block: blocks.Block) -> str:
    match block:
        case blocks.Heading(level, text):
            return _element(f"h{level}", escape(text), id=anchor(text))
        case blocks.Paragraph():
            return _element("p", _paragraph(block))
        case blocks.Bullets(items):
            return _list(map(_paragraph, items))
        case blocks.Picture():
            return _picture(block)
        case Table():
            return _figure("\n".join(map(_grid, block.panels)), block.caption)
        case blocks.Tally():
            return _tally(block)
        case blocks.ClaimList():
            return _claims(block)
        case blocks.Contents(headings):
            groups = (_link(top) + (_list(map(_link, under)) if under else "") for top, under in headings.items())
            return _element("nav", _list(groups))
        case blocks.Folded(summary, inner):
            return _element("details", _element("summary", escape(summary)) + _blocks(inner))
        case blocks.SideBySide(left, right):
            return _element("div", _element("div", _blocks(left)) + _element("div", _blocks(right)), "side-by-side")


def _paragraph(paragraph: blocks.Paragraph) -> str:
    text = CODE_SPAN.sub(r"<code>\1</code>", escape(paragraph.text))
    return f"{_element('strong', escape(paragraph.lead))} {text}" if paragraph.lead else text


def _list(items: Iterable[str]) -> str:
    return _element("ul", "\n".join(_element("li", item) for item in items))


def _link(heading: str, text: str = "") -> str:
    return _element("a", escape(text or heading), href=f"#{anchor(heading)}")


def _figure(inner: str, caption: str) -> str:
    return _element("figure", inner + (_element("figcaption", escape(caption)) if caption else ""))


def _picture(picture: blocks.Picture) -> str:
    data = base64.b64encode(picture.path.read_bytes()).decode()
    width = round(saved_width(picture.path) * _SCREEN_PIXELS_PER_INCH)
    image = f'<img src="data:image/png;base64,{data}" alt="{escape(picture.description)}" width="{width}">'
    return _figure(image, picture.caption)


def _grid(grid: Grid) -> str:
    # A score without a spread is padded to the width of its column's spreads, so that the digits line up.
    spreads = [max(len(row.entries[n].spread) for row in grid.rows) for n in range(len(grid.columns))]

    def heading(span: Span) -> str:
        if span.size > 1:
            return _element("th", escape(span.text), "spans", colspan=span.size)
        alignment = "centred" if spreads[span.start] else "number" if grid.columns[span.start].numeric else ""
        return _element("th", escape(span.text), alignment)

    head = "\n".join(_element("tr", "".join(map(heading, spans))) for spans in grid.heading_rows())
    body = []
    for row in grid.shown_rows():
        if row.block:
            body.append(_element("tr", _element("th", escape(row.block), colspan=len(grid.columns)), "block"))
        cells = (_entry(*parts) for parts in zip(row.entries, (c.numeric for c in grid.columns), spreads, strict=True))
        body.append(_element("tr", "".join(cells), "spaced" if row.spaced else ""))
    title = _element("caption", escape(grid.title)) if grid.title else ""
    return _element(
        "div", _element("table", title + _element("thead", head) + _element("tbody", "\n".join(body))), "scrolls"
    )


def _entry(entry: Entry, numeric: bool, spread_length: int) -> str:
    text = _link(entry.link, entry.text) if entry.link else escape(entry.text)
    text = _element("strong", text) if entry.best else text
    if spread_length:
        text += _element("small", entry.spread and f"±{entry.spread}", style=f"width:{spread_length + 1}ch")
    return _element("td", text, " ".join(["number"] * numeric + ["published"] * entry.published))


def _badge(verdict: Verdict, count: int | None = None) -> str:
    text = f"{_SYMBOLS[verdict]} {verdict}" if count is None else f"{_SYMBOLS[verdict]} {count} {verdict}"
    return _element("span", text, f"verdict {'none' if count == 0 else anchor(verdict)}")


def _tally(tally: blocks.Tally) -> str:
    counts = {verdict: tally.counts.get(verdict, 0) for verdict in Verdict}
    bar = "".join(_element("span", "", anchor(verdict), style=f"flex:{n}") for verdict, n in counts.items() if n)
    badges = " ".join(_badge(verdict, count) for verdict, count in counts.items())
    title = _element("small", escape(tally.title)) if tally.title else ""
    return _element("div", title + _element("div", bar, "bar", role="img", aria_label=tally.text) + badges, "tally")


def _claims(claims: blocks.ClaimList) -> str:
    headings = claims.headings
    head = "".join(_element("th", text, "number" if text in blocks.EFFECT_HEADINGS else "") for text in headings)
    rows = []
    for title, findings in claims.findings.items():
        rows.append(_element("tr", _element("th", _link(title), colspan=len(headings)), "block"))
        for finding in findings:
            cells = [
                _element("td", _badge(finding.verdict)),
                _element("td", escape(finding.claim.says) + _element("small", escape(finding.remarks)), "claim"),
            ]
            # On a narrow screen there is no header, and each number shows its `data-heading` before it.
            effects = zip(blocks.EFFECT_HEADINGS, finding.shown_effects, strict=True)
            cells += [_element("td", text or MISSING, "number", data_heading=heading) for heading, text in effects]
            if finding.reference:
                reference = _badge(finding.reference.verdict) + _element("small", escape(finding.agreement_text))
                cells.append(_element("td", reference, "claim reference", data_heading=blocks.REFERENCE_HEADING))
            elif claims.has_reference:
                cells.append(_element("td", ""))
            rows.append(_element("tr", "".join(cells)))
    return _element("table", _element("thead", _element("tr", head)) + _element("tbody", "\n".join(rows)), "claims")
