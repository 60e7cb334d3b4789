"""Scale word vectors to a common length."""

import numpy as np


def rescaled(vectors: np.ndarray, length: float | None) -> np.ndarray:
    """Scale each vector to the Euclidean norm `length`, unless that is `None`. A zero vector stays zero."""
    if length is None:
        return vectors
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors * (np.float32(length) / np.maximum(norms, 1e-12)))
