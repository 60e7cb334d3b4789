"""A user's file of predictions for a data set's test pairs, scored as a run is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from keras_lexsem.data.datasets import dataset_named
from keras_lexsem.data.label_codes import label_codes
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.data.reading.pair_files import read_pairs
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.records import Record
from keras_lexsem.experiments.runs.scoring import packed_answers, score_rows

_NO_ANSWER = "unknown"
_PAIRS_NAMED = 3

Pair = tuple[str, str]


class Predictions:
    """Pairs with predicted labels, in any order. `unknown` and `unrelated` count as not being in the relation.

    A pair may come as often as the test sets have it. Its answers are then taken in order.
    """

    def __init__(self, pairs: pd.DataFrame, name: str) -> None:
        self._pairs, self._name = pairs, name
        self._counts = Counter(keys_of(pairs))

    def missing(self, test: pd.DataFrame) -> list[Pair]:
        """Return the test pairs that have no prediction."""
        return [pair for pair in dict.fromkeys(keys_of(test)) if pair not in self._counts]

    def refuse_missing(self, test: pd.DataFrame, dataset: str) -> None:
        """Raise an error that names the first test pairs without a prediction, if there are any."""
        if missing := self.missing(test):
            hint = "; some are there in the other order" if any((b, a) in self._counts for a, b in missing) else ""
            raise LexsemError(f"{self._name} misses {len(missing):,} test pairs of {dataset}: {_named(missing)}{hint}")

    def refuse_repeats(self, tests: Iterable[pd.DataFrame]) -> None:
        """Raise an error that names the first pairs that come more often than the test sets have them."""
        allowed = Counter(pair for test in tests for pair in keys_of(test))
        if repeated := [pair for pair, count in self._counts.items() if count > max(allowed[pair], 1)]:
            raise LexsemError(f"{self._name} repeats {len(repeated):,} test pairs: {_named(repeated)}")

    def answers(self, test: pd.DataFrame, relation: str) -> np.ndarray:
        """Return whether each test pair is predicted to be in the relation."""
        labels = self._pairs.label.tolist()
        codes = label_codes(
            Counter(label for label in labels if str(label).lower() != _NO_ANSWER), relation, self._name
        )
        given: dict[Pair, list[bool]] = {}
        for pair, label in zip(keys_of(self._pairs), labels, strict=True):
            given.setdefault(pair, []).append(codes.get(label) == 1)
        return np.array([given[pair].pop(0) if given[pair][1:] else given[pair][0] for pair in keys_of(test)], bool)


def _named(pairs: Sequence[Pair]) -> str:
    return ", ".join(f"{a}/{b}" for a, b in pairs[:_PAIRS_NAMED]) + (" and more" if pairs[_PAIRS_NAMED:] else "")


def read_predictions(path: Path) -> Predictions:
    """Read a file of pairs and predicted labels, such as `lexsem predict` writes."""
    return Predictions(read_pairs(path), str(path))


def first_test_file(test: pd.DataFrame) -> pd.DataFrame:
    """Return the test pairs that have to be predicted: those that `lexsem predict` gives for the data set."""
    return test[test.variant == ""]


def predictions_record(path: Path, dataset: str, test: pd.DataFrame) -> Record:
    """Score a file of predictions. A second test file is scored too if all its pairs are there."""
    predictions, relation = read_predictions(path), dataset_named(dataset).relation
    predictions.refuse_missing(first_test_file(test), dataset)
    scored = first_test_file(test) if predictions.missing(test) else test
    answers = np.zeros(len(test), bool)
    answers[scored.index] = predictions.answers(scored, relation)
    predicted = {"": answers}
    return {
        "dataset": dataset,
        "scores": score_rows(scored, predicted, relation),
        "test": packed_answers(test, predicted),
    }
