"""Training a ready-made model's network: each step takes a sample of the words, and classifies all their pairs."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import keras
import numpy as np

from keras_lexsem.console import progress
from keras_lexsem.layers import Encoder
from keras_lexsem.losses import AllPairsCrossentropy
from keras_lexsem.models import AllPairs
from keras_lexsem.ready.building.materials import Materials
from keras_lexsem.ready.building.recipes import ReadyRecipe
from keras_lexsem.ready.building.sampling import Sampler
from keras_lexsem.ready.contents import About, Contents
from keras_lexsem.ready.held_out import TRAIN, parts_of
from keras_lexsem.vectors.centring import centred, source_means

_SYMMETRIC, _DIRECTED = 3, 2
_WARM_UP_SHARE, _WEIGHT_DECAY = 0.03, 0.05
_STARTING_LOGIT = -8.0  # of every relation, since nearly all of a batch's pairs are unrelated


def train(recipe: ReadyRecipe, materials: Materials, seed: int = 0) -> Contents:
    """Return the trained model, which is not calibrated yet."""
    keras.utils.set_random_seed(seed)
    means = [source_means(vectors, [vectors.shape[1]]) for vectors in materials.vectors]
    features = np.hstack([centred(vectors, mean) for vectors, mean in zip(materials.vectors, means, strict=True)])
    trained, languages = (
        parts_of(materials.vocabulary) == TRAIN,
        zip(materials.relations, materials.in_language, strict=True),
    )
    samplers = [Sampler(relations, own & trained, recipe.words_per_step) for relations, own in languages]

    model = _network(recipe, features.shape[1], plain_width=materials.vectors[0].shape[1])
    warm_up = round(_WARM_UP_SHARE * recipe.steps)
    rates = keras.optimizers.schedules.CosineDecay(
        0.0, recipe.steps - warm_up, warmup_target=recipe.learning_rate, warmup_steps=warm_up
    )
    optimizer = keras.optimizers.AdamW(rates, _WEIGHT_DECAY)
    optimizer.exclude_from_weight_decay([model.kernels])
    model.compile(optimizer, AllPairsCrossentropy())
    with progress(f"Training {recipe.name}", recipe.steps) as advance:
        each_step = keras.callbacks.LambdaCallback(on_train_batch_end=lambda batch, logs: advance(1))
        batches = _batches(samplers, features, recipe.input_dropout, np.random.default_rng(seed))
        model.fit(batches, steps_per_epoch=recipe.steps, callbacks=[each_step], shuffle=False, verbose=0)

    matrices = keras.ops.convert_to_numpy(model.relation_matrices()).copy()
    matrices[:, -1, -1] -= np.mean([sampler.log_rates for sampler in samplers], axis=0)
    encoder = model.plain_encoder if model.rich_encoder is None else model.rich_encoder
    return Contents(
        about=About(name=recipe.name, encoder=recipe.encoder, languages=tuple(recipe.vocabulary)),
        words=materials.words,
        stated=materials.stated,
        encodings=keras.ops.convert_to_numpy(encoder(features)),
        in_language=materials.in_language,
        matrices=matrices,
        centre=means[0][0],
        plain_encoder=model.plain_encoder.get_weights(),
        calibration={},
    )


def _network(recipe: ReadyRecipe, width: int, plain_width: int) -> AllPairs:
    plain = Encoder([*recipe.plain_hidden, recipe.width], output_activation="linear")
    rich = Encoder([*recipe.rich_hidden, recipe.width], output_activation="linear") if recipe.further_vectors else None
    model = AllPairs(plain, plain_width, rich, round(recipe.plain_share * recipe.words_per_step), _SYMMETRIC, _DIRECTED)
    model.build([(None, width), (None,)])
    kernels = keras.ops.convert_to_numpy(model.kernels).copy()
    kernels[:, -1, -1] = _STARTING_LOGIT * recipe.width**0.5
    kernels[:, :-1, :-1] += np.eye(recipe.width)  # at first, every relation holds between words that are alike
    kernels[:_SYMMETRIC] /= 2  # such a kernel is added to its transpose
    model.kernels.assign(kernels)
    return model


def _batches(
    samplers: Sequence[Sampler], features: np.ndarray, dropout: float, rng: np.random.Generator
) -> Iterator[tuple[tuple[np.ndarray, np.ndarray], np.ndarray]]:
    """Yield a batch of each language in turn, with some of the features dropped."""
    for sampler in cycle(samplers):
        words, offsets, classes = sampler.draw(rng)
        kept = rng.integers(256, size=(len(words), features.shape[1]), dtype=np.uint8) >= round(256 * dropout)
        yield (features[words] * kept / np.float32(1 - dropout), offsets), classes
