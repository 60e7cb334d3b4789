"""Concatenate the vectors of several sources."""

from collections.abc import Sequence

import numpy as np

from keras_lexsem.errors import NoVectorsError
from keras_lexsem.vectors.source import Found, Source
from keras_lexsem.vectors.store import stored_vectors


class Joined(Source):
    """`a+b`: the concatenation of each source's unit-length vector, with zeros for a source that lacks the term."""

    cached = False  # each of its parts is cached separately

    def __init__(self, parts: Sequence[Source]) -> None:
        self._parts = parts
        self.spec = "+".join(part.spec for part in parts)
        self.name = "+".join(part.name for part in parts)
        self.fingerprint = "+".join(part.fingerprint for part in parts)
        self._widths: list[int] = []

    @property
    def parts(self) -> Sequence[Source]:
        return self._parts

    @property
    def widths(self) -> list[int]:
        if not self._widths:
            self.compute([])
        return self._widths

    def compute(self, terms: Sequence[str]) -> Found:
        tables, self._widths = [], []
        for part in self._parts:
            found = stored_vectors(part, terms)
            sample = found or stored_vectors(part, part.vocabulary(10) or ["a"])
            if not sample:
                raise NoVectorsError(f"{part.name} holds no vectors")
            self._widths.append(len(next(iter(sample.values()))))
            tables.append({term: vector / np.linalg.norm(vector) for term, vector in found.items()})
        blanks = [np.zeros(width, np.float32) for width in self._widths]
        return {
            term: np.concatenate([table.get(term, blank) for table, blank in zip(tables, blanks, strict=True)])
            for term in terms
            if any(term in table for table in tables)
        }

    def vocabulary(self, limit: int) -> list[str]:
        return next(filter(None, (part.vocabulary(limit) for part in self._parts)), [])
