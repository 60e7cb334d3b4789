"""Helpers for learning to detect unrelated pairs when all the training pairs are related."""

import numpy as np
from scipy import sparse
from scipy.linalg import eigh

_DIRECTIONS = 256
_RIDGE = 0.5


def shared_directions(vectors: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return the projection onto what the two words of a pair have in common, by canonical correlation analysis."""
    links = sparse.coo_array((np.full(len(pairs), 0.5 / len(pairs), np.float32), tuple(pairs.T)), (len(vectors),) * 2)
    links = (links + links.T).tocsr()
    alone, together = (vectors.T * links.sum(axis=1)) @ vectors, vectors.T @ (links @ vectors)
    ridge = _RIDGE * (alone.diagonal().mean() + 1e-9) * np.eye(len(alone))
    correlations, directions = eigh(together, alone + ridge)
    return np.asarray((directions * np.sqrt(np.maximum(correlations, 0)))[:, -_DIRECTIONS:], np.float32)


def shuffled(pairs: np.ndarray, groups: np.ndarray, known: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Make unrelated pairs by shuffling the second words within each group of pairs.

    Results that are in `known`, in either order, are dropped. The same words are reused, so the new pairs match the
    related ones in word frequency.
    """
    made = pairs.copy()
    for group in np.unique(groups):
        made[groups == group, 1] = rng.permutation(pairs[groups == group, 1])
    keys = [np.sort(some, axis=1) @ [1 << 32, 1] for some in (made, known)]
    return np.asarray(made[~np.isin(*keys) & (made[:, 0] != made[:, 1])])


def alike(vectors: np.ndarray, pairs: np.ndarray, groups: int = 3) -> np.ndarray:
    """Group pairs by k-means on their first word. The clusters approximate parts of speech, which a file may lack."""
    from sklearn.cluster import MiniBatchKMeans

    used, places = np.unique(pairs[:, 0], return_inverse=True)
    clusters = MiniBatchKMeans(min(groups, 1 + len(used) // 100), n_init=3, random_state=0).fit_predict(vectors[used])
    return np.asarray(clusters[places])
