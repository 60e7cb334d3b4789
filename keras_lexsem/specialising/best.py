"""Our own method: Attract-Repel for the lexicon's words, and a network that carries the change to all others."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from keras_lexsem.specialising.constraints import Constraints
from keras_lexsem.specialising.methods import Method
from keras_lexsem.specialising.relatives import Relatives
from keras_lexsem.specialising.shift_network import ShiftNetwork
from keras_lexsem.specialising.table_training import attract_repel
from keras_lexsem.vectors.scaling import rescaled

# Beside its relatives' pairs, a word's own count double. The network's opinion of it counts less than that of them.
_OWN_PAIRS, _OWN_PREDICTION = 2, 0.25
# So many frequent words that the lexicon lacks can be relatives too. The pairs of their forms count this much for them.
_FURTHER_STEMS, _LENT_PAIRS = 10_000, 0.5
# From fewer words the network learns little but noise, so its gain falls with the root of their number.
_WORDS_FOR_FULL_GAIN = 10_000


class Best:
    """Adds a shift to each word's direction. The original stays in the result, and with it the word's topic.

    1. Attract-Repel gives a shift to each word of the lexicon.
    2. A network learns to predict that shift from the word's vector.
    3. A word's estimate is a mean of the two, in which the network prevails where the lexicon says little.
    4. Its shift is a mean of its own estimate and its relatives'. The forms of a word then move together, which keeps
       the differences between them that analogies rest on.
    """

    def __init__(self, constraints: Constraints, method: Method, seed: int, forms: Mapping[str, str]) -> None:
        self.method, before, degrees = method, constraints.directions, constraints.degrees
        after = rescaled(attract_repel(constraints, method, seed), 1.0)
        # A word's shift is the part of its new direction that is at right angles to the old.
        shifts = after - np.einsum("ij,ij->i", after, before)[:, None] * before

        # The known words are the lexicon's, and then the further stems, which are in no pair.
        stems = constraints.other_words[:_FURTHER_STEMS]
        known = np.concatenate([before, constraints.other_directions[: len(stems)]])
        self._degrees = np.pad(degrees, (0, len(stems))).astype(np.float32)
        self._shifts = np.pad(shifts, ((0, len(stems)), (0, 0)))
        self._relatives = Relatives([*constraints.words, *stems], known, self._degrees, constraints.antonyms, forms)

        places, rows, _ = self._relatives.links(constraints.other_words, constraints.other_directions).T
        derived = places[rows < len(before)]  # the other words that are forms of the lexicon's
        self._lend_to_stems(constraints, len(before) + np.setdiff1d(np.arange(len(stems)), derived))
        staying = np.delete(constraints.other_directions, derived, axis=0)
        self._network = ShiftNetwork(before, shifts, degrees, staying, method.network_epochs, seed)
        self._predicted = self._network.shifts(known)
        # A prediction weighs as much as the pairs of a typical word.
        self._network_weight = float(np.median(degrees))
        self._share_of_gain = min(len(before) / _WORDS_FOR_FULL_GAIN, 1) ** 0.5

    def _lend_to_stems(self, constraints: Constraints, stems: np.ndarray) -> None:
        """Give known words such as `walk`, which the lexicon lacks, the shifts of its `walking` and `walker`."""
        forms, rows, _ = self._relatives.links(constraints.words, constraints.directions).T
        size = len(self._degrees)
        pairs = sparse.csr_array((self._degrees[forms], (rows, forms)), (size, size))[stems]
        self._shifts[stems] = pairs @ self._shifts / np.maximum(pairs.sum(axis=1), 1)[:, None]
        self._degrees[stems] = _LENT_PAIRS * pairs.sum(axis=1)

    def __call__(self, words: list[str], vectors: np.ndarray) -> np.ndarray:
        """Return the new `(words, width)` vectors, each at its old length."""
        directions, gain = rescaled(vectors, 1.0), self.method.network_gain * self._share_of_gain
        places, rows, is_own = self._relatives.links(words, directions, self.method.relatives).T
        pairs = _OWN_PAIRS * self._degrees[rows, None]
        estimates = pairs * self._shifts[rows] + self._network_weight * gain * self._predicted[rows]
        estimates /= pairs + self._network_weight

        weights = np.where(is_own, pairs[:, 0], self._degrees[rows] + self._network_weight)
        by_word = sparse.csr_array((weights, (places, np.arange(len(places)))), (len(words), len(places)))
        own_weight = _OWN_PREDICTION * self._network_weight
        total = by_word @ estimates + own_weight * gain * self._network.shifts(directions)
        shifts = total / (by_word.sum(axis=1) + own_weight)[:, None]
        moved = rescaled(directions + self.method.strength * shifts, 1.0)
        return np.asarray(moved * np.linalg.norm(vectors, axis=1, keepdims=True))
