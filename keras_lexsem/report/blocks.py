"""What a page of the report consists of. Markdown and HTML are written from the same blocks.

All their text is plain, and is escaped when it is written. In a `Paragraph`, backticks mark code.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from keras_lexsem.report.claims import Finding
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.tables.grid import Table


class Heading(NamedTuple):
    """A heading, which links can lead to by its text."""

    level: int
    text: str


class Paragraph(NamedTuple):
    """Some sentences, after a `lead` in bold."""

    text: str
    lead: str = ""


class Bullets(NamedTuple):
    """A list."""

    items: Sequence[Paragraph]


class Picture(NamedTuple):
    """A PNG file with its caption, and a few words that stand in for it."""

    path: Path
    description: str
    caption: str


class Tally(NamedTuple):
    """How many claims have each verdict. `title` says whose verdicts they are, where a page has the reference's too."""

    counts: Mapping[Verdict, int]
    title: str = ""

    @property
    def text(self) -> str:
        """The counts in words."""
        total = sum(self.counts.values())
        each = ", ".join(f"{self.counts.get(verdict, 0)} {verdict}" for verdict in Verdict)
        return f"{total} claim{'s' * (total != 1)}: {each}."


class ClaimList(NamedTuple):
    """Findings, by the title of the section that each belongs to."""

    findings: Mapping[str, Sequence[Finding]]

    @property
    def has_reference(self) -> bool:
        """Whether any finding has a verdict of the reference, which then gets a column."""
        return any(finding.reference for findings in self.findings.values() for finding in findings)

    @property
    def headings(self) -> tuple[str, ...]:
        """The headings of its columns."""
        if self.has_reference:
            return ("This run", "Claim", *EFFECT_HEADINGS, REFERENCE_HEADING)
        return ("Verdict", "Claim", *EFFECT_HEADINGS)


class Contents(NamedTuple):
    """Links to headings, each with the links to the headings under it."""

    headings: Mapping[str, Sequence[str]]


class Folded(NamedTuple):
    """Blocks that are hidden until the reader opens their summary."""

    summary: str
    blocks: Sequence[Block]


class SideBySide(NamedTuple):
    """Two columns of blocks on a wide screen, and one above the other elsewhere."""

    left: Sequence[Block]
    right: Sequence[Block]


type Block = Heading | Paragraph | Bullets | Picture | Table | Tally | ClaimList | Contents | Folded | SideBySide

EFFECT_HEADINGS = ("Published effect", "Our effect", "95% interval")
REFERENCE_HEADING = "Reference (committed run)"
