"""Getting a network ready to train: its first weights, its optimiser and its engine."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import keras
import numpy as np

from keras_lexsem import models
from keras_lexsem.errors import LexsemError
from keras_lexsem.training.engines.choice import engine_for
from keras_lexsem.training.engines.keras_engine import KerasEngine
from keras_lexsem.training.learned import Weights
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.recipe import Recipe

# The standard deviation of a standard normal variable that is cut off at 2.
_TRUNCATED_SD = 0.87962566103423978
# A fit is brief if it ends sooner than a thorough compilation would. A step's size is measured as its weights times its
# pairs, with the optimiser's update counted as some more pairs.
_BRIEF_FIT, _UPDATE_IN_PAIRS = 3e9, 20


def start_engine(
    family: NetworkFamily,
    recipe: Recipe,
    width: int,
    pairs: int,
    rng: np.random.Generator,
    weights: Weights | None = None,
) -> KerasEngine:
    """Return an engine that is ready to train a recipe's model, from `weights` or from new ones.

    `pairs` is the most that it will be shown, over all its epochs.
    """
    with seeded(rng):
        model = family.start(recipe, width, rng, weights)
    size = model.count_params() * pairs * (1 + _UPDATE_IN_PAIRS / recipe.batch_size)
    return engine_for(model, family.architecture(recipe, width), brief=size < _BRIEF_FIT)


@contextmanager
def seeded(rng: np.random.Generator) -> Iterator[None]:
    """Let a generator decide the first weights and the dropout of the layers that are made inside the block."""
    # Keras seeds a new layer from `random`. Its own `set_random_seed` would import TensorFlow, and outlast the block.
    before = random.getstate()
    random.seed(int(rng.spawn(1)[0].integers(1 << 31)))
    try:
        yield
    finally:
        random.setstate(before)


def optimizer_of(recipe: Recipe) -> keras.Optimizer:
    """Return a new optimiser as the recipe describes it."""
    return {"adam": keras.optimizers.Adam, "sgd": keras.optimizers.SGD}[recipe.optimizer](recipe.learning_rate)


def initial_weights(model: models.PairModel, width: int, rng: np.random.Generator) -> Weights:
    """Draw from the encoders' initialisers in NumPy.

    A seed then means the same on every back end, and no back end compiles a generator for each new
    shape, which can take longer than a short trial.
    """
    weights: Weights = {}
    for letter, encoder in model.encoders.items():
        weights[letter] = []
        shapes = pairwise((model.input_widths(width)[letter], *encoder.units))
        for shape, initializer in zip(shapes, encoder.initializers, strict=True):
            if initializer == "lecun_normal":
                kernel = rng.standard_normal(shape)
                while (far := np.abs(kernel) > 2).any():
                    kernel[far] = rng.standard_normal(far.sum())
                kernel /= _TRUNCATED_SD * shape[0] ** 0.5
            else:
                kernel = rng.uniform(-1, 1, shape) * (6 / sum(shape)) ** 0.5
            weights[letter] += [kernel.astype(np.float32), np.zeros(shape[1], np.float32)]
    return weights


def load_weights(model: models.PairModel, weights: Weights, width: int) -> models.PairModel:
    """Build a model with these weights."""
    for letter, encoder in model.encoders.items():
        encoder.build_from(weights[letter])
    try:
        model.build([(1, width)] * 2)
    except ValueError as error:
        raise LexsemError(f"bad hyperparameter output: {error}") from error
    return model
