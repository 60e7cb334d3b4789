"""Pairs that a Python caller passes as lists, arrays or DataFrames."""

from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.data.label_codes import coded
from keras_lexsem.data.pairs import COLUMNS, normal_form
from keras_lexsem.data.reading.column_names import relation_of_column, word_columns
from keras_lexsem.data.reading.pair_files import LabelMeaning
from keras_lexsem.data.reading.pair_layout import Columns, Layout, find_layout
from keras_lexsem.data.reading.tables import HEAD_ROWS, Table
from keras_lexsem.errors import LexsemError

_NAME = "the table of pairs"


def _rows_and_layout(
    pairs: Any, labelled: bool, columns: Columns, relation: str | None = None
) -> tuple[list[Any], Layout]:
    """A DataFrame's column names are read as a file's header is. Other rows hold two words and then a label."""
    is_frame = isinstance(pairs, pd.DataFrame)
    rows = pairs.to_numpy(object).tolist() if is_frame else list(pairs)
    has_names = is_frame and all(isinstance(name, str) for name in pairs.columns)
    if not rows or not (has_names or columns):
        return rows, Layout(0, (0, 1), 2, None)
    header = list(pairs.columns) if has_names else [f"column {n + 1}" for n in range(len(rows[0]))]
    head = [(number, list(map(str, row))) for number, row in enumerate([header, *rows[:HEAD_ROWS]])]
    if columns is None and not word_columns(header) and len(header) > 1 and isinstance(rows[0][0], str):
        columns = "1,2"
    return rows, find_layout(Table(_NAME, head, iter(()), has_header=True), labelled, columns, relation)


def _words(rows: list[Any], layout: Layout) -> list[tuple[str, str]]:
    found = []
    for number, row in enumerate(rows, 1):
        complete = not isinstance(row, str) and hasattr(row, "__len__") and len(row) > max(layout.words)
        words = [row[column] for column in layout.words] if complete else []
        if not words or not all(isinstance(word, str) and word.strip() for word in words):
            # pandas reads `null`, `nan` and `NA` as missing values unless told not to.
            hint = "; read files with keep_default_na=False" if pd.isna(words).any() else ""
            raise LexsemError(f"pair {number} is not two words: {row!r}{hint}")
        found.append((str(words[0]), str(words[1])))
    return found


def word_pairs(pairs: Any, columns: Columns = None) -> list[tuple[str, str]]:
    """Return each row's two words."""
    return _words(*_rows_and_layout(pairs, False, columns))


def pairs_as_given(pairs: Any, labels: Any, relation: str | None, columns: Columns = None) -> pd.DataFrame:
    """Return the pairs with `labels`, or else with their own, and what each label means in a fourth column.

    The `meaning` is the label itself, unless its column has a name such as `is_synonym`.
    """
    rows, layout = _rows_and_layout(pairs, labels is None, columns, relation)
    words = _words(rows, layout)
    if labels is None:
        given = [row[layout.label] for row in rows if len(row) > (layout.label or 0)]
        meaning_of = LabelMeaning(layout.relation, relation, _NAME)
    else:
        given = np.ravel(labels).tolist()
        meaning_of = LabelMeaning(relation_of_column(getattr(labels, "name", "")), relation, "the labels")
    if len(words) != len(given):
        raise LexsemError(f"there are {len(words)} pairs but {len(given)} labels")
    if pd.isna(given).any():
        raise LexsemError(f"pair {pd.isna(given).argmax() + 1} has no label")
    frame = pd.DataFrame([tuple(map(normal_form, pair)) for pair in words], columns=COLUMNS[:2], dtype=object)
    return frame.assign(label=given, meaning=[meaning_of[label] for label in given])


def labelled_pairs(pairs: Any, relation: str | None, columns: Columns = None) -> pd.DataFrame:
    """Return rows of two words and a label as `read_pairs` would from a file."""
    given = pairs_as_given(pairs, None, relation, columns)
    frame = given.assign(label=given.meaning)[COLUMNS]
    if relation is None:
        return frame
    places = {label: f"pair {row + 1}" for row, label in frame.label.drop_duplicates().items()}
    return coded(frame, relation, _NAME, places)
