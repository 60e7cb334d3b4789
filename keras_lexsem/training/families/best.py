"""Our own model, `best`, for each relation. `training/best/` has its parts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, PositiveInt
from scipy.special import expit

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.training.families import register
from keras_lexsem.training.family import WEIGHTS_FILE, Changes, Family
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, pairs_path
from keras_lexsem.training.network_family import NetworkFamily, encoder_of, encoder_size
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer

# Chosen on validation pairs.
_SHARED = {"hidden": [256], "output": 128, "dropout": 0.2, "learning_rate": 0.002}
_ANTONYMY = _SHARED | {"input_dropout": 0.55, "members": 3, "batch_size": 256, "max_epochs": 18}
_HYPERNYMY = _SHARED | {"input_dropout": 0.25, "members": 2, "batch_size": 512, "max_epochs": 6}
# Its default vectors are several sources joined, and about this many times as wide as one.
_JOINED_SOURCES = 3


class BestRecipe(Recipe):
    """Each of its `members` is a network that trains for all of `max_epochs`."""

    output: PositiveInt = Field(ge=4, multiple_of=2)
    input_dropout: float = Field(ge=0, lt=0.99)
    members: PositiveInt


class Member(NetworkFamily):
    """One of the model's networks, which gives the relation's logit."""

    name = "best"

    def __init__(self, symmetric: bool) -> None:
        self._symmetric = symmetric

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.models import Bilinear

        return Bilinear(encoder_of(recipe, width, output_activation="linear"), self._symmetric)

    def loss(self, recipe: Recipe) -> Any:
        import keras

        return keras.losses.BinaryCrossentropy(from_logits=True)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("logit", 0.0)]


class Best(Family):
    """Its two outputs are logits: of the relation, given that the words are related; and of their being unrelated."""

    name = "best"
    recipe_class = BestRecipe
    fields = frozenset({*_ANTONYMY, "optimizer"})
    revision = 1
    calibrated = True
    files = (WEIGHTS_FILE, pairs_path(Path(WEIGHTS_FILE)).name)

    def __init__(self, relation: str, own: Changes, symmetric: bool) -> None:
        self.models: Mapping[str, Changes] = {f"best-{relation}": own}
        self.relations = (relation,)
        self.symmetric = self.knows_unrelated = symmetric
        self.member = Member(symmetric)

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        from keras_lexsem.training.best.fit import fit_best

        return fit_best(self, job, on_epoch)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("first-logit", 0.0)]

    def labels(self, relation: str) -> LabelSet:
        return LabelSet.named([*super().labels(relation).names, *["unrelated"] * self.knows_unrelated])

    def probabilities(self, outputs: np.ndarray, rule: Rule, slope: float) -> np.ndarray:
        if_related = super().probabilities(outputs, rule, slope)
        if not self.knows_unrelated:
            return if_related
        return np.hstack([if_related * expit(-outputs[:, 1:]), expit(outputs[:, 1:])])

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        from keras_lexsem.training.best.scorer import BestScorer

        assert isinstance(recipe, BestRecipe)
        return BestScorer(self, recipe, learned, width)

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        return self.member.to_keras(recipe, Learned({"F": learned.weights[f"F{member}"]}), width)

    def variants(
        self, recipe: Recipe, fitted: Fitted, labels: np.ndarray, part: str
    ) -> dict[str, tuple[Rule, np.ndarray]]:
        from keras_lexsem.training.best.regression import ABLATIONS

        ablated = {name: (fitted.rule, fitted.outputs[f"{part}:{name}"]) for name in ABLATIONS}
        return {"": (fitted.rule, fitted.outputs[part]), **ablated}

    def vectors_use(self, relation: str, language: str) -> str:
        return f"best-{relation}-{language}"

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        assert isinstance(recipe, BestRecipe)
        return _JOINED_SOURCES * encoder_size(recipe, width) * 2 * recipe.members * pairs * recipe.max_epochs


BEST_ANTONYMY = Best("antonymy", _ANTONYMY, symmetric=True)
BEST_HYPERNYMY = Best("hypernymy", _HYPERNYMY, symmetric=False)
register(BEST_ANTONYMY, BEST_HYPERNYMY)
