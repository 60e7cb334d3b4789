"""The interface that every family of models implements. Importing this module loads no Keras back end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import RELATIONS
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, read_learned, save_learned
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer
from keras_lexsem.vectors import VectorTable

WEIGHTS_FILE = "weights.npz"

Changes = dict[str, Any]
"""Hyperparameter overrides: new values for some fields of a `Recipe`."""


class Family(ABC):
    """Base class for a group of models that share their code for building, training, scoring and saving.

    `recipe.family` returns a model's family. Other code calls its methods, and never branches on a model's name:

    | to know | ask |
    |---|---|
    | How long training takes | `work(recipe, pairs, width)`, divided by a core's speed |
    | Which of a profile's vectors to use | `vectors_use(relation, language)` |
    | Every way to score a fit: its own, `tuned-threshold`, the ablations | `variants(recipe, fitted, labels, part)` |
    | Whether a calibration error means anything | `calibrated` |
    | What identifies a cached run, besides the recipe | `REVISION + revision` |
    | Whether the model suits a data set | `relation in relations` |
    | Which of a profile's settings apply | `fields`; `recipe.replace_where_read(**settings)` applies just those |

    Methods import Keras when they are called, so that planning and reporting need no back end.
    `NetworkFamily` does most of this for a model that is one network.

    Attributes:
        name: What messages call the family.
        models: Each model's default hyperparameters, by the model's name.
        relations: The relations that the models can learn.
        fields: The fields of a recipe that the family reads.
        recipe_class: `Recipe`, or a subclass with more fields.
        user_defaults: Overrides that `train` and `search` apply to the default recipe, so that it suits any vectors.
        searchable: Whether its hyperparameters can be searched. `tuning/spaces.py` has the search spaces.
        revision: Increment this when a change to this family alone alters its results.
        calibrated: Whether its decision rule's scores are already calibrated logits.
        knows_unrelated: Whether it can also predict the label `unrelated`.
        may_exchange_labels: Whether to also try training with labels 0 and 1 swapped, when it is not known which of
            them is the positive class.
        files: The names of the files that `save` writes.
    """

    name: str
    models: Mapping[str, Changes] = {}
    relations: tuple[str, ...] = ("antonymy",)
    fields: frozenset[str]
    recipe_class: type[Recipe] = Recipe
    user_defaults: Mapping[str, Any] = {}
    searchable = False
    revision = 0
    calibrated = False
    knows_unrelated = False
    may_exchange_labels = True
    files: tuple[str, ...] = (WEIGHTS_FILE,)

    def has(self, model: str) -> bool:
        """Tell whether a model is one of this family's."""
        return model in self.models

    def recipe(self, model: str) -> Recipe:
        """Return a model's default recipe (its hyperparameters)."""
        return self.recipe_class.checked({"model": model, **self.models[model]})

    @abstractmethod
    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        """Train a job's model."""

    @abstractmethod
    def rules(self, recipe: Recipe) -> list[Rule]:
        """Return the candidate decision rules. The one with the best validation F1 is used."""

    @abstractmethod
    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        """Return a `Scorer` that applies a trained model to word vectors of dimension `width`."""

    @abstractmethod
    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        """Return a trained model's network as a Keras model or, if it has several, one of them."""

    @abstractmethod
    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        """Estimate the cost of training, as the number of weights times the number of words that pass through them."""

    @abstractmethod
    def variants(
        self, recipe: Recipe, fitted: Fitted, labels: np.ndarray, part: str
    ) -> dict[str, tuple[Rule, np.ndarray]]:
        """Return the decision rule and model outputs of each variant to evaluate. The main variant is named `""`.

        Args:
            recipe: The model's hyperparameters.
            fitted: The result of training.
            labels: The validation pairs' labels.
            part: Which pairs to evaluate on: a key of the job's `score`, such as `test`.
        """

    def labels(self, relation: str) -> LabelSet:
        """Return the labels that a model of this relation can predict."""
        return LabelSet.named(RELATIONS[relation])

    def quick_outputs(self, scorer: Any) -> Callable[[Any, np.ndarray], np.ndarray]:
        """Return the scorer's `outputs` function, or a faster approximation if it is too slow for a vocabulary."""
        return scorer.outputs

    def labels_in(self, recipe: Recipe, train: pd.DataFrame, table: VectorTable) -> LabelSet | None:
        """Return the label set of the training pairs, or `None` if the family's labels are fixed."""
        return None

    def settled(self, recipe: Recipe, language: Callable[[], str]) -> Recipe:
        """Return the recipe with its language-dependent defaults filled in.

        `language` detects the words' language. That is slow, so call it only if needed.
        """
        return recipe

    def probabilities(self, outputs: np.ndarray, rule: Rule, slope: float) -> np.ndarray:
        """Return `(pairs, labels)` probabilities, given the `slope` that turns the rule's scores into logits."""
        logits = slope * rule.scores(outputs)
        return np.stack([expit(-logits), expit(logits)], axis=1)

    def save(self, recipe: Recipe, learned: Learned, folder: Path) -> None:
        """Write a trained model's `files` to a folder. The caller saves the recipe's fields."""
        save_learned(folder / WEIGHTS_FILE, learned)

    def load(self, fields: Changes, folder: Path) -> tuple[Recipe, Learned]:
        """Read a trained model back, given its recipe's fields."""
        return Recipe.named(**fields), read_learned(folder / WEIGHTS_FILE)

    def vectors_use(self, relation: str, language: str) -> str:
        """Return the name under which a profile lists the default vectors."""
        return f"{relation}-{language}"
