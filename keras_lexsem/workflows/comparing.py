"""The difference between two sets of predictions, with its interval."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from keras_lexsem.data.datasets import dataset_named, load_dataset
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.grouping import Grouping
from keras_lexsem.experiments.runs.predictions import Predictions, first_test_file, read_predictions
from keras_lexsem.report.bootstrap import Outcomes, interval
from keras_lexsem.report.outcomes import f1_outcomes

type Predicted = str | Path | pd.DataFrame


class Difference(NamedTuple):
    """Two F1 scores, the first minus the second, and the ends of that difference's 95% interval."""

    first: float
    second: float
    difference: float
    low: float
    high: float


def compare(dataset: str, first: Predicted, second: Predicted, *, leak_free: bool = False) -> Difference:
    """Compare two sets of predictions for a data set's test pairs, as the report compares two rows.

    An F1 is the mean over the word classes, and the interval is a paired bootstrap over the pairs.

    Args:
        dataset: The data set's name.
        first: A file of pairs with predicted labels, or a DataFrame of `word1`, `word2` and either
            `relation`, as `predict` returns, or `label`. The order of the pairs does not matter.
        second: The predictions to compare them with, in either form.
        leak_free: Whether to leave out the test pairs that are in training.
    """
    relation, test = dataset_named(dataset).relation, first_test_file(load_dataset(dataset).test)
    subsets, _, groups = Grouping.of_pairs(test, relation).columns()
    kept = ~(test.leaked.to_numpy(bool) & leak_free)

    def outcomes(predicted: Predicted, name: str) -> Outcomes:
        predictions = _predictions(predicted, name)
        predictions.refuse_missing(test, dataset)
        predictions.refuse_repeats([test])
        labels, answers = test.label.to_numpy(bool)[kept], predictions.answers(test, relation)[None, kept]
        return f1_outcomes(labels, answers, subsets[kept], None if groups is None else groups[kept], fixed=True)

    both = outcomes(first, "the first set"), outcomes(second, "the second set")
    a, b = (float(found.values[0]) for found in both)
    return Difference(a, b, a - b, *interval(*both, spread=None))


def _predictions(predicted: Predicted, name: str) -> Predictions:
    if not isinstance(predicted, pd.DataFrame):
        return read_predictions(Path(predicted))
    answers = "relation" if "relation" in predicted else "label"
    if not {"word1", "word2", answers} <= set(predicted.columns):
        raise LexsemError(f"{name} needs the columns word1, word2 and either relation or label")
    return Predictions(predicted.assign(label=predicted[answers]), name)
