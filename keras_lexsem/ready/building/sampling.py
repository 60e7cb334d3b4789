"""The batches that a ready-made model is trained on."""

from typing import NamedTuple

import numpy as np

from keras_lexsem.ready.building.lexicon import Matrix
from keras_lexsem.ready.building.materials import DOUBTFUL
from keras_lexsem.ready.held_out import is_validation_pair
from keras_lexsem.ready.relations import ANTONYM, COHYPONYM, HYPERNYM, MERONYM, RELATIONS, REVERSED, SYNONYM, UNRELATED

# The share of a batch's words that are drawn as the pairs of each relation. The rest are drawn at random.
_SHARES = {ANTONYM: 0.3, SYNONYM: 0.22, HYPERNYM: 0.22, COHYPONYM: 0.1, MERONYM: 0.03}


class Batch(NamedTuple):
    """The `(n,)` numbers of some `words`, their `offsets` for `AllPairs`, and the `(n, n)` classes of their pairs."""

    words: np.ndarray
    offsets: np.ndarray
    classes: np.ndarray


class Sampler:
    """Draws related pairs of one language. Each of their words is then an unrelated partner for the other words.

    Related pairs are far more common in such a batch than among all the pairs of a vocabulary. A pair's odds are raised
    by its chance of being drawn, over the product of its words' chances. The network is given the words' part of that
    as offsets, and `log_rates` is the pairs' part, so its logits can be put back to those of the whole vocabulary.

    Args:
        relations: `(vocabulary, vocabulary)`, as in `Materials`.
        trained: Which words may be drawn.
        size: How many words a batch has.

    Attributes:
        log_rates: For each relation, what a batch adds to its logit, beside the offsets.
    """

    def __init__(self, relations: Matrix, trained: np.ndarray, size: int) -> None:
        self._relations, self._words, listed = relations, np.flatnonzero(trained), relations.tocoo()
        usable = trained[listed.row] & trained[listed.col] & ~is_validation_pair(*listed.coords)
        self._pairs = {
            relation: np.column_stack(listed.coords)[usable & (listed.data == relation)] for relation in _SHARES
        }
        self._counts = {relation: round(share * size / 2) for relation, share in _SHARES.items()}
        self._at_random = size - 2 * sum(self._counts.values())

        expected, rates = trained * self._at_random / len(self._words), np.zeros(len(RELATIONS))
        for relation, pairs in self._pairs.items():
            rate = self._counts[relation] / len(pairs)
            expected += rate * np.bincount(pairs.ravel(), minlength=len(trained))
            np.add.at(rates, [relation, REVERSED[relation]], rate)
        usual = size / len(self._words)
        self._offsets = np.log(usual / np.where(trained, expected, usual)).astype(np.float32)
        self.log_rates = np.log(rates[1:] / usual**2)

    def draw(self, rng: np.random.Generator) -> Batch:
        """Return a batch, with its words in random order. Of the related pairs, only those that were drawn count."""
        drawn = [
            pairs[rng.integers(len(pairs), size=self._counts[relation])] for relation, pairs in self._pairs.items()
        ]
        words = np.concatenate([*drawn, rng.choice(self._words, self._at_random)], axis=None)
        listed = self._relations[words][:, words].toarray()
        classes = np.where(listed == UNRELATED, UNRELATED, DOUBTFUL).astype(np.int8)
        first = np.arange(0, len(words) - self._at_random, 2)
        for cells in ((first, first + 1), (first + 1, first)):
            classes[cells] = listed[cells]
        order = rng.permutation(len(words))
        return Batch(words[order], self._offsets[words[order]], classes[order][:, order])
