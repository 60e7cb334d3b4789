"""Train on integer labels when it is not known which integer is the positive class.

In a pair file, 1 is the positive class. But scikit-learn's `cross_val_predict` and its ensembles encode the classes in
alphabetical order before an estimator sees them, so `antonym` and `hypernym` arrive as 0. Most networks treat the two
classes differently, and would learn little with them swapped. The integers do not reveal whether that has happened, so
both assignments are trained and compared.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.classifier.learning import learn_with_loss
from keras_lexsem.classifier.preparing import Prepared
from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.data.pairs import UNRELATED, keys_of
from keras_lexsem.training.probabilities import among_first, answers_of
from keras_lexsem.vectors import VectorTable
from keras_lexsem.vectors.scaling import rescaled

_CLEARLY_LOWER_LOSS = 0.02  # in cross-entropy for each pair


def may_be_renumbered(labels: Any) -> bool:
    """Tell whether labels could come from scikit-learn's `LabelEncoder`: a NumPy `intp` array with no negatives."""
    return isinstance(labels, np.ndarray) and labels.dtype == np.intp and labels.min(initial=0) == 0


def least_similar_class(pairs: pd.DataFrame, table: VectorTable) -> int:
    """Return the class whose pairs have the lowest mean cosine similarity. It is taken to be the unrelated class."""
    first, second = rescaled(table.matrix, 1.0)[table.rows_of(pairs).T]
    return int(pd.Series((first * second).sum(axis=1)).groupby(pairs.label.to_numpy()).mean().idxmin())


def learn_either_way(relation: str, pairs: Prepared, seed: int) -> TrainedModel:
    """Train once with each class as the positive one, and keep class 1 unless class 0 does clearly better.

    In both cases, the returned model predicts the label numbers that it was given.
    """
    as_given, loss = learn_with_loss(relation, pairs, seed)
    if not pairs.recipe.family.may_exchange_labels:
        return as_given
    turned = pairs._replace(train=_exchanged(pairs.train), val=_exchanged(pairs.val))
    exchanged, exchanged_loss = learn_with_loss(relation, turned, seed)
    exchanged = replace(exchanged, slope=-exchanged.slope)
    # A calibrated model's two training losses are comparable, and come from many more pairs than a validation score.
    if pairs.recipe.family.calibrated:
        return exchanged if exchanged_loss < loss - _CLEARLY_LOWER_LOSS else as_given
    val_gains, train_gains = (_right(exchanged, part) - _right(as_given, part) for part in (pairs.val, pairs.train))
    standard_error = val_gains.std() / len(val_gains) ** 0.5
    return exchanged if val_gains.mean() + train_gains.mean() > standard_error else as_given


def _exchanged(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.assign(label=pairs.label.where(pairs.label == UNRELATED, 1 - pairs.label))


def _right(model: TrainedModel, pairs: pd.DataFrame) -> np.ndarray:
    """Return 1 for each correct prediction and 0 for each wrong one, leaving out pairs labelled unrelated."""
    pairs = pairs[pairs.label != UNRELATED]
    answers = answers_of(among_first(model.probabilities(keys_of(pairs)), 2))
    return np.asarray(answers == pairs.label.to_numpy(), float)
