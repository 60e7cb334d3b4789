"""The verdict of the `best` model of any relations on pairs of words."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from keras_lexsem.training.blending import blended
from keras_lexsem.training.families.relations import RelationsMember, RelationsRecipe, member_weights
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.network_scorer import EncodingScorer, on_all_cores
from keras_lexsem.training.relations.evidence import PairEvidence, Words
from keras_lexsem.training.relations.reversal import Reversal
from keras_lexsem.vectors.centring import centred

_PAIRS_PER_PASS = 1024


class Encoded(NamedTuple):
    """Some `words`, and their encodings by each of the `networks`."""

    words: Words
    networks: list[Any]


class RelationsScorer:
    """Averages the networks' logits, folds the reverse classes into the labels, and calibrates the result."""

    def __init__(self, recipe: RelationsRecipe, learned: Learned, width: int) -> None:
        assert learned.labels is not None
        self._weights, self._evidence, self._reversal = learned.weights, PairEvidence(learned), Reversal(learned.labels)
        member = RelationsMember(self._reversal.class_count, self._evidence.width)
        members = (member_weights(learned, number) for number in range(recipe.members))
        self._networks = [EncodingScorer(member, recipe, weights, width) for weights in members]

    def transform(self, vectors: np.ndarray, encoding: str = "F") -> np.ndarray:
        """Return word vectors as the networks take them, or after the first network's encoder."""
        return self._networks[0].transform(centred(vectors, self._weights["means"]), encoding)

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Encoded:
        """Do for each word all that does not depend on its partner."""
        prepared = self._evidence.words(vectors, words)
        return Encoded(prepared, [network.encode(prepared.vectors, words) for network in self._networks])

    def class_probabilities(self, encoded: Encoded, pairs: np.ndarray) -> np.ndarray:
        """Return the networks' `(pairs, classes)` probabilities, before folding and calibration."""

        def logits_of(some: np.ndarray) -> np.ndarray:
            evidence, networks = (
                self._evidence.of_pairs(encoded.words, some),
                zip(self._networks, encoded.networks, strict=True),
            )
            return np.mean([network.outputs(rows, some, evidence) for network, rows in networks], axis=0)

        return np.asarray(on_all_cores(partial(self._reversal.both_ways, logits_of), pairs, _PAIRS_PER_PASS))

    def outputs(self, encoded: Encoded, pairs: np.ndarray) -> np.ndarray:
        """Return `(pairs, labels)` logits."""
        (folding,) = self._weights["folding"]
        return blended([self.class_probabilities(encoded, pairs) @ folding], self._weights["calibration"])
