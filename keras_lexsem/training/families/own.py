"""A user's own model: `file.py:function`, where the function returns any Keras model. See `docs/models.md`."""

import inspect
import re
import tokenize
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import write_text
from keras_lexsem.training.families import register
from keras_lexsem.training.family import WEIGHTS_FILE, Changes
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, Weights, read_learned
from keras_lexsem.training.network_family import LOOP_FIELDS, NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer
from keras_lexsem.training.user_code import blaming, check_trusted, checksum_of, function_in

_REFERENCE = re.compile(r".+\.py:\w+")
_CODE_FILE = "model.py"
_DEFAULTS = {"batch_size": 64, "tune_threshold": True}
# Time estimates cannot run the user's function, so they assume a network about the size of the thesis's in chapter 6.
_USUAL_LAYERS = (256, 128)
_EXAMPLE_WORDS = ("hot", "cold")


class OwnRecipe(Recipe):
    """The recipe of a user-defined model.

    It includes the file's source code, so workers do not need the file, and editing the file does not affect a run that
    has started.

    Attributes:
        optimizer: Replaces the one that the model is compiled with.
        learning_rate: Replaces its learning rate.
        hp: Values for the hyperparameters that the function declares.
    """

    optimizer: Literal["adam", "sgd"] | None = None  # type: ignore[assignment]
    learning_rate: float | None = Field(None, gt=0)  # type: ignore[assignment]
    hp: dict[str, bool | int | float | str] = Field(default_factory=dict)
    file: str = Field(exclude=True)
    function: str = Field(exclude=True)
    code: str = Field(exclude=True, repr=False)

    def identity(self) -> dict[str, Any]:
        """Return the fields that identify a cached run, with the code's checksum in place of the file's path."""
        return super().identity() | {"model": self.function, "code": checksum_of(self.code)}


class Own(NetworkFamily):
    name = "own"
    relations = ("antonymy", "hypernymy")
    recipe_class = OwnRecipe
    files = (WEIGHTS_FILE, _CODE_FILE)
    fields = LOOP_FIELDS | {"optimizer", "learning_rate", "hp"}
    user_defaults: Mapping[str, Any] = {}

    def has(self, model: str) -> bool:
        return bool(_REFERENCE.fullmatch(model))

    def recipe(self, model: str) -> Recipe:
        """Read the file, without running it."""
        file = model.rpartition(":")[0]
        try:
            with tokenize.open(Path(file).expanduser()) as text:
                code = text.read()
        except (OSError, SyntaxError, UnicodeError) as error:
            raise LexsemError(f"cannot read {file}: {getattr(error, 'strerror', error)}") from error
        return _default_recipe(model, file, code)

    def save(self, recipe: Recipe, learned: Learned, folder: Path) -> None:
        super().save(recipe, learned, folder)
        write_text(folder / _CODE_FILE, _own(recipe).code)

    def load(self, fields: Changes, folder: Path) -> tuple[Recipe, Learned]:
        """Use the folder's copy of the code, if the user trusts it, and never the file that the recipe names."""
        file = folder / _CODE_FILE
        code = file.read_text(encoding="utf-8")
        check_trusted(code, file)
        return _default_recipe(fields["model"], str(file), code).replace(**fields), read_learned(folder / WEIGHTS_FILE)

    def network(self, recipe: Recipe, width: int) -> Any:
        """Call the user's function, build its model, and check the model's inputs and outputs."""
        import keras

        from keras_lexsem.training.engines.keras_engine import inputs_of

        own = _own(recipe)
        model, declared = _call(own, width)
        if unknown := sorted(own.hp.keys() - {parameter.name for parameter in declared}):
            raise LexsemError(f"{own.model} declares no hyperparameter {unknown[0]}")
        if isinstance(model, keras.Sequential) or len(getattr(model, "inputs", ())) == 1:
            raise LexsemError(f"{own.model} must take [x, y], the two words' vectors, and not one input")
        with blaming(own.file):
            tables = self.tables(own, model, np.ones((len(_EXAMPLE_WORDS), width), np.float32), _EXAMPLE_WORDS)
            outputs = model(inputs_of(tables, np.array([[0, 1]] * 3)))
        if tuple(getattr(outputs, "shape", ()))[:1] != (3,) or len(outputs.shape) > 2:
            raise LexsemError(f"{own.model} must give one array of outputs, with a row for each pair")
        return model

    def tables(self, recipe: Recipe, model: Any, vectors: np.ndarray, words: Sequence[str]) -> list[np.ndarray]:
        tables = super().tables(recipe, model, vectors, words)
        if hasattr(model, "read_words"):
            with blaming(_own(recipe).file):
                tables.append(np.asarray(model.read_words(list(words))))
            if len(tables[-1]) != len(words):
                raise LexsemError(f"`read_words` of {recipe.model} must give a row for each word")
        return tables

    def loss(self, recipe: Recipe) -> Any:
        """Return the default loss for an uncompiled model: binary cross-entropy with its first output as the logit."""
        import keras

        def compute_loss(labels: Any, outputs: Any) -> Any:
            logits = keras.ops.reshape(outputs, (keras.ops.shape(outputs)[0], -1))[:, :1]
            return keras.losses.binary_crossentropy(keras.ops.reshape(labels, (-1, 1)), logits, from_logits=True)

        return compute_loss

    def start(self, recipe: Recipe, width: int, rng: np.random.Generator, weights: Weights | None) -> Any:
        import keras

        model = self.network(recipe, width)
        if not model.trainable_weights:
            raise LexsemError(f"{recipe.model} has no weights to train")
        if not model.compiled:
            if getattr(model.layers[-1] if model.layers else None, "activation", None) in _squashing():
                raise LexsemError(f"{recipe.model} gives probabilities, not logits, so compile it with its loss")
            model.compile(recipe.optimizer or "adam", self.loss(recipe))
        elif recipe.optimizer:
            model.optimizer = keras.optimizers.get(recipe.optimizer)
        if recipe.learning_rate:
            model.optimizer.learning_rate = recipe.learning_rate
        if isinstance(model.loss, str):
            model.loss = keras.losses.get(model.loss)
        return model

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        with blaming(_own(job.recipe).file):
            return super().fit(job, on_epoch)

    def rules(self, recipe: Recipe) -> list[Rule]:
        """Return three rules: positive pairs have a high first output, a low one, or one lower than the second."""
        threshold = recipe.threshold
        return [Rule("first", threshold), Rule("-first", -threshold), Rule("second-first", threshold)]

    def weights_of(self, model: Any) -> Weights:
        return {"model": model.get_weights()}

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        model = self.network(recipe, width)
        with blaming(_own(recipe).file):
            model.set_weights(learned.weights["model"])
        return model

    def architecture(self, recipe: Recipe, width: int) -> Hashable:
        """Return `None`, so that no compiled program is reused: user models can differ in ways a recipe omits."""
        return None

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        from keras_lexsem.training.network_scorer import NetworkScorer

        return NetworkScorer(self, recipe, learned, width)

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        return super().work(recipe.model_copy(update={"hidden": _USUAL_LAYERS}), pairs, width)


