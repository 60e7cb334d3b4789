"""The interface for scoring word pairs with a trained model of any family."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from keras_lexsem.training.learned import Learned
from keras_lexsem.training.recipe import Recipe


class Scorer(Protocol):
    """Encodes each word once, and then scores any pairs of them."""

    def transform(self, vectors: np.ndarray, encoding: str = "F", /) -> np.ndarray:
        """Return the named encoding of word vectors, or for `""` the preprocessed vectors that the network takes."""

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Any:
        """Precompute, for each word, everything that does not depend on the other word of a pair."""

    def outputs(self, encoded: Any, pairs: np.ndarray, /) -> np.ndarray:
        """Return the model's outputs for pairs of row numbers."""


def make_scorer(recipe: Recipe, learned: Learned, width: int) -> Scorer:
    """Return the scorer for word vectors of dimension `width`. Calling this loads the Keras back end."""
    return recipe.family.scorer(recipe, learned, width)
