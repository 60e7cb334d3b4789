"""A model's probabilities: `(pairs, labels)`, with a row of NaN for a pair that cannot be answered."""

from collections.abc import Sequence

import numpy as np

NO_ANSWER = -1
_TINY = 1e-12


def answers_of(probabilities: np.ndarray) -> np.ndarray:
    """Return each pair's most probable column, or `NO_ANSWER`."""
    return np.where(np.isnan(probabilities[:, 0]), NO_ANSWER, probabilities.argmax(axis=1))


def among_first(probabilities: np.ndarray, count: int) -> np.ndarray:
    """Return the probabilities of the first few labels, given that the answer is one of them."""
    kept = probabilities[:, :count]
    return np.asarray(kept / kept.sum(axis=1, keepdims=True))


def one_way(forward: np.ndarray, backward: np.ndarray, directed: Sequence[int]) -> np.ndarray:
    """Return the probabilities of some pairs, such that no directed label is the answer for a pair and its reverse.

    Where it would be, the direction in which it is less probable loses it to the next most probable label.

    Args:
        forward: The pairs' probabilities.
        backward: Those of the same pairs reversed.
        directed: The columns of the directed labels.
    """
    both = np.stack([forward, backward]).astype(float)
    still_possible = np.ones(both.shape, bool)
    for _ in directed:  # the next most probable label may be in conflict too
        answers, tops = both.argmax(axis=2), both.max(axis=2)
        in_conflict = (answers[0] == answers[1]) & np.isin(answers[0], directed)
        sides, rows = np.nonzero(in_conflict & (tops <= tops[::-1]))
        still_possible[sides, rows, answers[sides, rows]] = False
        kept = np.maximum(both[sides, rows], _TINY)
        lowered = (kept * still_possible[sides, rows]).max(axis=1) * (1 - tops[1 - sides, rows])
        kept = np.where(still_possible[sides, rows], kept, np.minimum(kept, lowered[:, None]))
        both[sides, rows] = kept / np.maximum(kept.sum(axis=1, keepdims=True), _TINY)
    return np.asarray(both[0])
