"""News classification on frozen vectors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.evaluations.result import Result, looked_up, require
from keras_lexsem.vectors.source import Source

_BATCH = 64
# A batch is padded to one of these lengths, so that a back end compiles few shapes. Longer stories are cut.
_LENGTHS = np.array([24, 36, 48, 72])


class _Stories(NamedTuple):
    rows: list[list[int]]
    labels: np.ndarray


def _stories(source: Source, materials: Materials, most: int | None) -> tuple[np.ndarray, _Stories, _Stories]:
    train, test = materials.news()
    train = train[:most]
    matrix, rows = looked_up(source, [words for words, _ in train + test], unit=False)
    require(sum(map(bool, rows[: len(train)])), source)
    # One scale for all sources, which keeps the words' relative lengths.
    matrix = matrix / np.linalg.norm(matrix[matrix.any(axis=1)], axis=1).mean()
    labels = np.array([label for _, label in train + test])
    cut = len(train)
    return matrix, _Stories(rows[:cut], labels[:cut]), _Stories(rows[cut:], labels[cut:])


def logistic_regression(source: Source, materials: Materials, most: int | None = None) -> Result:
    """Score L2-regularised logistic regression on each story's mean vector, trained on up to `most` stories."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    matrix, train, test = _stories(source, materials, most)
    means = [np.array([matrix[row].sum(axis=0) / max(len(row), 1) for row in part.rows]) for part in (train, test)]
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=10, max_iter=1000)).fit(means[0], train.labels)
    return Result.of({"lr": model.predict(means[1]) == test.labels}, {"training-items": len(train.rows)})


def convolutional_network(source: Source, materials: Materials, most: int | None = None, epochs: int = 1) -> Result:
    """Score Kim's (2014) network, trained on up to `most` stories with a learning rate that falls to 0."""
    import keras

    from keras_lexsem.models import TextCNN

    matrix, train, test = _stories(source, materials, most)
    matrix = np.pad(matrix, ((0, 1), (0, 0)))
    rng = np.random.default_rng(0)
    batches = [batch for _ in range(epochs) for batch in _shuffled(train.rows, rng)]
    keras.utils.set_random_seed(0)
    model = TextCNN(int(train.labels.max()) + 1)
    schedule = keras.optimizers.schedules.PolynomialDecay(0.005, len(batches), 0)
    model.compile(keras.optimizers.Adam(schedule), keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    for numbers, rows in batches:
        model.train_on_batch(matrix[rows], train.labels[numbers])
    predicted = np.zeros_like(test.labels)
    for numbers, rows in _batches(test.rows, np.arange(len(test.rows))):
        predicted[numbers] = model.predict_on_batch(matrix[rows]).argmax(axis=1)
    return Result.of({"cnn": predicted == test.labels}, {"training-items": len(train.rows)})


def _shuffled(stories: list[list[int]], rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    batches = list(_batches(stories, rng.permutation(len(stories))))
    return [batches[number] for number in rng.permutation(len(batches))]


def _batches(stories: list[list[int]], order: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield stories' numbers and their words' rows, padded with -1. A last batch is filled up with repeats."""
    lengths = _LENGTHS[np.searchsorted(_LENGTHS[:-1], [len(stories[number]) for number in order])]
    for length in np.unique(lengths):
        alike = order[lengths == length]
        for numbers in np.resize(alike, (-(-len(alike) // _BATCH), _BATCH)):
            yield numbers, np.array([(stories[number] + [-1] * length)[:length] for number in numbers])
