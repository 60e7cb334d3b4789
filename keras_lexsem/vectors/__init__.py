"""Load word vectors from any supported source into a table of just the words that are needed."""

from keras_lexsem.vectors.specs import open_source
from keras_lexsem.vectors.table import VectorTable, load_vectors

__all__ = ["VectorTable", "load_vectors", "open_source"]
