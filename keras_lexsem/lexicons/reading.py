"""A user's file of synonyms and antonyms. `docs/word-vectors.md` says what it may look like."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from keras_lexsem.console import say
from keras_lexsem.data.label_codes import label_codes
from keras_lexsem.data.labels import bare, is_known, number_of, truth_of
from keras_lexsem.data.reading.pair_files import pairs_in
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.data.reading.tables import Table, read_table
from keras_lexsem.data.words import untagged
from keras_lexsem.errors import LexsemError
from keras_lexsem.lexicons.lexicon import Lexicon, Link
from keras_lexsem.lexicons.tokens import Cleaner, words_in

_WITHIN_A_CELL = re.compile(r"[\t,;|=]|(?<!\b[a-z]{2}):|:(?=\s)")  # but not the colon of a tag, as in `en:hot`
_WORD_NAME = re.compile(r"(head)?(word|term|lemma|w)[1a]?|head|source")
_SYNONYM_NAME = re.compile(r"syn(onym)?s?\d*|(word|term|lemma|w)[2-9b]|target|tail")
_ANTONYM_NAME = re.compile(r"(ant(onym)?|opposite)s?\d*")
_MOST_TITLE_ROWS = 5
_SYNONYM, _ANTONYM = 0, 1

Entry = tuple[str, str, int]
"""Two terms as they are written, and their label's code."""


def read_lexicon(path: Path, columns: Columns = None) -> Lexicon:
    """Read rows of a word and its synonyms, or a file of labelled pairs. `columns` are as in a file of pairs."""
    table = read_table(path)
    lexicon = _lexicon(_pairs(table, columns) if columns or _has_labels(table) else _lists(table))
    if not any(lexicon):
        raise LexsemError(f"{path} holds no synonyms; each line needs a word and then its synonyms")
    if not lexicon.antonyms and "antonym" in path.name.lower() and "synonym" not in path.name.lower():
        say(f"{path} is read as synonyms, whatever its name says.")
    return lexicon


def read_antonyms(path: Path) -> Lexicon:
    """Read rows of a word and its antonyms."""
    table = read_table(path)
    if _has_labels(table):
        raise LexsemError(f"{path} has labels; give it as --lexicon, which reads them")
    lexicon = _lexicon(_lists(table))
    # Under a header that names antonyms, the other lists are not antonyms.
    if not (antonyms := lexicon.antonyms or lexicon.synonyms):
        raise LexsemError(f"{path} holds no antonyms; each line needs a word and then its antonyms")
    return Lexicon([], antonyms)


def cleaned(lexicon: Lexicon, clean: Cleaner, name: str) -> Lexicon:
    """Return the pairs of single words, untagged and cleaned as a corpus is, and say how many others there are."""
    words = {term: found[0] for term in lexicon.terms() if len(found := words_in(untagged(term), clean)) == 1}
    kept = Lexicon(*([(words[a], words[b]) for a, b in part if a in words and b in words] for part in lexicon))
    if not kept.synonyms:
        raise LexsemError(f"{name} holds no synonyms that are single words")
    if left_out := sum(map(len, lexicon)) - sum(map(len, kept)):
        say(f"{left_out:,} pairs of {name} are left out for a term that is not one word.")
    return kept


def _lexicon(entries: Iterable[Entry]) -> Lexicon:
    found: dict[int, list[Link]] = defaultdict(list)
    for first, second, code in entries:
        found[code].append((first, second))
    return Lexicon(found[_SYNONYM], found[_ANTONYM])


def _has_labels(table: Table) -> bool:
    rows = [cells for _, cells in table.head if sum(map(bool, cells)) > 1]
    numbered = len({cells[0] for cells in rows if number_of(cells[0]) is not None}) > 2
    for column in range(numbered, max(map(len, rows), default=0)):
        labels = sum(len(cells) > max(column, 2) and is_known(cells[column]) for cells in rows)
        if 2 * labels >= max(len(rows), 2):
            return True
    return False


def _pairs(table: Table, columns: Columns) -> Iterator[Entry]:
    labelled = not columns or len(columns.split(",") if isinstance(columns, str) else columns) > 2
    rows = list(pairs_in(table, "antonymy", labelled, columns))
    labels = Counter(label for _, _, label, _ in rows)
    if all(map(truth_of, labels)):  # a list of synonyms may well mark each of them with a 1
        raise LexsemError(
            f"{table.name} holds no synonyms; the label 1 means antonyms, so write `synonym` or `antonym`"
        )
    codes = label_codes(labels, "antonymy", table.name) if labelled else {None: _SYNONYM}
    return ((first, second, codes[label]) for first, second, label, _ in rows)


def _lists(table: Table) -> Iterator[Entry]:
    """Yield the pairs of rows that have a word and then any number of synonyms, or what a header says they have."""
    for place, (_, header) in enumerate(table.head[:_MOST_TITLE_ROWS]):
        names = list(map(bare, header))
        word = next((column for column, name in enumerate(names) if _WORD_NAME.fullmatch(name)), None)
        codes = {column: _SYNONYM for column, name in enumerate(names) if _SYNONYM_NAME.fullmatch(name)}
        codes |= {column: _ANTONYM for column, name in enumerate(names) if _ANTONYM_NAME.fullmatch(name)}
        if word is not None and codes:
            return _under_header(table, place, word, codes)
    if table.has_header:
        raise LexsemError(f"{table.name} has no fields `word` and `synonyms`; name two of its fields with --columns")
    return _without_header(table)


def _under_header(table: Table, place: int, word: int, codes: dict[int, int]) -> Iterator[Entry]:
    width = max(column for column, name in enumerate(table.head[place][1]) if name) + 1
    for number, cells in table.rows(place + 1):
        cells = _cut_at_spaces(cells)
        if cells[0].startswith("#"):
            continue
        if len(cells) <= word or (any(cells[width:]) and width - 1 not in codes):
            raise LexsemError(f"{table.name}, line {number}: the row does not match the header")
        for column, cell in enumerate(cells):
            # A list in the last column may run on past it.
            if (code := codes.get(min(column, width - 1))) is not None:
                yield from ((cells[word], term, code) for term in _terms([cell]))


def _without_header(table: Table) -> Iterator[Entry]:
    rows = [(number, cells) for number, cells in table.rows() if not cells[0].startswith("#")]
    terms = [_terms(cells) for _, cells in rows]
    # A first line without the file's separator is a title, unless other lines lack it too.
    if [len(row) for row in terms].count(1) == 1 and len(terms[0]) == 1 and len(rows) > 1:
        say(f"{table.name}, line {rows[0][0]}: {terms.pop(0)[0]!r} is taken for a title.")
    for row in map(_cut_at_spaces, terms):
        words = [term for term in row if number_of(term) is None]  # row numbers and scores are not synonyms
        yield from ((words[0], word, _SYNONYM) for word in words[1:])


def _terms(cells: Sequence[str]) -> list[str]:
    return [term for cell in cells for part in _WITHIN_A_CELL.split(cell) if (term := part.strip(' "'))]


def _cut_at_spaces(cells: list[str]) -> list[str]:
    """Return the words of a line that was typed with spaces among lines with another separator."""
    return cells[0].split() if cells and not any(cells[1:]) else cells
