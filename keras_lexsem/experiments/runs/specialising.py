"""One run of a method that specialises word vectors, and one evaluation of the result."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np

from keras_lexsem import evaluations
from keras_lexsem.evaluations.analogy import CANDIDATES
from keras_lexsem.experiments.cost import evaluation_seconds, specialising_seconds
from keras_lexsem.experiments.declaration import Settings
from keras_lexsem.experiments.records import Record
from keras_lexsem.experiments.runs.embeddings import EmbeddingRun, embedding_runs, evaluated
from keras_lexsem.experiments.text import Text
from keras_lexsem.lexicons.english import irregular_forms
from keras_lexsem.lexicons.lexicon import Lexicon
from keras_lexsem.specialising.constraints import constraints_on
from keras_lexsem.specialising.methods import METHODS, REVISION, Method
from keras_lexsem.specialising.specialiser import fit, specialised
from keras_lexsem.storage import digest
from keras_lexsem.training.parallel.worker import load_back_end
from keras_lexsem.vectors import load_vectors, open_source
from keras_lexsem.vectors.blocks import matrix_blocks
from keras_lexsem.vectors.in_memory import InMemory

ORIGINAL = "original"
"""As a row's model, the vectors as they are."""
TRAINED_BY = "trained_by"
"""Among a row's `options`, one of Li et al.'s methods, whose vectors are then the ones to specialise."""


@dataclass(frozen=True)
class SpecialisingRun:
    """It moves the words that may answer an analogy, and any others that are tested.

    Attributes:
        text: Has the lexicon and the test sets.
        base: The spec of the vectors to start from, or the run that trains them.
        method: None leaves them as they are.
        held_out: Whether the words of SimLex-999 and SimVerb-3500 are kept out of the lexicon.
    """

    text: Text
    base: str | EmbeddingRun
    method: Method | None
    held_out: bool
    seed: int
    task: str
    keep_model = False

    @cached_property
    def training(self) -> dict[str, Any]:
        """All that determines the vectors."""
        vectors = open_source(self.base).fingerprint if isinstance(self.base, str) else self.base.training
        own = {"method": self.method and self.method.model_dump(), "held_out": self.held_out, "seed": self.seed}
        return {"revision": REVISION, "vectors": vectors, **own, "data": self.text.identity()["data"]}

    @property
    def key(self) -> str:
        """The name of its record."""
        return digest(self.training, evaluations.revision(self.task), self.task)

    @property
    def cost(self) -> float:
        """The seconds of one core that it may take, given the vectors to start from."""
        return specialising_seconds(self.text, self.method) + evaluation_seconds(self.task, {})

    def work(self) -> Callable[[], Record]:
        """Return what a worker calls."""
        return self._perform

    def record(self, outcome: Record) -> Record:
        """Add what determined the run to its outcome."""
        versions = {name: version(name) for name in ("keras-lexsem", "keras", "numpy")}
        return {**self.training, "task": self.task, "versions": versions, **outcome}

    def _original_vectors(self, lexicon: Lexicon) -> tuple[list[str], np.ndarray]:
        source = open_source(self.base) if isinstance(self.base, str) else self.base.vectors()[0]
        words, matrix = source.head(CANDIDATES)
        rated = {word for pairs in self.text.materials.similarities().values() for pair in pairs for word in pair[:2]}
        # A source without a vocabulary gives the lexicon's words instead.
        further = (rated if words else rated | lexicon.terms()) - set(map(str.lower, words))
        table = load_vectors(source, further, matrix.shape[1] if words else None)
        matrix = np.concatenate([matrix.reshape(-1, table.matrix.shape[1]), table.matrix[table.known]])
        return [*words, *table.words[table.known]], matrix

    def _perform(self) -> Record:
        load_back_end()
        lexicon = self.text.materials.specialising_lexicon(self.held_out)
        words, matrix = self._original_vectors(lexicon)
        started, used = time.process_time(), {}
        if self.method:
            constraints = constraints_on(matrix_blocks(words, matrix), lexicon, "the vectors")
            used = {name: len(getattr(constraints, name)) for name in ("words", "synonyms", "antonyms")}
            forms = None if self.text.toy_tests else irregular_forms()
            moved = specialised(matrix_blocks(words, matrix), fit(constraints, self.method, self.seed, forms))
            matrix = np.concatenate([vectors for _, vectors in moved])
        source, seconds = InMemory("the vectors", words, matrix), time.process_time() - started
        return {"lexicon": used, **evaluated(source, seconds, self.text, self.task, {})}


def specialises(model: str, settings: Settings) -> bool:
    """Tell whether a row scores existing vectors, specialised or not."""
    return bool(settings.task) and model in (ORIGINAL, *METHODS)


def specialising_method(model: str, settings: Settings) -> Method | None:
    """Return such a row's method. Its `options` are the hyperparameters."""
    changes = {name: value for name, value in settings.options.items() if name != TRAINED_BY}
    return None if model == ORIGINAL else Method.named(model, **changes)


def specialising_runs(text: Text, model: str, settings: Settings, spec: str) -> list[SpecialisingRun]:
    """Return a row's run for each seed, on the vectors of a spec unless the row has them trained."""
    trained_by, method = settings.options.get(TRAINED_BY), specialising_method(model, settings)
    bases: Sequence[str | EmbeddingRun] = [spec] * settings.seeds
    if trained_by:
        bases = embedding_runs(text, trained_by, settings.model_copy(update={"held_out": False}))
    return [
        SpecialisingRun(text, base, method, settings.held_out, n, str(settings.task)) for n, base in enumerate(bases)
    ]
