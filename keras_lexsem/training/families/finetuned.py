"""`finetuned`: `best`, blended with a transformer that is fine-tuned on both words at once.

`training/finetuning/` has the transformer's parts.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np
from pydantic import Field, PositiveInt

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.training.blended_family import BlendedFamily, BlendedScorer, Partner, WordExamples
from keras_lexsem.training.families import register
from keras_lexsem.training.families.relations import BEST_FAMILIES, RelationsRecipe
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.recipe import Recipe

ENGLISH_ENCODER, MULTILINGUAL_ENCODER = "hf:FacebookAI/roberta-base", "hf:FacebookAI/xlm-roberta-base"

# Chosen on validation pairs: see reproduce/choices/finetuning.csv.
_RECIPE = {
    "encoder": None,
    "template": " {first} {mask} {second}",
    "frozen_share": 0.0,
    "encoder_epochs": 8,
    "encoder_learning_rate": 4e-5,
    "encoder_batch_size": 32,
    "encoder_dropout": 0.03,
    "head_spread": 0.06,
    "encoder_reverses": False,
    "majority_ratio": 2.0,
    "encoder_most_examples": 30_000,
}
# For estimates of time: a base-sized transformer's weights, without its embeddings, and the tokens of a pair.
_USUAL_WEIGHTS, _USUAL_TOKENS = 85e6, 10


class FinetunedRecipe(RelationsRecipe):
    """The fields of `best`, and the transformer's.

    Attributes:
        encoder: `hf:MODEL[@REVISION]`, or `hf:FOLDER`. By default it follows the words' language.
        template: The text that the transformer reads, with `{first}` and `{second}` for the words. With `{mask}` for
            the mask token, that token's state is classified, and otherwise the mean of all the tokens' states.
        frozen_share: The share of the layers, from the lowest up, that stay as they are. The embeddings always do.
        head_spread: The standard deviation of the classification layer's initial weights.
        encoder_reverses: Whether the transformer also learns from reversed pairs, as `best` does. If every label is
            symmetric, it always does.
        majority_ratio: An epoch shows the commonest label at most so many times as often as the next commonest.
        encoder_most_examples: A large set gets fewer epochs, so that the transformer is shown about so many pairs.
    """

    encoder: str | None = None
    template: str = Field(pattern=r"^(?:[^{}]|\{mask\})*\{first\}(?:[^{}]|\{mask\})*\{second\}(?:[^{}]|\{mask\})*$")
    frozen_share: float = Field(ge=0, lt=1)
    encoder_epochs: PositiveInt
    encoder_learning_rate: float = Field(gt=0)
    encoder_batch_size: PositiveInt
    encoder_dropout: float = Field(ge=0, lt=1)
    head_spread: float = Field(gt=0)
    encoder_reverses: bool
    majority_ratio: float | None = Field(ge=1)
    encoder_most_examples: PositiveInt

    def encoder_epochs_for(self, pairs: float) -> int:
        """Return how many epochs the transformer gets, if each shows so many pairs."""
        return min(self.encoder_epochs, max(round(self.encoder_most_examples / pairs), 1))


class Finetuned(BlendedFamily):
    name = "finetuned"
    recipe_class = FinetunedRecipe
    blend_prior = (0.4, 0.6)

    def settled(self, recipe: Recipe, language: Callable[[], str]) -> Recipe:
        """Choose the encoder if the recipe names none, and pin its revision."""
        from keras_lexsem.vectors.hub import HubModel

        _check_extra()
        assert isinstance(recipe, FinetunedRecipe)
        spec = recipe.encoder or (ENGLISH_ENCODER if language() == "en" else MULTILINGUAL_ENCODER)
        if not spec.startswith("hf:"):
            raise LexsemError(f"an encoder is named as hf:MODEL or hf:FOLDER, not {spec!r}")
        return recipe.replace(encoder=f"hf:{HubModel(spec.removeprefix('hf:')).spec}")

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        from keras_lexsem.training.finetuning.checkpoints import checkpoint_path

        _check_extra()
        fitted = super().fit(job, on_epoch)
        checkpoint_path(job).unlink(missing_ok=True)
        return fitted

    def train_partner(
        self, job: Job, labels: LabelSet, train: WordExamples, val: WordExamples
    ) -> tuple[Weights, Partner]:
        from keras_lexsem.training.finetuning.checkpoints import checkpoint_path
        from keras_lexsem.training.finetuning.fine_tuning import fine_tune

        assert isinstance(job.recipe, FinetunedRecipe)
        return fine_tune(job.recipe, labels, train, val, job.seed, checkpoint_path(job))

    def partner(self, recipe: Recipe, learned: Learned, labels: LabelSet) -> Partner:
        _check_extra()
        from keras_lexsem.training.finetuning.transformer import PairTransformer

        assert isinstance(recipe, FinetunedRecipe)
        return PairTransformer(recipe, labels).restored(learned.weights)

    def quick_outputs(self, scorer: BlendedScorer) -> Callable[[Any, np.ndarray], np.ndarray]:
        return scorer.base_outputs

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        assert isinstance(recipe, FinetunedRecipe)
        # A frozen layer has the forward pass alone, which is a third of the work.
        tokens = _USUAL_TOKENS * pairs * recipe.encoder_epochs_for(pairs) * (1 - 2 * recipe.frozen_share / 3)
        return super().work(recipe, pairs, width) + _USUAL_WEIGHTS * tokens


def _check_extra() -> None:
    if not find_spec("keras_hub"):
        raise UnavailableError("finetuned needs the `finetune` extra: pip install 'keras-lexsem[finetune]'")


register(*(Finetuned(base, _RECIPE) for base in BEST_FAMILIES))
