"""The input of an analysis."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from keras_lexsem.data.pairs import Splits, checksum
from keras_lexsem.experiments.records import Record
from keras_lexsem.experiments.runs.pairs import Run
from keras_lexsem.training.learned import read_learned
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer, make_scorer
from keras_lexsem.vectors import VectorTable, load_vectors


class Subject:
    """A row's data set and the keys of its published values. After `trained` is called, it has the model too."""

    def __init__(self, dataset: str, splits: Splits | None, published: Sequence[str]) -> None:
        self.dataset, self.published = dataset, published
        self._parts = tuple(splits or ())

    def identity(self) -> object:
        """Return what the subject contributes to a record's name."""
        return [self.dataset, self.published, [checksum(frame) for frame in self._parts]]

    def trained(self, run: Run, records: Sequence[Record], weights: Path) -> None:
        """Add the row's first run and its weights, and the records of all its runs."""
        self.run, self.records, self._weights = run, records, weights
        self.rule = Rule(*records[0]["rules"][""])

    @property
    def splits(self) -> Splits:
        """The data set's parts."""
        return Splits(*self._parts)

    @property
    def published_pairs(self) -> list[tuple[str, str]]:
        """The word pairs that the paper lists, under keys such as `pair=cold/warm`."""
        return [(a, b) for a, b in (key.removeprefix("pair=").split("/") for key in self.published)]

    @cached_property
    def scorer(self) -> Scorer:
        """The trained model."""
        return make_scorer(self.run.recipe, read_learned(self._weights), self.run.inputs.table.matrix.shape[1])

    def vectors(self, words: Sequence[str]) -> VectorTable:
        """Return any words' vectors, from the source that the model was trained on."""
        table = self.run.inputs.table
        return load_vectors(table.source, words, table.matrix.shape[1])

    def outputs(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Return the model's outputs for any pairs."""
        words = [word for pair in pairs for word in pair]
        table = self.vectors(words)
        return self.scorer.outputs(
            self.scorer.encode(table.matrix, table.words.tolist()), table.words.get_indexer(words).reshape(-1, 2)
        )
