"""Terms as batches of tokens for a transformer. A batch holds terms of one length, so nothing is padded."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

LONGEST = 64
"""A term is cut off after this many tokens."""


class TokenBatch(NamedTuple):
    """Some terms, and their `(terms, tokens)` token numbers."""

    terms: tuple[str, ...]
    tokens: np.ndarray


def text_of(term: str) -> str:
    """Return a term as a transformer should read it."""
    return term.replace("_", " ")


def token_batches(
    terms: Sequence[str], tokens: Sequence[list[int]], special: Collection[int], tokens_per_batch: int
) -> list[TokenBatch]:
    """Group terms by their number of tokens. A term that has only `special` tokens is unknown, and is left out."""
    by_length = defaultdict(list)
    for term, numbers in zip(terms, tokens, strict=True):
        if any(number not in special for number in numbers):
            by_length[len(numbers)].append((term, numbers))
    batches = []
    for length, group in sorted(by_length.items()):
        size = tokens_per_batch // length
        for start in range(0, len(group), size):
            names, rows = zip(*group[start : start + size], strict=True)
            batches.append(TokenBatch(names, np.array(rows)))
    return batches
