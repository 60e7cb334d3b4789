"""A faster equivalent of `Model.fit` on JAX, which runs many training steps in each compiled call.

What is compiled depends on the network, the optimiser's kind and the batch size alone. The pairs, their number, the
learning rate and the loss's margins are arguments, so other data sets, seeds and trials use the same compilation.
"""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import jax
import keras
import numpy as np

from keras_lexsem.losses.margin_loss import MarginLoss
from keras_lexsem.training.engines import xla
from keras_lexsem.training.engines.keras_engine import KerasEngine, Method, Tables, inputs_of, padded

# One compiled call trains on about this many pairs: enough to amortise its overhead, and few enough for Ctrl-C to work.
_PAIRS_PER_CALL = 1024
# How many compiled programs are cached. Each keeps a model in memory.
_ARCHITECTURES_KEPT = 8


class JaxEngine(KerasEngine):
    """Runs a model through `stateless_call` and its optimiser through `stateless_apply`.

    Args:
        model: The model, compiled if it is to be trained.
        architecture: A cache key, equal for models that differ only in weights, margins and learning rate. Models
            with the same key are traced once per process. `None` disables this reuse.
        brief: Whether the work is so short that optimised compilation would cost more time than it saves.
    """

    def __init__(self, model: keras.Model, architecture: Hashable, brief: bool) -> None:
        super().__init__(model)
        xla.keep_compilations()
        self._example, self._brief = _Example(architecture or object(), model), brief

    def epoch(
        self, tables: Tables, pairs: np.ndarray, labels: np.ndarray, batch_size: int, *per_pair: np.ndarray
    ) -> float:
        model, optimizer = self.model, self.model.optimizer
        if not optimizer.built:
            optimizer.build(model.trainable_variables)
        variables = (model.trainable_variables, model.non_trainable_variables, optimizer.variables)
        margins = {name: np.float32(value) for name, value in getattr(model.loss, "margins", {}).items()}
        places, shares = _batches(len(pairs), batch_size)
        steps = max(_PAIRS_PER_CALL // batch_size, 1)

        train = _training_program(self._example, self._brief)
        state, total = _values(variables), np.float32(0)
        for start in range(0, len(places), steps):
            block = slice(start, start + steps)
            chosen = padded(places[block], steps)
            inputs = [*inputs_of(tables, pairs[chosen]), *(rows[chosen] for rows in per_pair)]
            batches = inputs, labels[chosen].astype(np.float32), padded(shares[block], steps)
            state, total = train(state, total, batches, len(places[block]), margins)
        for group, values in zip(variables, state, strict=True):
            for variable, value in zip(group, values, strict=True):
                variable.assign(value)
        return float(total) / len(pairs)

    def apply(self, method: Method, inputs: Any) -> Any:
        apply = _applying_program(self._example, self._brief)
        return jax.device_get(apply(method, [variable.value for variable in self.model.variables], inputs))

    def release(self) -> None:
        _training_program.cache_clear()
        _applying_program.cache_clear()


def _batches(count: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Split `count` pairs into batches. Return their indices and their weights in the mean loss, as `(batches, size)`.

    The last batch is padded with repeats of its own pairs, which have weight 0.
    """
    last = np.arange((count - 1) // size * size, count)
    places = np.append(np.arange(last[0]), padded(last, size)).reshape(-1, size)
    shares = np.full(places.shape, 1 / size, np.float32)
    shares[-1] = (np.arange(size) < len(last)) / len(last)
    return places, shares


def _values(groups: Any) -> Any:
    return tuple([variable.value for variable in group] for group in groups)


@dataclass(frozen=True)
class _Example:
    """A cache key that compares by `architecture` alone, and carries one model of that architecture to trace."""

    architecture: Hashable
    model: keras.Model = field(compare=False)

    def options(self, brief: bool) -> dict[str, Any]:
        """Return the compiler's options for a model of this size."""
        weights = sum(math.prod(variable.shape) for variable in self.model.variables)
        return xla.options(brief, large=weights > xla.LARGE_MODEL_WEIGHTS)


@lru_cache(_ARCHITECTURES_KEPT)
def _training_program(example: _Example, brief: bool) -> Any:
    """Return `_train` for a model whose optimiser is built. It is compiled when it is first called.

    It is kept apart from `_applying_program`, whose example may be a model that was never set up for training.
    """
    return jax.jit(partial(_train, example.model), donate_argnums=0, compiler_options=example.options(brief))


@lru_cache(_ARCHITECTURES_KEPT)
def _applying_program(example: _Example, brief: bool) -> Any:
    """Return `_apply` for a model. It is compiled when it is first called."""
    return jax.jit(partial(_apply, example.model), static_argnums=0, compiler_options=example.options(brief))


def _apply(model: keras.Model, method: Method, values: Any, inputs: Any) -> Any:
    with keras.StatelessScope(list(zip(model.variables, values, strict=True))):
        return method(model, inputs)


def _train(model: keras.Model, state: Any, total: Any, batches: Any, count: Any, margins: Any) -> tuple[Any, Any]:
    """Take a step on each of the first `count` batches. Return the new state, and `total` plus the pairs' losses."""

    def batch_loss(trainable: Any, others: Any, inputs: Any, labels: Any, shares: Any) -> tuple[Any, Any]:
        outputs, others, penalties = model.stateless_call(trainable, others, inputs, training=True, return_losses=True)
        return (pair_losses(model.loss, labels, outputs, margins) * shares).sum() + sum(penalties), others

    def step(number: Any, carried: Any) -> Any:
        (trainable, others, moments), total = carried
        inputs, labels, shares = jax.tree.map(lambda stacked: stacked[number], batches)
        (loss, others), gradients = jax.value_and_grad(batch_loss, has_aux=True)(
            trainable, others, inputs, labels, shares
        )
        trainable, moments = model.optimizer.stateless_apply(moments, gradients, trainable)
        return (trainable, others, moments), total + loss / shares[0]

    return jax.lax.fori_loop(0, count, step, (state, total))


def pair_losses(loss: Any, labels: Any, outputs: Any, margins: Mapping[str, Any]) -> Any:
    """Return the `(batch,)` values of a `Loss` or of a function, or the one value that it gives for a whole batch."""
    if isinstance(loss, MarginLoss):
        values = loss.function(labels, outputs, **margins)
    elif isinstance(loss, keras.losses.Loss):
        values = loss.call(labels, outputs)
    else:
        # As Keras does for a plain function, labels get the shape of a single column of outputs.
        values = loss(labels[:, None] if outputs.shape[1:] == (1,) else labels, outputs)
    return values.mean(axis=range(1, values.ndim))
