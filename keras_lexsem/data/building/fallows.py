"""Samuel Fallows's "A Complete Dictionary of Synonyms and Antonyms", which is in the public domain.

An entry is a `KEY:` line, then `SYN:` and `ANT:` lists that may wrap, and ends with a line of `=`.
"""

import re

import pandas as pd

from keras_lexsem.data.building.wordnets import wordnet_term
from keras_lexsem.data.download import fetch, pin
from keras_lexsem.data.pairs import COLUMNS

FILE = "fallows/51155-0.txt"
pin(
    FILE,
    "https://raw.githubusercontent.com/zacharytay1994/iHateReports/9a519d8cd182bc72bf2e8947139157334e73371f/51155-0.txt",
    "1e063a8c63600e9713b4641ac2bbcf57b0646e3997dac89af814118dac522c77",
)

_ENTRY = re.compile(r"^KEY:(.*?)^=", re.MULTILINE | re.DOTALL)
_LIST_START = re.compile(r"\b(SYN|ANT)[:.]")
# Cross-references, explanations, remarks and word classes.
_NOTE = re.compile(r"\[.*?\]|\{.*?\}|\(.*?\)|\\.*?\\", re.DOTALL)
_TERM = re.compile(r"[a-z]+(?:[_-][a-z]+){0,2}")
_LABELS = {"SYN": "synonym", "ANT": "antonym"}


def fallows_pairs() -> pd.DataFrame:
    """Return each head word with each term that it lists, labelled `synonym` or `antonym`."""
    return parse_fallows(fetch(FILE).read_text(encoding="utf-8-sig"))


def parse_fallows(text: str) -> pd.DataFrame:
    """Return the pairs in the dictionary's text. Phrases of more than three words are left out."""
    rows = []
    for entry in _ENTRY.findall(text):
        key, *lists = _LIST_START.split(_NOTE.sub("", entry))
        for head in _terms(key)[:1]:
            for kind, listed in zip(lists[::2], lists[1::2], strict=True):
                rows += [(head, term, _LABELS[kind]) for term in _terms(listed) if term != head]
    return pd.DataFrame(rows, columns=COLUMNS, dtype=object).drop_duplicates(ignore_index=True)


def _terms(text: str) -> list[str]:
    return [term for term in map(wordnet_term, re.split(r"[,;.]", text)) if _TERM.fullmatch(term)]
