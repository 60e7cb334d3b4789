"""Choosing from a lexicon the pairs that a method trains on."""

from collections.abc import Collection

import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.lexicons.lexicon import Lexicon, Link, distinct
from keras_lexsem.skipgram.corpus import Corpus

MOST_SYNONYMS = 5


def numbered(lexicon: Lexicon, corpus: Corpus, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the synonyms and the antonyms as pairs of the corpus's word numbers, both ways round."""
    numbers = {word: number for number, word in enumerate(corpus.words)}

    def pairs(links: Collection[Link]) -> np.ndarray:
        found = np.array([(numbers.get(a, -1), numbers.get(b, -1)) for a, b in links], np.int64).reshape(-1, 2)
        found = found[(found >= 0).all(axis=1) & (found[:, 0] != found[:, 1])]
        return distinct(np.concatenate([found, found[:, ::-1]]), len(numbers))

    near, other = map(pairs, lexicon)
    if not len(near):
        raise LexsemError("the lexicon shares no pair of words with the corpus's vocabulary; is it in its language?")
    return (near if method in ("jointrcm", "wetd", "dict2vec") else top_synonyms(near, corpus.counts)), other


def top_synonyms(pairs: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Keep each word's five synonyms of the highest TF-IDF.

    TF is the logarithm of the synonym's count in the corpus. For IDF, each word's list of synonyms
    is a document, so a word that paraphrases everything ranks low.
    """
    words, synonyms = pairs.T
    lists = np.bincount(synonyms)
    scores = np.log1p(counts[synonyms]) * np.log(len(np.unique(words)) / lists[synonyms])
    ranked = pairs[np.lexsort((synonyms, -scores, words))]
    return ranked[np.arange(len(ranked)) - np.searchsorted(ranked[:, 0], ranked[:, 0]) < MOST_SYNONYMS]
