"""The random, lexical and graph splits of section 8.2.1.1."""

from collections import deque
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from keras_lexsem.data.labels import SYMMETRIC, are_ratings, meaning_of, number_of, relation_named
from keras_lexsem.data.pairs import Splits, with_reversed
from keras_lexsem.errors import LexsemError

SHARES = {"random": (0.70, 0.05, 0.25), "lexical": (0.70, 0.10, 0.20), "graph": (0.70, 0.10, 0.20)}
_TRAIN, _VAL, _TEST = range(3)
_NOWHERE = -1
_GRAPH_POSITIVE_SHARE = 0.25
_RATING_BANDS = 5  # each band of ratings is split as a label would be
# Labels are split in the order of their numbers, so a seed gives one split however these are spelt.
_FIXED_NUMBERS = {"unrelated": -1, "0": 0, "synonym": 0, "other": 0, "1": 1, "antonym": 1, "hypernym": 1}


def split_pairs(
    frame: pd.DataFrame,
    method: str = "random",
    shares: Sequence[float] | None = None,
    reverse: bool = False,
    seed: int = 0,
) -> Splits:
    """Split labelled pairs into training, validation and test parts.

    Args:
        frame: The pairs.
        method: `random` keeps each label's share, and a pair in one part with its copies and its
            reverse. `lexical` (Shwartz's) and `graph` give parts that share no word, and drop the
            pairs that would join two parts.
        shares: The size to aim at for each part; the thesis's by default.
        reverse: Whether to add each pair's reverse to its part, for a symmetric relation.
        seed: Decides the split.
    """
    if method not in SHARES:
        raise LexsemError(f"unknown split {method!r}; the splits are {', '.join(SHARES)}")
    targets = np.array(shares or SHARES[method], float)
    if targets.shape != (3,) or not (targets >= 0).all() or not np.isclose(targets.sum(), 1):
        raise LexsemError("the shares are three numbers that add up to 1")
    codes = pd.factorize(np.concatenate([frame.word1.to_numpy(), frame.word2.to_numpy()]))[0]
    assign = {"random": _random, "lexical": _lexical, "graph": _graph}[method]
    labels = _label_numbers(frame.label, method)
    if reverse and (directed := {name for name in map(relation_named, set(frame.label)) if name} - SYMMETRIC):
        raise LexsemError(f"a {min(directed)} pair does not hold in reverse; --reverse is for symmetric relations")
    parts = assign(codes.reshape(2, -1).T, labels, targets, np.random.default_rng(seed))
    frames = (frame[parts == part].reset_index(drop=True) for part in range(3))
    return Splits(*(map(with_reversed, frames) if reverse else frames))


def _label_numbers(labels: pd.Series, method: str) -> np.ndarray:
    """Return a number for each label, with 1 for the positives: the pairs that make the `graph` split's edges."""
    if labels.dtype.kind == "i":
        return labels.to_numpy()
    if are_ratings(labels) and method != "graph":
        ranks = labels.map({label: number_of(label) for label in set(labels)}).rank(pct=True)
        return np.asarray(np.ceil(_RATING_BANDS * ranks.to_numpy(float)), int)
    meanings = {label: meaning_of(label) for label in set(labels)}
    numbers = {meaning: number for number, meaning in enumerate(sorted(set(meanings.values())), 2)}
    numbers |= _FIXED_NUMBERS
    if (
        method == "graph"
        and len({"antonym", "hypernym"} & set(meanings.values())) != 1
        and "1" not in meanings.values()
    ):
        raise LexsemError("the graph split needs one positive label: 1, antonym or hypernym; use the lexical split")
    if {"antonym", "hypernym"} <= set(meanings.values()):
        numbers["hypernym"] = max(numbers.values()) + 1
    return np.array([numbers[meanings[label]] for label in labels.tolist()], int)


