"""Epochs, threads and checkpoints around a kernel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np

from keras_lexsem.console import progress, say
from keras_lexsem.errors import DivergedError
from keras_lexsem.skipgram.corpus import Corpus
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.storage import replacing

_STRETCH = 50_000

TrainStretch = Callable[[np.ndarray, tuple[float, float], np.random.Generator], None]
"""Trains on some word indices, given the learning rate at their start and end, and a random generator."""


class Weights(Protocol):
    """The matrices that a kernel updates in place."""

    @property
    def inputs(self) -> np.ndarray: ...

    @property
    def outputs(self) -> np.ndarray: ...


def run_epochs(
    corpus: Corpus,
    method: Method,
    weights: Weights,
    train: TrainStretch,
    *,
    seed: int,
    threads: int,
    checkpoint: Path | None,
) -> None:
    """Call `train` on every stretch of a corpus, in a new order in each epoch.

    Args:
        corpus: The text.
        method: Has the number of epochs and the learning rates.
        weights: What `train` updates.
        train: The kernel.
        seed: Determines the order and each stretch's generator.
        threads: The number of stretches that are trained at once.
        checkpoint: A file to write after each epoch but the last, and to resume from.

    Raises:
        DivergedError: The weights stopped being finite.
    """
    done = _resume(weights, checkpoint) if checkpoint and checkpoint.exists() else 0
    stretches = -(-corpus.size // _STRETCH)

    def get_rate(step: int) -> float:
        # AdaGrad has no schedule.
        passed = 0 if method.name == "wetd" else step / (stretches * method.epochs)
        last_rate = min(method.min_learning_rate, method.learning_rate)
        return method.learning_rate + (last_rate - method.learning_rate) * passed

    def run_step(step: int, stretch: int) -> None:
        words = corpus.read(stretch * _STRETCH, _STRETCH)
        train(words, (get_rate(step), get_rate(step + 1)), np.random.default_rng([seed, step]))

    with (
        progress(f"Training {method.name}", stretches * (method.epochs - done)) as advance,
        ThreadPoolExecutor(threads) as pool,
    ):
        for epoch in range(done, method.epochs):
            order = np.random.default_rng([seed, epoch, 1]).permutation(stretches).tolist()
            for _ in pool.map(run_step, range(epoch * stretches, (epoch + 1) * stretches), order):
                advance(1)
            if not np.isfinite(weights.inputs.sum()):
                raise DivergedError(f"training {method.name} diverged; lower the learning rate")
            if checkpoint and epoch + 1 < method.epochs:
                _save(weights, checkpoint, epoch + 1)


def _save(weights: Weights, path: Path, epochs: int) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, epochs=epochs, inputs=weights.inputs, outputs=weights.outputs)


def _resume(weights: Weights, path: Path) -> int:
    with np.load(path) as arrays:
        epochs = int(arrays["epochs"])
        for name, matrix in (("inputs", weights.inputs), ("outputs", weights.outputs)):
            # Another processor may pad rows differently.
            saved = arrays[name][:, : matrix.shape[1]]
            matrix[:, : saved.shape[1]] = saved
    say(f"Resuming after epoch {epochs}.")
    return epochs
