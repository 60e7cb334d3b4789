"""The search space of each model family. Importing this module loads neither KerasTuner nor a back end."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import NormalDist
from typing import Any, NamedTuple

from keras_lexsem.errors import LexsemError
from keras_lexsem.training.families.own import Own, OwnRecipe, get_declared_hyperparameters
from keras_lexsem.training.families.repelling import Contrastive, Triplet
from keras_lexsem.training.families.siamese import Siamese
from keras_lexsem.training.family import Changes, Family
from keras_lexsem.training.recipe import Recipe

_MARGINS = ("threshold", "negative_margin")
_MAX_HIDDEN_LAYERS = 3
# KerasTuner has no Gaussian, so it samples a quantile. These bounds are 3.7 standard deviations from the mean.
_QUANTILES = (1e-4, 1 - 1e-4)
# Appendix A's batch sizes, and its upper bound on a margin in steps of 0.1.
_BATCH_SIZES, _MAX_TENTHS = [32, 64, 128, 256], 100
_LEARNING_RATE_RANGE = (1e-4, 1e-2)


class SearchSpace(NamedTuple):
    """The hyperparameters that a search varies.

    Attributes:
        declare: Takes KerasTuner's `hp`, a recipe and the dimension of the word vectors. It declares the
            hyperparameters on `hp`, and returns the recipe fields for their current values.
        margins: Which of `threshold` and `negative_margin` the space varies.
    """

    declare: Callable[[Any, Recipe, int], Changes]
    margins: tuple[str, ...] = ()


def _declare_section_625(hp: Any, recipe: Recipe, width: int, margins: bool = False) -> Changes:
    """Declare the space of the thesis's section 6.2.5, with or without the threshold and the negative margin."""

    def sample_gaussian(name: str, mean: float, sd: float) -> float:
        return NormalDist(mean, sd).inv_cdf(hp.Float(name, *_QUANTILES, default=0.5))

    # The thesis counts the input and the output among its 2 to 5 layers.
    depth = hp.Choice("layers", [2, 3, 4, 5]) - 2
    sizes = [max(round(sample_gaussian(f"size_{n}", width / 2, width / 5)), 1) for n in range(_MAX_HIDDEN_LAYERS)]
    dropout = max(round(sample_gaussian("dropout_rate", 0.25, 0.1), 3), 0.0)
    changes = {
        "hidden": sizes[:depth],
        "dropout": dropout if hp.Boolean("dropout") else 0.0,
        "batch_size": hp.Choice("batch_size", [32, 64, 128]),
        "optimizer": hp.Choice("optimizer", ["sgd", "adam"]),
        "learning_rate": hp.Choice("learning_rate", [0.01, 0.001, 0.0001]),
        "patience": hp.Choice("patience", [3, 4, 7, 9]),
    }
    if margins:
        changes["threshold"] = hp.Choice("threshold", [2.5, 2.0, 1.5, 1.0, 0.5, 0.2])
        changes["negative_margin"] = hp.Choice("negative_margin", [3.0, 5.0, 10.0])
    return changes


def _declare_contrastive(hp: Any, recipe: Recipe, width: int) -> Changes:
    """Declare Appendix A's space for the contrastive loss: three values, assigned in ascending order."""
    batch_size = hp.Choice("batch_size", _BATCH_SIZES)
    positive, threshold, negative = sorted(hp.Int(f"tenths_{n}", 0, _MAX_TENTHS) / 10 for n in range(3))
    return {"batch_size": batch_size, "positive_margin": positive, "threshold": threshold, "negative_margin": negative}


def _declare_triplet(hp: Any, recipe: Recipe, width: int) -> Changes:
    """Declare Appendix A's space for the triplet loss, whose margin is also its threshold."""
    return {"batch_size": hp.Choice("batch_size", _BATCH_SIZES), "threshold": hp.Int("tenths", 0, _MAX_TENTHS) / 10}


def _declare_user_model(hp: Any, recipe: Recipe, width: int) -> Changes:
    """Declare the hyperparameters of the user's function or, if it has none, the batch size and the learning rate."""
    assert isinstance(recipe, OwnRecipe)
    declared = get_declared_hyperparameters(recipe, width)
    if free := [parameter for parameter in declared if parameter.name not in recipe.hp]:
        hp.merge(free, overwrite=False)
        return {"hp": recipe.hp | {p.name: hp.values[p.name] for p in free if p.name in hp.values}}
    rate = hp.Float("learning_rate", *_LEARNING_RATE_RANGE, sampling="log")
    return {"batch_size": hp.Choice("batch_size", _BATCH_SIZES), "learning_rate": float(f"{rate:.2g}")}


_SPACES: dict[type[Family], SearchSpace] = {
    Siamese: SearchSpace(partial(_declare_section_625, margins=True), _MARGINS),
    Contrastive: SearchSpace(_declare_contrastive, _MARGINS),
    Triplet: SearchSpace(_declare_triplet, ("threshold",)),
    Own: SearchSpace(_declare_user_model),
}
_DEFAULT_SPACE = SearchSpace(_declare_section_625)


def get_search_space(family: Family) -> SearchSpace:
    """Return a family's search space. The default is section 6.2.5's without the margins.

    Args:
        family: The model's family.

    Returns:
        The space that is listed for the family's class or for its nearest base class.

    Raises:
        LexsemError: The family is not searchable.
    """
    if not family.searchable:
        raise LexsemError(f"`{family.name}` has no space to search; name one of the thesis's models or your own")
    return next((_SPACES[base] for base in type(family).__mro__ if base in _SPACES), _DEFAULT_SPACE)


def apply_search_result(changes: Mapping[str, Any], recipe: Recipe) -> Recipe:
    """Apply the fields of a search's best trial to a recipe, which may be of another model.

    Args:
        changes: The trial's recipe fields.
        recipe: The recipe to change.

    Returns:
        The recipe with the fields that its family reads, except for margins that its own space does not vary.
    """
    skipped = set(_MARGINS) - set(get_search_space(recipe.family).margins if recipe.family.searchable else ())
    return recipe.replace_where_read(**{field: value for field, value in changes.items() if field not in skipped})
