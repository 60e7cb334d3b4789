"""A residual network that learns how the lexicon's words moved, so that it can move any word."""

import keras
import numpy as np

from keras_lexsem.console import progress
from keras_lexsem.layers import Encoder
from keras_lexsem.models import Residual
from keras_lexsem.vectors.blocks import BLOCK_WORDS

_HIDDEN_UNITS, _BATCH, _LEARNING_RATE, _WARM_UP_STEPS = 1024, 256, 3e-3, 30
_NOISE_LENGTH = 0.5
# A word in more pairs has a more telling shift, and is drawn more often, up to this many times.
_MOST_WEIGHT = 50
_STAYING_SHARE = 1 / 3


class ShiftNetwork:
    """Trains on construction.

    Args:
        directions: The `(words, width)` original vectors of the lexicon's words, at length 1.
        shifts: How each of them moved.
        degrees: How many pairs each is in.
        staying: The directions of words that are unrelated to the lexicon. They are mostly names, and are taught
            to stay, which keeps the network from moving words that are unlike any it has seen.
        epochs: How often the average word of the lexicon is drawn.
        seed: Decides the first weights and every draw.
    """

    def __init__(
        self,
        directions: np.ndarray,
        shifts: np.ndarray,
        degrees: np.ndarray,
        staying: np.ndarray,
        epochs: int,
        seed: int,
    ) -> None:
        rng, (words, width) = np.random.default_rng(seed), directions.shape
        inputs, shifts = np.concatenate([directions, staying]), np.pad(shifts, ((0, len(staying)), (0, 0)))
        weights = np.minimum(degrees, _MOST_WEIGHT)
        chances = np.append(weights / weights.sum() * (1 - _STAYING_SHARE), np.ones(len(staying)))
        chances[words:] *= _STAYING_SHARE / max(len(staying), 1)
        steps = int(np.ceil(epochs * words / (1 - _STAYING_SHARE) / _BATCH))
        self.model = _new_model(width, steps, rng)
        with progress("Learning to move the other words", steps) as advance:
            for rows in rng.choice(len(inputs), (steps, _BATCH), p=chances / chances.sum()):
                noise = rng.standard_normal((_BATCH, width), np.float32) * (_NOISE_LENGTH / width**0.5)
                noisy = inputs[rows] + noise
                self.model.train_on_batch(noisy, noisy + shifts[rows])
                advance(1)

    def shifts(self, directions: np.ndarray) -> np.ndarray:
        """Return how it would move each of `(words, width)` vectors of length 1."""
        # A back end compiles anew for each shape, so every batch has the same.
        batches = np.resize(directions, (-(-len(directions) // BLOCK_WORDS), BLOCK_WORDS, directions.shape[1]))
        moved = np.concatenate([self.model.predict_on_batch(batch) for batch in batches])
        return np.asarray(moved[: len(directions)] - directions)


def _new_model(width: int, steps: int, rng: np.random.Generator) -> Residual:
    """Return a compiled network that moves nothing yet."""
    encoder = Encoder([_HIDDEN_UNITS, width], output_activation="linear")
    first = rng.normal(0, width**-0.5, (width, _HIDDEN_UNITS))
    encoder.build_from([first, np.zeros(_HIDDEN_UNITS), np.zeros((_HIDDEN_UNITS, width)), np.zeros(width)])
    rate = keras.optimizers.schedules.CosineDecay(0.0, steps, warmup_target=_LEARNING_RATE, warmup_steps=_WARM_UP_STEPS)
    model = Residual(encoder)
    model.build((None, width))
    # The mean over a vector's numbers gives gradients that Adam's usual epsilon would swamp.
    model.compile(keras.optimizers.Adam(rate, epsilon=1e-12), keras.losses.MeanSquaredError())
    return model
