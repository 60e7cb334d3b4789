"""From a method's name to the function that moves any word."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from keras_lexsem.data.read_ahead import read_ahead
from keras_lexsem.errors import LexsemError
from keras_lexsem.specialising.constraints import Constraints
from keras_lexsem.specialising.methods import Method
from keras_lexsem.specialising.relatives import Spellings
from keras_lexsem.vectors.blocks import Block
from keras_lexsem.vectors.scaling import rescaled

Specialiser = Callable[[list[str], np.ndarray], np.ndarray]
"""Takes words and their `(words, width)` vectors, and returns the new vectors, each at its old length."""

_SAME_VECTOR = 0.9999


def fit(constraints: Constraints, method: Method, seed: int = 0, forms: Mapping[str, str] | None = None) -> Specialiser:
    """Train a method. Only those that need Keras import it.

    `forms` has the base of each irregular form, such as `go` for `went`, which `best` then moves together.
    """
    if method.name == "best":
        from keras_lexsem.specialising.best import Best

        return Best(constraints, method, seed, forms or {})
    if method.name == "retrofit":
        from keras_lexsem.specialising.retrofitting import retrofit

        if not len(constraints.synonyms):
            raise LexsemError("retrofit uses only synonyms, and no pair of them has vectors; choose another method")
        return Replacement(constraints, retrofit(constraints.directions, constraints.synonyms, method.epochs))
    from keras_lexsem.specialising.table_training import attract_repel, counter_fit

    train = attract_repel if method.name == "attract-repel" else counter_fit
    return Replacement(constraints, train(constraints, method, seed))


def specialised(blocks: Iterable[Block], specialiser: Specialiser) -> Iterator[tuple[list[str], np.ndarray]]:
    """Yield each block's words with their new vectors."""
    for words, vectors in read_ahead((block.words, block.vectors(range(len(block.words)))) for block in blocks):
        yield words, specialiser(words, vectors)


class Replacement:
    """Gives the lexicon's words their `moved` directions, and leaves every other word as it is.

    A word in another case moves too if it has the same vector, as in spaCy's packages.
    """

    def __init__(self, constraints: Constraints, moved: np.ndarray) -> None:
        self._spellings = Spellings(constraints.words)
        self._before, self._after = constraints.directions, rescaled(moved, 1.0)

    def __call__(self, words: list[str], vectors: np.ndarray) -> np.ndarray:
        places, rows = self._spellings.links(words).T
        lengths = np.linalg.norm(vectors[places], axis=1)
        same = np.einsum("ij,ij->i", vectors[places], self._before[rows]) > _SAME_VECTOR * lengths
        result = vectors.copy()
        result[places[same]] = self._after[rows[same]] * lengths[same, None]
        return result
