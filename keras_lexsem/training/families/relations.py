"""Our own model, `best`, for any labels or for ratings. `training/relations/` has its parts."""

import math
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt
from scipy.special import softmax

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import ANY_RELATIONS
from keras_lexsem.training.families import register
from keras_lexsem.training.families.best import BEST_ANTONYMY, BEST_HYPERNYMY, Best, BestRecipe
from keras_lexsem.training.family import WEIGHTS_FILE, Changes, Family
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, labels_path
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer
from keras_lexsem.vectors import VectorTable

MOST_PROBABLE = Rule("most-probable", 0.0)
"""Stands in for a rule, since the answer among several labels is simply the most probable one."""

# Chosen on validation pairs: see reproduce/choices/relations.csv.
_RECIPE = {
    "hidden": [256],
    "output": 384,
    "dropout": 0.4,
    "input_dropout": 0.5,
    "graph_dropout": 0.3,
    "learning_rate": 0.001,
    "batch_size": 128,
    "max_epochs": 20,
    "most_examples": 200_000,
    "members": 4,
}
_USUAL_WIDTH = 1068  # of its default vectors


class RelationsRecipe(BestRecipe):
    """`output` is the width of a word's encoding, and `hidden` are the layers of the head.

    Attributes:
        graph_dropout: The share of the training pairs that see nothing of the graph in an epoch.
        most_examples: A large set gets fewer epochs, so that a network is shown about so many pairs in all.
        symmetric: Labels that hold both ways, where their names and their pairs might not tell.
        directed: Labels that never do.
    """

    graph_dropout: float = Field(0.0, ge=0, le=1)
    most_examples: PositiveInt | None = None
    symmetric: tuple[str, ...] = ()
    directed: tuple[str, ...] = ()

    def epochs_for(self, pairs: int) -> int:
        """Return how many epochs so many training pairs get."""
        return min(self.max_epochs, math.ceil(self.most_examples / pairs)) if self.most_examples else self.max_epochs


class RelationsMember(NetworkFamily):
    """One of the model's networks, for so many classes and columns of evidence."""

    name = "best"

    def __init__(self, classes: int, evidence_width: int) -> None:
        self._classes, self._evidence_width = classes, evidence_width

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.layers import Encoder
        from keras_lexsem.models import RelationNetwork

        encoder = Encoder([recipe.output or width], output_activation="linear")
        head = Encoder([*recipe.hidden, self._classes], output_activation="linear", dropout=recipe.dropout)
        return RelationNetwork(encoder, head, self._evidence_width)

    def loss(self, recipe: Recipe) -> Any:
        import keras

        return keras.losses.CategoricalCrossentropy(from_logits=True)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [MOST_PROBABLE]

    def architecture(self, recipe: Recipe, width: int) -> Hashable:
        return super().architecture(recipe, width), self._classes, self._evidence_width


def member_weights(learned: Learned, number: int) -> Learned:
    """Return the weights of one of the networks."""
    return Learned({letter: learned.weights[f"{letter}{number}"] for letter in "FH"})


class Relations(Family):
    """Its outputs are a logit for each label."""

    name = "best"
    models: Mapping[str, Changes] = {f"best-{ANY_RELATIONS}": _RECIPE}
    relations = (ANY_RELATIONS,)
    recipe_class = RelationsRecipe
    fields = frozenset({*_RECIPE, "optimizer", "symmetric", "directed"})
    calibrated = True
    may_exchange_labels = False
    files = (*Best.files, labels_path(Path(WEIGHTS_FILE)).name)

    def labels_in(self, recipe: Recipe, train: pd.DataFrame, table: VectorTable) -> LabelSet:
        from keras_lexsem.training.relations.directions import labels_of

        assert isinstance(recipe, RelationsRecipe)
        return labels_of(train, table, recipe.symmetric, recipe.directed)

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        from keras_lexsem.training.relations.fit import fit_relations

        return fit_relations(job, on_epoch)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [MOST_PROBABLE]

    def probabilities(self, outputs: np.ndarray, rule: Rule, slope: float) -> np.ndarray:
        return np.asarray(softmax(outputs, axis=1))

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        from keras_lexsem.training.relations.scorer import RelationsScorer

        assert isinstance(recipe, RelationsRecipe)
        return RelationsScorer(recipe, learned, width)

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        from keras_lexsem.training.relations.evidence import PairEvidence

        network = RelationsMember(len(learned.weights["folding"][0]), PairEvidence(learned).width)
        return network.to_keras(recipe, member_weights(learned, member), width)

    def variants(
        self, recipe: Recipe, fitted: Fitted, labels: np.ndarray, part: str
    ) -> dict[str, tuple[Rule, np.ndarray]]:
        return {"": (fitted.rule, fitted.outputs[part])}

    def vectors_use(self, relation: str, language: str) -> str:
        return f"best-{relation}-{language}"

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        assert isinstance(recipe, RelationsRecipe)
        weights = recipe.output * (2 * _USUAL_WIDTH + 5 * sum(recipe.hidden[:1]))
        return weights * recipe.members * pairs * recipe.epochs_for(pairs)


BEST_RELATIONS = Relations()
BEST_FAMILIES = (BEST_ANTONYMY, BEST_HYPERNYMY, BEST_RELATIONS)
register(BEST_RELATIONS)
