"""From yes-or-no predictions for a data set's test pairs to the scores in a record."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from keras_lexsem.experiments.declaration import join_variants
from keras_lexsem.experiments.records import Record, pack
from keras_lexsem.training.metrics import binary_scores, calibration_error


def score_rows(
    test: pd.DataFrame, predicted: Mapping[str, np.ndarray], relation: str, probabilities: np.ndarray | None = None
) -> list[Record]:
    """Return the scores of each word class and test file, and again without the leaked pairs.

    Args:
        test: The pairs to score. Its index numbers them within the whole test part.
        predicted: An answer for each pair of the whole test part, by variant. The headline's variant is empty.
        relation: `antonymy` or `hypernymy`.
        probabilities: The headline's probabilities of the relation, if their calibration is to be scored.
    """
    scores = []
    for (subset, variant), part in test.groupby(["subset", "variant"], sort=False):
        cases = [(name, part, answers) for name, answers in predicted.items()]
        if test.leaked.any():
            cases.append(("leak-free", part[~part.leaked], predicted[""]))
        for name, pairs, answers in cases:
            values = _scores(pairs, answers[pairs.index], relation)
            if probabilities is not None and not name:
                values["calibration-error"] = calibration_error(probabilities[pairs.index], pairs.label.to_numpy())
            scores.append({"subset": subset, "variant": join_variants(variant, name), **values})
    return scores


def packed_answers(test: pd.DataFrame, predicted: Mapping[str, np.ndarray]) -> Record:
    """Return the labels and the answers of every test pair, from which a report draws its intervals."""
    return {
        "pairs": len(test),
        "labels": pack(test.label.to_numpy()),
        "leaked": pack(test.leaked.to_numpy()),
        "predicted": {name: pack(answers) for name, answers in predicted.items()},
    }


def _scores(pairs: pd.DataFrame, predicted: np.ndarray, relation: str) -> dict[str, float]:
    labels = pairs.label.to_numpy(bool)
    counts = np.bincount(2 * labels + predicted, minlength=4).tolist()
    scores = binary_scores(labels, predicted) | dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))
    if relation == "hypernymy" and labels.any():
        groups = (rows for rows in pairs.groupby("word2").indices.values() if labels[rows].any())
        scores["f1-by-hypernym"] = float(np.mean([binary_scores(labels[g], predicted[g])["f1"] for g in groups]))
    return scores
