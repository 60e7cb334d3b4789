"""Each method's step on one window, against automatic gradients of its objective written in Keras."""

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keras import ops

from keras_lexsem.skipgram.corpus import BREAK
from keras_lexsem.skipgram.kernel.sampling import Sampler
from keras_lexsem.skipgram.kernel.updates import new_batch
from keras_lexsem.skipgram.kernel.walk import train_stretch
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.skipgram.trainer import new_model

DIM, RATE, ALPHA, VISITS = 19, 1e-3, 0.5, 10.0
TEXT = [0, 1, 2]
WINDOWS = {0: [1], 1: [0, 2], 2: [1]}
# One repeats, one is a target, one has a synonym and one is a synonym.
NEGATIVES = [3, 3, 1, 4, 6]
NEAR, OTHER = {0: 6, 4: 7}, {0: 8}


def step(name, near=None, vectors=None, stride=1, repeats=1, drawn=NEGATIVES, **readings):
    """Return the vectors before, and their change for each unit of the learning rate."""
    links = (np.array(pairs) for pairs in (near or list(NEAR.items()), list(OTHER.items())))
    model = new_model(
        Method.named(name, dim=DIM, window=1, alpha=ALPHA, **readings), *np.full((2, 10), VISITS), *links, seed=0
    )
    width = DIM + (name == "wetd")
    before = np.random.default_rng(0).normal(0, 0.5, (2, 10, width)).astype(np.float32) if vectors is None else vectors
    model.inputs[:, :width], model.outputs[:, :width] = before
    model.strides[:] = stride
    # So large a history makes AdaGrad's step the gradient over 1000.
    rate = RATE / repeats * (1000 if name == "wetd" else 1)
    if name == "wetd":
        model.outputs[:] = 1e6
    text = np.array([BREAK, *TEXT] * repeats + [BREAK], np.int32)
    negatives = np.tile(np.array(drawn, np.int32), (len(text), 1))
    batch, state = new_batch(4, width), np.ones(1, np.uint64)
    train_stretch(model, text, negatives, (rate, rate), batch, state, np.zeros(len(batch.rows), np.int64))
    assert not model.inputs[:, width:].any()
    return before, (np.stack([model.inputs, model.outputs])[..., :width] - before) / RATE


def cosine(u, v):
    return ops.dot(u, v) / ops.norm(u) / ops.norm(v)


def sampled(score, positive, target, barred=(), drawn=NEGATIVES):
    negatives = (word for word in drawn if word != target and word not in barred)
    return ops.log_sigmoid(score(positive)) + sum(ops.log_sigmoid(-score(word)) for word in negatives)


def objective(vectors, name):
    v, o, fixed, total = vectors[0], vectors[1], ops.stop_gradient, 0

    def plain(x):
        return lambda word: ops.dot(x, o[word])

    def tied(first):
        return lambda word: ops.dot(v[first, :DIM], v[word, :DIM]) + v[first, DIM]

    for target, window in WINDOWS.items():
        synonym = NEAR.get(target)
        if name in ("jointrcm", "cbow"):
            # word2vec gives each context word the whole of the mean's gradient.
            mean = sum(v[word] for word in window) - fixed(sum(v[word] for word in window)) * (1 - 1 / len(window))
            total += sampled(plain(mean), target, target)
            total += 0.01 * sampled(plain(v[target]), synonym, target) if synonym and name == "jointrcm" else 0
            continue
        for word in window:
            barred = [NEAR.get(word), OTHER.get(word)] if name == "dict2vec" else []
            total += sampled(tied(word) if name == "wetd" else plain(v[word]), target, target, barred)
            if name == "dict2vec" and word in NEAR:
                total += 4 * 0.8 * ops.log_sigmoid(plain(v[word])(NEAR[word]))
                total += 5 * 0.45 * ops.log_sigmoid(plain(v[word])(OTHER[word]))
            if name == "nums":
                total += ALPHA * sum(cosine(fixed(v[n]), v[NEAR[n]]) for n in NEGATIVES if n in NEAR)
        if synonym and name == "wetd":
            score = tied(target)
            total += 100 / VISITS * (ops.log_sigmoid(score(synonym)) + 3.2 * ops.log_sigmoid(-score(OTHER[target])))
        if synonym and name in ("umt", "ums", "nums", "bmts"):
            first = v[target] if name in ("umt", "bmts") else fixed(v[target])
            total += ALPHA * cosine(first, fixed(v[synonym]) if name == "umt" else v[synonym])
    return total


