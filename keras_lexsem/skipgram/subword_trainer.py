"""Train fastText's subword skip-gram (Bojanowski et al., 2017)."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from keras_lexsem.skipgram.corpus import Corpus
from keras_lexsem.skipgram.epochs import run_epochs
from keras_lexsem.skipgram.kernel.sampling import Sampler
from keras_lexsem.skipgram.kernel.simd import aligned_rows, draw_uniform_rows
from keras_lexsem.skipgram.kernel.subwords import SubwordModel, allocate_scratch, list_windows, train_windows
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.skipgram.subword_buckets import subword_buckets


@dataclass(frozen=True)
class SubwordVectors:
    """A trained model. Only the buckets that the vocabulary uses have a row, so memory follows the vocabulary.

    Attributes:
        method: The hyperparameters.
        words: The vocabulary, the most frequent word first.
        counts: Each word's count in the corpus.
        buckets: The buckets that have a row, in ascending order.
        model: The weights. Their columns from `method.dim` on are padding.
    """

    method: Method
    words: list[str]
    counts: np.ndarray
    buckets: np.ndarray
    model: SubwordModel

    def compute_word_vectors(self) -> np.ndarray:
        """Return each word's vector: the mean of its own row and its n-grams' rows."""
        model, sizes = self.model, np.diff(self.model.row_starts)
        weights = np.repeat((1 / sizes).astype(np.float32), sizes)
        means = csr_array((weights, model.rows, model.row_starts), shape=(len(self.words), len(model.inputs)))
        return np.asarray(means @ model.inputs)[:, : self.method.dim]


def initialize_vectors(words: list[str], counts: np.ndarray, method: Method, seed: int) -> SubwordVectors:
    """Return an untrained model, with fastText's distribution of initial weights."""
    # Buckets are numbered after the words, as in fastText's matrix.
    per_word = [
        [index, *(len(words) + bucket for bucket in subword_buckets(word, method.min_n, method.max_n, method.buckets))]
        for index, word in enumerate(words)
    ]
    used, rows = np.unique(np.fromiter(chain.from_iterable(per_word), np.int64), return_inverse=True)
    row_starts = np.cumsum([0, *map(len, per_word)])
    gains = np.array(
        [1 if len(set(own)) == len(own) else sum(map(own.count, own)) / len(own) for own in per_word], np.float32
    )
    inputs, outputs = draw_uniform_rows(len(used), method.dim, method.dim, seed), aligned_rows(len(words), method.dim)
    model = SubwordModel(inputs, outputs, row_starts, rows.astype(np.int32), gains)
    return SubwordVectors(method, words, counts, used[len(words) :] - len(words), model)


def train_subword_vectors(
    corpus: Corpus, method: Method, *, seed: int = 0, threads: int = 1, checkpoint: Path | None = None
) -> SubwordVectors:
    """Train subword vectors on a corpus.

    Args:
        corpus: The text and its vocabulary.
        method: The hyperparameters, such as `Method.named("fasttext")`.
        seed: With one thread, a seed always gives the same vectors.
        threads: The number of threads.
        checkpoint: A file to write after each epoch but the last, and to resume from.

    Returns:
        The trained model.

    Raises:
        DivergedError: The weights stopped being finite.
    """
    sampler = Sampler(corpus.counts, method.sample, method.negative, method.ns_exponent)
    vectors = initialize_vectors(corpus.words, corpus.counts, method, seed)

    def train_stretch(words: np.ndarray, rates: tuple[float, float], rng: np.random.Generator) -> None:
        text = sampler.subsample(words, rng)
        radii = rng.integers(1, method.window + 1, len(text))
        windows = list_windows(text, radii, sampler.table, rng.integers(len(sampler.table)), method.negative)
        train_windows(vectors.model, windows, method.negative, rates, allocate_scratch(method.dim, method.negative))

    run_epochs(corpus, method, vectors.model, train_stretch, seed=seed, threads=threads, checkpoint=checkpoint)
    return vectors
