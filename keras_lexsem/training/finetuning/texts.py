"""Pairs of words as the tokens of a template."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors.hub import HubModel
from keras_lexsem.vectors.token_batches import LONGEST, text_of

_LONGEST_TERM = 80  # in characters, so that both words fit
_MASK_TOKENS = ("<mask>", "[MASK]")


class Tokens(NamedTuple):
    """The inputs of a `CrossEncoder`, each `(texts, tokens)`."""

    numbers: np.ndarray
    mask: np.ndarray
    weights: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        """How many tokens each text has."""
        return np.asarray(self.mask.sum(axis=1))

    def cut(self, rows: np.ndarray, length: int) -> list[np.ndarray]:
        """Return some texts, padded to a length."""
        return [np.pad(part[rows, :length], [(0, 0), (0, max(length - part.shape[1], 0))]) for part in self]


class Template:
    """Writes pairs into a recipe's template, and tokenises them for an encoder."""

    def __init__(self, template: str, encoder: HubModel) -> None:
        self._template, self._tokenizer = template, encoder.tokenizer(LONGEST)
        self._mask = next((token for token in _MASK_TOKENS if self._tokenizer.token_to_id(token) is not None), None)
        if "{mask}" in template and self._mask is None:
            raise LexsemError(f"{encoder.name} has no mask token for the template")

    def tokens(self, pairs: np.ndarray) -> Tokens:
        """Return the tokens of `(n, 2)` words."""
        terms = ([text_of(word)[:_LONGEST_TERM] for word in pair] for pair in pairs.tolist())
        texts = [self._template.format(first=first, second=second, mask=self._mask) for first, second in terms]
        encodings = self._tokenizer.encode_batch_fast(texts)
        lengths = np.array([len(encoding) for encoding in encodings])
        mask = np.arange(lengths.max()) < lengths[:, None]
        numbers = np.zeros(mask.shape, np.int32)
        numbers[mask] = [number for encoding in encodings for number in encoding.ids]
        is_mask_token = mask & (numbers == self._tokenizer.token_to_id(self._mask or ""))
        pooled = np.where(is_mask_token.any(axis=1, keepdims=True), is_mask_token, mask)
        return Tokens(numbers, mask, (pooled / pooled.sum(axis=1, keepdims=True)).astype(np.float32))


def by_length(lengths: np.ndarray, padded_lengths: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Yield each of some ascending lengths, with the texts for which it is the shortest that is long enough."""
    groups = np.searchsorted(padded_lengths, lengths)
    for group in np.unique(groups):
        yield int(padded_lengths[group]), np.flatnonzero(groups == group)
