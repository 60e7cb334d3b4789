"""The order embeddings for hypernymy, from the thesis's chapter 5."""

from typing import Any

from keras_lexsem.training.families import register
from keras_lexsem.training.network_family import NETWORK_FIELDS, NetworkFamily, encoder_of
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule

# Sections 5.2.1.2 and 5.2.1.3.
_PUBLISHED = {
    "hidden": [600, 400],
    "output": 200,
    "learning_rate": 0.0005,
    "batch_size": 64,
    "threshold": 0.02,
    "negative_margin": 1.0,
}


class Order(NetworkFamily):
    """An order-embedding model, defined by the activations of its hidden layers and of its output layer."""

    name = "order"
    relations = ("hypernymy",)
    fields = NETWORK_FIELDS | {"negative_margin"}
    revision = 1

    def __init__(self, model: str, activations: tuple[str, str], dropout: float) -> None:
        self.models = {model: _PUBLISHED | {"dropout": dropout}}
        self._activations = activations

    def network(self, recipe: Recipe, width: int) -> Any:
        from keras_lexsem.models import OrderEmbedding

        return OrderEmbedding(encoder_of(recipe, width, *self._activations))

    def loss(self, recipe: Recipe) -> Any:
        from keras_lexsem.losses import OrderMargin

        return OrderMargin(recipe.negative_margin)

    def rules(self, recipe: Recipe) -> list[Rule]:
        return [Rule("-distance", -recipe.threshold)]


register(
    Order("order-relu", ("relu", "relu"), dropout=0.2),
    Order("order-selu-relu", ("selu", "relu"), dropout=0.1),
    Order("order-tanh-sigmoid", ("tanh", "sigmoid"), dropout=0.2),
)
