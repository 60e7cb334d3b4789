"""What the comparisons in this folder share: larger validation parts, and a CSV file of the scores.

No test pair is used. The benchmarks' own validation parts are too small to tell recipes apart, so these are cut from
the training and validation pairs together.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from filelock import FileLock

from keras_lexsem.data.datasets import dataset_named, load_dataset, select
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import words_of
from keras_lexsem.storage import cache_dir
from keras_lexsem.training.blending import logs_of
from keras_lexsem.training.label_metrics import average_f1, confusion_matrix, spearman
from keras_lexsem.training.relations.reversal import targets_of

_HELD_OUT_PAIRS, _HELD_OUT_WORDS = 0.25, 0.15
_TESTED_ON_NEW_WORDS = ("cogalex5", "hyperlex-lexical", "xie2021_lexical")


def larger_validation(dataset: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return training and validation pairs. Where the test words are new, each validation pair has a new word."""
    pairs = pd.concat(select(load_dataset(dataset), None, dataset_named(dataset).lexical)[:2], ignore_index=True)
    rng = np.random.default_rng(0)
    if dataset in _TESTED_ON_NEW_WORDS:
        chosen = [word for word in sorted(words_of(pairs)) if rng.random() < _HELD_OUT_WORDS]
        held_out = (pairs.word1.isin(chosen) | pairs.word2.isin(chosen)).to_numpy()
    else:
        held_out = rng.random(len(pairs)) < _HELD_OUT_PAIRS
    return pairs[~held_out], pairs[held_out]


def validation_scores(dataset: str, labels: LabelSet, codes: np.ndarray, probabilities: np.ndarray) -> dict[str, float]:
    """Return the benchmark's own `score`, and the `cross-entropy`, which varies less from run to run."""
    if labels.scale:
        score = spearman(codes, probabilities[:, 1])
    else:
        ignored = [labels.names.index(name) for name in dataset_named(dataset).ignored_labels]
        confusion = confusion_matrix(codes, probabilities.argmax(axis=1), len(labels.names))
        score = average_f1(confusion, ignored)["weighted-f1"]
    return {"score": score, "cross-entropy": -(targets_of(codes, labels) * logs_of(probabilities)).sum(axis=1).mean()}


def add_row(path: Path, row: Mapping[str, Any]) -> None:
    """Add a row to a comparison's CSV file. Several processes may do so at once."""
    with FileLock(cache_dir("locks") / path.name):
        pd.DataFrame([row]).to_csv(path, mode="a", header=not path.exists(), index=False, float_format="%.4g")
