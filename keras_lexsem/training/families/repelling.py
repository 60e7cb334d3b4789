"""The eight repelling parasiamese networks of chapter 7, with appendix A's values for the random split."""

from collections.abc import Mapping
from typing import Any

from keras_lexsem.training.families import register
from keras_lexsem.training.family import Changes
from keras_lexsem.training.network_family import NETWORK_FIELDS, NetworkFamily, encoder_of
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule

_HIDDEN = [900, 900]


class Repelling(NetworkFamily):
    """A repelling parasiamese model, defined by its variant and published hyperparameters. Subclasses add the loss."""

    user_defaults: Mapping[str, Any] = {**NetworkFamily.user_defaults, "length": 2.0}
    revision = 1

    def __init__(self, model: str, published: Changes, half_twin: bool = False, symmetric: bool = False) -> None:
        self.models = {model: {"hidden": _HIDDEN, **published}}
        self._half_twin, self._symmetric = half_twin, symmetric

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.models import RepellingParasiamese

        twin = encoder_of(recipe, width) if self._half_twin else None
        return RepellingParasiamese(encoder_of(recipe, width), twin, self._symmetric)

    def passes(self, recipe: Recipe) -> int:
        return 4 if self._symmetric else 3


class Contrastive(Repelling):
    name = "contrastive"
    fields = NETWORK_FIELDS | {"positive_margin", "negative_margin"}

    def loss(self, recipe: Recipe) -> Any:
        from keras_lexsem.losses import RepellingContrastive

        return RepellingContrastive(recipe.positive_margin, recipe.negative_margin)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("-parasiamese", -recipe.threshold)]


class Triplet(Repelling):
    """The triplet loss has one margin, which is its threshold too."""

    name = "triplet"

    def loss(self, recipe: Recipe) -> Any:
        from keras_lexsem.losses import RepellingTriplet

        return RepellingTriplet(recipe.threshold)

    def rules(self, recipe: Recipe) -> list[Rule]:
        """Accept a pair if `Psi - Phi > margin`: appendix A says that the margin is the acceptance threshold."""
        return [Rule("siamese-parasiamese", recipe.threshold)]


def _contrastive(batch_size: int, positive: float, threshold: float, negative: float) -> Changes:
    return {"batch_size": batch_size, "positive_margin": positive, "threshold": threshold, "negative_margin": negative}


def _triplet(batch_size: int, margin: float) -> Changes:
    return {"batch_size": batch_size, "threshold": margin}


register(
    Contrastive("contrastive", _contrastive(32, 2.3, 3.6, 5.2)),
    Contrastive("contrastive-sym", _contrastive(64, 1.8, 2.4, 2.9), symmetric=True),
    Contrastive("contrastive-htwin", _contrastive(256, 1.0, 2.2, 2.4), half_twin=True),
    Contrastive("contrastive-htwin-sym", _contrastive(32, 5.5, 7.2, 9.1), half_twin=True, symmetric=True),
    Triplet("triplet", _triplet(128, 1.3)),
    Triplet("triplet-sym", _triplet(256, 2.4), symmetric=True),
    Triplet("triplet-htwin", _triplet(64, 0.6), half_twin=True),
    Triplet("triplet-htwin-sym", _triplet(256, 2.3), half_twin=True, symmetric=True),
)
