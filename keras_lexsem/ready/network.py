"""A ready-made model's network, applied in NumPy.

It is `models.AllPairs` once the vocabulary is encoded, and a test holds the two equal. Importing Keras and a back end
would take longer than all the rest of a command.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from keras_lexsem.data.words import untagged
from keras_lexsem.ready.contents import Contents
from keras_lexsem.vectors import load_vectors, open_source
from keras_lexsem.vectors.centring import centred
from keras_lexsem.vectors.source import Source

_PAIRS_PER_PASS = 2048


@dataclass(frozen=True)
class Encoded:
    """Some terms, with a row for each.

    Attributes:
        terms: As the sources spell them: in lower case, with `_` between words.
        numbers: Their places among the sources' words, or -1.
        encodings: `(terms, width + 1)`, whose last entry is 1. A term that the encoder cannot read has NaN.
        in_vocabulary: Whether the encoding comes with the model, and not from the encoder.
    """

    terms: list[str]
    numbers: np.ndarray
    encodings: np.ndarray
    in_vocabulary: np.ndarray

    @cached_property
    def places(self) -> pd.Index:
        """Finds a term's row, if the terms are distinct."""
        return pd.Index(self.terms, dtype=object)


class ReadyNetwork:
    """Encodes terms, and gives each relation's logit against `unrelated`, whose own logit is 0."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self._numbers = {word: number for number, word in enumerate(contents.words)}
        size = len(contents.encodings)
        self.vocabulary = Encoded(
            contents.words[:size], np.arange(size), _with_one(contents.encodings), np.ones(size, bool)
        )

    @cached_property
    def encoder(self) -> Source:
        """The transformer. Nothing is downloaded until a term outside the vocabulary needs it."""
        return open_source(self.contents.about.encoder)

    def spelling(self, term: str) -> str:
        """Return a term as the sources spell it, without any tag such as that of `hot-j`."""
        plain, bare = ("_".join(text.lower().split()) for text in (term, untagged(term)))
        spellings = (plain, bare, bare.replace("-", "_"), bare.replace("_", "-"))
        return next((spelling for spelling in spellings if spelling in self._numbers), bare)

    def encode(self, terms: Sequence[str], by_encoder_alone: bool = False) -> Encoded:
        """Encode terms as a user wrote them. `by_encoder_alone` treats them all as outside the vocabulary."""
        spelt = [self.spelling(term) for term in terms]
        numbers = np.array([self._numbers.get(term, -1) for term in spelt], int)
        inside = (numbers >= 0) & (numbers < len(self.vocabulary.terms)) & (not by_encoder_alone)
        encodings = self.vocabulary.encodings[np.where(inside, numbers, 0)]
        if outside := [term for term, has_encoding in zip(spelt, inside.tolist(), strict=True) if not has_encoding]:
            table = load_vectors(self.encoder, outside, width=len(self.contents.centre))
            found = np.where(table.known[:, None], self.plain_encodings(table.matrix), np.float32("nan"))
            encodings[~inside] = found[table.words.get_indexer(outside)]
        return Encoded(spelt, numbers, encodings, inside)

    def plain_encodings(self, vectors: np.ndarray) -> np.ndarray:
        """Return the `(terms, width + 1)` encodings of the transformer's vectors."""
        *hidden, last_kernel, last_bias = self.contents.plain_encoder
        states = centred(vectors, [self.contents.centre])
        for kernel, bias in zip(hidden[::2], hidden[1::2], strict=True):
            states = np.maximum(states @ kernel + bias, 0)
        return _with_one(states @ last_kernel + last_bias)

    def logits(self, encodings: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Return `(n, relations)` logits for `(n, 2)` rows of some encodings."""
        found = np.zeros((len(pairs), len(self.contents.matrices) + 1), np.float32)
        for start in range(0, len(pairs), _PAIRS_PER_PASS):
            first, second = encodings[pairs[start : start + _PAIRS_PER_PASS].T]
            found[start : start + _PAIRS_PER_PASS, 1:] = np.vecdot(first @ self.contents.matrices, second).T
        return found

    def logits_against(self, encoding: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Return the `(relations, others)` logits of one word paired with each of many."""
        return np.pad((others @ (encoding @ self.contents.matrices).T).T, [(1, 0), (0, 0)]).copy(order="C")


def _with_one(encodings: np.ndarray) -> np.ndarray:
    return np.pad(encodings, [(0, 0), (0, 1)], constant_values=1)
