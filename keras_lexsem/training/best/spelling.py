"""Affix features. The affixes are learned from the training pairs, so they work for any language."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

_SHORTEST_STEM, _LONGEST_AFFIX = 3, 3
Change = tuple[str, str, str]


def _shared(first: str, second: str) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )


def change_of(first: str, second: str) -> Change | None:
    """Return what differs between two words that share a stem: `("prefix", "in", "de")` for inflate and deflate."""
    start, end = _shared(first, second), _shared(first[::-1], second[::-1])
    if max(start, end) < max(_SHORTEST_STEM, min(len(first), len(second)) - _LONGEST_AFFIX):
        return None
    return ("prefix", first[:-end], second[:-end]) if end >= start else ("suffix", first[start:], second[start:])


class Spellings:
    """Words indexed by their first and last letters, so that pairs with no common stem are skipped quickly."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = [word.casefold().replace("_", " ") for word in words]
        edges = ([word[part] for word in self._words] for part in (slice(_SHORTEST_STEM), slice(-_SHORTEST_STEM, None)))
        self._edges = np.stack([pd.factorize(np.array(texts, object))[0] for texts in edges], axis=1)

    def changes(self, pairs: np.ndarray) -> dict[int, Change]:
        """Return the affix change of each pair that has one, keyed by the pair's index."""
        places = np.flatnonzero((self._edges[pairs[:, 0]] == self._edges[pairs[:, 1]]).any(axis=1))
        found = (change_of(self._words[a], self._words[b]) for a, b in pairs[places].tolist())
        return {place: change for place, change in zip(places.tolist(), found, strict=True) if change}


class Affixes:
    """Counts of how often each affix change occurs in positive and in negative training pairs.

    Each kind of change is counted too: whether a prefix or a suffix is added, removed or replaced.
    """

    def __init__(self, spellings: Spellings, pairs: np.ndarray, labels: np.ndarray, symmetric: bool) -> None:
        self._symmetric = symmetric
        self._counts: Counter[tuple[object, int]] = Counter(
            (key, int(labels[place]))
            for place, change in spellings.changes(pairs).items()
            for key in self._keys(change)
        )

    def _keys(self, change: Change) -> tuple[object, object]:
        side, *affixes = change
        first, second = sorted(affixes) if self._symmetric else affixes
        return (side, first, second), (side, bool(first), bool(second))

    def evidence(self, spellings: Spellings, pairs: np.ndarray) -> np.ndarray:
        """Return the smoothed log odds of each pair's change and of its kind, and whether it has one."""
        found = np.zeros((len(pairs), 3))
        for place, change in spellings.changes(pairs).items():
            odds = ((self._counts[key, 1] + 1) / (self._counts[key, 0] + 1) for key in self._keys(change))
            found[place] = *odds, np.e
        return np.log(found, out=found, where=found > 0)
