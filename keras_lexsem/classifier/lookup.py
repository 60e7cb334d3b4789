"""Look up vectors for a user's terms, which may have several words or a part-of-speech tag."""

from collections.abc import Collection

from keras_lexsem.vectors import VectorTable, load_vectors
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.whole_terms import plain_terms, whole_terms


def look_up(source: Source, terms: Collection[str], width: int | None = None) -> tuple[VectorTable, dict[str, str]]:
    """Return the terms' vector table, and a map from each tagged term (`hot-j`) to the word looked up (`hot`)."""
    plain = plain_terms(source, terms)
    return load_vectors(whole_terms(source), (plain.get(term, term) for term in terms), width), plain
