"""A ready-made model and its two baselines, behind one interface. Words are numbers in the model's vocabulary."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from keras_lexsem.errors import LexsemError
from keras_lexsem.ready.building.lexicon import Lexicon, strongest
from keras_lexsem.ready.predictor import ReadyPredictor
from keras_lexsem.ready.relations import RELATIONS
from keras_lexsem.ready.stated import StatedPairs
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.scaling import rescaled

WordPairs = Sequence[tuple[str, str]]


class ModelSystem:
    """The model itself. It ranks without its stated pairs, which would give a held-out word's answers away."""

    def __init__(self, predictor: ReadyPredictor, language: str) -> None:
        self.predictor, self.language = predictor, language

    def ranking(self, word: int, relation: int) -> np.ndarray:
        """Return a score for each word of the vocabulary as one word's partner. 0 stands for no answer."""
        query = self.predictor.encode([self.predictor.vocabulary.terms[word]])
        return self.predictor.retrieval_scores(query, self.predictor.vocabulary, relation, with_stated=False)[0]

    def verdicts(self, pairs: WordPairs) -> np.ndarray:
        """Return `(pairs, relations)` scores for any words."""
        rows, words = pd.factorize(np.array(pairs, object).ravel())
        return np.nan_to_num(self.predictor.probabilities(self.predictor.encode(words.tolist()), rows.reshape(-1, 2)))


class LookupSystem(ModelSystem):
    """WordNet's direct links, distant hypernyms and indirect antonyms. It does have the held-out words."""

    def _stated(self, words: pd.Index) -> StatedPairs:
        lexicon = Lexicon(self.language, words, with_fallows=False)
        pairs = strongest(lexicon.direct(), lexicon.distant_hypernyms(), lexicon.indirect_antonyms())
        return StatedPairs.of_pairs(pairs, len(words))

    @cached_property
    def _in_vocabulary(self) -> StatedPairs:
        return self._stated(self.predictor.vocabulary.places)

    def ranking(self, word: int, relation: int) -> np.ndarray:
        partners, relations, strengths = self._in_vocabulary.partners(word)
        return np.bincount(partners, strengths * (relations == relation), len(self.predictor.vocabulary.terms))

    def verdicts(self, pairs: WordPairs) -> np.ndarray:
        rows, words = pd.factorize(np.array([self.predictor.spelling(word) for pair in pairs for word in pair], object))
        return np.eye(len(RELATIONS))[self._stated(pd.Index(words, dtype=object)).relations(rows.reshape(-1, 2))]


class CosineSystem(ModelSystem):
    """The cosine of the model's encoder, whatever the relation."""

    def _directions(self, words: Sequence[str]) -> np.ndarray:
        table = load_vectors(self.predictor.encoder, words)
        return rescaled(table.matrix[table.words.get_indexer(words)], 1.0)

    @cached_property
    def _vocabulary(self) -> np.ndarray:
        return self._directions(self.predictor.vocabulary.terms)

    def ranking(self, word: int, relation: int) -> np.ndarray:
        return np.asarray(self._vocabulary @ self._vocabulary[word])

    def verdicts(self, pairs: WordPairs) -> np.ndarray:
        cosines = np.vecdot(*(self._directions(side) for side in zip(*pairs, strict=True)))
        return np.tile(cosines[:, None], len(RELATIONS))


def system_of(baseline: str | None, predictor: ReadyPredictor, language: str) -> ModelSystem:
    """Return the model, or the baseline `wordnet-lookup` or `cosine` on its vocabulary."""
    systems = {None: ModelSystem, "wordnet-lookup": LookupSystem, "cosine": CosineSystem}
    if baseline not in systems:
        raise LexsemError(f"the baselines are wordnet-lookup and cosine, not {baseline!r}")
    return systems[baseline](predictor, language)
