"""A ready-made model's probabilities: the network's, calibrated, and overruled by the pairs that the sources state."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from keras_lexsem.ready.contents import Contents
from keras_lexsem.ready.negation import is_negation, negations
from keras_lexsem.ready.network import Encoded, ReadyNetwork
from keras_lexsem.ready.relations import ANTONYM, RELATIONS, SYNONYM, UNRELATED

FOLDER = Path(__file__).with_name("models")
STATED_SHARE = 0.9
"""A stated pair's relation has this probability, and the network shares out the rest."""
# Among stated partners, a word at this rank in the vocabulary counts half as much as the commonest.
_HALF_AS_COMMON = 5000
# A physical thing gets an antonym only from so high a score, or from a pair that is stated so strongly.
_LEAST_SCORE_IF_CONCRETE, _LEAST_STRENGTH_IF_CONCRETE = 0.5, 0.1


def model_file(name: str) -> Path:
    """Return where the package has a ready-made model."""
    return FOLDER / f"{name}.npz"


@cache
def predictor_named(name: str) -> ReadyPredictor:
    """Return a ready-made model, which is read once in a process."""
    return ReadyPredictor(Contents.from_bytes(model_file(name).read_bytes()))


class ReadyPredictor(ReadyNetwork):
    """Gives probabilities in two settings, which differ in how likely two words are to be related at all.

    `probabilities` is for pairs that someone has reason to ask about. `retrieval_scores` is for a word paired with
    every other, where nearly all pairs are unrelated. `building/calibration.py` describes the `calibration` arrays.
    """

    def calibration_inputs(self, encoded: Encoded, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the network's `(n, relations)` logits, and whether each pair differs by a negating affix."""
        negated = [is_negation(encoded.terms[first], encoded.terms[second]) for first, second in pairs.tolist()]
        return self.logits(encoded.encodings, pairs), np.array(negated, bool)

    def probabilities(self, encoded: Encoded, pairs: np.ndarray, with_stated: bool = True) -> np.ndarray:
        """Return `(n, relations)` probabilities for `(n, 2)` rows of some terms. An unreadable term gives NaN."""
        calibration, (logits, negated) = self.contents.calibration, self.calibration_inputs(encoded, pairs)
        case = encoded.in_vocabulary[pairs].all(axis=1).astype(int)
        logits = calibration["scale"][case] * logits + calibration["bias"][case]
        logits[:, ANTONYM] += calibration["negation"][case, 0] * negated
        found = softmax(logits.astype(float), axis=1)
        if with_stated:
            stated = self.contents.stated.relations(encoded.numbers[pairs])
            rows = stated != UNRELATED
            found[rows] = (1 - STATED_SHARE) * found[rows] + STATED_SHARE * np.eye(len(RELATIONS))[stated[rows]]
        first, second = np.array(encoded.terms, object)[pairs.T]
        found[(first == second) & ~np.isnan(found[:, 0])] = np.eye(len(RELATIONS))[SYNONYM]
        return found

    def retrieval_scores(
        self, query: Encoded, candidates: Encoded, relation: int, with_stated: bool = True
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each candidate's probability of being in a relation to one term, and whether the sources state it.

        A stated pair scores above `STATED_SHARE`, by how common its senses and its word are, and any other below.
        A candidate that is too improbable to offer scores 0. Without `with_stated`, the sources' pairs and word
        classes have no say.
        """
        calibration = self.contents.calibration
        logits = self.logits_against(query.encodings[0], candidates.encodings)
        negated = candidates.places.get_indexer(list(negations(query.terms[0])))
        logits[ANTONYM, negated[negated >= 0]] += calibration["retrieval-negation"]
        scores = STATED_SHARE * softmax(logits, axis=0)[relation]
        scores[~(scores >= calibration["least-score"][relation])] = 0
        stated = np.zeros(len(scores), bool)
        if with_stated:
            partners, relations, strengths = self.contents.stated.partners(query.numbers[0])
            places = candidates.places.get_indexer([self.contents.words[partner] for partner in partners.tolist()])
            merits = strengths * _HALF_AS_COMMON / (_HALF_AS_COMMON + partners)
            offered = relations == relation
            if relation == ANTONYM and query.in_vocabulary[0] and calibration["concrete"][query.numbers[0]]:
                scores[scores < _LEAST_SCORE_IF_CONCRETE] = 0
                offered &= strengths >= _LEAST_STRENGTH_IF_CONCRETE
            overruled = offered * (STATED_SHARE + (1 - STATED_SHARE) * merits)
            scores[places[places >= 0]], stated[places[places >= 0]] = overruled[places >= 0], True
        return scores, stated

    def same_language(self, query: Encoded) -> np.ndarray:
        """Tell which of the vocabulary's words share a language with one term. Outside the vocabulary, all do."""
        in_language = self.contents.in_language
        own = in_language[:, query.numbers[0]] if query.in_vocabulary[0] else slice(None)
        return np.asarray(in_language[own].any(axis=0))
