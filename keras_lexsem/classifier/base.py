"""What every model that a user can load offers, whether it was trained here or came with the package."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.classifier import VOCABULARY
from keras_lexsem.classifier.vocabularies import Vocabulary
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import ANY_RELATIONS

UNKNOWN = "unknown"


class Judge(NamedTuple):
    """Each function takes pairs as `(n, 2)` positions in a list of words.

    Attributes:
        probabilities: Gives their `(n, labels)` probabilities.
        seen: Tells which of them were in training.
        estimates: Gives probabilities that leave out whatever is too slow for a whole vocabulary.
    """

    probabilities: Callable[[np.ndarray], np.ndarray]
    seen: Callable[[np.ndarray], np.ndarray]
    estimates: Callable[[np.ndarray], np.ndarray]


class Classifier(ABC):
    """Judges pairs of words, and finds a word's partners.

    Attributes:
        relation: `antonymy`, `hypernymy` or `relations`.
    """

    relation: str

    @property
    @abstractmethod
    def labels(self) -> LabelSet:
        """Its answers."""

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of its `labels`."""
        return self.labels.names

    @abstractmethod
    def prepare(self, words: Sequence[str]) -> Judge:
        """Encode some words, and return what judges pairs of them."""

    @abstractmethod
    def vocabulary(self, size: int) -> list[str]:
        """Return up to so many of the words that it can offer as answers, the commonest first."""

    @abstractmethod
    def word_vectors(self, words: Sequence[str], encoded: bool) -> tuple[list[str], np.ndarray]:
        """Return, once each, those words that it can read, and their vectors before or after its encoder."""

    @abstractmethod
    def neighbours(
        self, words: str | Sequence[str], kind: str | None = None, top: int = 10, vocabulary: Vocabulary = VOCABULARY
    ) -> pd.DataFrame:
        """Return what the function `keras_lexsem.neighbours` does. The model keeps its vocabulary encoded."""

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Return `(pairs, labels)` probabilities, in the order of `classes`. They are NaN if a word has no vector."""
        positions: dict[str, int] = {}
        numbered = [positions.setdefault(word, len(positions)) for pair in pairs for word in pair]
        if not numbered:
            return np.empty((0, len(self.classes)))
        return self.prepare(list(positions)).probabilities(np.reshape(numbered, (-1, 2)))

    def scores(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Return each pair's score, which `scores_from` describes, or NaN where a word has no vector."""
        return self.scores_from(self.probabilities(pairs))

    def scores_from(self, probabilities: np.ndarray) -> np.ndarray:
        """Return the probability of antonymy or hypernymy, that of the answer among any relations, or the rating."""
        if self.labels.scale:
            return np.asarray(probabilities @ self.labels.scale)
        return np.asarray(probabilities.max(axis=1) if self.relation == ANY_RELATIONS else probabilities[:, 1])
