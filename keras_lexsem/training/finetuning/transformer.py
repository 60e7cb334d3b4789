"""A pretrained encoder from KerasHub, with a head for a data set's labels."""

from functools import cached_property
from typing import Self

import keras
import numpy as np
import pandas as pd

from keras_lexsem.console import progress
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.models import CrossEncoder
from keras_lexsem.training.engines.choice import engine_for
from keras_lexsem.training.engines.keras_engine import KerasEngine, call, padded
from keras_lexsem.training.families.finetuned import FinetunedRecipe
from keras_lexsem.training.finetuning.texts import Template, by_length
from keras_lexsem.training.learned import Weights
from keras_lexsem.training.relations.reversal import Reversal
from keras_lexsem.vectors.hub import HubModel

# The encoders that KerasHub converts from huggingface.co's format.
_ARCHITECTURES = ("bert", "distilbert", "roberta", "xlm-roberta")
_TEXTS_PER_PASS = 64
# Each length is compiled on its own, so texts are padded to one of few.
_PADDED_LENGTHS = np.array([8, 10, 12, 16, 20, 32, 64])


class PairTransformer:
    """Gives each label's probability for pairs of words. It starts as the recipe's encoder was published.

    Attributes:
        model: The Keras model, whose embeddings and lowest layers are frozen.
        template: What makes its inputs.
        reversal: Its classes.
        folding: What turns their probabilities into the labels', once it is trained.
    """

    folding: np.ndarray

    def __init__(self, recipe: FinetunedRecipe, labels: LabelSet) -> None:
        encoder = HubModel(str(recipe.encoder).removeprefix("hf:"))
        self.template = Template(recipe.template, encoder)
        self.reversal = Reversal(labels if recipe.encoder_reverses or labels.symmetric else labels.without_directions())
        backbone = _load_backbone(encoder, recipe.encoder_dropout)
        trained = backbone.transformer_layers[round(recipe.frozen_share * len(backbone.transformer_layers)) :]
        for layer in backbone.layers:
            layer.trainable = layer in trained
        self.model = CrossEncoder(backbone, self.reversal.class_count, recipe.head_spread)

    @cached_property
    def engine(self) -> KerasEngine:
        """What runs the model."""
        return engine_for(self.model)

    def weights(self) -> list[np.ndarray]:
        """Return the weights that training changes, at half precision, which halves a saved model."""
        return [keras.ops.convert_to_numpy(weight).astype(np.float16) for weight in self.model.trainable_variables]

    def set_weights(self, arrays: list[np.ndarray]) -> None:
        """Take on what `weights` returned."""
        for weight, array in zip(self.model.trainable_variables, arrays, strict=True):
            weight.assign(array.astype(np.float32))

    def restored(self, weights: Weights) -> Self:
        """Take on a trained model's weights."""
        self.set_weights(weights["transformer"])
        (self.folding,) = weights["transformer-folding"]
        return self

    def class_probabilities(self, pairs: np.ndarray) -> np.ndarray:
        """Return the `(n, classes)` probabilities of `(n, 2)` words, having read each pair both ways round."""
        return self.reversal.both_ways(self._logits_once_each, pairs)

    def __call__(self, pairs: np.ndarray) -> np.ndarray:
        return np.asarray(self.class_probabilities(pairs) @ self.folding)

    def _logits_once_each(self, pairs: np.ndarray) -> np.ndarray:
        places, distinct = pd.MultiIndex.from_arrays(pairs.T).factorize()
        return np.asarray(self._logits(np.array(distinct.tolist(), object))[places])

    def _logits(self, pairs: np.ndarray) -> np.ndarray:
        tokens, logits = self.template.tokens(pairs), np.empty((len(pairs), self.reversal.class_count), np.float32)
        with progress("Reading pairs with the transformer", len(pairs)) as advance:
            for length, group in by_length(tokens.lengths, _PADDED_LENGTHS):
                for start in range(0, len(group), _TEXTS_PER_PASS):
                    rows = group[start : start + _TEXTS_PER_PASS]
                    logits[rows] = self.engine.apply(call, tokens.cut(padded(rows, _TEXTS_PER_PASS), length))[
                        : len(rows)
                    ]
                    advance(len(rows))
        return logits


def _load_backbone(encoder: HubModel, dropout: float) -> keras.Model:
    if (kind := encoder.config().get("model_type")) not in _ARCHITECTURES:
        raise LexsemError(f"{encoder.name} is of the type {kind}; finetuned takes {', '.join(_ARCHITECTURES)}")
    try:
        import keras_hub
    except ImportError as error:
        raise UnavailableError(f"KerasHub does not import with Keras {keras.__version__}: {error}") from error
    try:
        return keras_hub.models.Backbone.from_preset(str(encoder.require("model.safetensors").parent), dropout=dropout)
    except (KeyError, ValueError) as error:
        raise LexsemError(f"cannot load {encoder.name}: {str(error).strip().splitlines()[0]}") from error
