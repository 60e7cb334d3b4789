"""A KerasTuner `HyperModel` for each searchable model."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import keras
import keras_tuner
import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.metrics import PairAccuracy, PairF1Score
from keras_lexsem.metrics.pair_f1_score import OUTPUT_TYPES
from keras_lexsem.training.family import Changes
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.tuning.early_stopping import PairEarlyStopping
from keras_lexsem.tuning.oracle import OBJECTIVE
from keras_lexsem.tuning.spaces import get_search_space

_DEFAULT_WIDTH = 300
# The fixed hyperparameter that stores an inferred width with each trial, so that a reloaded tuner can rebuild it.
_WIDTH_NAME = "vector_width"


class PairHyperModel(keras_tuner.HyperModel):
    """A pair model with its published search space, for any KerasTuner tuner. `docs/search.md` lists the spaces.

    Args:
        model: A model's name, such as `"parasiamese"`, a user's `"file.py:function"`, or a `Recipe`.
        width: The dimension of the word vectors. By default it is 300 until `fit` receives the training data.
        config: Values for the recipe fields that the space does not vary, such as `{"max_epochs": 20}`.
        name: The hypermodel's name.

    Raises:
        LexsemError: The model is unknown or not searchable, or `config` has an invalid field.

    Attributes:
        objective: `keras_tuner.Objective("val_f1", "max")`, to pass to a tuner.

    Example:
        ```python
        hypermodel = PairHyperModel("parasiamese")
        tuner = keras_tuner.RandomSearch(hypermodel, hypermodel.objective, max_trials=20)
        tuner.search([x, y], labels, validation_data=([val_x, val_y], val_labels))
        (model,) = tuner.get_best_models()
        ```
    """

    objective = OBJECTIVE

    def __init__(
        self,
        model: str | Recipe,
        width: int | None = None,
        config: Mapping[str, Any] | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(name=name)
        if width is not None and width < 1:
            raise LexsemError(f"`width` must be at least 1. Received: width={width}")
        self.recipe = (Recipe.named(model) if isinstance(model, str) else model).replace(**config or {})
        self.width = width
        self._space = get_search_space(self.recipe.family)

    def declare_hyperparameters(self, hp: keras_tuner.HyperParameters) -> None:
        """Declare the search space on `hp`, without building a trial's model."""
        self.get_changes(hp)

    def get_changes(self, hp: keras_tuner.HyperParameters) -> Changes:
        """Return the searched recipe fields for the values in `hp`."""
        return self._space.declare(hp, self.recipe, self._get_width(hp))

    def get_recipe(self, hp: keras_tuner.HyperParameters) -> Recipe:
        """Return the whole recipe for the values in `hp`."""
        return self.recipe.replace(**self.get_changes(hp))

    def build(self, hp: keras_tuner.HyperParameters) -> keras.Model:
        """Build a trial's model.

        Args:
            hp: The trial's hyperparameters.

        Returns:
            The model, compiled with its loss, its optimizer and the metrics `f1` and `accuracy`.

        Raises:
            LexsemError: The recipe sets `length`, a preprocessing step that the Keras model does not contain.
        """
        if self.recipe.length is not None:
            raise LexsemError(
                f"`length` must be None; rescale the vectors before the search. Received: length={self.recipe.length}"
            )
        return _build_model(self.get_recipe(hp), self._get_width(hp))

    def fit(
        self,
        hp: keras_tuner.HyperParameters,
        model: keras.Model,
        x: Sequence[Any],
        y: Any,
        *,
        sample_weight: Any = None,
        validation_data: Sequence[Any] | None = None,
        validation_split: float = 0.0,
        **kwargs: Any,
    ) -> keras.callbacks.History:
        """Train a trial's model with its recipe's batch size, early stopping, pretraining and word orders.

        Args:
            hp: The trial's hyperparameters.
            model: The result of `build`.
            x: The vectors of the first words and of the second words, as two `(pairs, width)` arrays.
            y: The labels, 1 for the relation and 0 otherwise.
            sample_weight: A weight for each training pair.
            validation_data: `(x, y)` or `(x, y, sample_weight)`.
            validation_split: Without `validation_data`, the fraction at the end of the pairs to validate on.
            **kwargs: Further arguments of `Model.fit`. `epochs` and `batch_size` replace the recipe's. `callbacks` do
                not run during pretraining, and a positive `initial_epoch` skips pretraining.

        Returns:
            The history of training, without pretraining.

        Raises:
            keras_tuner.errors.FatalValueError: There are no validation pairs, or `x` has the wrong shape.
        """
        train = _Examples.from_arrays(x, y, sample_weight)
        if validation_data is not None:
            validation = _Examples.from_arrays(*validation_data)
        elif 0 < (train_count := int(len(train.labels) * (1 - validation_split))) < len(train.labels):
            train, validation = train.select(slice(train_count)), train.select(slice(train_count, None))
        else:
            raise keras_tuner.errors.FatalValueError(
                "The objective `val_f1` requires `validation_data`, or a `validation_split` between 0 and 1. "
                f"Received: validation_data=None, validation_split={validation_split}"
            )
        width = train.inputs[0].shape[1]
        if width != self._get_width(hp):
            model = self._rebuild_model(hp, model, width)
        recipe = self.get_recipe(hp)
        pretraining_recipe = _get_family(recipe).get_pretraining_recipe(recipe)
        if pretraining_recipe and not kwargs.get("initial_epoch"):
            pretrained = _build_model(pretraining_recipe, width)
            options = kwargs | {"callbacks": None}
            _fit_model(pretrained, pretraining_recipe, train.invert_labels(), validation.invert_labels(), **options)
            for letter, encoder in pretrained.encoders.items():
                model.encoders[letter].set_weights(encoder.get_weights())
        return _fit_model(model, recipe, train, validation, **kwargs)

    def _get_width(self, hp: keras_tuner.HyperParameters) -> int:
        return self.width or int(hp.values.get(_WIDTH_NAME, _DEFAULT_WIDTH))

    def _rebuild_model(self, hp: keras_tuner.HyperParameters, model: keras.Model, width: int) -> keras.Model:
        """Store the data's `width` in `hp`, and return a replacement for a `model` that was built before that."""
        if self.width or _WIDTH_NAME in hp.values:
            raise keras_tuner.errors.FatalValueError(
                f"The vectors in `x` must have dimension {self._get_width(hp)}. Received: dimension {width}"
            )
        hp.Fixed(_WIDTH_NAME, width)
        replacement = self.build(hp)
        # The tuner saves the build config of the model that it passed in, and the weights of the one that is trained.
        model.get_build_config = replacement.get_build_config
        return replacement


