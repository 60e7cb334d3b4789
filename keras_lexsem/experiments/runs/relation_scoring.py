"""From a model's probabilities for a benchmark of several relations to the scores in a record."""

import numpy as np
import pandas as pd

from keras_lexsem.data.labels import LabelSet, bare, relation_named
from keras_lexsem.data.pairs import Splits, words_of
from keras_lexsem.experiments.records import Record
from keras_lexsem.training.label_metrics import average_f1, confusion_matrix, spearman
from keras_lexsem.training.probabilities import one_way

# A score on fewer pairs than these would say next to nothing.
_FEWEST_PAIRS = 30


def answers_both_ways(labels: LabelSet, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the final probabilities of the test pairs and of their reverses, given those two sets in a row."""
    forward, backward = np.split(probabilities, 2)
    return one_way(forward, backward, labels.directed), one_way(backward, forward, labels.directed)


def score(
    test: pd.DataFrame, labels: LabelSet, probabilities: np.ndarray, ignored: tuple[str, ...]
) -> dict[str, float]:
    """Return the benchmark's measure: Spearman's correlation, or the mean F1 of the labels that are not ignored."""
    if labels.scale:
        return {"spearman": spearman(test.label.to_numpy(), probabilities[:, 1]), "pairs": len(test)}
    codes = pd.Index(labels.names).get_indexer(test.label)
    confusion = confusion_matrix(codes, probabilities.argmax(axis=1), len(labels.names))
    return average_f1(confusion, [labels.find(name) for name in ignored]) | {"pairs": len(test)}


def further_scores(
    splits: Splits, labels: LabelSet, forward: np.ndarray, backward: np.ndarray, ignored: tuple[str, ...]
) -> list[Record]:
    """Return the scores that remembering the training words cannot earn.

    `unseen-words` is the measure on the pairs with a word that training never saw, and `both-unseen` on those with two.
    `reversed` is for the hypernym pairs: the share that are `accepted` in reverse, and that are accepted `both-ways`.
    """
    test, seen = splits.test, words_of(splits.train, splits.val)
    unseen = 2 - test.word1.isin(seen).to_numpy(int) - test.word2.isin(seen).to_numpy(int)
    rows = [
        {"variant": variant, **score(test[chosen], labels, forward[chosen], ignored)}
        for variant, chosen in (("unseen-words", unseen >= 1), ("both-unseen", unseen == 2))
        if chosen.sum() >= _FEWEST_PAIRS
    ]
    for column, name in enumerate(labels.names):
        if relation_named(name) == "hypernym" or bare(name) == "hypo":  # the latter is K&H+N's name for it
            as_given, in_reverse = (found[test.label == name].argmax(axis=1) == column for found in (forward, backward))
            shares = {"accepted": float(in_reverse.mean()), "both-ways": float((as_given & in_reverse).mean())}
            rows.append({"variant": "reversed", **shares, "pairs": len(as_given)})
    return rows
