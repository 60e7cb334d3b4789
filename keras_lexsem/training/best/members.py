"""The `best` model's networks, trained side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import keras
import numpy as np

from keras_lexsem.errors import DivergedError
from keras_lexsem.training.engines.keras_engine import KerasEngine
from keras_lexsem.training.families.best import BestRecipe
from keras_lexsem.training.job import OnEpoch
from keras_lexsem.training.learned import Weights
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.networks import start_engine

EpochExamples = Sequence[np.ndarray]
"""`(n, 2)` row numbers, their labels, and any further inputs with a row for each pair."""

# A small set gets smaller batches, so that an epoch still has this many steps.
_FEWEST_STEPS, _SMALLEST_BATCH = 32, 8


def train_members(
    member: NetworkFamily,
    recipe: BestRecipe,
    vectors: np.ndarray,
    pair_count: int,
    draw_examples: Callable[[], EpochExamples],
    rng: np.random.Generator,
    on_epoch: OnEpoch | None,
) -> tuple[list[Weights], list[dict[str, float]]]:
    """Return each network's weights, and their mean loss in each epoch. Each epoch draws `pair_count` examples.

    On JAX each has a thread. Each has its own random numbers too, so the threads' timing changes nothing.
    """
    batch_size = min(recipe.batch_size, max(pair_count // _FEWEST_STEPS, _SMALLEST_BATCH))
    recipe = recipe.replace(batch_size=batch_size)
    shown = recipe.members * recipe.max_epochs * pair_count
    rngs = rng.spawn(recipe.members)
    engines = [start_engine(member, recipe, vectors.shape[1], shown, own) for own in rngs]
    curve = []
    with ThreadPoolExecutor(recipe.members if keras.backend.backend() == "jax" else 1) as pool:
        for epoch in range(recipe.max_epochs):
            losses = pool.map(partial(_epoch, recipe, vectors, draw_examples(), epoch), engines, rngs)
            curve.append({"loss": float(np.mean(list(losses)))})
            if not np.isfinite(curve[-1]["loss"]):
                raise DivergedError(f"training {recipe.model} diverged; lower the learning rate")
            if on_epoch:
                on_epoch(curve[-1])
    return [member.weights_of(engine.model) for engine in engines], curve


def _epoch(
    recipe: BestRecipe,
    vectors: np.ndarray,
    examples: EpochExamples,
    epoch: int,
    engine: KerasEngine,
    rng: np.random.Generator,
) -> float:
    """Train with new dropout of each word's vector, at a learning rate that falls to 0 over the epochs."""
    kept = rng.integers(256, size=vectors.shape, dtype=np.uint8) >= round(256 * recipe.input_dropout)
    thinned = vectors * kept
    thinned /= 1 - recipe.input_dropout
    engine.model.optimizer.learning_rate = recipe.learning_rate * (1 - (epoch + 0.5) / recipe.max_epochs)
    order = rng.permutation(len(examples[0]))
    pairs, labels, *per_pair = (rows[order] for rows in examples)
    return engine.epoch([thinned], pairs, labels, recipe.batch_size, *per_pair)
