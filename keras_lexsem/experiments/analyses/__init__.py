"""Analyses: computations that a table or a figure needs besides test scores.

An analysis takes a `Subject` and the row's `options`, and returns a record: `scores` for the
table, and perhaps `data` for a figure, `listing` for a table of words, and remarks for `setup`.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from keras_lexsem.experiments.analyses import (
    axioms,
    counts,
    examples,
    graphs,
    hypernyms,
    language_model,
    ready,
    unrelated,
    word_map,
)
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record


class Analysis(NamedTuple):
    """An analysis, as a declaration's `analysis` names it.

    Attributes:
        needs: Whether it takes a trained model, only the row's data set, or neither.
        revision: Raised when the function's results change, so that no older record is reused.
        exact: Whether it only counts, and so gives the same result on every machine.
    """

    function: Callable[..., Record]
    needs: Literal["nothing", "data", "model"]
    revision: int = 1
    exact: bool = False


ANALYSES = {
    "sizes": Analysis(counts.sizes, "data", exact=True),
    "lemma-choice": Analysis(counts.lemma_choice, "nothing", exact=True),
    "spanish-sources": Analysis(counts.spanish_sources, "nothing", revision=2, exact=True),
    "graphs": Analysis(graphs.relation_graphs, "data", exact=True),
    "distances": Analysis(examples.distances, "model"),
    "errors": Analysis(examples.errors, "model"),
    "by-hypernym": Analysis(hypernyms.by_hypernym, "model"),
    "word-map": Analysis(word_map.word_map, "model"),
    "axioms": Analysis(axioms.axioms, "model"),
    "unrelated": Analysis(unrelated.unrelated, "model"),
    "language-model": Analysis(language_model.language_model, "data", revision=2),
    # Raise these four revisions when the ready-made models are rebuilt.
    "ready-retrieval": Analysis(ready.retrieval, "nothing"),
    "ready-pairs": Analysis(ready.held_out_pairs, "nothing"),
    "closest-opposite": Analysis(ready.closest_opposite, "nothing"),
    "ready-benchmark": Analysis(ready.benchmark, "nothing"),
}

__all__ = ["ANALYSES", "Subject"]
