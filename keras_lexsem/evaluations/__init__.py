"""Evaluations of any source of word vectors. Each leaves out the items that have a word without a vector."""

from collections.abc import Callable

from keras_lexsem.evaluations import analogy, classification, matching, words
from keras_lexsem.evaluations.result import Result

# A task's revision is raised when its results change, so that no older record is reused.
_LATER_REVISIONS = {"triples": 2}

TASKS: dict[str, Callable[..., Result]] = {
    "analogy": analogy.analogy,
    "similarity": words.similarity,
    "triples": words.triples,
    "matching": matching.matching,
    "lr": classification.logistic_regression,
    "cnn": classification.convolutional_network,
}
"""Each takes a `Source` and `Materials`."""

EXPERIMENT_TASKS: dict[str, Callable[..., Result]] = TASKS | {
    "nearest-words": words.nearest,
    "nearest-sentences": matching.nearest,
    "similarity-and-analogy": words.similarity_and_analogy,
}
"""What a declaration may name: those, two case studies, and two tasks in one record."""


def revision(task: str) -> int:
    """Return the revision of a task's code."""
    return _LATER_REVISIONS.get(task, 1)
