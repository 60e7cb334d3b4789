"""Finding the column that holds the labels, among word classes, scores and notes."""

from collections.abc import Sequence

from keras_lexsem.console import say
from keras_lexsem.data.labels import are_ratings, bare, is_known, number_of, truth_of
from keras_lexsem.data.reading.column_names import (
    LABEL_NAMES,
    ROW_NUMBER_NAMES,
    VAGUE_LABEL_NAMES,
    WORD_CLASS_NAME,
    relation_of_column,
)
from keras_lexsem.errors import LexsemError

COLUMNS_HINT = "name the columns of the two words and the label with --columns"
_WORD_CLASSES = set("a s j n v r adj adv noun verb adjective adverb propn nn nns jj vb rb".split())  # noqa: SIM905
_RATING_NAMES = ("rating", "score", "avgscore", "grade")

Rows = Sequence[Sequence[str]]


def values_in(rows: Rows, column: int) -> list[str]:
    """Return a column's cells that are not empty."""
    return [cells[column] for cells in rows if column < len(cells) and cells[column]]


def holds_words(values: Sequence[str]) -> bool:
    """Tell whether a column could hold a pair's words: it has text other than labels and word classes."""
    return bool(values) and not (_holds_labels(values) or _holds_word_classes(values) or _holds_numbers(values))


def _holds_word_classes(values: Sequence[str]) -> bool:
    return {value.lower() for value in values} <= _WORD_CLASSES


def _holds_numbers(values: Sequence[str]) -> bool:
    return all(number_of(value) is not None for value in values)


def _holds_scores(values: Sequence[str]) -> bool:
    return _holds_numbers(values) and not all(float(number_of(value) or 0).is_integer() for value in values)


def _holds_labels(values: Sequence[str]) -> bool:
    mostly_known = 2 * sum(map(is_known, values)) >= len(values) > 0
    return mostly_known and not _holds_word_classes(values) and not _holds_scores(values)


def _holds_names(values: Sequence[str]) -> bool:
    return _holds_labels(values) or holds_words(values)


def find_rating_column(
    header: Sequence[str] | None, rows: Rows, words: tuple[int, int], name: str, before_labels: bool
) -> int | None:
    """Return the index of the column of graded ratings, if there is one and no column has a label column's name.

    It is the column with a name such as `rating`, or else the last that is not empty. If the column after the
    words holds labels, those are preferred to the ratings, unless `before_labels` is set.
    """
    names = list(map(bare, header or ()))
    filled = [column for column in range(max(map(len, rows))) if values_in(rows, column)]
    named = [column for column, own in enumerate(names) if own in _RATING_NAMES]
    ends_in_labels = filled[-1] not in words and _holds_labels(values_in(rows, filled[-1]))
    last = named[-1] if named and not ends_in_labels else filled[-1]
    numbers = [value for value in values_in(rows, last) if number_of(value) is not None]
    if last in words or 2 * len(numbers) <= len(rows) or not are_ratings(numbers):
        return None
    if any(own in LABEL_NAMES for own in names) or (last < len(names) and names[last] in ROW_NUMBER_NAMES):
        return None
    labelled = [column for column in range(max(words) + 1, last) if _holds_names(values_in(rows, column))]
    if labelled and not before_labels and (labelled[0] == max(words) + 1 or not _holds_scores(numbers)):
        return None
    if labelled:
        say(
            f"{name} has ratings in column {last + 1}, and those are read. For column {labelled[0] + 1}, use --columns."
        )
    return last


def find_label_column(header: Sequence[str] | None, rows: Rows, words: tuple[int, int], name: str) -> int:
    """Return the label's column, by its name in the `header` or else by what the first `rows` have in it."""
    names = list(map(bare, header or ()))
    if header is None:
        candidates = list(range(max(words) + 1, max(map(len, rows))))
    else:
        candidates = [column for column in range(max(map(len, rows))) if column not in words]
        names += ["unnamed"] * max(map(len, rows))
        for label_name in LABEL_NAMES:
            if named := [column for column in candidates if names[column] == label_name]:
                return named[0]
        candidates = [
            column
            for column in candidates
            if names[column] not in ROW_NUMBER_NAMES and not WORD_CLASS_NAME.fullmatch(names[column])
        ]
    values = {column: cells for column in candidates if (cells := values_in(rows, column))}
    possible = [column for column, cells in values.items() if not (_holds_word_classes(cells) or _holds_scores(cells))]
    likely = [column for column in possible if _holds_labels(values[column])]
    if header is None and possible[:1] == [max(words) + 1] and (likely[:1] == possible[:1] or not likely):
        return possible[0]
    if header is not None:
        telling = [column for column in possible if _names_a_label(names[column])]
        likely = [column for column in likely if column in telling] or likely or telling
        possible = [column for column in possible if not _holds_numbers(values[column])]
    found = likely or possible

    def described(column: int) -> str:
        title = header[column] if header and column < len(header) else f"column {column + 1}"
        return f"{title} ({', '.join(list(dict.fromkeys(values_in(rows, column)))[:3]):.40})"

    if not found:
        others = [described(column) for column in range(max(map(len, rows))) if column not in words]
        has = f"it has only {' and '.join(others)}; {COLUMNS_HINT}" if others else "each row needs a third cell"
        raise LexsemError(f"{name} has no label column: besides the words, {has}")
    if len(found) > 1:
        raise LexsemError(f"{name} could have its labels in {' or '.join(map(described, found))}; {COLUMNS_HINT}")
    column = found[0]
    says_yes_or_no = all(truth_of(value) is not None for value in values[column])
    if header and column < len(header) and says_yes_or_no and not _names_a_label(names[column]):
        raise LexsemError(
            f"{name} does not say what a yes in {described(column)} means; "
            "rename that column is_antonym, is_synonym or is_hypernym"
        )
    return column


def _names_a_label(name: str) -> bool:
    return name in VAGUE_LABEL_NAMES or relation_of_column(name) is not None
