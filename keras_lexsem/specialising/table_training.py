"""Counter-fitting and Attract-Repel: a table of the lexicon's vectors, trained on pairs under a Keras loss."""

from collections.abc import Mapping

import keras
import numpy as np

from keras_lexsem.console import progress
from keras_lexsem.data.pairs import UNRELATED
from keras_lexsem.losses import AttractRepel, CounterFitting
from keras_lexsem.models import WordTable
from keras_lexsem.specialising.constraints import Constraints
from keras_lexsem.specialising.methods import Method

SYNONYM, ANTONYM = 0, 1
NEIGHBOUR_DISTANCE, MOST_NEIGHBOURS = 0.2, 20
"""Counter-fitting keeps words together that are within this cosine distance: the paper's `rho`."""

_ATTRACT_REPEL_RATE, _COUNTER_FITTING_RATE = 0.05, 0.1
# The optimiser goes through the whole table at each step, so a step takes many mini-batches at once.
_PAIRS_PER_STEP = 8000
# In a mini-batch that held much of the lexicon, a word's nearest rival would be another of its synonyms.
_WORDS_PER_MINI_BATCH_PAIR = 100
_ROWS_PER_PRODUCT = 512


def attract_repel(constraints: Constraints, method: Method, seed: int) -> np.ndarray:
    """Return the vectors of the lexicon's words after Attract-Repel."""
    mini_batch = int(np.clip(len(constraints.words) // _WORDS_PER_MINI_BATCH_PAIR, 1, method.mini_batch))
    pairs = {SYNONYM: constraints.synonyms, ANTONYM: constraints.antonyms}
    optimizer, loss = (
        keras.optimizers.Adagrad(_ATTRACT_REPEL_RATE),
        AttractRepel(mini_batch=mini_batch, reduction="sum"),
    )
    table = _new_table(constraints.directions, optimizer, loss)
    return _trained(table, pairs, np.ones(len(constraints.words)), method.epochs, mini_batch, seed)


def counter_fit(constraints: Constraints, method: Method, seed: int) -> np.ndarray:
    """Return the vectors of the lexicon's words after counter-fitting."""
    near, key = neighbours(constraints.directions), [len(constraints.words), 1]
    near = near[~np.isin(near @ key, constraints.antonyms @ key)]
    pairs = {SYNONYM: constraints.synonyms, ANTONYM: constraints.antonyms, UNRELATED: near}
    table = _new_table(
        constraints.directions, keras.optimizers.SGD(_COUNTER_FITTING_RATE), CounterFitting(reduction="sum")
    )
    # With these weights, an epoch moves a word by about the mean of its pairs' gradients, however many it is in.
    degrees = constraints.degrees + np.bincount(near.ravel(), minlength=len(constraints.words))
    return _trained(table, pairs, degrees**-0.5, method.epochs, 1, seed)


def neighbours(directions: np.ndarray) -> np.ndarray:
    """Return `(pairs, 2)` row numbers of the words within `NEIGHBOUR_DISTANCE`, with the lower row first.

    A word keeps its `MOST_NEIGHBOURS` nearest among the later ones, since in some spaces all words are that near.
    """
    pairs = []
    for start in range(0, len(directions), _ROWS_PER_PRODUCT):
        cosines = directions[start : start + _ROWS_PER_PRODUCT] @ directions[start:].T
        for place, row in enumerate(cosines):
            near = place + 1 + np.flatnonzero(row[place + 1 :] >= 1 - NEIGHBOUR_DISTANCE)
            if len(near) > MOST_NEIGHBOURS:
                near = near[np.argpartition(-row[near], MOST_NEIGHBOURS)[:MOST_NEIGHBOURS]]
            pairs += [(start + place, start + other) for other in near.tolist()]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _new_table(directions: np.ndarray, optimizer: keras.Optimizer, loss: keras.Loss) -> WordTable:
    table = WordTable(*directions.shape)
    table.start_from(directions)
    table.compile(optimizer, loss)
    return table


def _trained(
    table: WordTable, pairs: Mapping[int, np.ndarray], word_weights: np.ndarray, epochs: int, mini_batch: int, seed: int
) -> np.ndarray:
    """Return the vectors after training on the `(n, 2)` pairs of each label. A pair weighs the product of its words."""
    rng = np.random.default_rng(seed)
    with progress("Moving the lexicon's words", epochs) as advance:
        for _ in range(epochs):
            steps = _steps(pairs, mini_batch, rng)
            for step in steps:
                words, labels, counted = step[:, :2], step[:, 2], step[:, 3]
                weights = counted * word_weights[words].prod(axis=1)
                table.train_on_batch(words, labels.astype(np.float32), weights.astype(np.float32))
                advance(1 / len(steps))
    return np.asarray(table.vectors.numpy())


def _steps(pairs: Mapping[int, np.ndarray], mini_batch: int, rng: np.random.Generator) -> np.ndarray:
    """Return an epoch as `(steps, pairs, 4)`: two words, their label, and 1 if they count.

    A mini-batch has pairs of one label. Mini-batches and steps are filled up with repeats that do not count.
    """
    groups = []
    for label, some in pairs.items():
        rows = np.column_stack([rng.permutation(some), np.full(len(some), label), np.ones(len(some), int)])
        groups.append(_in_groups(rows, mini_batch))
    mini_batches = rng.permutation(np.concatenate(groups))
    count = -(-len(mini_batches) * mini_batch // _PAIRS_PER_STEP)
    return _in_groups(mini_batches, -(-len(mini_batches) // count)).reshape(count, -1, 4).astype(np.int32)


def _in_groups(items: np.ndarray, size: int) -> np.ndarray:
    """Cut items into groups of a size. The last is filled with repeats whose last number is 0."""
    count = -(-len(items) // size)
    filled = np.resize(items, (count * size, *items.shape[1:]))
    filled[len(items) :, ..., -1] = 0
    return filled.reshape(count, size, *items.shape[1:])
