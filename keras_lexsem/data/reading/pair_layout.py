"""Detect which rows and columns of a table hold the pairs. An ambiguous table is an error."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from keras_lexsem.console import say
from keras_lexsem.data.labels import bare, is_known, number_of, relation_named, truth_of
from keras_lexsem.data.pairs import ANY_RELATIONS, RELATIONS
from keras_lexsem.data.reading.column_names import (
    LABEL_NAMES,
    ROW_NUMBER_NAMES,
    could_be_a_pair,
    relation_of_column,
    word_columns,
)
from keras_lexsem.data.reading.label_column import (
    COLUMNS_HINT,
    find_label_column,
    find_rating_column,
    holds_words,
    values_in,
)
from keras_lexsem.data.reading.tables import Table
from keras_lexsem.data.words import untagged
from keras_lexsem.errors import LexsemError

type Columns = str | Sequence[str | int] | None
"""The two words' columns and perhaps the label's, by name or by number from 1: `"left,right,3"`, or a list."""

Cells = Sequence[str]
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Layout:
    """Where a table's pairs are. Rows of the head and columns are counted from 0.

    Attributes:
        first_row: The row of the first pair.
        words: The columns of the first and the second word.
        label: The label's column, if labels are wanted.
        relation: The relation that the header says a label of 1 stands for, if it says so.
    """

    first_row: int
    words: tuple[int, int]
    label: int | None
    relation: str | None


def find_layout(table: Table, labelled: bool, columns: Columns = None, relation: str | None = None) -> Layout:
    """Return a table's layout, from the `columns` that the user gave and from the table's first rows.

    The `relation` that the labels are for, if that is known, decides whether they may be ratings.
    """
    wanted = _parse(columns)
    rows = [cells for _, cells in table.head]
    header_row = 0 if table.has_header else _find_header(rows, wanted)
    first_row = _count_titles(rows, table.spaced) if header_row is None else header_row + 1
    header, body = None if header_row is None else rows[header_row], rows[first_row:]
    if not body:
        raise LexsemError(f"{table.name} holds no pairs")
    given = [_column_number(column, header, rows[0], table.name) for column in wanted]
    if len(set(given)) < len(given):
        raise LexsemError("--columns names one column twice")
    words = (given[0], given[1]) if given else _find_words(header, body, table.name)
    label = given[2] if labelled and given[2:] else None
    if labelled and label is None and relation not in RELATIONS:
        label = find_rating_column(header, body, words, table.name, before_labels=relation == ANY_RELATIONS)
    if labelled and label is None:
        label = find_label_column(header, body, words, table.name)
    if header is None:
        _point_out_first_row(table, first_row, words, label, any_labels=relation == ANY_RELATIONS)
    elif not (given or labelled or table.has_header or word_columns(header)):
        say(f"{table.name}, line {table.head[first_row - 1][0]}: {', '.join(header):.200} is taken for a header.")
    return Layout(first_row, words, label, _relation_of_a_yes(header, words, label))


def _parse(columns: Columns) -> list[str]:
    parts = [str(part).strip() for part in (columns.split(",") if isinstance(columns, str) else columns or ())]
    if columns is not None and (len(parts) not in (2, 3) or not all(parts)):
        raise LexsemError(f"--columns takes two words' columns and perhaps the label's, as in 1,2,4, not {columns!r}")
    return parts


def _column_number(column: str, header: Cells | None, first_row: Cells, name: str) -> int:
    for same in (str, bare):
        if same(column) in (names := list(map(same, header or ()))) and not column.isdecimal():
            return names.index(same(column))
    if column.isdecimal() and int(column) >= 1:
        return int(column) - 1
    found = ", ".join(header or first_row)
    raise LexsemError(f"{name} has no column {column!r}; numbers start at 1, and its first row is: {found:.200}")


def _find_header(rows: Sequence[Cells], wanted: Sequence[str]) -> int | None:
    if names := {bare(column) for column in wanted if not column.isdecimal()}:
        return next((place for place, cells in enumerate(rows) if names <= set(map(bare, cells))), None)
    for place, cells in enumerate(rows[:_MOST_TITLE_ROWS]):
        if _is_header(cells, rows[place + 1 :]):
            return place
        if any(map(is_known, cells[2:])):
            break
    return None


def _is_header(cells: Cells, below: Sequence[Cells]) -> bool:
    words = word_columns(cells)
    others = [column for column, cell in enumerate(cells) if cell and column not in (words or (0, 1))]
    if any(truth_of(cells[column]) is not None and len(cells[column]) == 1 for column in others if column):
        return False
    if words and not could_be_a_pair(cells[words[0]], cells[words[1]]):
        has_label = any(
            relation_named(cells[column]) and cells[column] in values_in(below, column) for column in others
        )
        return cells[words[0]].endswith("1") or not has_label
    if sum(map(bool, cells)) < 3 and not (words and not cells[0]):
        return False
    # A column's name, unlike a label, does not come again below.
    names = [column for column in others if cells[column] not in values_in(below, column)]
    if words and len(names) == len(others) and not any(is_known(cells[column]) for column in others):
        return not any(number_of(cells[column]) is not None for column in others)
    return any(_names_labels(cells[column], values_in(below, column)) for column in names) or (
        bare(cells[0]) in LABEL_NAMES and all(map(is_known, values_in(below, 0)))
    )


def _names_labels(cell: str, values: Sequence[str]) -> bool:
    """Tell whether a cell is the name of a column of labels, or a word above a column of numbers or truth values."""
    plain = values and all(truth_of(value) is not None or number_of(value) is not None for value in values)
    if bare(cell) in LABEL_NAMES:
        return True
    is_value = number_of(cell) is not None or truth_of(cell) is not None
    mistyped = sorted(bare(cell)) in map(sorted, ("true", "false", "yes", "no"))
    return bool(plain) and len(cell) > 1 and not is_value and not mistyped


def _count_titles(rows: Sequence[Cells], spaced: bool) -> int:
    """Count the title and comment rows at the top. A single word is not a title, since it may be an incomplete row."""
    width = Counter(map(len, rows[::-1])).most_common(1)[0][0] if rows else 0

    def is_title(cells: Cells) -> bool:
        if cells[0] == "#" or cells[0].startswith(("# ", "sep=")):
            return True
        if spaced:
            return len(cells) > max(width, 3) and not is_known(cells[-1])
        parts = cells[0].split()
        return not any(cells[1:]) and len(parts) > 1 and not (len(parts) == width > 2 and is_known(parts[-1]))

    return next((place for place, cells in enumerate(rows[:-1]) if not is_title(cells)), max(len(rows) - 1, 0))


def _find_words(header: Cells | None, body: Sequence[Cells], name: str) -> tuple[int, int]:
    if header is not None:
        if words := word_columns(header):
            return words
        passed_over = (*ROW_NUMBER_NAMES, *LABEL_NAMES)
        unnamed = [column for column, cell in enumerate(header) if bare(cell) not in passed_over]
        candidates = [column for column in unnamed if holds_words(values_in(body, column))]
        # Further columns of text are notes if they come after the label.
        if len(candidates) == 2 or (len(candidates) > 2 and candidates[2] > candidates[0] + 2 == candidates[1] + 1):
            return candidates[0], candidates[1]
        raise LexsemError(f"{name} does not say which columns hold the words ({', '.join(header)}); {COLUMNS_HINT}")
    first = min(next(column for column, cell in enumerate(cells) if cell) for cells in body)
    first += _has_row_numbers([cells[first:] for cells in body])
    for column in (first, first + 1):
        values = values_in(body, column)
        names_relations = len(values) > 1 and all(map(relation_named, values))
        if names_relations and holds_words(values_in(body, first + 2)):
            raise LexsemError(f"{name} has labels in column {column + 1}, where a word is expected; {COLUMNS_HINT}")
    tagged = [column for column in range(first, len(body[0])) if _all_tagged(values_in(body, column))]
    # As in BLESS's own files, whose second column is the first word's class.
    if len(tagged) > 1 and tagged[0] == first and tagged[1] > first + 1:
        found = f"columns {first + 1} and {tagged[-1] + 1}"
        raise LexsemError(f"{name} has tagged words in {found}, and something else between them; {COLUMNS_HINT}")
    return first, first + 1


def _all_tagged(values: Sequence[str]) -> bool:
    return bool(values) and all(untagged(value) != value for value in values)


def _has_row_numbers(rows: Sequence[Cells]) -> bool:
    numbered = len(rows) > 1 and all(len(cells) > 2 and re.fullmatch(r"\d+\.?", cells[0]) for cells in rows)
    return numbered and not all(is_known(cells[2]) for cells in rows)


def _point_out_first_row(
    table: Table, first_row: int, words: tuple[int, int], label: int | None, any_labels: bool
) -> None:
    """Warn, or raise an error, if the first pair looks like a header with unrecognised column names."""
    (number, cells), below = table.head[first_row], [cells for _, cells in table.head[first_row + 1 :]]
    if len(cells) <= max(words) or not below:
        return
    first, second = cells[words[0]], cells[words[1]]
    hint = "if it is a header, give its names to --columns"
    odd_label = False
    for column in range(max(words) + 1, len(cells)) if label is None else [label][: len(cells) > label]:
        labels = values_in(below, column)
        if is_known(cells[column]):
            return
        odd_label |= bool(labels) and all(map(is_known, labels))
    if odd_label and label is not None and not any_labels:
        raise LexsemError(f"{table.name}, line {number}: unknown label {cells[label]!r}; {hint}")
    numbered_names = first != second and first[:-1] == second[:-1] and first[-1] + second[-1] in ("12", "AB", "ab")
    alone_in_capitals = first[:1].isupper() and second[:1].isupper() and all("".join(row).islower() for row in below)
    if odd_label or numbered_names or alone_in_capitals or could_be_a_pair(first, second):
        say(f"{table.name}, line {number}: {first!r} and {second!r} are read as a pair; {hint}.")


def _relation_of_a_yes(header: Cells | None, words: tuple[int, int], label: int | None) -> str | None:
    """Return the relation that the label's column is named after or, as in `word,synonym,label`, a word's column."""
    if header is None or label is None or max(label, *words) >= len(header):
        return None
    in_words = {relation_named(header[column]) for column in words}
    by_words = next((name for name in ("synonym", "antonym", "hypernym") if name in in_words), None)
    return relation_of_column(header[label]) or by_words
