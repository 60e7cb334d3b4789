"""The baseline of the thesis's section 6.2.5: a feed-forward classifier on the two concatenated word vectors."""

from typing import Any

from keras_lexsem.training.families import register
from keras_lexsem.training.network_family import NETWORK_FIELDS, NetworkFamily
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule

_MODELS = {"concat": {"hidden": [400, 200], "optimizer": "sgd", "learning_rate": 0.01, "batch_size": 64}}


class Concat(NetworkFamily):
    name = "concat"
    models = _MODELS
    relations = ("antonymy", "hypernymy")
    fields = NETWORK_FIELDS - {"output"}
    revision = 1
    may_exchange_labels = False  # swapping the two labels makes no difference to this model

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.layers import Encoder
        from keras_lexsem.models import Concatenation

        return Concatenation(Encoder((*recipe.hidden, 1), "relu", "linear", recipe.dropout))

    def loss(self, recipe: Recipe) -> Any:
        import keras

        return keras.losses.BinaryCrossentropy(from_logits=True)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("logit", recipe.threshold)]


register(Concat())
