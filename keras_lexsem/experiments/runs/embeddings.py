"""One run of Li et al.'s experiments: word vectors, kept in the cache, and one evaluation of them."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from keras_lexsem import evaluations
from keras_lexsem.errors import NoVectorsError
from keras_lexsem.experiments.cost import embedding_seconds, evaluation_seconds
from keras_lexsem.experiments.declaration import Settings
from keras_lexsem.experiments.records import Record, pack, pack_numbers
from keras_lexsem.experiments.text import Text
from keras_lexsem.skipgram import trainer
from keras_lexsem.skipgram.links import numbered
from keras_lexsem.skipgram.methods import WITHOUT_LEXICON, Method
from keras_lexsem.storage import cache_dir, digest, replacing
from keras_lexsem.training.parallel.worker import load_back_end
from keras_lexsem.vectors.in_memory import InMemory
from keras_lexsem.vectors.source import Source


@dataclass(frozen=True)
class EmbeddingRun:
    """With `held_out`, the pairs of the synonym-antonym triples are kept out of the lexicon."""

    text: Text
    method: Method
    held_out: bool
    seed: int
    task: str
    options: dict[str, Any]
    keep_model = False

    @cached_property
    def training(self) -> dict[str, Any]:
        """All that determines the vectors."""
        own = {"method": self.method.identity(), "held_out": self.held_out, "seed": self.seed}
        if self.held_out:  # the triples decide which pairs are kept out
            own["triples_revision"] = evaluations.revision("triples")
        return {"revision": trainer.REVISION, **own, **self.text.identity()}

    @property
    def key(self) -> str:
        """The name of its record."""
        return digest(self.training, evaluations.revision(self.task), self.task, self.options)

    @property
    def cost(self) -> float:
        """The seconds of one core that it may take, the vectors included unless the cache has them."""
        training = 0 if self._vectors_path.exists() else embedding_seconds(self.text, self.method)
        return training + evaluation_seconds(self.task, self.options)

    @property
    def _vectors_path(self) -> Path:
        return cache_dir("embeddings") / f"{digest(self.training)}.npz"

    def work(self) -> Callable[[], Record]:
        """Return what a worker calls."""
        return self._perform

    def record(self, outcome: Record) -> Record:
        """Add what determined the run to its outcome."""
        versions = {name: version(name) for name in ("keras-lexsem", "numba", "numpy")}
        return {**self.training, "task": self.task, "options": self.options, "versions": versions, **outcome}

    def vectors(self) -> tuple[InMemory, float]:
        """Return the vectors, which are trained unless the cache has them, and the seconds that training took."""
        corpus, path = self.text.encoded(self.method.min_count, self.method.max_vocab), self._vectors_path
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                links: tuple[np.ndarray, ...] = ()
                if self.method.name not in WITHOUT_LEXICON:
                    lexicon = self.text.materials.lexicon(self.method.name)
                    tested = self.text.materials.triples() if self.held_out else []
                    lexicon = lexicon.without((word, other) for word, *others in tested for other in others)
                    links = numbered(lexicon, corpus, self.method.name)
                started, checkpoint = time.process_time(), path.with_suffix(".checkpoint")
                matrix = trainer.train_vectors(corpus, self.method, *links, seed=self.seed, checkpoint=checkpoint)
                with replacing(path) as scratch, scratch.open("wb") as file:
                    np.savez(file, matrix=matrix, seconds=time.process_time() - started)
                checkpoint.unlink(missing_ok=True)
        with np.load(path) as saved:
            return InMemory(self.method.name, corpus.words, saved["matrix"]), float(saved["seconds"])

    def _perform(self) -> Record:
        if self.task == "cnn":
            load_back_end()
        return evaluated(*self.vectors(), self.text, self.task, self.options)


def evaluated(source: Source, seconds: float, text: Text, task: str, options: dict[str, Any]) -> Record:
    """Return a record's part about one evaluation, of vectors that took so many seconds to make."""
    try:
        result = evaluations.EXPERIMENT_TASKS[task](source, text.materials, **options)
    except NoVectorsError:
        return {"scores": [], "rows": [], "not_scored": "the corpus has too few of the test set's words"}
    record = {
        "seconds": round(seconds, 1),
        "scores": [{"subset": "all", "variant": "", **result.scores}],
        "right": {name: {"items": len(items), "packed": pack(items)} for name, items in result.right.items()},
        "rows": result.rows,
    }
    if result.groups is not None:
        means = {name: values.round(2).tolist() for name, values in result.group_means.items()}
        record |= {"groups": pack_numbers(result.groups), "group_means": means}
    return record


def embedding_runs(text: Text, model: str, settings: Settings) -> list[EmbeddingRun]:
    """Return a row's run for each seed."""
    method = Method.named(model, **settings.method)
    if settings.tokens:
        text = text.model_copy(update={"tokens": min(settings.tokens, text.tokens or settings.tokens)})
    return [
        EmbeddingRun(text, method, settings.held_out, n, str(settings.task), settings.options)
        for n in range(settings.seeds)
    ]
