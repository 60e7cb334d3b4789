"""Fine-tuning the transformer on labelled pairs."""

from pathlib import Path
from typing import NamedTuple

import keras
import numpy as np

from keras_lexsem.console import progress, say
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.errors import DivergedError
from keras_lexsem.training.blended_family import WordExamples
from keras_lexsem.training.families.finetuned import FinetunedRecipe
from keras_lexsem.training.finetuning.checkpoints import Checkpoint
from keras_lexsem.training.finetuning.texts import by_length
from keras_lexsem.training.finetuning.transformer import PairTransformer
from keras_lexsem.training.learned import Weights
from keras_lexsem.training.networks import seeded

_STEPS_PER_STRETCH = 2
_WARM_UP_SHARE = 0.1
_FEWEST_SHOWN = 300  # of a label's pairs in an epoch, before any are left out
_WEIGHT_DECAY, _LARGEST_GRADIENT_NORM = 0.01, 1.0
# Texts are padded to the lengths at these quantiles. More lengths would waste less on padding and more on compiling.
_LENGTH_QUANTILES = (0.5, 0.9, 1.0)


class Stretch(NamedTuple):
    """A few batches of texts of one padded `length`, given by their `rows`."""

    length: int
    rows: np.ndarray


def fine_tune(
    recipe: FinetunedRecipe, labels: LabelSet, train: WordExamples, val: WordExamples, seed: int, checkpoint_path: Path
) -> tuple[Weights, PairTransformer]:
    """Train the recipe's encoder, or go on from a checkpoint, and return its weights and the trained transformer."""
    rng = np.random.default_rng(seed)
    with seeded(rng):
        transformer = PairTransformer(recipe, labels)
    model, count = transformer.model, len(train.pairs)
    optimizer = keras.optimizers.AdamW(0.0, _WEIGHT_DECAY, epsilon=1e-6, global_clipnorm=_LARGEST_GRADIENT_NORM)
    optimizer.build(model.trainable_variables)
    model.compile(optimizer, keras.losses.CategoricalCrossentropy(from_logits=True))

    # The first `count` texts are the pairs as given, and the others are the pairs reversed where their label allows.
    twice, their_targets = (np.concatenate([part, part]) for part in train)
    pairs, targets = transformer.reversal.examples(twice, their_targets, turn=np.arange(2 * count) >= count)
    tokens = transformer.template.tokens(pairs)
    shown_shares = _shown_shares(recipe, labels, train.targets)
    stretches = _plan(recipe, tokens.lengths, train.targets @ shown_shares, rng)

    checkpoint = Checkpoint(checkpoint_path, model)
    if done := checkpoint.restore():
        say(f"Resuming the fine-tuning from {done / len(stretches):.0%}.")
    work = [stretch.length * len(stretch.rows) for stretch in stretches]
    with progress(f"Fine-tuning {str(recipe.encoder).partition('@')[0]}", sum(work[done:])) as advance:
        for number, (length, rows) in enumerate(stretches[done:], done):
            position = (number + 0.5) / len(stretches)
            share = min(position / _WARM_UP_SHARE, (1 - position) / (1 - _WARM_UP_SHARE))
            optimizer.learning_rate = recipe.encoder_learning_rate * share
            inputs = tokens.cut(rows, length)
            if not np.isfinite(
                transformer.engine.epoch([], pairs[rows], targets[rows], recipe.encoder_batch_size, *inputs)
            ):
                raise DivergedError(f"fine-tuning {recipe.encoder} diverged; lower encoder_learning_rate")
            checkpoint.save_if_due(number + 1)
            advance(work[number])

    # A label that was shown less often than it occurs gets its odds back.
    model.head.bias.assign_sub(np.pad(np.log(shown_shares), (0, targets.shape[1] - len(shown_shares))))
    # From here on it has the rounded weights that are saved, so a loaded model answers the same.
    transformer.set_weights(arrays := transformer.weights())
    transformer.folding = np.eye(len(labels.names))
    if transformer.reversal.class_count > len(labels.names):
        transformer.folding = transformer.reversal.fit_folding(transformer.class_probabilities(val.pairs), val.targets)
    transformer.engine.release()
    return {"transformer": arrays, "transformer-folding": [transformer.folding]}, transformer


def _shown_shares(recipe: FinetunedRecipe, labels: LabelSet, targets: np.ndarray) -> np.ndarray:
    """Return the share of each label's pairs that an epoch shows. It is 1 but for a label that dominates the rest."""
    counts = np.maximum(targets.sum(axis=0), 1)
    if labels.scale or recipe.majority_ratio is None:
        return np.ones(len(counts), np.float32)
    most = max(recipe.majority_ratio * np.sort(counts)[-2], _FEWEST_SHOWN)
    return np.minimum(most / counts, 1).astype(np.float32)


def _plan(recipe: FinetunedRecipe, lengths: np.ndarray, chances: np.ndarray, rng: np.random.Generator) -> list[Stretch]:
    """Return all the epochs' stretches in order.

    An epoch shows each pair with its chance, and in the other direction than the epoch before.
    """
    count, size = len(chances), _STEPS_PER_STRETCH * recipe.encoder_batch_size
    padded_lengths = np.unique(np.quantile(lengths, _LENGTH_QUANTILES, method="higher"))
    first_direction, stretches = rng.integers(2, size=count), []
    for epoch in range(recipe.encoder_epochs_for(chances.sum())):
        rows = np.arange(count) + count * ((first_direction + epoch) % 2)
        shown = rng.permutation(rows[rng.random(count) < chances])
        own = [
            Stretch(length, shown[group[start : start + size]])
            for length, group in by_length(lengths[shown], padded_lengths)
            for start in range(0, len(group), size)
        ]
        stretches += [own[place] for place in rng.permutation(len(own))]
    return stretches
