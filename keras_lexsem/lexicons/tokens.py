"""From what stands between spaces to words."""

import unicodedata
from collections.abc import Callable

import regex

from keras_lexsem.data.words import lower_case
from keras_lexsem.errors import LexsemError

# Marks belong to words in most scripts, and so do the zero-width joiners in Persian and Indic ones.
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['_\-\u200c\u200d]+[\p{L}\p{M}\p{N}]+)*")
_DASH, _NOT_A_LETTER = regex.compile(r"[\u2013\u2014/\\]"), regex.compile(r"[^\p{L}\p{M}]+")

Cleaner = Callable[[str], list[str]]


def _words(token: str) -> list[str]:
    if token.isascii() and token.isalpha():
        return [token.lower()]
    composed = unicodedata.normalize("NFC", token.replace("\u2019", "'"))
    return list(_WORD.findall(unicodedata.normalize("NFC", lower_case(composed))))


def _paper(token: str) -> list[str]:
    # Hyphens go without leaving a space, as "singlevalued" and "semiinfinite" in Table 5 show.
    parts = [token] if token.isalpha() else [_NOT_A_LETTER.sub("", part) for part in _DASH.split(token)]
    return [part.lower() for part in parts if part and part.isascii()]


CLEANERS: dict[str, Cleaner] = {"words": _words, "paper": _paper, "none": lambda token: [token]}


def cleaner_named(name: str) -> Cleaner:
    """Return a way of cleaning by its name."""
    if name not in CLEANERS:
        raise LexsemError(f"unknown cleaning {name!r}; choose from {', '.join(CLEANERS)}")
    return CLEANERS[name]


def words_in(text: str, clean: Cleaner = _paper) -> list[str]:
    """Return the words of a short text."""
    return [word for token in text.split() for word in clean(token)]
