"""Every table and figure of the two papers, and where to find ours."""

import re
from collections.abc import Collection

from keras_lexsem.experiments.catalogue import declarations, is_ours
from keras_lexsem.report.tables.grid import Column, Entry, Grid, Row, Table

_PAPERS = {"thesis": ("Thesis", 19, 27), "li": ("Li et al.", 6, 3)}
"""By the prefix of its IDs, each paper's name, its number of tables and its number of figures."""
_BACKGROUND = "An illustration of background material; nothing to run"
_ILLUSTRATIONS = {
    **{f"thesis-fig{n}": _BACKGROUND for n in (1, 3, *range(6, 14), 15, 16, 17)},
    **{f"thesis-fig{n}": "An illustration from another publication" for n in (4, 5, 14)},
    "thesis-fig21": "An illustration of antitransitivity, which Appendix B (thesis-b) measures",
    "li-1": "A survey of other work; nothing to run",
    "li-fig1": "An illustration of the sentence matching of Table 3 (li-3)",
    "li-fig2": "An illustration of the three ways to move word vectors; docs/word-vectors.md has them as a table",
}


def index_table(profile: str, present: Collection[str]) -> Table:
    """Return a row for each item: what it is, and its command. The IDs that are `present` link to their sections."""
    declared = {name: item for item in declarations().values() for name in (item.id, *item.also)}
    labels = {
        f"{prefix}-{short}{n}": f"{paper}, {kind} {n}"
        for prefix, (paper, *counts) in _PAPERS.items()
        for (short, kind), count in zip((("", "Table"), ("fig", "Figure")), counts, strict=True)
        for n in range(1, count + 1)
    }
    labels |= {
        name: "Ours" if is_ours(name) else f"Thesis, Appendix {name[-1].upper()}"
        for name in sorted(declared.keys() - labels.keys(), key=lambda name: (is_ours(name), name))
    }
    rows = []
    for name, label in labels.items():
        if item := declared.get(name):
            subject = re.sub(r"^[^:]*: ", "", item.title)
            what = Entry(subject, link=item.title) if item.id in present else Entry(f"{subject} (not run)")
            rows.append(Row((Entry(label), what, Entry(f"reproduce/all.sh {name} --profile {profile}"))))
        else:
            rows.append(Row((Entry(label), Entry(_ILLUSTRATIONS[name]), Entry())))
    columns = [Column((heading,)) for heading in ("In the paper", "Subject", "Command")]
    return Table("index", "Index", "", [Grid(columns, rows)])
