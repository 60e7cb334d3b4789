"""Evaluate a model on labelled pairs, both on all of them and on those that it did not see in training."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.data.pairs import UNRELATED
from keras_lexsem.training.metrics import scores_from_counts
from keras_lexsem.training.probabilities import NO_ANSWER, among_first, answers_of


@dataclass(frozen=True)
class Confusion:
    """Confusion matrices. Rows are the gold labels 0, 1 and unrelated; columns are those three and "no answer".

    Attributes:
        all_pairs: The matrix of all the pairs.
        unseen: The matrix of the pairs not seen in training, or `None` if the model did not record its pairs.
        forced: Whether a model that could answer `unrelated` had to choose between the two other answers.
        called_unrelated: How many pairs it predicts to be unrelated when that answer is allowed.
    """

    all_pairs: np.ndarray
    unseen: np.ndarray | None
    forced: bool
    called_unrelated: int


def count_answers(model: TrainedModel, blocks: Iterable[tuple[pd.DataFrame, np.ndarray, np.ndarray]]) -> Confusion:
    """Count a model's answers by label, from blocks of pairs, their probabilities, and whether each was in training.

    Unless some pairs are labelled unrelated, the model has to choose between the two other answers, as in the papers.
    """
    free, forced = np.zeros((2, 2, 3, 4), int)  # each by whether the pair was in training, label, and answer
    for block, probabilities, seen in blocks:
        np.add.at(free, (seen.astype(int), block.label, answers_of(probabilities)), 1)
        np.add.at(forced, (seen.astype(int), block.label, answers_of(among_first(probabilities, 2))), 1)
    has_unrelated = bool(free[:, UNRELATED].any())
    counts = free if has_unrelated else forced
    return Confusion(
        all_pairs=counts.sum(axis=0),
        unseen=None if model.seen_pairs is None else counts[0],
        forced=model.recipe.knows_unrelated and not has_unrelated,
        called_unrelated=int(free[:, :, 2].sum()),
    )


def scores_of(counts: np.ndarray) -> dict[str, float]:
    """Return the relation's precision, recall and F1, the accuracy, and how many `pairs` and `unanswered` there are."""
    pairs = int(counts.sum())
    scores = scores_from_counts(int(counts[1, 1]), int(counts[:, 1].sum()), int(counts[1].sum()))
    return scores | {
        "accuracy": int(counts.trace()) / pairs,
        "pairs": pairs,
        "unanswered": int(counts[:, NO_ANSWER].sum()),
    }
