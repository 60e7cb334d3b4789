"""`train --from`: `best`, blended with a ready-made model whose verdicts are mapped onto the user's labels."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import softmax

from keras_lexsem.data.labels import LabelSet, relation_named
from keras_lexsem.errors import LexsemError
from keras_lexsem.ready import READY_MODELS
from keras_lexsem.ready.contents import Contents
from keras_lexsem.ready.predictor import ReadyPredictor, model_file
from keras_lexsem.ready.relations import RELATIONS
from keras_lexsem.regression import fit_softmax
from keras_lexsem.training.blended_family import BlendedFamily, Partner, WordExamples
from keras_lexsem.training.blending import logs_of
from keras_lexsem.training.families import register
from keras_lexsem.training.families.relations import BEST_FAMILIES, RelationsRecipe
from keras_lexsem.training.job import Job
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.recipe import Recipe

_PRIOR_STRENGTH = 10.0
_CONSTANT = 5.0  # about the size of the other features, so that the prior holds the bias no more firmly


class AdaptedRecipe(RelationsRecipe):
    """The fields of `best`, and the ready-made model to `start` from."""

    start: str


class Adapted(BlendedFamily):
    """The partner is a softmax regression over the logs of the ready-made model's probabilities.

    A saved model holds a copy of the ready-made one, so it answers the same after that has been rebuilt.
    """

    name = "adapted"
    recipe_class = AdaptedRecipe
    blend_prior = (0.3, 0.8)

    def settled(self, recipe: Recipe, language: Callable[[], str]) -> Recipe:
        assert isinstance(recipe, AdaptedRecipe)
        if recipe.start not in READY_MODELS:
            raise LexsemError(f"training can start from {' or '.join(READY_MODELS)}, not from {recipe.start!r}")
        return recipe

    def train_partner(
        self, job: Job, labels: LabelSet, train: WordExamples, val: WordExamples
    ) -> tuple[Weights, Partner]:
        assert isinstance(job.recipe, AdaptedRecipe)
        content = model_file(job.recipe.start).read_bytes()
        features_of = partial(_features, ReadyPredictor(Contents.from_bytes(content)))
        features = features_of(train.pairs)
        (mapping,) = fit_softmax(
            lambda fit: features @ fit[0],
            lambda errors: [features.T @ errors],
            train.targets,
            prior=[_mapping_by_name(labels)],
            strengths=[_PRIOR_STRENGTH],
        )
        return {"ready": [np.frombuffer(content, np.uint8), mapping]}, _mapped(features_of, mapping)

    def partner(self, recipe: Recipe, learned: Learned, labels: LabelSet) -> Partner:
        content, mapping = learned.weights["ready"]
        return _mapped(partial(_features, ReadyPredictor(Contents.from_bytes(content.tobytes()))), mapping)


def _features(predictor: ReadyPredictor, pairs: np.ndarray) -> np.ndarray:
    """Return `(n, relations + 1)`: the log of each relation's probability, and a constant."""
    rows, words = pd.factorize(pairs.ravel())
    found = predictor.probabilities(predictor.encode(words.tolist()), rows.reshape(-1, 2))
    return np.pad(logs_of(np.nan_to_num(found, nan=1 / len(RELATIONS))), [(0, 0), (0, 1)], constant_values=_CONSTANT)


def _mapped(features_of: Callable[[np.ndarray], np.ndarray], mapping: np.ndarray) -> Partner:
    return lambda pairs: softmax(features_of(pairs) @ mapping, axis=1)


def _mapping_by_name(labels: LabelSet) -> np.ndarray:
    """Return the mapping before any pair is seen. A label takes the relation that it names, or else their mean."""
    mapping = np.zeros((len(RELATIONS) + 1, len(labels.names)))
    for column, name in enumerate(labels.names):
        relation = relation_named(name)
        mapping[:-1, column] = np.array(RELATIONS) == relation if relation in RELATIONS else 1 / len(RELATIONS)
    return mapping


register(*(Adapted(base, {"start": READY_MODELS[0]}) for base in BEST_FAMILIES))