def get_declared_hyperparameters(recipe: OwnRecipe, width: int) -> list[Any]:
    """Call the user's function with default values, once for each `width`.

    Args:
        recipe: The recipe that has the function.
        width: The dimension of the word vectors.

    Returns:
        The KerasTuner hyperparameters that the function declares on its `hp` argument.

    Raises:
        LexsemError: The function fails, or does not return a Keras model.
    """
    return _declared(recipe.model, recipe.file, recipe.code, width)


def _default_recipe(model: str, file: str, code: str) -> OwnRecipe:
    function = model.rpartition(":")[2]
    return OwnRecipe.checked({"model": model, "file": file, "function": function, "code": code, **_DEFAULTS})


def _own(recipe: Recipe) -> OwnRecipe:
    assert isinstance(recipe, OwnRecipe)
    return recipe


def _squashing() -> tuple[Any, ...]:
    import keras

    return keras.activations.sigmoid, keras.activations.softmax


def _call(recipe: OwnRecipe, width: int) -> tuple[Any, list[Any]]:
    """Return the function's model, and the hyperparameters that it declared."""
    import keras

    function = function_in(recipe.code, recipe.file, recipe.function)
    names = list(inspect.signature(function).parameters)
    options = {}
    if "hp" in names:
        import keras_tuner

        options["hp"] = keras_tuner.HyperParameters()
        options["hp"].values.update(recipe.hp)
    if others := [name for name in names if name != "hp"]:
        options[others[0]] = width
    with blaming(recipe.file):
        model = function(**options)
    if not isinstance(model, keras.Model):
        raise LexsemError(f"{recipe.model} must return a Keras model, not {type(model).__name__}")
    return model, options["hp"].space if "hp" in names else []


@cache
def _declared(model: str, file: str, code: str, width: int) -> list[Any]:
    return _call(_default_recipe(model, file, code), width)[1]


register(Own())
