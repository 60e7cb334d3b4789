"""From WordNet's synsets and Fallows's lists to relations between words.

Each relation is a sparse `(words, words)` matrix of strengths. A link between two senses is as strong as the product
of the senses' shares of their words, so `dog` is strongly a `canine` and only weakly a `villain`.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array as Matrix

from keras_lexsem.data.building.fallows import fallows_pairs
from keras_lexsem.ready.building.senses import sense_shares, synset_links
from keras_lexsem.ready.relations import ANTONYM, COHYPONYM, HOLONYM, HYPERNYM, REVERSED, SYNONYM

Strengths = dict[int, Matrix]
"""A matrix for each of some relations, by the relation's number."""

# A sense with at least this share of its word's uses is a common one.
_COMMON_SHARE = 0.15
_SIMILAR_ADJECTIVE, _INDIRECT_ANTONYM, _IN_FALLOWS = 0.3, 0.1, 0.15  # strengths, where a shared synset has 1
_EACH_STEP_UP = 0.7  # what a hypernym's strength is multiplied by
# A synset with more descendants than this, such as `object` or `abstraction`, says nothing as a distant hypernym.
_MOST_DESCENDANTS = 12_000
# The most words in a family of siblings, or of cousins, that still have something in common.
_MOST_SIBLINGS, _MOST_COUSINS = 60, 200


class Lexicon:
    """One language's relations between `words`.

    Args:
        language: `en` or `es`.
        words: The rows and columns of every matrix. Other words are left out.
        with_fallows: Whether English has Fallows's dictionary beside WordNet.
    """

    def __init__(self, language: str, words: pd.Index, with_fallows: bool = True) -> None:
        self._words, self._links, self._language = words, synset_links(), language
        self._with_fallows = with_fallows and language == "en"
        senses = sense_shares(language)
        senses = senses[words.get_indexer(senses.word) >= 0]
        places = (words.get_indexer(senses.word), self._links.names.get_indexer(senses.synset))
        self._all_senses = Matrix((senses.share.to_numpy(np.float32), places), (len(words), len(self._links.names)))
        self._common_senses = self._all_senses * (self._all_senses >= _COMMON_SHARE)

    def direct(self, common_only: bool = False) -> Strengths:
        """Return the pairs that the sources list. WordNet's antonyms are stronger than any other pair."""
        senses, links = self._common_senses if common_only else self._all_senses, self._links
        similar = _SIMILAR_ADJECTIVE * self._between(self._common_senses, links.heads)
        return {
            SYNONYM: senses @ senses.T + similar + self._fallows["synonym"],
            ANTONYM: self._wordnet_antonyms(senses) + self._fallows["antonym"],
            HYPERNYM: self._between(senses, links.hypernyms),
            HOLONYM: self._between(senses, links.wholes),
        }

    def distant_hypernyms(self) -> Strengths:
        """Return the hypernyms that are two or more steps above a word's common senses."""
        up = self._links.hypernyms
        step, distant = _EACH_STEP_UP * up @ up, 0 * up
        while step.nnz:
            step, distant = _EACH_STEP_UP * step @ up, distant.maximum(step)
        telling = (distant > 0).sum(axis=0) <= _MOST_DESCENDANTS
        return {HYPERNYM: self._between(self._common_senses, Matrix(distant * telling))}

    def indirect_antonyms(self) -> Strengths:
        """Return the words of opposed synsets, and each satellite adjective with the opposite of its head."""
        opposed = self._links.opposites + self._links.heads @ self._links.opposites
        return {ANTONYM: _INDIRECT_ANTONYM * self._between(self._common_senses, opposed)}

    def siblings(self) -> Strengths:
        """Return the co-hyponyms: words whose common senses have the same direct hypernym."""
        return {COHYPONYM: _within_families(self._common_senses @ self._links.hypernyms, _MOST_SIBLINGS)}

    def doubtful(self) -> Matrix:
        """Return the pairs that no source lists but that may well be related, and so cannot be called unrelated."""
        senses, links, direct = self._common_senses, self._links, self.direct(common_only=True)
        synonyms, antonyms = (direct[relation] + direct[relation].T for relation in (SYNONYM, ANTONYM))
        in_clusters = senses @ links.heads
        found = synonyms @ (synonyms + antonyms) + in_clusters @ links.opposites @ in_clusters.T
        found += _within_families(senses @ links.hypernyms @ links.hypernyms, _MOST_COUSINS)
        found += sum(self.direct().values())
        return Matrix((found + found.T) > 0)

    def _between(self, senses: Matrix, links: Matrix) -> Matrix:
        return Matrix(senses @ links @ senses.T)

    def _wordnet_antonyms(self, senses: Matrix) -> Matrix:
        opposed = self._between(senses, self._links.opposites)
        if self._language != "en":  # only English says which of the synsets' words are the antonyms
            return 2 * opposed
        listed = self._of_pairs(self._links.antonyms) > 0
        return Matrix(listed * np.float32(2) + listed * self._between(self._all_senses, self._links.opposites) * 2)

    @cached_property
    def _fallows(self) -> dict[str, Matrix]:
        pairs = fallows_pairs() if self._with_fallows else pd.DataFrame(columns=["word1", "word2", "label"])
        listed = {label: self._of_pairs(pairs[pairs.label == label]) for label in ("synonym", "antonym")}
        return {label: Matrix(_IN_FALLOWS * (found + found.T)) for label, found in listed.items()}

    def _of_pairs(self, pairs: pd.DataFrame) -> Matrix:
        rows = np.stack([self._words.get_indexer(pairs.word1), self._words.get_indexer(pairs.word2)])
        rows = rows[:, (rows >= 0).all(axis=0)]
        return Matrix((np.ones(rows.shape[1], np.float32), tuple(rows)), (len(self._words), len(self._words)))


def _within_families(members: Matrix, most: int) -> Matrix:
    """Return the pairs that share a family of at most so many words, given the `(words, families)` memberships."""
    small = Matrix(members * ((members > 0).sum(axis=0) <= most))
    return Matrix(small @ small.T)


def strongest(*parts: Mapping[int, Matrix]) -> pd.DataFrame:
    """Return each pair of two words once, as `first` < `second`, with its strongest `relation` and that `strength`."""
    frames = []
    for relation, matrix in (item for part in parts for item in part.items()):
        found = matrix.tocoo()
        first, second = np.sort(found.coords, axis=0)
        relations = np.where(found.row == first, relation, REVERSED[relation]).astype(np.int8)
        frames.append(pd.DataFrame({"first": first, "second": second, "relation": relations, "strength": found.data}))
    pairs = pd.concat(frames).query("first != second and strength > 0")
    pairs = pairs.sort_values(["first", "second", "strength"], ascending=[True, True, False])
    return pairs.drop_duplicates(["first", "second"], ignore_index=True)
