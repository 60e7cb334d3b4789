"""Lists of related words."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

Link = tuple[str, str]


class Lexicon(NamedTuple):
    """Pairs of terms, which hold both ways. dict2vec keeps its strong and its weak pairs in the same two places."""

    synonyms: Collection[Link]
    antonyms: Collection[Link] = ()

    def terms(self) -> set[str]:
        """Return every term that is in a pair."""
        return {term for part in self for link in part for term in link}

    def without(self, links: Iterable[Link]) -> Lexicon:
        """Return the lexicon less some pairs, either way round."""
        gone = {link for a, b in links for link in ((a, b), (b, a))}
        return Lexicon(*([link for link in part if link not in gone] for part in self))

    def without_words(self, words: Collection[str]) -> Lexicon:
        """Return the lexicon less every pair that has one of these words."""
        return Lexicon(*([(a, b) for a, b in part if a not in words and b not in words] for part in self))


def merged(lexicons: Iterable[Lexicon]) -> Lexicon:
    """Return the pairs of several lexicons."""
    return Lexicon(*([link for part in parts for link in part] for parts in zip(*lexicons, strict=True)))


def distinct(pairs: np.ndarray, words: int) -> np.ndarray:
    """Return `(n, 2)` pairs of word numbers below `words` once each, in rising order."""
    return np.stack(np.divmod(np.unique(pairs.astype(np.int64) @ [words, 1]), words), axis=1)
