"""Word analogies by 3CosAdd: the answer to "a is to b as c is to ?" is nearest to `b - a + c`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numba import njit

from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.evaluations.result import Result, require
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.scaling import rescaled
from keras_lexsem.vectors.source import Source

CANDIDATES = 300_000
"""How many of the vectors' first words may be answers, as in gensim."""
_BLOCK = 512


def candidates(source: Source, needed: Sequence[str]) -> tuple[pd.Index, np.ndarray]:
    """Return the first words, in lower case, then the other needed ones that have a vector; and their directions."""
    words, matrix = source.head(CANDIDATES)
    index = pd.Index([word.lower() for word in words], dtype=object)
    first = ~index.duplicated()
    if missing := set(needed) - set(index.tolist()):
        table = load_vectors(source, missing, matrix.shape[1] if words else None)
        matrix = np.concatenate([matrix.reshape(-1, table.matrix.shape[1]), table.matrix])
        index, first = index.append(table.words), np.concatenate([first, table.known])
    return index[first], rescaled(matrix[first], 1.0)


def analogy(source: Source, materials: Materials) -> Result:
    """Score the share of right answers, and the right answer's mean rank."""
    asked = [word for question in materials.analogies() for word in question]
    words, directions = candidates(source, asked)
    questions = words.get_indexer(asked).reshape(-1, 4)
    questions = questions[(questions >= 0).all(axis=1)]
    require(len(questions), source)
    ranks = answer_ranks(directions, questions)
    result = Result.of({"accuracy": ranks == 1}, {"mean-rank": float(ranks.mean()), "items": len(ranks)})
    # The questions combine a few hundred pairs of words, so those that ask for one answer succeed or fail together.
    groups = pd.factorize(questions[:, 3])[0]
    return replace(result, groups=groups, group_means={"mean-rank": np.bincount(groups, ranks) / np.bincount(groups)})


def answer_ranks(directions: np.ndarray, questions: np.ndarray) -> np.ndarray:
    """Return the rank of each question's last word among all words but its first three.

    The questions have few distinct words. So those are compared with the vocabulary once, and a
    question's score for a word is a sum of three such cosines.
    """
    used, places = np.unique(questions, return_inverse=True)
    own = directions[used] @ directions[used].T
    a, b, c, d = places.T
    scores = own[b] - own[a] + own[c]
    numbers = np.arange(len(questions))
    bars = scores[numbers, d]
    scores[numbers[:, None], places[:, :3]] = -np.inf
    ranks = 1 + (scores > bars[:, None]).sum(axis=1)
    asked, others = directions[used], np.delete(np.arange(len(directions)), used)
    for start in range(0, len(others), _BLOCK):
        _count_above(asked @ directions[others[start : start + _BLOCK]].T, places, bars, ranks)
    return np.asarray(ranks)


@njit(cache=True, nogil=True)
def _count_above(cosines: np.ndarray, places: np.ndarray, bars: np.ndarray, ranks: np.ndarray) -> None:
    for n in range(len(places)):
        a, b, c = cosines[places[n, 0]], cosines[places[n, 1]], cosines[places[n, 2]]
        above, bar = np.int32(0), bars[n]
        for j in range(len(a)):
            above = np.int32(above + np.int32(b[j] - a[j] + c[j] > bar))
        ranks[n] += above
