"""What goes into one fit and what comes out: arrays and plain data, which any worker can be sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.vectors import VectorTable

REVISION = 1
"""Raised when a change to training alters its results, so that no older run or trial is reused."""

OnEpoch = Callable[[dict[str, float]], None]
"""Is given each epoch's point of the curve."""


class Examples(NamedTuple):
    """Pairs as `(n, 2)` row numbers of a matrix of word vectors, and their labels.

    In antonymy and hypernymy a label is 1, 0 or, for `best`, -1. For any relations it is a column of the job's `labels`,
    and for a graded relation it is a rating.
    """

    pairs: np.ndarray
    labels: np.ndarray


@dataclass(frozen=True)
class Job:
    """One fit. `score` names further pairs to put through the chosen epoch; their labels stay behind.

    `words` name the rows of `vectors`, and `widths` are those of the sources that are joined in them.
    A job of any relations has its `labels`.
    """

    recipe: Recipe
    vectors: np.ndarray
    train: Examples
    val: Examples
    seed: int = 0
    score: dict[str, np.ndarray] = field(default_factory=dict)
    keep_weights: bool = False
    train_curve: bool = False
    words: Sequence[str] = ()
    widths: Sequence[int] = ()
    labels: LabelSet | None = None


@dataclass(frozen=True)
class Fitted:
    """The epoch with the best validation F1. `outputs` has `val` and the job's `score` pairs."""

    rule: Rule
    val_f1: float
    epoch: int
    curve: list[dict[str, float]]
    outputs: dict[str, np.ndarray]
    learned: Learned | None
    seconds: float = 0.0
    versions: dict[str, str] = field(default_factory=dict)


def make_job(recipe: Recipe, table: VectorTable, train: pd.DataFrame, val: pd.DataFrame, **options: Any) -> Job:
    """Return the job that fits a recipe to labelled pairs. `options` are the further fields of `Job`."""
    labels = recipe.family.labels_in(recipe, train, table)

    def examples(frame: pd.DataFrame) -> Examples:
        if labels and labels.scale:
            return Examples(table.rows_of(frame), frame.label.to_numpy(float))
        codes = pd.Index(labels.names).get_indexer(frame.label) if labels else frame.label.to_numpy()
        return Examples(table.rows_of(frame), codes.astype(np.int8))

    about = {"words": table.words.tolist(), "widths": table.source.widths or [table.matrix.shape[1]], "labels": labels}
    return Job(recipe, table.matrix, examples(train), examples(val), **about, **options)
