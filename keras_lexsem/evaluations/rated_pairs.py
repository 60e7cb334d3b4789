"""A user's file of word pairs that people have rated, such as a translation of SimLex-999."""

import re
from pathlib import Path

from keras_lexsem.data.labels import bare, number_of
from keras_lexsem.data.pairs import normal_form
from keras_lexsem.data.reading.column_names import ROW_NUMBER_NAMES
from keras_lexsem.data.reading.label_column import values_in
from keras_lexsem.data.reading.pair_files import pairs_in
from keras_lexsem.data.reading.pair_layout import Columns, find_layout
from keras_lexsem.data.reading.tables import Table, read_table
from keras_lexsem.errors import LexsemError

RatedPair = tuple[str, str, float]

_RATING_NAME = re.compile(r"(human|gold|mean|average|avg|sim|similarity|relatedness|score|rating)+|simlex(999)?")
_HINT = "name the columns of the two words and the rating with --columns"


def read_rated_pairs(path: Path, columns: Columns = None) -> list[RatedPair]:
    """Read two words and a number from each row. The file may be laid out as any file of pairs."""
    table = read_table(path)
    if len(columns.split(",") if isinstance(columns, str) else columns or ()) != 3:
        columns = _columns(table, columns)
    pairs = []
    for first, second, cell, line in pairs_in(table, None, True, columns):
        if (rating := number_of(cell)) is None:
            raise LexsemError(f"{path}, line {line}: the rating {cell!r} is not a number; {_HINT}")
        pairs.append((normal_form(first), normal_form(second), rating))
    return pairs


def _columns(table: Table, word_columns: Columns) -> list[int]:
    """Return the columns of the words and the rating, from 1. Of several with numbers, the header has to choose."""
    layout = find_layout(table, False, word_columns)
    rows = [cells for _, cells in table.head[layout.first_row :]]
    above = table.head[layout.first_row - 1][1] if layout.first_row else []
    names = dict(enumerate(map(bare, above))) if len(above) > max(layout.words) else {}

    def may_be_rating(column: int) -> bool:
        values = values_in(rows, column)
        numbers_rows = names[column] in ROW_NUMBER_NAMES if column in names else column < min(layout.words)
        mostly_numbers = 2 * sum(number_of(value) is not None for value in values) > len(values)
        return column not in layout.words and mostly_numbers and not numbers_rows

    found = list(filter(may_be_rating, range(max(map(len, rows)))))
    named = [column for column in found if _RATING_NAME.fullmatch(names.get(column, ""))]
    if len(named or found) != 1:
        fault = "several columns of numbers" if found else "no column of numbers"
        raise LexsemError(f"{table.name} has {fault}; {_HINT}")
    return [column + 1 for column in (*layout.words, *(named or found))]
