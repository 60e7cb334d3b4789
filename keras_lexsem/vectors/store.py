"""The cache of vectors: for each source, a database of the terms that have been asked for."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_path, digest
from keras_lexsem.vectors.source import Found, Source

REVISION = 1
"""Increment this when a source starts to give different vectors for the same fingerprint, to invalidate the cache."""

_SECONDS_TO_WAIT = 120


def store_path(fingerprint: str) -> Path:
    """Return the file that keeps a source's vectors."""
    return cache_path("vectors", f"{digest(REVISION, fingerprint)}.sqlite")


def stored_vectors(source: Source, terms: Sequence[str]) -> Found:
    """Return the vectors of those terms that have one, asking the source only for new terms.

    A vector of zeros counts as none.
    """
    if not source.cached:
        return source.compute(terms)
    path, stored = store_path(source.fingerprint), {}
    with _if_possible(path), closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as database:
        query = "SELECT term, vector FROM vectors WHERE term IN (SELECT value FROM json_each(?))"
        stored = dict(database.execute(query, [json.dumps(list(terms))]))
    if new := [term for term in terms if term not in stored]:
        computed = source.compute(new)
        for term in new:
            vector = computed.pop(term, None)
            stored[term] = vector.astype("<f4").tobytes() if vector is not None and vector.any() else None
        with _if_possible(path), closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (term TEXT PRIMARY KEY, vector BLOB)")
            database.executemany("REPLACE INTO vectors VALUES (?, ?)", ((term, stored[term]) for term in new))
    return {term: np.frombuffer(vector, "<f4") for term, vector in stored.items() if vector}


@contextmanager
def _if_possible(path: Path) -> Iterator[None]:
    """Go on without the cache if it is new, read-only or full, which costs only time. A damaged one is an error."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with suppress(sqlite3.OperationalError):
            yield
    except sqlite3.Error as error:
        raise LexsemError(f"cannot use the cache file {path}, which is safe to delete: {error}") from error
