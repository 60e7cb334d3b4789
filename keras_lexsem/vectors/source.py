"""The interface of a source of word vectors."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

Found = dict[str, np.ndarray]


class Source(ABC):
    """Gives vectors for terms.

    Attributes:
        spec: The string that `open_source` takes to reopen the source, from any working directory.
        name: Its name in reports, without any path.
        fingerprint: An identifier that changes when the vectors do, and is the same on every machine.
        path: The file or folder that it reads, unless that is installed or can be downloaded again.
        cached: Whether its vectors are worth keeping in the cache.
        approximates: The spec of the vectors that it is a partial or quantised copy of, if any.
        note: How it differs from those, as a sentence for captions.
    """

    spec: str
    name: str
    fingerprint: str
    path: Path | None = None
    cached = True
    approximates = ""
    note = ""

    @property
    def parts(self) -> Sequence[Source]:
        """The sources that this one concatenates, or just itself."""
        return [self]

    @property
    def widths(self) -> list[int]:
        """The width of each part, if it joins several sources."""
        return []

    @abstractmethod
    def compute(self, terms: Sequence[str]) -> Found:
        """Return the vectors of those terms that have one."""

    def vocabulary(self, limit: int) -> list[str]:
        """Return up to `limit` of the source's own words, the most frequent first, if it has any."""
        return []

    def entries(self, terms: Collection[str]) -> Collection[str]:
        """Return the terms that are in the vocabulary itself, if the source also composes vectors for other terms."""
        return ()

    def head(self, limit: int) -> tuple[list[str], np.ndarray]:
        """Return the first `limit` words of the vocabulary and their vectors, bypassing the cache."""
        found = self.compute(words) if (words := self.vocabulary(limit)) else {}
        return list(found), np.array(list(found.values()), np.float32)


class Dictionary(Source):
    """A source with a fixed vocabulary.

    A term is tried as it is, with `_` and spaces exchanged, and in lower, title and upper case.
    Failing that, a term of several words gets the mean of those that have a vector.
    """

    @abstractmethod
    def rows(self, tokens: Collection[str]) -> Found:
        """Return the vectors of exactly these tokens, where they have one."""

    def compute(self, terms: Sequence[str]) -> Found:
        parts = {term: words_in_term(term) for term in terms}
        forms = {text: spellings_of(text) for term in terms for text in (term, *parts[term])}
        rows = self.rows({form for spellings in forms.values() for form in spellings})
        direct = {text: next((rows[form] for form in forms[text] if form in rows), None) for text in forms}
        found = {}
        for term in terms:
            texts = parts[term] if direct[term] is None else [term]
            if vectors := [vector for text in texts if (vector := direct[text]) is not None]:
                found[term] = vectors[0] if len(vectors) == 1 else np.mean(vectors, axis=0)
        return found


def words_in_term(term: str) -> list[str]:
    """Split a term into words at spaces, underscores and hyphens."""
    return [word for word in re.split(r"[\s_-]+", term) if word]


def spellings_of(term: str) -> list[str]:
    """Return the ways in which a vocabulary may spell a term, the likeliest first."""
    joined = dict.fromkeys((term, term.replace(" ", "_"), term.replace("_", " ")))
    return [form for text in joined for form in (text, text.lower(), text.title(), text.upper())]


def token_of(raw: bytes) -> str:
    """Decode a token as UTF-8. A truncated character becomes U+FFFD, so that the token matches no real word."""
    return raw.decode(errors="replace")
