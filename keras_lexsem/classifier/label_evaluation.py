"""Scoring a model of any relations: by label, or by Spearman's correlation if its relation is graded."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.classifier.base import UNKNOWN, Classifier
from keras_lexsem.classifier.streaming import score_stream
from keras_lexsem.console import say
from keras_lexsem.data.label_codes import listed
from keras_lexsem.data.labels import MOST_LABELS, LabelSet, number_of
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.errors import LexsemError
from keras_lexsem.training.label_metrics import average_f1, confusion_matrix, scores_by_label, spearman
from keras_lexsem.training.probabilities import NO_ANSWER, answers_of


def evaluate_any(model: Classifier, pairs: pd.DataFrame, ignore: Sequence[str] = ()) -> dict[str, Any]:
    """Return the scores that `keras_lexsem.evaluate` describes, for pairs whose labels are as they were written."""
    if pairs.empty:
        raise LexsemError("there are no pairs to evaluate")
    scorer = _RatingScorer(model, pairs, ignore) if model.labels.scale else _LabelScorer(model.labels, pairs, ignore)
    blocks = score_stream(model, ((first, second, 0) for first, second in keys_of(pairs)))
    answers, seen = map(np.concatenate, zip(*((scorer.answers(found), seen) for _, found, seen in blocks), strict=True))
    scores = scorer.scores(answers, np.ones(len(pairs), bool)) | {"in-training": int(seen.sum())}
    if seen.any() and not seen.all():
        scores |= {f"unseen-{name}": value for name, value in scorer.scores(answers, ~seen).items()}
    return scores | scorer.details(answers)


class _RatingScorer:
    """A pair without an answer counts as having the mean of the other answers."""

    def __init__(self, model: Classifier, pairs: pd.DataFrame, ignore: Sequence[str]) -> None:
        ratings = pairs.label.map({label: number_of(label) for label in set(pairs.label)})
        if ignore:
            raise LexsemError("a graded relation has no label to ignore")
        if ratings.isna().any():
            raise LexsemError(
                f"the model's relation is graded, but {pairs.label[ratings.isna()].iloc[0]!r} is no rating"
            )
        self._ratings, self.answers = ratings.to_numpy(float), model.scores_from

    def scores(self, answers: np.ndarray, chosen: np.ndarray) -> dict[str, Any]:
        own, missing = answers[chosen], np.isnan(answers[chosen])
        own[missing] = 0 if missing.all() else own[~missing].mean()
        return {"spearman": spearman(self._ratings[chosen], own), "pairs": len(own), "unanswered": int(missing.sum())}

    def details(self, answers: np.ndarray) -> dict[str, Any]:
        return {}


class _LabelScorer:
    """Its labels are the model's, then any others that the pairs have, and last the lack of an answer."""

    def __init__(self, labels: LabelSet, pairs: pd.DataFrame, ignore: Sequence[str]) -> None:
        counts = pairs.label.value_counts()
        if len(counts) > MOST_LABELS:
            raise LexsemError(
                f"the pairs have more than {MOST_LABELS} distinct labels; name their column with --columns"
            )
        columns = {label: labels.find(label) for label in counts.index}
        others = {str(label): int(counts[label]) for label, column in columns.items() if column is None}
        if len(others) == len(columns):
            raise LexsemError(
                f"the pairs have none of the model's labels ({', '.join(labels.names)}): {listed(others)}"
            )
        if others:
            say(f"The model never answers these labels, so their pairs count as wrong: {listed(others)}.")
        extended = LabelSet(labels.labels + LabelSet.named(others).labels)
        self._names = [*extended.names, UNKNOWN]
        codes = {label: extended.names.index(str(label)) if own is None else own for label, own in columns.items()}
        self._codes, self._ignored = pairs.label.map(codes).to_numpy(int), [extended.find(label) for label in ignore]
        if None in self._ignored:
            raise LexsemError(
                f"there is no label {ignore[self._ignored.index(None)]!r} to ignore, only {', '.join(extended.names)}"
            )
        if set(codes.values()) <= set(self._ignored):
            raise LexsemError("every label of the pairs is ignored")

    def answers(self, probabilities: np.ndarray) -> np.ndarray:
        found = answers_of(probabilities)
        return np.where(found == NO_ANSWER, len(self._names) - 1, found)

    def scores(self, answers: np.ndarray, chosen: np.ndarray) -> dict[str, Any]:
        confusion = confusion_matrix(self._codes[chosen], answers[chosen], len(self._names))
        counts = {"pairs": int(confusion.sum()), "unanswered": int(confusion[:, -1].sum())}
        return average_f1(confusion, self._ignored) | {"accuracy": int(confusion.trace()) / counts["pairs"]} | counts

    def details(self, answers: np.ndarray) -> dict[str, Any]:
        confusion, names = confusion_matrix(self._codes, answers, len(self._names)), self._names[:-1]
        answered = self._names if confusion[:, -1].any() else names
        return {
            "labels": dict(zip(names, scores_by_label(confusion), strict=False)),
            "confusion": {
                name: dict(zip(answered, row, strict=False))
                for name, row in zip(names, confusion.tolist(), strict=False)
            },
        }
