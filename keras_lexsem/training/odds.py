"""A binary model's probabilities, factored into whether a pair is related and, if so, which label it has."""

from typing import NamedTuple

import numpy as np


class Odds(NamedTuple):
    """Two probabilities for each pair. Both are NaN for a pair that the model cannot score.

    Attributes:
        forced: The probability of the relation, when the choice is between label 0 and label 1 alone.
        unrelated: The probability of being neither.
    """

    forced: np.ndarray
    unrelated: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """A column each for label 0, label 1 and unrelated."""
        related = 1 - self.unrelated
        return np.stack([related * (1 - self.forced), related * self.forced, self.unrelated], axis=1)

    @property
    def answers(self) -> np.ndarray:
        """The most probable column, or -1 where there is no answer."""
        return np.where(np.isnan(self.forced), -1, self.probabilities.argmax(axis=1))

    def two_way(self) -> Odds:
        """Return the odds with `unrelated` ruled out."""
        return Odds(self.forced, 0 * self.forced)
