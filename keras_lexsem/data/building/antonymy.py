"""Antonym and synonym pairs from a wordnet and from lists (section 8.2.1)."""

from collections.abc import Container, Iterable
from itertools import combinations, product

import numpy as np
import pandas as pd

from keras_lexsem.data.building.wordnets import Wordnet
from keras_lexsem.data.pairs import WORD_CLASSES, pair_frame
from keras_lexsem.errors import LexsemError


def antonym_words(net: Wordnet) -> list[tuple[str, str, str]]:
    """Return a wordnet's antonyms as a word class's letter and two words."""
    if net.antonym_words is not None:
        return net.antonym_words
    return [(a[0], *words) for a, b in net.antonyms for words in product(net.lemmas.get(a, ()), net.lemmas.get(b, ()))]


def build_antonymy(
    net: Wordnet,
    more: Iterable[tuple[str, str, int]] = (),
    antonym_share: float | None = None,
    vocabulary: Container[str] | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Merge a wordnet's antonyms and synonyms with `more` labelled pairs.

    Each pair comes once, in a random direction, with its word class in `subset` (`all` where the
    wordnet does not have it). A pair that the sources give both labels is left out.

    Args:
        net: The wordnet.
        more: Further pairs, with label 1 for antonyms and 0 for synonyms.
        antonym_share: The share of antonyms to reach, by sampling the class that is in excess.
        vocabulary: The only words to use.
        seed: Decides the sample, the order and the directions.
    """
    rows = [(a, b, 1, WORD_CLASSES[part]) for part, a, b in antonym_words(net)]
    rows += [(a, b, 0, WORD_CLASSES[name[0]]) for name, words in net.lemmas.items() for a, b in combinations(words, 2)]
    rows += [(a, b, label, "all") for a, b, label in more]
    found: tuple[dict[tuple[str, str], str], ...] = ({}, {})
    for a, b, label, subset in sorted(rows, key=lambda row: (row[3] == "all", row[3])):
        if a != b and label in (0, 1) and (vocabulary is None or (a in vocabulary and b in vocabulary)):
            found[label].setdefault((min(a, b), max(a, b)), subset)
    pairs = [sorted(found[label].keys() - found[1 - label].keys()) for label in (0, 1)]
    if not all(pairs):
        raise LexsemError(f"the sources give {len(pairs[1])} antonym and {len(pairs[0])} synonym pairs")
    sizes = [len(pairs[0]), len(pairs[1])]
    if antonym_share is not None:
        if not 0 < antonym_share < 1:
            raise LexsemError(f"the share of antonyms is between 0 and 1, not {antonym_share}")
        total = min(sizes[0] / (1 - antonym_share), sizes[1] / antonym_share)
        sizes = [round(total * (1 - antonym_share)), round(total * antonym_share)]
    rng = np.random.default_rng(seed)
    chosen = [(pairs[label][i], label) for label in (0, 1) for i in rng.permutation(len(pairs[label]))[: sizes[label]]]
    chosen = [chosen[i] for i in rng.permutation(len(chosen))]
    turns = rng.integers(2, size=len(chosen))
    frame = pair_frame((pair[turn], pair[1 - turn], label) for (pair, label), turn in zip(chosen, turns, strict=True))
    return frame.assign(subset=[found[label][pair] for pair, label in chosen])
