"""Recognise the word columns and the label column from the names in a header."""

import re
from collections.abc import Sequence

from keras_lexsem.data.labels import bare, relation_named

_WORD = "(?:word|w|term|t|lemma|token|concept|text|palabra|mot|wort)"
_FIRST_WORD = re.compile(f"{_WORD}(1|a|one|x)|(first|left|source){_WORD}|x")
_SECOND_WORD = re.compile(f"{_WORD}(2|b|two|y)|(second|right|target){_WORD}|y")
_PLAIN_WORD = re.compile("(head|base)?(word|term|lemma|token|concept|entry|item|noun|palabra|mot|wort)s?")
_NARROWER = re.compile(f"(hyponyms?|hypo|hip[oó]nimo|hyponyme|child|narrower|subordinate|specific|subclass){_WORD}?")
_BROADER = re.compile(
    f"(hypero?nyms?|hyper|hiper[oó]nimo|hyperonyme|parent|broader|superordinate|general|superclass|category){_WORD}?"
)
# These can be column names, but they can also be an ordinary word pair in the first row of data.
_ORDINARY_NAMES = (
    ("left", "right"),
    ("source", "target"),
    ("head", "tail"),
    ("first", "second"),
    ("a", "b"),
    ("from", "to"),
    ("src", "tgt"),
    ("cue", "response"),
)
_ORDINARY_WORDS = {"child", "parent", "general", "specific", "narrower", "broader", "category"}

LABEL_NAMES = (
    "label",
    "labels",
    "gold",
    "goldlabel",
    "relation",
    "rel",
    "relationtype",
    "relationship",
    "etiqueta",
    "relación",
    "relacion",
)
"""A column with one of these names is always the label column. If a header has several, the first listed here wins."""
VAGUE_LABEL_NAMES = ("class", "type", "y", "target", "truth", "answer", "value", "output", "clase", "tipo")
"""A column with one of these names is the label column only if its values look like labels."""
ROW_NUMBER_NAMES = ("", "id", "index", "idx", "row", "no", "nr", "n", "unnamed0", "pairid")
WORD_CLASS_NAME = re.compile(r"(pos|postag|upos|tag|wordclass|partofspeech)[12]?")


def word_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Return the columns of the first and the second word, if their names say which they are.

    A hyponym comes first and its hypernym second, wherever the header has them.
    """
    names = list(map(bare, header))

    def find(pattern: re.Pattern[str]) -> int | None:
        return next((column for column, name in enumerate(names) if pattern.fullmatch(name)), None)

    plain, narrower, broader = find(_PLAIN_WORD), find(_NARROWER), find(_BROADER)
    partners = [column for column, name in enumerate(names) if relation_named(name) in ("antonym", "synonym")]
    choices = [(find(_FIRST_WORD), find(_SECOND_WORD)), (narrower, broader), (plain, broader), (narrower, plain)]
    choices += [(plain, partners[0])] if len(partners) == 1 else []
    choices += [(names.index(a), names.index(b)) for a, b in _ORDINARY_NAMES if a in names and b in names]
    return next(((first, second) for first, second in choices if first is not None and second is not None), None)


def could_be_a_pair(first: str, second: str) -> bool:
    """Tell whether two columns' names are also ordinary words that a list of pairs may begin with."""
    names = bare(first), bare(second)
    return names in _ORDINARY_NAMES or names[::-1] in _ORDINARY_NAMES or bool(_ORDINARY_WORDS & set(names))


def relation_of_column(name: object) -> str | None:
    """Return the relation that a true value in this column means: `synonym` for `is_synonym` or `Synonyms?`."""
    stem = re.sub(r"^(isan|isa|is|are|es|son|sont)(?=\w{4})|(label|flag|pair|of)$", "", bare(name))
    stems = (bare(name), re.sub("^(is|are)", "", bare(name)), stem)
    return next(filter(None, map(relation_named, stems)), "synonym" if stem in ("synonymous", "similar") else None)
