"""MoE-ASD (Xie and Zeng, 2021), the model that the thesis's chapter 7 is compared with."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import PositiveInt

from keras_lexsem.training.families import register
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.network_family import LOOP_FIELDS, NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer

_MODELS = {"moe-asd": {"learning_rate": 0.01, "batch_size": 64, "max_epochs": 100, "reverse": True}}


class MixtureRecipe(Recipe):
    """The sizes of `MixtureOfExperts`, and whether it is told of negating prefixes. `hidden` has one layer."""

    hidden: tuple[PositiveInt] = (20,)
    experts: PositiveInt = 256
    projection_units: PositiveInt = 4
    prefix_flag: bool = True


class MoeAsd(NetworkFamily):
    """The mixture of experts with its authors' hyperparameters. They publish no search space."""

    name = "moe-asd"
    models = _MODELS
    recipe_class = MixtureRecipe
    fields = LOOP_FIELDS | {"optimizer", "learning_rate", "experts", "projection_units", "hidden", "prefix_flag"}
    user_defaults: Mapping[str, Any] = {**NetworkFamily.user_defaults, "length": 2.0}
    searchable = False
    may_exchange_labels = False  # swapping the two labels makes no difference to this model
    halving_epochs = 15

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.models import MixtureOfExperts

        assert isinstance(recipe, MixtureRecipe)
        model = MixtureOfExperts(recipe.experts, recipe.projection_units, *recipe.hidden)
        model.build([(1, width)] * 2)
        return model

    def loss(self, recipe: Recipe) -> Any:
        import keras

        return keras.losses.BinaryCrossentropy(from_logits=True)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("logit", recipe.threshold)]

    def tables(self, recipe: Recipe, model: Any, vectors: np.ndarray, words: Sequence[str]) -> list[np.ndarray]:
        assert isinstance(recipe, MixtureRecipe)
        hashes = [np.array(model.hash_words(words), np.int32)] if recipe.prefix_flag else []
        return [*super().tables(recipe, model, vectors, words), *hashes]

    def start(self, recipe: Recipe, width: int, rng: np.random.Generator, weights: Weights | None) -> Any:
        from keras_lexsem.training.networks import optimizer_of

        model = self.network(recipe, width)
        model.compile(optimizer_of(recipe), self.loss(recipe))
        return model

    def weights_of(self, model: Any) -> Weights:
        return {"model": model.get_weights()}

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        model = self.network(recipe, width)
        model.set_weights(learned.weights["model"])
        return model

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        from keras_lexsem.training.network_scorer import NetworkScorer

        return NetworkScorer(self, recipe, learned, width)

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        assert isinstance(recipe, MixtureRecipe)
        # The projections and the gate, as one dense layer.
        dense = {"hidden": (), "output": recipe.experts * (recipe.projection_units + 1)}
        return super().work(recipe.model_copy(update=dense), pairs, width)


register(MoeAsd())
