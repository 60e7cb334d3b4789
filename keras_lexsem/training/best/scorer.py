"""Score word pairs with a trained `best` model."""

import numpy as np

from keras_lexsem.training.best.evidence import ROWS_PER_PASS, EvidenceFinder, Words
from keras_lexsem.training.best.regression import columns
from keras_lexsem.training.families.best import Best, BestRecipe
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.network_scorer import on_all_cores


class BestScorer(EvidenceFinder):
    """Combines a pair's features with the two logistic regressions that are stored in `weights["regressions"]`."""

    def __init__(self, family: Best, recipe: BestRecipe, learned: Learned, width: int) -> None:
        super().__init__(family, recipe, learned, width)
        self._coefficients = np.stack(learned.weights["regressions"], axis=1)

    def outputs(self, words: Words, pairs: np.ndarray) -> np.ndarray:
        """Return `(pairs, 2)` logits: of the relation, given that the words are related; and of being unrelated."""

        def weigh(some: np.ndarray) -> np.ndarray:
            return np.asarray(columns(self.evidence(words, some)) @ self._coefficients)

        return np.asarray(on_all_cores(weigh, pairs, ROWS_PER_PASS))
