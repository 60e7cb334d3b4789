"""Labelled word pairs, as DataFrames with the columns `word1`, `word2` and `label`."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import digest

COLUMNS = ["word1", "word2", "label"]
# What label 0 and label 1 mean in each relation. In hypernymy, `word2` is the hypernym.
RELATIONS = {"antonymy": ("synonym", "antonym"), "hypernymy": ("other", "hypernym")}
ANY_RELATIONS = "relations"
"""In place of a relation's name: whatever labels the pairs have, which are then kept as they are written."""
WORD_CLASSES = {"a": "adjective", "v": "verb", "n": "noun"}
UNRELATED = -1
"""The label of a pair that is neither antonyms nor synonyms."""


class Splits(NamedTuple):
    """The three parts of a data set."""

    train: pd.DataFrame
    val: pd.DataFrame
    test: pd.DataFrame


def check_relation(relation: str) -> str:
    """Return a relation's name if it is one."""
    if relation not in (*RELATIONS, ANY_RELATIONS):
        raise LexsemError(f"unknown relation {relation!r}; give {', '.join(RELATIONS)} or {ANY_RELATIONS}")
    return relation


def normal_form(word: str) -> str:
    """Return a term without outer spaces, and with its accents composed."""
    return unicodedata.normalize("NFC", word.strip())


def pair_frame(rows: Iterable[tuple[str, str, int]]) -> pd.DataFrame:
    """Return rows of two words and a label as a DataFrame."""
    return pd.DataFrame(list(rows), columns=COLUMNS, dtype=object).astype({"label": np.int8})


def words_of(*frames: pd.DataFrame) -> set[str]:
    """Return every word that occurs in the pairs."""
    return {word for frame in frames for column in COLUMNS[:2] for word in frame[column].tolist()}


def keys_of(frame: pd.DataFrame, ordered: bool = True) -> list[tuple[str, str]]:
    """Return each pair as a tuple. Unless `ordered`, a pair and its reverse are the same tuple."""
    pairs = zip(frame.word1.tolist(), frame.word2.tolist(), strict=True)
    return list(pairs) if ordered else [(a, b) if a <= b else (b, a) for a, b in pairs]


def shares_pair(frame: pd.DataFrame, other: pd.DataFrame, ordered: bool) -> np.ndarray:
    """Tell for each pair of `frame` whether `other` has it too."""
    known = set(keys_of(other, ordered))
    return np.array([key in known for key in keys_of(frame, ordered)], bool)


def shares_word(frame: pd.DataFrame, *others: pd.DataFrame) -> np.ndarray:
    """Tell for each pair of `frame` whether one of its words occurs in `others`."""
    known = words_of(*others)
    return np.array([a in known or b in known for a, b in keys_of(frame)], bool)


def with_reversed(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the pairs, then the reverse of each whose reverse is not among them."""
    turned = frame.assign(word1=frame.word2, word2=frame.word1)
    return pd.concat([frame, turned[~shares_pair(turned, frame, ordered=True)]], ignore_index=True)


def checksum(frame: pd.DataFrame) -> str:
    """Return a name for a frame's content."""
    return digest({column: frame[column].tolist() for column in frame})
