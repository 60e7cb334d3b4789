"""A family whose model is `best` blended with one more model, its partner, which reads the words themselves."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import ANY_RELATIONS, UNRELATED
from keras_lexsem.training.best.unrelated import alike, shuffled
from keras_lexsem.training.blending import blended, fit_blend, logs_of
from keras_lexsem.training.family import Changes, Family
from keras_lexsem.training.job import Examples, Fitted, Job, OnEpoch
from keras_lexsem.training.label_metrics import headline_score
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.relations.reversal import targets_of
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer

Partner = Callable[[np.ndarray], np.ndarray]
"""Takes `(n, 2)` words, and returns `(n, labels)` probabilities."""

BEST_ALONE, PARTNER_ALONE = "best-alone", "partner-alone"
# How many unrelated pairs are made for each related one, where a data set of antonymy has none of its own.
_RANDOM_FOR_TRAINING, _RANDOM_FOR_VALIDATION = 0.5, 1.0


class WordExamples(NamedTuple):
    """`(n, 2)` words, and the `(n, labels)` probabilities to learn for them."""

    pairs: np.ndarray
    targets: np.ndarray


class BlendedFamily(Family):
    """It has the `base` family's labels, outputs and files. A subclass trains and applies the partner.

    Args:
        base: The family of `best` for one of the three tasks.
        own: The recipe's further fields.

    Attributes:
        blend_prior: The weights of `best` and of the partner, before the validation pairs have their say.
    """

    calibrated = True
    may_exchange_labels = False
    blend_prior: tuple[float, float]

    def __init__(self, base: Family, own: Changes) -> None:
        ((relation,), (base_recipe,)) = base.relations, base.models.values()
        self.base, self.models = base, {f"{self.name}-{relation}": base_recipe | own}
        self.relations, self.fields, self.files = base.relations, base.fields | own.keys(), base.files
        self.knows_unrelated, self.revision = base.knows_unrelated, base.revision

    @abstractmethod
    def train_partner(
        self, job: Job, labels: LabelSet, train: WordExamples, val: WordExamples
    ) -> tuple[Weights, Partner]:
        """Return the partner's weights, and the partner itself."""

    @abstractmethod
    def partner(self, recipe: Recipe, learned: Learned, labels: LabelSet) -> Partner:
        """Return the partner of a trained model."""

    def fit(self, job: Job, on_epoch: OnEpoch | None) -> Fitted:
        fitted = self.base.fit(replace(job, score={}), on_epoch)
        assert fitted.learned is not None
        labels, words = job.labels or self.labels(self.relations[0]), np.array(job.words, object)
        train, val = self._with_random_pairs(job)
        examples = [WordExamples(words[pairs], targets_of(codes, labels)) for pairs, codes in (train, val)]
        weights, partner = self.train_partner(job, labels, *examples)

        learned = replace(fitted.learned, weights=fitted.learned.weights | weights)
        scorer = BlendedScorer(self, job.recipe, learned, job.vectors.shape[1], partner)
        encoded = scorer.encode(job.vectors, job.words)
        on_val = scorer.probabilities_of_each(encoded, val.pairs)
        learned.weights["blend"] = fit_blend(on_val, examples[1].targets, self.blend_prior)

        # A binary model's validation outputs are those of the pairs of its two labels, which come first.
        outputs = {"val": scorer.blend(on_val)[: len(fitted.outputs["val"])]}
        for name, pairs in job.score.items():
            each = scorer.probabilities_of_each(encoded, pairs)
            outputs[name] = scorer.blend(each)
            for variant, alone in zip((BEST_ALONE, PARTNER_ALONE), each, strict=True):
                outputs[f"{name}:{variant}"] = self.outputs_from(logs_of(alone))
        codes = val.labels[: len(outputs["val"])]
        if self.relations == (ANY_RELATIONS,):
            score = headline_score(labels, codes, softmax(outputs["val"], axis=1))
        else:
            score = fitted.rule.judge(outputs["val"], codes)["f1"]
        return replace(fitted, val_f1=score, outputs=outputs, learned=learned)

    def _with_random_pairs(self, job: Job) -> tuple[Examples, Examples]:
        """Return the training and validation pairs. For antonymy, words paired at random follow as unrelated pairs."""
        if not self.knows_unrelated:
            return job.train, job.val
        rng, known = np.random.default_rng(job.seed), np.concatenate([job.train.pairs, job.val.pairs])
        parts = []
        for (pairs, codes), share in ((job.train, _RANDOM_FOR_TRAINING), (job.val, _RANDOM_FOR_VALIDATION)):
            related = pairs[codes != UNRELATED]
            at_random = rng.permutation(shuffled(related, alike(job.vectors, related), known, rng))
            unrelated = np.concatenate([pairs[codes == UNRELATED], at_random[: round(share * len(related))]])
            labels = np.append(codes[codes != UNRELATED], np.full(len(unrelated), UNRELATED))
            parts.append(Examples(np.concatenate([related, unrelated]), labels))
        return parts[0], parts[1]

    def outputs_from(self, logits: np.ndarray) -> np.ndarray:
        """Return a logit for each label in the form of the base family's outputs."""
        if self.relations == (ANY_RELATIONS,):
            return logits
        related = np.logaddexp(logits[:, 0], logits[:, 1])[:, None]
        return np.hstack([logits[:, 1:2] - logits[:, :1], logits[:, 2:] - related])

    def scorer(self, recipe: Recipe, learned: Learned, width: int) -> Scorer:
        partner = self.partner(recipe, learned, learned.labels or self.labels(self.relations[0]))
        return BlendedScorer(self, recipe, learned, width, partner)

    def variants(
        self, recipe: Recipe, fitted: Fitted, labels: np.ndarray, part: str
    ) -> dict[str, tuple[Rule, np.ndarray]]:
        alone = {name: (fitted.rule, fitted.outputs[f"{part}:{name}"]) for name in (BEST_ALONE, PARTNER_ALONE)}
        return {"": (fitted.rule, fitted.outputs[part]), **alone}

    def rules(self, recipe: Recipe) -> list[Rule]:
        return self.base.rules(recipe)

    def labels(self, relation: str) -> LabelSet:
        return self.base.labels(relation)

    def labels_in(self, recipe: Recipe, train: Any, table: Any) -> LabelSet | None:
        return self.base.labels_in(recipe, train, table)

    def probabilities(self, outputs: np.ndarray, rule: Rule, slope: float) -> np.ndarray:
        return self.base.probabilities(outputs, rule, slope)

    def to_keras(self, recipe: Recipe, learned: Learned, width: int, member: int = 0) -> Any:
        return self.base.to_keras(recipe, learned, width, member)

    def vectors_use(self, relation: str, language: str) -> str:
        return self.base.vectors_use(relation, language)

    def work(self, recipe: Recipe, pairs: int, width: int = 300) -> float:
        return self.base.work(recipe, pairs, width)


