"""Batched inference with a trained network."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import keras
import loky
import numpy as np
from threadpoolctl import ThreadpoolController

from keras_lexsem.errors import LexsemError
from keras_lexsem.models import PairModel
from keras_lexsem.training.engines.choice import engine_for
from keras_lexsem.training.engines.keras_engine import Method, padded
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors.scaling import rescaled

# Each batch is padded to one of two sizes, so that few input shapes have to be compiled.
_FEW_ROWS, _WORDS_PER_PASS, _PAIRS_PER_PASS = 64, 512, 2048
_THREADS = ThreadpoolController()


class NetworkScorer:
    """Scores pairs with any trained Keras model, by passing it both words of each pair together."""

    def __init__(self, family: NetworkFamily, recipe: Recipe, learned: Learned, width: int) -> None:
        self._family, self._recipe = family, recipe
        architecture = family.architecture(recipe, width)
        self._engine = engine_for(family.to_keras(recipe, learned, width), architecture and ("scoring", architecture))

    def transform(self, vectors: np.ndarray, encoding: str = "F") -> np.ndarray:
        vectors, model = rescaled(vectors, self._recipe.length), self._engine.model
        if not encoding:
            return vectors
        if not isinstance(model, PairModel) or encoding not in self._encoded(_encode, vectors[:1]):
            raise LexsemError(f"the model {self._recipe.model} encodes pairs, so it has no vector for a single word")
        return np.asarray(self._encoded(_encode_as(encoding), vectors))

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Any:
        return self._family.tables(self._recipe, self._engine.model, vectors, words)

    def outputs(self, encoded: Any, pairs: np.ndarray) -> np.ndarray:
        return self._engine.outputs(encoded, pairs)

    def _encoded(self, method: Method, vectors: np.ndarray) -> Any:
        return _in_padded_batches(partial(self._engine.apply, method), vectors, _WORDS_PER_PASS)


class EncodingScorer(NetworkScorer):
    """Applies a `PairModel`, which encodes each distinct word only once."""

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Any:
        return self._encoded(_encode, self.transform(vectors, ""))

    def outputs(self, encoded: Any, pairs: np.ndarray, *per_pair: np.ndarray) -> np.ndarray:
        def compare(places: np.ndarray) -> Any:
            sides = [{name: rows.take(side, axis=0) for name, rows in encoded.items()} for side in pairs[places].T]
            return self._engine.apply(_compare, [*sides, *(rows[places] for rows in per_pair)])

        return np.asarray(_in_padded_batches(compare, np.arange(len(pairs)), _PAIRS_PER_PASS))


def _encode(model: PairModel, vectors: Any) -> Any:
    return dict(model.encode(vectors))


@cache
def _encode_as(encoding: str) -> Method:
    return lambda model, vectors: model.encode(vectors)[encoding]


def _compare(model: PairModel, sides: Any) -> Any:
    return model.compare(*sides)


def _in_padded_batches(function: Callable[[np.ndarray], Any], rows: np.ndarray, size: int) -> Any:
    size = _FEW_ROWS if len(rows) <= _FEW_ROWS else size

    def on_batch(batch: np.ndarray) -> Any:
        return keras.tree.map_structure(lambda found: found[: len(batch)], function(padded(batch, size)))

    return on_all_cores(on_batch, rows, size)


def on_all_cores(function: Callable[[np.ndarray], Any], rows: np.ndarray, size: int) -> Any:
    """Apply a function to rows in batches, and join the arrays, or the dicts of arrays, that it returns.

    The first batch runs alone, since it may compile.
    """
    first = function(rows[:size])
    if len(rows) <= size:
        return first
    results = keras.tree.map_structure(lambda found: np.empty((len(rows), *found.shape[1:]), found.dtype), first)

    def keep(start: int, found: Any) -> None:
        for whole, part in zip(keras.tree.flatten(results), keras.tree.flatten(found), strict=True):
            whole[start : start + size] = part

    keep(0, first)
    with _THREADS.limit(limits=1), ThreadPoolExecutor(loky.cpu_count()) as pool:
        list(pool.map(lambda start: keep(start, function(rows[start : start + size])), range(size, len(rows), size)))
    return results
