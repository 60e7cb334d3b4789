"""A lexicon laid on some vectors: which of their words it has, and its pairs as numbers of those words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from unicodedata import normalize

import numpy as np

from keras_lexsem.console import status
from keras_lexsem.data.read_ahead import read_ahead
from keras_lexsem.data.words import lower_case, untagged
from keras_lexsem.errors import NoVectorsError
from keras_lexsem.lexicons.lexicon import Lexicon, Link, distinct
from keras_lexsem.vectors.blocks import Block
from keras_lexsem.vectors.scaling import rescaled

# The other words are all of the first few, and a sample of the first many that is about as large as the lexicon.
_ALL_KEPT, _SAMPLED_FROM = 10_000, 100_000
_FREQUENT_WORDS = 2_000
_WORDS_SHOWN = 3


@dataclass(frozen=True)
class Constraints:
    """All that the methods need, in memory that follows the lexicon.

    Attributes:
        words: The lexicon's words, as the vectors spell them, in the vectors' order.
        directions: Their `(words, width)` vectors at length 1.
        synonyms: `(pairs, 2)` places in `words`. A pair is there once, and not if it is among the antonyms too.
        antonyms: The same for antonyms.
        other_words: A sample of the vectors' frequent words that the lexicon lacks, and `other_directions` theirs.
        vocabulary: How many words the vectors have in all.
        frequent_share: The share of the vectors' first words that the lexicon has.
    """

    words: list[str]
    directions: np.ndarray
    synonyms: np.ndarray
    antonyms: np.ndarray
    other_words: list[str]
    other_directions: np.ndarray
    vocabulary: int
    frequent_share: float

    @property
    def degrees(self) -> np.ndarray:
        """How many pairs each word is in."""
        return np.bincount(np.concatenate([self.synonyms, self.antonyms]).ravel(), minlength=len(self.words))


def folded(term: str) -> str:
    """Return what the spellings of a term have in common: lower case, composed accents, and `_` for a space."""
    return (term.lower() if term.isascii() else lower_case(normalize("NFC", term))).replace(" ", "_")


def constraints_on(blocks: Iterable[Block], lexicon: Lexicon, name: str) -> Constraints:
    """Go through some vectors once, and keep what a lexicon needs. Messages call the vectors `name`.

    A term stands for the word that is spelt as it is. Failing that it stands for the first that differs only as
    `folded` allows, and failing that the same is tried without a tag such as `en_`.
    """
    terms = lexicon.terms()
    spellings = terms | set(map(untagged, terms))
    wanted, stride = set(map(folded, spellings)), max(_SAMPLED_FROM // max(len(terms), 1), 1)
    words, vectors, size, frequent = [], [], 0, []
    with status("Finding the lexicon's words") as show:
        for block in read_ahead(iter(blocks)):
            keys = list(map(folded, block.words))
            frequent += [key in wanted for key in keys[: max(_FREQUENT_WORDS - size, 0)] if key.isalpha()]
            sampled = {
                n - size for n in range(size, min(size + len(keys), _SAMPLED_FROM)) if n < _ALL_KEPT or not n % stride
            }
            if places := [place for place, key in enumerate(keys) if key in wanted or place in sampled]:
                found = block.vectors(places)
                has_vector = found.any(axis=1)
                words += [block.words[place] for place in np.compress(has_vector, places).tolist()]
                vectors.append(rescaled(found[has_vector], 1.0))
            size += len(keys)
            show(f"{size:,} vectors")

    rows = _rows_of_terms(terms, words)
    synonyms, antonyms = (_numbered(part, rows, len(words)) for part in lexicon)
    synonyms = synonyms[~np.isin(synonyms @ [len(words), 1], antonyms @ [len(words), 1])]
    if not len(synonyms) + len(antonyms):
        fault = "no pair of words" if rows else "no word"
        raise NoVectorsError(
            f"the lexicon shares {fault} with {name}; are they in one language? "
            f"It has {_some(sorted(terms))}, and the vectors have {_some(words)}"
        )
    used = np.unique(np.concatenate([synonyms, antonyms]))
    others = [row for row, word in enumerate(words) if folded(word) not in wanted]
    directions = np.concatenate(vectors)
    return Constraints(
        [words[row] for row in used.tolist()],
        directions[used],
        np.searchsorted(used, synonyms),
        np.searchsorted(used, antonyms),
        [words[row] for row in others],
        directions[others],
        size,
        sum(frequent) / max(len(frequent), 1),
    )


def _rows_of_terms(terms: Iterable[str], words: list[str]) -> dict[str, int]:
    """Return the place in `words` of each term that has one."""
    backwards = list(enumerate(words))[::-1]  # so that the first of two words counts
    exact, alike = {word: row for row, word in backwards}, {folded(word): row for row, word in backwards}

    def row_of(term: str) -> int | None:
        return exact.get(term.replace(" ", "_"), alike.get(folded(term)))

    found = ((term, row_of(untagged(term)) if (row := row_of(term)) is None else row) for term in terms)
    return {term: row for term, row in found if row is not None}


def _numbered(links: Iterable[Link], rows: Mapping[str, int], words: int) -> np.ndarray:
    """Return the distinct pairs of two different words that have rows, with the lower row first."""
    pairs = np.array([rows.get(term, -1) for term in chain.from_iterable(links)], np.int64).reshape(-1, 2)
    pairs.sort(axis=1)
    return distinct(pairs[(pairs[:, 0] >= 0) & (pairs[:, 0] != pairs[:, 1])], max(words, 1))


def _some(words: list[str]) -> str:
    return ", ".join(f"{word!r:.40}" for word in words[:_WORDS_SHOWN]) or "none"
