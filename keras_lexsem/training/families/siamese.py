"""The siamese and parasiamese networks of chapter 6."""

from dataclasses import replace
from typing import Any

import numpy as np

from keras_lexsem.training.families import register
from keras_lexsem.training.job import Examples, Fitted, Job, OnEpoch
from keras_lexsem.training.network_family import NETWORK_FIELDS, NetworkFamily, encoder_of
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule

# Section 6.2.5.
_PUBLISHED = {
    "hidden": [227, 109],
    "optimizer": "sgd",
    "learning_rate": 0.01,
    "batch_size": 64,
    "threshold": 2.0,
    "negative_margin": 3.0,
    "relaxation": 0.5,
    "squared": True,
}
_SIAMESE = {"siamese": _PUBLISHED}


class Siamese(NetworkFamily):
    """A siamese network, trained to give the two words of a positive pair (label 1) nearby encodings."""

    name = "siamese"
    models = _SIAMESE
    fields = NETWORK_FIELDS | {"negative_margin", "relaxation", "squared"}
    revision = 1
    # As a baseline, it must always pull label-1 pairs together, even if that suits the relation badly.
    may_exchange_labels = False

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem import models

        return models.Siamese(encoder_of(recipe, width), recipe.squared)

    def loss(self, recipe: Recipe) -> Any:
        from keras_lexsem.losses import Contrastive

        return Contrastive(recipe.threshold * recipe.relaxation, recipe.negative_margin)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("-distance", -recipe.threshold)]


class Parasiamese(Siamese):
    """A parasiamese network. `side` says which word of the pair passes through the encoder twice."""

    name = "parasiamese"
    fields = Siamese.fields | {"pretrain"}
    may_exchange_labels = True

    def __init__(self, model: str, side: str) -> None:
        self.models = {model: _PUBLISHED | {"pretrain": True, "reverse": True}}
        self._side = side

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem import models

        return models.Parasiamese(encoder_of(recipe, width), self._side, recipe.squared)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("-parasiamese", -recipe.threshold)]

    def passes(self, recipe: Recipe) -> int:
        return 3

    def get_pretraining_recipe(self, recipe: Recipe) -> Recipe | None:
        if not recipe.pretrain:
            return None
        return Recipe.named("siamese").replace_where_read(**recipe.model_dump() | {"reverse": False})

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        """Train the network. With `pretrain`, first train its encoder as a siamese network on synonymy."""
        from keras_lexsem.training.early_stopping import train_network

        if (pretraining_recipe := self.get_pretraining_recipe(job.recipe)) is None:
            return super().fit(job, on_epoch)
        rng = np.random.default_rng(job.seed)
        synonyms = Job(
            pretraining_recipe,
            job.vectors,
            train=Examples(job.train.pairs, 1 - job.train.labels),
            val=Examples(job.val.pairs, 1 - job.val.labels),
        )
        pretrained = train_network(Siamese(), synonyms, rng, on_epoch)
        assert pretrained.learned is not None
        fitted = train_network(self, job, rng, on_epoch, pretrained.learned.weights)
        return replace(fitted, curve=[{**point, "pretraining": 1} for point in pretrained.curve] + fitted.curve)


register(Siamese(), Parasiamese("parasiamese", "right"), Parasiamese("parasiamese-left", "left"))
