"""Train word vectors by word2vec's methods, Li et al.'s and their baselines."""

from pathlib import Path

import numpy as np

from keras_lexsem.lexicons.lexicon import distinct
from keras_lexsem.skipgram.corpus import Corpus
from keras_lexsem.skipgram.epochs import run_epochs
from keras_lexsem.skipgram.kernel.sampling import Sampler
from keras_lexsem.skipgram.kernel.simd import aligned_rows, draw_uniform_rows
from keras_lexsem.skipgram.kernel.updates import Gradient, new_batch
from keras_lexsem.skipgram.kernel.walk import Links, Model, train_stretch
from keras_lexsem.skipgram.methods import METHODS, WITH_PAIRED_WINDOWS, Method

REVISION = 1
"""Raised when a change alters the vectors, so that no older record or checkpoint is reused."""

Pairs = np.ndarray
"""`(n, 2)` word numbers."""
NO_PAIRS = np.zeros((0, 2), np.int32)

# A word's synonyms are pulled at every visit, or else at least this often in an epoch.
_FEWEST_PULLS, _LONGEST_STRIDE = 10, 32


def links_of(pairs: Pairs, words: int) -> Links:
    """Return pairs in the kernel's form."""
    sources, targets = distinct(pairs, words).T
    return Links(np.searchsorted(sources, np.arange(words + 1)).astype(np.int32), targets.astype(np.int32))


def new_model(method: Method, visits: np.ndarray, draws: np.ndarray, near: Pairs, other: Pairs, seed: int) -> Model:
    """Return a model with word2vec's first weights. WE-TD has a further column, for the bias."""
    words, dim = len(visits), method.dim
    width = dim + (method.name == "wetd")
    inputs, outputs = draw_uniform_rows(words, width, dim, seed), aligned_rows(words, width)
    longest = 1 if method.every_visit else _LONGEST_STRIDE
    strides = np.clip(np.stack([visits, draws]) // _FEWEST_PULLS, 1, longest).astype(np.uint8)
    tables = links_of(near, words), links_of(other, words), visits, strides
    gradient = Gradient(method.unit_gradient, method.full_pull_length)
    span = 2 if method.paired_windows and method.name in WITH_PAIRED_WINDOWS else 1
    return Model(METHODS.index(method.name), dim, method.window, span, method.alpha, gradient, inputs, outputs, *tables)


def train_vectors(
    corpus: Corpus,
    method: Method,
    near: Pairs = NO_PAIRS,
    other: Pairs = NO_PAIRS,
    *,
    seed: int = 0,
    threads: int = 1,
    checkpoint: Path | None = None,
) -> np.ndarray:
    """Return a vector for each of the corpus's words. With one thread, a seed always gives the same.

    `near` and `other` are as in `Model`. `checkpoint` is a file to write after each epoch but the
    last, and to resume from.
    """
    sampler = Sampler(corpus.counts, method.sample, method.negative, method.ns_exponent)
    model = new_model(method, sampler.visits, sampler.draws, near, other, seed)

    def train_words(words: np.ndarray, rates: tuple[float, float], rng: np.random.Generator) -> None:
        text, negatives = sampler.draw(words, rng)
        batch = new_batch(2 * method.window + model.span, model.inputs.shape[1])
        state, spare = rng.integers(1 << 63, size=1, dtype=np.uint64), np.zeros(len(batch.rows), np.int64)
        train_stretch(model, text, negatives, rates, batch, state, spare)

    run_epochs(corpus, method, model, train_words, seed=seed, threads=threads, checkpoint=checkpoint)
    return model.inputs[:, : method.dim]
