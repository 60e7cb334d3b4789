"""Sentence matching by word centroid distance and word mover's distance (Kusner et al. 2015), on unit vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit

from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.evaluations.result import Result, looked_up, require
from keras_lexsem.lexicons.tokens import words_in
from keras_lexsem.vectors.source import Source

_MOST_PIVOTS = 1_000_000


@njit(cache=True, nogil=True, fastmath=True)
def _transport(directions: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[Any, ...]:
    """Return the centroid distance, and the masses and costs of the transport problem.

    The cost is a metric, so the mass that both sentences have on a word stays there and is left out.
    """
    words = np.unique(np.concatenate((first, second)))
    masses, between = np.zeros(len(words)), np.zeros(directions.shape[1], np.float32)
    for n, word in enumerate(words):
        masses[n] = (
            ((first == word).sum() * len(second) - (second == word).sum() * len(first)) / len(first) / len(second)
        )
        for j in range(len(between)):
            between[j] += np.float32(masses[n]) * directions[word, j]
    sources, sinks = words[masses > 0], words[masses < 0]
    costs = np.empty((len(sources), len(sinks)))
    for m, source in enumerate(sources):
        for n, sink in enumerate(sinks):
            square = np.float32(0)
            for j in range(len(between)):
                square += (directions[source, j] - directions[sink, j]) ** 2
            costs[m, n] = np.sqrt(square)
    return np.sqrt((between**2).sum()), masses[masses > 0], -masses[masses < 0], costs


def distances(directions: np.ndarray, pairs: Sequence[tuple[Sequence[int], Sequence[int]]]) -> np.ndarray:
    """Return the WCD and the exact WMD of each pair of sentences, which are row numbers of `directions`."""
    # POT's solver without `emd2`'s checks and conversions, which take longer than so small a problem does.
    from ot.lp.emd_wrap import emd_c

    found = np.zeros((len(pairs), 2))
    for n, (first, second) in enumerate(pairs):
        centroids, supply, demand, costs = _transport(directions, np.array(first), np.array(second))
        if costs.size:
            found[n] = centroids, emd_c(supply, demand, costs, _MOST_PIVOTS, 1)[1]
    return found


def matching(source: Source, materials: Materials) -> Result:
    """Score how often a sentence's nearest candidate follows from it, and that candidate's mean distance then."""
    groups = materials.matching()
    directions, rows = looked_up(source, [text for first, rest in groups for text in (first, *(t for t, _ in rest))])
    following = iter(rows)
    asked = [(next(following), [(next(following), label) for _, label in rest]) for _, rest in groups]
    asked = [(first, rest) for first, rest in asked if first and all(text for text, _ in rest)]
    require(len(asked), source)
    found = distances(directions, [(first, text) for first, rest in asked for text, _ in rest])
    labels = np.array([label for _, rest in asked for _, label in rest])
    starts = np.cumsum([0, *(len(rest) for _, rest in asked[:-1])])
    right, means = {}, {}
    for name, values in zip(("wcd", "wmd"), found.T, strict=True):
        best, rival = (np.minimum.reduceat(np.where(labels == side, values, np.inf), starts) for side in (True, False))
        right[name] = best < rival
        if right[name].any():
            means[f"{name}-mean"] = float(best[right[name]].mean())
    return Result.of(right, means | {"items": len(asked)})


def nearest(source: Source, materials: Materials, cases: Sequence[Sequence[str]]) -> Result:
    """List, for each case's first sentence, the nearest of its others by WMD. The second is the right one."""
    chosen, right = [], 0
    for case in cases:
        directions, (first, *rest) = looked_up(source, [words_in(sentence) for sentence in case])
        if first and all(rest):
            best = int(distances(directions, [(first, text) for text in rest])[:, 1].argmin())
            chosen.append([case[0], case[1 + best]])
            right += best == 0
    return Result({"right": right}, rows=chosen)
