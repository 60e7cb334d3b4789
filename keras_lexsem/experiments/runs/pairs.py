"""One run of a model of word pairs: its name, its job and its record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy.special import expit

from keras_lexsem.data.datasets import dataset_named
from keras_lexsem.data.pairs import ANY_RELATIONS, Splits, checksum
from keras_lexsem.errors import DivergedError
from keras_lexsem.experiments.cost import fit_seconds
from keras_lexsem.experiments.records import Record
from keras_lexsem.experiments.runs.relation_scoring import answers_both_ways, further_scores, score
from keras_lexsem.experiments.runs.scoring import packed_answers, score_rows
from keras_lexsem.storage import digest
from keras_lexsem.training.job import REVISION, Fitted, Job, make_job
from keras_lexsem.training.parallel.worker import run_job
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.vectors import VectorTable, store
from keras_lexsem.vectors.source import Source

Variants = dict[str, tuple[Rule, np.ndarray]]


@dataclass(frozen=True)
class Inputs:
    """The pairs and the vectors that some runs share. `load` gives the vectors, and is called only for training."""

    dataset: str
    splits: Splits
    source: Source
    load: Callable[[], VectorTable]

    @cached_property
    def table(self) -> VectorTable:
        """The vectors of the data set's words."""
        return self.load()

    @cached_property
    def identity(self) -> dict[str, Any]:
        """What they contribute to a record's name."""
        checksums = {name: checksum(frame) for name, frame in self.splits._asdict().items()}
        return {"data": checksums, "vectors": self.source.fingerprint, "vectors_revision": store.REVISION}


@dataclass(frozen=True)
class Run:
    """A recipe and a seed on some inputs."""

    inputs: Inputs
    recipe: Recipe
    seed: int
    train_curve: bool = False
    keep_model: bool = False

    @cached_property
    def configuration(self) -> dict[str, Any]:
        """All that determines the run."""
        own = {"recipe": self.recipe.identity(), "seed": self.seed, "train_curve": self.train_curve}
        revision = REVISION + self.recipe.family.revision
        return {"revision": revision, **own, **self.inputs.identity}

    @property
    def key(self) -> str:
        """The name of its record."""
        return digest(self.configuration)

    def job(self) -> Job:
        """Return what a worker needs, which leaves out the test labels."""
        table, (train, val, test) = self.inputs.table, self.inputs.splits
        options = {"seed": self.seed, "keep_weights": self.keep_model, "train_curve": self.train_curve}
        asked = table.rows_of(test)
        if self.recipe.relation == ANY_RELATIONS:
            asked = np.concatenate([asked, asked[:, ::-1]])
        return make_job(self.recipe, table, train, val, score={"test": asked}, **options)

    @property
    def cost(self) -> float:
        """The seconds of one core that it may take."""
        return fit_seconds(self.recipe, len(self.inputs.splits.train))

    def work(self) -> Callable[[], Fitted | DivergedError]:
        """Return what a worker calls."""
        return partial(run_job, self.job())

    def record(self, fitted: Fitted) -> Record:
        """Score a fit on the test pairs, in each way that its family has."""
        variants = self.recipe.family.variants(self.recipe, fitted, self.inputs.splits.val.label.to_numpy(), "test")
        scores_of = self._scores_of_any if self.recipe.relation == ANY_RELATIONS else self._scores_of_one
        return {
            **self.configuration,
            "dataset": self.inputs.dataset,
            "missing_words": round(self.inputs.table.missing_share, 4),
            "versions": {"keras-lexsem": version("keras-lexsem"), **fitted.versions},
            "seconds": round(fitted.seconds, 1),
            "epoch": fitted.epoch,
            "val_f1": fitted.val_f1,
            "rules": {name: rule for name, (rule, _) in variants.items()},
            "curve": [{name: round(value, 5) for name, value in point.items()} for point in fitted.curve],
            **scores_of(variants),
        }

    def _scores_of_one(self, variants: Variants) -> Record:
        test = self.inputs.splits.test
        margins = {name: rule.scores(outputs) for name, (rule, outputs) in variants.items()}
        predicted = {name: margin > 0 for name, margin in margins.items()}
        calibrated = expit(margins[""]) if self.recipe.family.calibrated else None
        return {
            "scores": score_rows(test, predicted, dataset_named(self.inputs.dataset).relation, calibrated),
            "test": packed_answers(test, predicted),
        }

    def _scores_of_any(self, variants: Variants) -> Record:
        family, splits, rows = self.recipe.family, self.inputs.splits, []
        labels = family.labels_in(self.recipe, splits.train, self.inputs.table)
        ignored = dataset_named(self.inputs.dataset).ignored_labels
        assert labels is not None
        for name, (rule, outputs) in variants.items():
            forward, backward = answers_both_ways(labels, family.probabilities(outputs, rule, 1.0))
            rows.append({"variant": name, **score(splits.test, labels, forward, ignored)})
            rows += [] if name else further_scores(splits, labels, forward, backward, ignored)
        return {"scores": [{"subset": "all", **row} for row in rows]}