class _Examples(NamedTuple):
    """The `(x, y, sample_weight)` of `Model.fit`. `inputs` alternates between first words and second words."""

    inputs: list[np.ndarray]
    labels: np.ndarray
    sample_weights: np.ndarray | None

    @classmethod
    def from_arrays(cls, x: Sequence[Any], y: Any, sample_weight: Any = None) -> Self:
        inputs = [np.asarray(array) for array in x]
        if not inputs or len(inputs) % 2 or inputs[0].ndim != 2 or inputs[0].shape != inputs[1].shape:
            raise keras_tuner.errors.FatalValueError(
                "`x` must be two arrays of shape (pairs, width). "
                f"Received: {len(inputs)} arrays, starting with shapes {[array.shape for array in inputs[:2]]}"
            )
        return cls(inputs, np.asarray(y, np.float32), None if sample_weight is None else np.asarray(sample_weight))

    def select(self, indices: Any) -> _Examples:
        weights = None if self.sample_weights is None else self.sample_weights[indices]
        return _Examples([array[indices] for array in self.inputs], self.labels[indices], weights)

    def invert_labels(self) -> _Examples:
        return self._replace(labels=1 - self.labels)

    def add_reversed_pairs(self) -> _Examples:
        swapped = [array for pair in zip(self.inputs[1::2], self.inputs[::2], strict=True) for array in pair]
        inputs = [np.concatenate(arrays) for arrays in zip(self.inputs, swapped, strict=True)]
        weights = None if self.sample_weights is None else np.concatenate([self.sample_weights] * 2)
        return _Examples(inputs, np.concatenate([self.labels] * 2), weights)


def _get_family(recipe: Recipe) -> NetworkFamily:
    assert isinstance(recipe.family, NetworkFamily)
    return recipe.family


def _build_model(recipe: Recipe, width: int) -> keras.Model:
    # `keras.utils.set_random_seed` seeds `random`, and so determines the initial weights.
    model = _get_family(recipe).start(recipe, width, np.random.default_rng(random.getrandbits(64)), None)
    names = {coefficients: name for name, coefficients in OUTPUT_TYPES.items()}
    rules = [(names[rule.coefficients], rule.threshold) for rule in recipe.family.rules(recipe)]
    output_types = [name for name, _ in rules]
    # A rule compares the negated distance with a negated threshold.
    thresholds = None if recipe.tune_threshold else [-value if name == "distance" else value for name, value in rules]
    model.compile(
        model.optimizer,
        model.loss,
        weighted_metrics=[PairF1Score(thresholds, output_types), PairAccuracy(thresholds, output_types)],
        run_eagerly=model.run_eagerly,
        jit_compile=model.jit_compile,
    )
    return model


def _fit_model(
    model: keras.Model, recipe: Recipe, train: _Examples, validation: _Examples, **kwargs: Any
) -> keras.callbacks.History:
    inputs, labels, sample_weights = train.add_reversed_pairs() if recipe.reverse else train
    callbacks = [*(kwargs.pop("callbacks", None) or ()), PairEarlyStopping(recipe), keras.callbacks.TerminateOnNaN()]
    options = {"epochs": recipe.max_epochs, "batch_size": recipe.batch_size, **kwargs}
    return model.fit(
        inputs, labels, sample_weight=sample_weights, validation_data=tuple(validation), callbacks=callbacks, **options
    )
