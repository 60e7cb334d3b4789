"""Preprocess word vectors for `best`: normalise each source's part, subtract its training mean, and rescale it."""

from collections.abc import Sequence

import numpy as np

from keras_lexsem.vectors.scaling import rescaled

# The root mean square of a coordinate after preprocessing, chosen to suit the networks' initial weights.
ENTRY_SPREAD = 0.5


def _parts(vectors: np.ndarray, widths: Sequence[int]) -> list[np.ndarray]:
    return np.split(vectors, np.cumsum(widths)[:-1], axis=1)


def source_means(vectors: np.ndarray, widths: Sequence[int]) -> list[np.ndarray]:
    """Return, for each of the joined sources, the mean direction of the words that it has a vector for."""
    parts = _parts(vectors, widths)
    return [rescaled(part, 1.0).sum(axis=0) / max(int(part.any(axis=1).sum()), 1) for part in parts]


def centred(vectors: np.ndarray, means: Sequence[np.ndarray]) -> np.ndarray:
    """Return the vectors with each source's part mean-centred and scaled to the same norm. Zero parts stay zero."""
    length = ENTRY_SPREAD * (vectors.shape[1] / len(means)) ** 0.5
    parts = zip(_parts(vectors, [len(mean) for mean in means]), means, strict=True)
    moved = ((rescaled(part, 1.0) - mean) * part.any(axis=1, keepdims=True) for part, mean in parts)
    return np.hstack([rescaled(part, length) for part in moved])