def _random(pairs: np.ndarray, labels: np.ndarray, shares: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    keys = pairs.min(axis=1) * (pairs.max(initial=0) + 1) + pairs.max(axis=1)
    _, first, group, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    parts = np.empty(len(first), int)
    for label in np.unique(labels[first]):
        members = rng.permutation(np.flatnonzero(labels[first] == label))
        middles = (np.cumsum(sizes[members]) - sizes[members] / 2) / sizes[members].sum()
        parts[members] = np.searchsorted(np.cumsum(shares)[:2], middles)
    return np.asarray(parts[group])


def _grow(pairs: np.ndarray, order: np.ndarray, shares: np.ndarray, home: list[int], parts: np.ndarray) -> None:
    """Give each pair in turn to the part that holds one of its words, or else to the neediest part.

    A part that is ahead of its share takes no new word, or the largest would swallow the vocabulary.
    """
    sizes = [0.0 if share else np.inf for share in shares]
    steps = [1 / share if share else 0.0 for share in shares]
    slack = len(order) / 200
    for row, (a, b) in zip(order.tolist(), pairs[order].tolist(), strict=True):
        part = max(home[a], home[b])
        if part == _NOWHERE:
            part = sizes.index(min(sizes))
        elif home[a] != home[b] and (min(home[a], home[b]) != _NOWHERE or sizes[part] > min(sizes) + slack):
            continue
        home[a] = home[b] = parts[row] = part
        sizes[part] += steps[part]


def _lexical(pairs: np.ndarray, labels: np.ndarray, shares: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    home, parts = [_NOWHERE] * (pairs.max(initial=0) + 1), np.full(len(pairs), _NOWHERE)
    _grow(pairs, rng.permutation(len(pairs)), shares, home, parts)
    return _take_remaining(pairs, np.array(home), parts)


def _take_remaining(pairs: np.ndarray, home: np.ndarray, parts: np.ndarray) -> np.ndarray:
    return np.where(home[pairs[:, 0]] == home[pairs[:, 1]], home[pairs[:, 0]], parts)


def _graph(pairs: np.ndarray, labels: np.ndarray, shares: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Cut the graph of the positive pairs, then add the other pairs that fit, up to three for each."""
    edges, size = pairs[labels == 1], pairs.max(initial=0) + 1
    both = np.concatenate([edges, edges[:, ::-1]])
    graph = sparse.csr_array((np.ones(len(both), int), both.T), shape=(size, size))
    degrees = graph.sum(axis=1)
    home = np.where(degrees > 0, _TRAIN, _NOWHERE)

    # Components other than the largest go to the test part whole, as far as they fit.
    count, component = connected_components(graph, directed=False)
    weights = np.bincount(component[edges[:, 0]], minlength=count)
    small = rng.permutation(np.flatnonzero((weights > 0) & (np.arange(count) != weights.argmax())))
    small = small[np.cumsum(weights[small]) <= shares[_TEST] * len(edges)]
    home[np.isin(component, small)] = _TEST
    _search(graph, degrees, home, _TEST, shares[_TEST] * len(edges) - weights[small].sum())
    _search(graph, degrees, home, _VAL, shares[_VAL] * len(edges))

    parts, homes = np.full(len(pairs), _NOWHERE), home.tolist()
    _grow(pairs, rng.permutation(np.flatnonzero(labels != 1)), shares, homes, parts)
    parts = _take_remaining(pairs, np.array(homes), parts)
    for part in range(3):
        room = round(((parts == part) & (labels == 1)).sum() * (1 / _GRAPH_POSITIVE_SHARE - 1))
        parts[rng.permutation(np.flatnonzero((parts == part) & (labels != 1)))[room:]] = _NOWHERE
    return parts


def _search(graph: sparse.csr_array, degrees: np.ndarray, home: np.ndarray, part: int, wanted: float) -> None:
    """Move training words to `part`, breadth first from the best connected, until it gains `wanted` edges."""
    for start in np.argsort(-degrees, kind="stable"):
        queue = deque([start])
        while queue and wanted > 0:
            word = queue.popleft()
            if home[word] == _TRAIN:
                home[word] = part
                span = slice(graph.indptr[word], graph.indptr[word + 1])
                neighbours = graph.indices[span]
                wanted -= graph.data[span][home[neighbours] == part].sum()
                queue.extend(neighbours[home[neighbours] == _TRAIN].tolist())
        if wanted <= 0:
            return
