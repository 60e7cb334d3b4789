"""Training and applying a Keras model through Keras's own loop, which works on every back end."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import numpy as np

Tables = Sequence[np.ndarray]
"""What a model knows of the words: arrays with a row for each word. The first holds their vectors."""
Method = Callable[[Any, Any], Any]
"""Takes a model and a batch of inputs, and returns an array, or a dict of arrays, with a row for each input."""

_PAIRS_PER_PASS = 256


def inputs_of(tables: Tables, pairs: np.ndarray) -> list[np.ndarray]:
    """Return a model's inputs for `(..., 2)` row numbers: from each table, the first words' rows and the second's."""
    return [table.take(pairs[..., side], axis=0) for table in tables for side in (0, 1)]


def padded(rows: np.ndarray, size: int) -> np.ndarray:
    """Repeat rows until there are `size`, since a back end compiles anew for each shape."""
    return rows if len(rows) == size else np.resize(rows, (size, *rows.shape[1:]))


def call(model: keras.Model, inputs: Any) -> Any:
    """Return a model's outputs, without dropout."""
    return model(inputs, training=False)


class KerasEngine:
    """Runs a model. Its weights and its optimiser's state stay in the model's own variables."""

    def __init__(self, model: keras.Model) -> None:
        self.model = model

    def epoch(
        self, tables: Tables, pairs: np.ndarray, labels: np.ndarray, batch_size: int, *per_pair: np.ndarray
    ) -> float:
        """Train the compiled model on `(n, 2)` row numbers in the order given, and return the mean loss.

        `per_pair` are further inputs, each with a row for each pair.
        """
        inputs, labels = [*inputs_of(tables, pairs), *per_pair], labels.astype(np.float32)
        return float(self.model.fit(inputs, labels, batch_size, shuffle=False, verbose=0).history["loss"][0])

    def loss(self, tables: Tables, pairs: np.ndarray, labels: np.ndarray, outputs: np.ndarray) -> float:
        """Return the compiled model's mean loss, given its outputs for the pairs."""
        x, y, y_pred = keras.tree.map_structure(
            keras.ops.convert_to_tensor, (inputs_of(tables, pairs), labels.astype(np.float32), outputs)
        )
        return float(self.model.compute_loss(x, y, y_pred))

    def apply(self, method: Method, inputs: Any) -> Any:
        """Return `method(model, inputs)` as NumPy arrays."""
        tensors = keras.tree.map_structure(keras.ops.convert_to_tensor, inputs)
        return keras.tree.map_structure(keras.ops.convert_to_numpy, method(self.model, tensors))

    def release(self) -> None:
        """Let go of anything that would keep a large model in memory after its engine is gone."""

    def outputs(self, tables: Tables, pairs: np.ndarray) -> np.ndarray:
        """Return the model's `(n, outputs)` for `(n, 2)` row numbers."""
        batches = (pairs[start : start + _PAIRS_PER_PASS] for start in range(0, len(pairs), _PAIRS_PER_PASS))
        found = [self.apply(call, inputs_of(tables, padded(batch, _PAIRS_PER_PASS))) for batch in batches]
        return np.concatenate(found)[: len(pairs)].reshape(len(pairs), -1)