@pytest.mark.parametrize("name", ["skipgram", "umt", "ums", "nums", "bmts", "jointrcm", "wetd", "dict2vec", "cbow"])
def test_a_step_is_the_gradient_of_the_objective(name):
    before, change = step(name)
    gradient = np.asarray(jax.grad(objective)(before, name))
    used = slice(1 if name == "wetd" else 2)
    # The kernel's steps follow each other, so they differ from one joint step by the square of the rate.
    np.testing.assert_allclose(change[used], gradient[used], atol=0.006 * np.abs(gradient).max())
    small = np.abs(gradient[0]).max(axis=1) < 0.2
    np.testing.assert_allclose(change[0, small], gradient[0, small], atol=2e-3)


@pytest.mark.parametrize(
    ("drawn", "paired"), [([3, 1], False), ([3, 3, 1, 4, 6, 5, 2], False), ([3, 1, 4], True), ([5] * 5 + [4, 0], True)]
)
def test_any_number_of_negatives_and_paired_windows_follow_the_gradient(drawn, paired):
    def skipgram(vectors):
        pairs = ((vectors[0, word], target) for target, window in WINDOWS.items() for word in window)
        return sum(sampled(lambda n, x=x: ops.dot(x, vectors[1, n]), target, target, (), drawn) for x, target in pairs)

    before, change = step("skipgram", drawn=drawn, paired_windows=paired)
    gradient = np.asarray(jax.grad(skipgram)(before))
    np.testing.assert_allclose(change, gradient, atol=0.01 * np.abs(gradient).max())


def test_the_other_readings_scale_the_pull_by_the_length():
    before, exact = step("ums")
    length = np.linalg.norm(before[0, 6])
    for readings, factor in (({"unit_gradient": True}, length), ({"full_pull_length": 5}, length**2 / 25)):
        np.testing.assert_allclose(step("ums", **readings)[1][0, 6], factor * exact[0, 6], atol=5e-4)
    np.testing.assert_allclose(step("ums", full_pull_length=1)[1], exact)


def test_ums_moves_every_synonym_and_bmts_one():
    near = [(0, 7), (0, 8), (0, 9)]
    assert [step(name, near)[1][0, 7:].any(axis=1).sum() for name in ("umt", "bmts", "ums")] == [0, 1, 3]


def test_rarer_and_harder_pulls_add_up_to_the_same():
    before = np.random.default_rng(0).normal(0, 0.05, (2, 10, DIM)).astype(np.float32)
    every, strided = (step("ums", vectors=before, stride=stride, repeats=2000)[1][0, 6] for stride in (1, 8))
    assert np.linalg.norm(every - strided) < 0.15 * np.linalg.norm(every)


@given(st.lists(st.integers(-1, 5), max_size=30))
def test_without_subsampling_only_rare_words_are_dropped(words):
    text, negatives = SAMPLER.draw(np.array(words, np.int32), np.random.default_rng(0))
    assert text.tolist() == [BREAK, *(word for word in words if word < 4), BREAK]
    assert negatives.shape == (len(text), 5)


def test_the_two_distributions_are_word2vecs():
    words = np.zeros(200_000, np.int32)
    text, negatives = Sampler(COUNTS, 0.01).draw(words, np.random.default_rng(0))
    ratio = 0.01 * COUNTS.sum() / COUNTS[0]
    assert len(text) / len(words) == pytest.approx(ratio**0.5 + ratio, rel=0.03)
    np.testing.assert_allclose(np.bincount(negatives.ravel()) / negatives.size, COUNTS**0.75 / sum(COUNTS**0.75), 0.06)


COUNTS = np.array([1000, 300, 100, 50])
SAMPLER = Sampler(COUNTS, 0)
