"""Finding the words that a word is a form of, such as `walk` for `Walking` and `sing` for `sang`.

Spelling proposes them, by rules that know no language or by a list of irregular forms, and the vectors have to agree.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

import numpy as np

from keras_lexsem.specialising.constraints import folded
from keras_lexsem.vectors.scaling import rescaled

_SHORTEST_STEM, _LONGEST_ENDING = 3, 5
# The cosine is taken around the vectors' mean, so that one threshold suits spaces of any shape.
_LEAST_COSINE = 0.35
# Latin, Greek and Cyrillic vowels, and the accents that any letter may have.
_VOWELS = dict.fromkeys([*map(ord, "aeiouαεηιουωаеиоуыэюя"), *range(0x300, 0x370)])  # noqa: RUF001


class Spellings:
    """Finds the known words that are spelt as a word is, apart from case."""

    def __init__(self, words: Sequence[str]) -> None:
        self.keys = list(map(folded, words))
        self.rows: dict[str, list[int]] = defaultdict(list)
        for row, key in enumerate(self.keys):
            self.rows[key].append(row)

    def links(self, words: Sequence[str]) -> np.ndarray:
        """Return `(links, 2)`: a place in `words`, and the row of a known word."""
        links = [(place, row) for place, word in enumerate(words) for row in self.rows.get(folded(word), ())]
        return np.array(links, np.int64).reshape(-1, 2)


class Relatives:
    """Finds a word's relatives among some known words, which may include the word itself.

    A relative is no longer than the word and, less its last letter, begins it. Or it has the same consonants and
    is in more pairs. Or it is the word's base in `forms`. The lexicon's antonyms of a word are never its relatives.

    Args:
        words: The known words.
        directions: Their `(words, width)` vectors at length 1.
        degrees: How many of the lexicon's pairs each is in.
        antonyms: `(pairs, 2)` places in `words`, with the lower first.
        forms: The base of each irregular form, if those are known.
    """

    def __init__(
        self,
        words: Sequence[str],
        directions: np.ndarray,
        degrees: np.ndarray,
        antonyms: np.ndarray,
        forms: Mapping[str, str],
    ) -> None:
        self._forms = forms
        self._spellings, self._degrees = Spellings(words), degrees.tolist()
        self._directions, self._mean = directions, directions.mean(axis=0)
        self._antonyms = set(map(tuple, antonyms.tolist()))
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._by_consonants: dict[str, list[int]] = defaultdict(list)
        for row, key in enumerate(self._spellings.keys):
            self._by_stem[key[: max(len(key) - 1, _SHORTEST_STEM)]].append(row)
            self._by_consonants[_consonants(key)].append(row)

    def links(self, words: Sequence[str], directions: np.ndarray, others: bool = True) -> np.ndarray:
        """Return `(links, 3)`: a place in `words`, a relative's row, and 1 if that is the same word in any case.

        `directions` are the words' own. Without `others`, only the same word counts.
        """
        found = [(place, *link) for place, word in enumerate(words) for link in self._proposed(folded(word), others)]
        links = np.array(found, np.int64).reshape(-1, 3)
        first = rescaled(directions[links[:, 0]] - self._mean, 1.0)
        second = rescaled(self._directions[links[:, 1]] - self._mean, 1.0)
        return links[np.einsum("ij,ij->i", first, second) > _LEAST_COSINE]

    def _proposed(self, key: str, others: bool) -> Iterator[tuple[int, int]]:
        own = self._spellings.rows.get(key, [])
        yield from ((row, 1) for row in own)
        if not others:
            return
        stems = (key[:size] for size in range(max(len(key) - _LONGEST_ENDING, _SHORTEST_STEM), len(key) + 1))
        keys, degree = self._spellings.keys, sum(self._degrees[row] for row in own)
        rows = {row for stem in stems for row in self._by_stem.get(stem, ()) if len(keys[row]) <= len(key)}
        rows.update(row for row in self._by_consonants.get(_consonants(key), ()) if self._degrees[row] > degree)
        rows.update(self._spellings.rows.get(self._forms.get(key, ""), ()))
        for row in rows.difference(own):
            if not any((min(row, same), max(row, same)) in self._antonyms for same in own):
                yield row, 0


def _consonants(key: str) -> str:
    """Return a word's first letter and the consonants after it."""
    letters = normalize("NFD", key)
    return letters[:1] + letters[1:].translate(_VOWELS)