class Encoded(NamedTuple):
    """The `base` model's encodings of some `words`."""

    base: Any
    words: np.ndarray


class BlendedScorer:
    """Weighs the two models' probabilities by the `blend` among the weights."""

    def __init__(self, family: BlendedFamily, recipe: Recipe, learned: Learned, width: int, partner: Partner) -> None:
        self._family, self._weights, self._partner = family, learned.weights, partner
        self._base, (self._rule,) = family.base.scorer(recipe, learned, width), family.rules(recipe)

    def transform(self, vectors: np.ndarray, encoding: str = "F") -> np.ndarray:
        """Return what `best` makes of word vectors."""
        return self._base.transform(vectors, encoding)

    def encode(self, vectors: np.ndarray, words: Sequence[str]) -> Encoded:
        """Do for each word all that does not depend on its partner."""
        return Encoded(self._base.encode(vectors, words), np.array(words, object))

    def base_outputs(self, encoded: Encoded, pairs: np.ndarray) -> np.ndarray:
        """Return the outputs of `best` alone."""
        return self._base.outputs(encoded.base, pairs)

    def probabilities_of_each(self, encoded: Encoded, pairs: np.ndarray) -> list[np.ndarray]:
        """Return the `(pairs, labels)` probabilities of `best` and of the partner."""
        of_base = self._family.probabilities(self.base_outputs(encoded, pairs), self._rule, 1.0)
        return [of_base, self._partner(encoded.words[pairs])]

    def blend(self, probabilities: Sequence[np.ndarray]) -> np.ndarray:
        """Return the outputs for the two models' probabilities."""
        return self._family.outputs_from(blended(probabilities, self._weights["blend"]))

    def outputs(self, encoded: Encoded, pairs: np.ndarray) -> np.ndarray:
        """Return what the base family's scorer would, blended with the partner's verdict."""
        return self.blend(self.probabilities_of_each(encoded, pairs))
