"""What the evaluations share: their result, and looking words up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from keras_lexsem.errors import NoVectorsError
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.scaling import rescaled
from keras_lexsem.vectors.source import Source


@dataclass(frozen=True)
class Result:
    """What an evaluation found.

    Attributes:
        scores: By name.
        right: For each score that is an accuracy, which items were right.
        rows: A case study's.
        groups: A number for each item, which it shares with the items that are not independent of it.
        group_means: For each score that is a mean over the items, its value in each of those groups.
    """

    scores: dict[str, float]
    right: dict[str, np.ndarray] = field(default_factory=dict)
    rows: list[list[str]] = field(default_factory=list)
    groups: np.ndarray | None = None
    group_means: dict[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def of(cls, right: dict[str, np.ndarray], further: dict[str, float]) -> Result:
        """Return accuracies, with further scores."""
        return cls({name: float(items.mean()) for name, items in right.items()} | further, right)


def looked_up(source: Source, texts: Sequence[Sequence[str]], unit: bool = True) -> tuple[np.ndarray, list[list[int]]]:
    """Return vectors, by default of length 1, and the rows of those words of each text that have one."""
    table = load_vectors(source, chain.from_iterable(texts))
    rows = {word: row for row, word in enumerate(table.words.tolist()) if table.known[row]}
    return rescaled(table.matrix, 1.0 if unit else None), [[rows[w] for w in text if w in rows] for text in texts]


def require(count: int, source: Source) -> None:
    """Refuse to score too few items."""
    if count < 2:
        raise NoVectorsError(f"{source.name} has vectors for too few of its words")
