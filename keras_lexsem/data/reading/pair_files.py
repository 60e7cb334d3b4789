"""Users' files of word pairs, with their labels as they are written. `docs/data.md` says what they may look like."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from keras_lexsem.data.label_codes import coded
from keras_lexsem.data.labels import is_known, truth_of
from keras_lexsem.data.pairs import ANY_RELATIONS, COLUMNS, RELATIONS, normal_form
from keras_lexsem.data.reading.label_column import holds_words
from keras_lexsem.data.reading.pair_layout import Columns, Layout, find_layout
from keras_lexsem.data.reading.tables import Table, read_table
from keras_lexsem.errors import LexsemError

MOST_LABELLED_PAIRS = 5_000_000
LONGEST_TERM = 1000

PairRow = tuple[str, str, Any, int]
"""Two words, their label or `None`, and the number of their line."""


def stream_pairs(
    path: Path, relation: str | None = None, labelled: bool = True, columns: Columns = None
) -> Iterator[PairRow]:
    """Yield each row of a file as it is read. `pairs_in` describes the arguments."""
    return pairs_in(read_table(path), relation, labelled, columns)


def pairs_in(table: Table, relation: str | None, labelled: bool, columns: Columns = None) -> Iterator[PairRow]:
    """Yield each row of a table as a pair.

    Args:
        table: The rows.
        relation: What the labels will be used for, if that is known. A header about another relation is refused.
        labelled: Whether labels are needed. If not, they are passed over.
        columns: Where the words and the label are, if the table does not say.
    """
    layout = find_layout(table, labelled, columns, relation)
    (first, second), label_column = layout.words, layout.label
    needed = max(first, second, label_column or 0) + 1
    width = _width(table, layout, needed, columns is not None)
    label_for = LabelMeaning(layout.relation, relation, table.name)
    for number, cells in table.rows(layout.first_row):
        if len(cells) == 1 and len(parts := cells[0].split()) == width:
            cells = parts  # a line typed with spaces among lines with tabs
        if table.spaced and len(cells) > width and (layout.first_row or not is_known(cells[width - 1])):
            raise LexsemError(f"{table.name}, line {number}: terms with spaces need tabs, commas or semicolons")
        if len(cells) < needed or not (
            cells[first] and cells[second] and cells[first if label_column is None else label_column]
        ):
            wanted = "two words and a label" if labelled else "two words"
            raise LexsemError(
                f"{table.name}, line {number}: expected {wanted}, separated by tabs, commas or semicolons"
            )
        if len(cells[first]) > LONGEST_TERM or len(cells[second]) > LONGEST_TERM:
            raise LexsemError(f"{table.name}, line {number}: a term has more than {LONGEST_TERM:,} characters")
        yield cells[first], cells[second], None if label_column is None else label_for[cells[label_column]], number


def _width(table: Table, layout: Layout, needed: int, named: bool) -> int:
    """Return how many cells a row has. Between spaces, a further cell of text may be the rest of a term."""
    rows = [cells for _, cells in table.head[layout.first_row :]]
    widths = Counter(len(cells) for cells in rows if len(cells) >= needed)
    width = min(widths, default=needed) if table.spaced else max(widths, key=widths.__getitem__, default=needed)
    has_header = layout.first_row and len(table.head[layout.first_row - 1][1]) == width
    further = [cells[needed] for cells in rows if len(cells) > needed]
    unexplained = table.spaced and layout.label is None and not (named or has_header) and holds_words(further)
    return needed if unexplained else width


class LabelMeaning(dict[Any, Any]):
    """Maps each label to itself, unless it is a yes or a no that would mislead once it is away from its header.

    A bare 1 means antonyms or hypernyms. So under `is_synonym`, 1 becomes `synonym` and 0 `not-synonym`.
    """

    def __init__(self, relation_of_a_yes: str | None, wanted: str | None, name: str) -> None:
        self._relation, self._wanted, self._name = relation_of_a_yes, wanted, name

    def __missing__(self, label: Any) -> Any:
        truth, meaning = truth_of(label), label
        if self._relation and truth is not None:
            if self._wanted in RELATIONS and self._relation not in set(RELATIONS[self._wanted]) - {"other"}:
                raise LexsemError(
                    f"the header of {self._name} says that its labels mark {self._relation} pairs, "
                    f"which is not {self._wanted}; if they do mark that, rename the columns word1, word2 and label"
                )
            if self._relation not in ("antonym", "hypernym") or self._wanted == ANY_RELATIONS:
                meaning = self._relation if truth else f"not-{self._relation}"
        self[label] = meaning
        return meaning


def read_pairs(path: Path, relation: str | None = None, labelled: bool = True, columns: Columns = None) -> pd.DataFrame:
    """Return a file's pairs, with the words in normal form.

    With a `relation`, the labels are its codes. Otherwise they are as written: text, unless all are whole numbers.
    """
    rows, places = [], {}
    for a, b, label, number in islice(stream_pairs(path, relation, labelled, columns), MOST_LABELLED_PAIRS + 1):
        rows.append((normal_form(a), normal_form(b), label))
        if label not in places:
            places[label] = number
    if len(rows) > MOST_LABELLED_PAIRS:
        raise LexsemError(f"{path} has more than {MOST_LABELLED_PAIRS:,} pairs, which is the limit")
    frame = pd.DataFrame(rows, columns=COLUMNS, dtype=object)
    if all(re.fullmatch(r"0|-?[1-9]\d{0,9}", str(label)) for label in places):
        frame, places = frame.astype({"label": int}), {int(label): number for label, number in places.items()}
    if relation is None or not labelled:
        return frame
    return coded(frame, relation, str(path), {label: f"{path}, line {number}" for label, number in places.items()})
