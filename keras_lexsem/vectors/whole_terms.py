"""Look up a user's multi-word terms strictly: a term has a vector only if it, or each of its words, has one.

The papers' protocol skips unknown words, so `hot_qzx` gets the vector of `hot`. A user would then get a prediction
about a different term.
"""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from keras_lexsem.data.words import lower_case, untagged
from keras_lexsem.vectors.joined import Joined
from keras_lexsem.vectors.source import Dictionary, Found, Source, spellings_of, words_in_term
from keras_lexsem.vectors.store import stored_vectors


def whole_terms(source: Source) -> Source:
    """Return the same source, except that a term of several words has a vector only if each of them has."""
    if isinstance(source, Joined):
        return Joined([whole_terms(part) for part in source.parts])
    return _WholeTerms(source) if isinstance(source, Dictionary) else source


def plain_terms(source: Source, terms: Iterable[str]) -> dict[str, str]:
    """Return the plain word for each term that has a tag, such as `hot-j`, unless the source knows it with the tag."""
    tagged = {term: word for term in terms if (word := untagged(term)) != term}
    for part in source.parts if tagged else ():
        known = whole_terms(part).entries(tagged)
        tagged = {term: word for term, word in tagged.items() if term not in known}
    return tagged


class _Tokens(Source):
    """The entries of a fixed vocabulary, under any of their spellings. This is what the cache keeps."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self.cached = dictionary, dictionary.cached
        self.spec, self.name, self.fingerprint = dictionary.spec, dictionary.name, f"{dictionary.fingerprint}:tokens"

    def compute(self, terms: Sequence[str]) -> Found:
        spellings = {term: [*spellings_of(term), lower_case(term)] for term in terms}
        rows = self._dictionary.rows({form for forms in spellings.values() for form in forms})
        first = {term: next((form for form in forms if form in rows), None) for term, forms in spellings.items()}
        return {term: rows[form] for term, form in first.items() if form is not None}


class _WholeTerms(Source):
    cached = False  # its tokens are cached separately, by `_Tokens`

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.spec, self.name, self.fingerprint = dictionary.spec, dictionary.name, dictionary.fingerprint
        self.path = dictionary.path

    def entries(self, terms: Collection[str]) -> Collection[str]:
        return stored_vectors(_Tokens(self._dictionary), list(terms))

    def compute(self, terms: Sequence[str]) -> Found:
        words = {term: words_in_term(term) for term in terms if not term.isalpha()}
        wanted = dict.fromkeys([*terms, *(word for some in words.values() for word in some)])
        tokens = stored_vectors(_Tokens(self._dictionary), list(wanted))
        found = {term: tokens[term] for term in terms if term in tokens}
        for term, some in words.items():
            if term not in found and some and all(word in tokens for word in some):
                found[term] = np.mean([tokens[word] for word in some], axis=0)
        return found

    def vocabulary(self, limit: int) -> list[str]:
        return self._dictionary.vocabulary(limit)
