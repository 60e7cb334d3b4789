"""The base class for models that are a single Keras network, trained with early stopping."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from keras_lexsem.training.family import Family
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule, choose_rule
from keras_lexsem.training.scorer import Scorer
from keras_lexsem.vectors.scaling import rescaled

if TYPE_CHECKING:
    import keras

    from keras_lexsem.layers import Encoder

LOOP_FIELDS = frozenset(
    {"batch_size", "patience", "max_epochs", "monitor", "reverse", "length", "threshold", "tune_threshold"}
)
"""The recipe fields that the training loop reads for every network."""
NETWORK_FIELDS = LOOP_FIELDS | {"hidden", "output", "dropout", "optimizer", "learning_rate"}
"""`LOOP_FIELDS`, plus the recipe fields that configure an encoder and its optimiser."""
# Recipes that differ only in these fields can reuse the same compiled program.
_RUN_TIME_FIELDS = LOOP_FIELDS | {"learning_rate", "positive_margin", "negative_margin", "relaxation", "pretrain"}
_USUAL_EPOCHS = 20


class NetworkFamily(Family):
    """To subclass, set `models` and implement `network`, `loss` and `rules`. See `families/order.py` for an example."""

    fields = NETWORK_FIELDS
    searchable = True
    # Users' vectors can have any scale, so they are rescaled to the norm that suits the published margins and learning
    # rates.
    user_defaults: Mapping[str, Any] = {"length": 6.0, "tune_threshold": True}
    halving_epochs: int | None = None
    """The number of epochs after which the learning rate is halved, again and again."""

    @abstractmethod
    def network(self, recipe: Recipe, width: int) -> keras.Model:
        """Return an unbuilt `PairModel` for word vectors of dimension `width`."""

    @abstractmethod
    def loss(self, recipe: Recipe) -> keras.losses.Loss:
        """Return the training loss. Put margins in a `MarginLoss`, so that changing them needs no recompilation."""

    def tables(self, recipe: Recipe, model: keras.Model, vectors: np.ndarray, words: Sequence[str]) -> list[np.ndarray]:
        """Return the model's per-word inputs, as arrays with one row per word. By default, only the word vectors."""
        return [rescaled(vectors, recipe.length)]

    def weights_of(self, model: keras.Model) -> Weights:
        """Return a copy of a model's weights."""
        return {letter: encoder.get_weights() for letter, encoder in model.encoders.items()}

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> keras.Model:
        from keras_lexsem.training.networks import load_weights

        return load_weights(self.network(recipe, width), learned.weights, width)

    def start(self, recipe: Recipe, width: int, rng: np.random.Generator, weights: Weights | None) -> keras.Model:
        """Return the model compiled for training, with these weights or with new ones."""
        from keras_lexsem.training.networks import initial_weights, load_weights, optimizer_of

        model = self.network(recipe, width)
        load_weights(model, weights or initial_weights(model, width, rng), width)
        model.compile(optimizer_of(recipe), self.loss(recipe))
        return model

    def architecture(self, recipe: Recipe, width: int) -> Hashable:
        """Return the key under which the compiled program is cached.

        Recipes get the same key if their models differ only in weights, margins and learning rate.
        """
        return recipe.model_dump_json(exclude=set(_RUN_TIME_FIELDS)), width

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        from keras_lexsem.training.early_stopping import train_network

        return train_network(self, job, np.random.default_rng(job.seed), on_epoch)

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        from keras_lexsem.training.network_scorer import EncodingScorer

        return EncodingScorer(self, recipe, learned, width)

    def variants(
        self, recipe: Recipe, fitted: Fitted, labels: np.ndarray, part: str
    ) -> dict[str, tuple[Rule, np.ndarray]]:
        rules = {"": fitted.rule}
        if not recipe.tune_threshold:
            rules["tuned-threshold"] = choose_rule(recipe, fitted.outputs["val"], labels, tune=True)
        return {name: (rule, fitted.outputs[part]) for name, rule in rules.items()}

    def get_pretraining_recipe(self, recipe: Recipe) -> Recipe | None:
        """Return the recipe of a network whose encoders are first trained on the inverted labels, if there is one."""
        return None

    def passes(self, recipe: Recipe) -> int:
        """Return how many times a pair's words pass through an encoder."""
        return 2

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        passes = self.passes(recipe) * (1 + recipe.reverse) + 2 * recipe.pretrain
        return encoder_size(recipe, width) * passes * pairs * min(recipe.max_epochs, _USUAL_EPOCHS)


def encoder_of(recipe: Recipe, width: int, activation: str = "relu", output_activation: str = "relu") -> Encoder:
    """Return the encoder that a recipe describes, for word vectors of a width."""
    from keras_lexsem.layers import Encoder

    return Encoder((*recipe.hidden, recipe.output or width), activation, output_activation, recipe.dropout)


def encoder_size(recipe: Recipe, width: int) -> int:
    """Return the number of kernel weights in the encoder that `encoder_of` builds."""
    return sum(inputs * units for inputs, units in pairwise((width, *recipe.hidden, recipe.output or width)))
