from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.training.best import members
from keras_lexsem.training.best.graph import DirectedGraph, SignedGraph
from keras_lexsem.training.best.spelling import Affixes, Spellings, change_of
from keras_lexsem.training.best.unrelated import shuffled
from keras_lexsem.training.fit import fit
from keras_lexsem.training.metrics import calibration_error

WORDS = range(5)
graphs = st.dictionaries(st.sampled_from([(a, b) for a in WORDS for b in range(a)]), st.integers(0, 1), min_size=1)
EVERY = np.array(list(product(range(-1, 5), repeat=2)))


@given(graphs)
def test_signed_paths_equal_a_plain_loop(edges):
    def sign(a, b):
        return {0: 1, 1: -1, None: 0}[edges.get((max(a, b), min(a, b)))]

    def paths(a, b):
        two = sum(sign(a, m) * sign(m, b) for m in WORDS)
        return sign(a, b), two, sum(sign(a, m) * sign(m, n) * sign(n, b) for m in WORDS for n in WORDS)

    found = SignedGraph(np.array(list(edges)), np.array(list(edges.values()), np.int8), 5).evidence(EVERY)
    np.testing.assert_allclose(found[:, :3], -np.tanh([paths(a, b) for a, b in EVERY]))


@given(graphs)
def test_hypernym_chains_equal_a_plain_loop(edges):
    found = DirectedGraph(np.array(list(edges)), np.array(list(edges.values()), np.int8), 5).evidence(EVERY)
    chains = [sum(edges.get((a, m), 0) * edges.get((m, b), 0) for m in WORDS) for a, b in EVERY]
    np.testing.assert_allclose(found[:, 2], np.tanh(chains))
    assert found[:, 1].tolist() == [edges.get((b, a), 0) for a, b in EVERY]
    assert not found[0].any() and found.shape[1] == len(DirectedGraph.PRIOR)


def test_affixes_are_learned_in_any_language():
    assert [change_of(*pair) for pair in (("inflate", "deflate"), ("useful", "useless"), ("hot", "cold"))] == [
        ("prefix", "in", "de"),
        ("suffix", "ful", "less"),
        None,
    ]
    words = Spellings(["bona", "malbona", "granda", "malgranda", "bonega", "varma", "Malvarma", "varmega"])
    affixes = Affixes(words, np.array([[0, 1], [3, 2], [0, 4]]), np.array([1, 1, 0]), symmetric=True)
    found = affixes.evidence(words, np.array([[5, 6], [6, 5], [5, 7], [0, 5]]))
    np.testing.assert_allclose(np.exp(found[:, 0]), [3, 3, 0.5, 1])


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1))
def test_shuffled_pairs_are_new_and_stay_in_their_group(pairs):
    pairs = np.array(pairs)
    pairs[:, 1] += (pairs[:, 0] % 2) * 10
    for a, b in shuffled(pairs, pairs[:, 0] % 2, pairs, np.random.default_rng(0)).tolist():
        assert a != b and a % 2 == b // 10 and {a, b} not in map(set, pairs.tolist())


def test_calibration_error():
    assert calibration_error(np.array([0.9, 1.0, 0.2, 0.25]), np.array([1, 0, 0, 1])) == pytest.approx((0.9 + 0.55) / 4)


def test_networks_differ_and_threads_change_none_of_them(toy_job, monkeypatch):
    job = toy_job("best-antonymy", job={"keep_weights": True})
    side_by_side = fit(job).learned.weights
    monkeypatch.setattr(members, "ThreadPoolExecutor", lambda threads: ThreadPoolExecutor(1))
    np.testing.assert_equal(fit(job).learned.weights, side_by_side)
    assert not np.allclose(side_by_side["F0"][0], side_by_side["F1"][0])
