"""The scikit-learn face of a trained model."""

from collections import Counter
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from keras_lexsem.classifier import VOCABULARY, saving
from keras_lexsem.classifier.base import UNKNOWN, Classifier
from keras_lexsem.classifier.class_numbers import learn_either_way, least_similar_class, may_be_renumbered
from keras_lexsem.classifier.learning import learn, user_recipe
from keras_lexsem.classifier.loading import is_ready_made, load_model
from keras_lexsem.classifier.preparing import Prepared, UserPairs, prepare
from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.classifier.vocabularies import Vocabulary
from keras_lexsem.console import say
from keras_lexsem.data.label_codes import LEFT_OUT, label_codes
from keras_lexsem.data.labels import are_ratings, meaning_of
from keras_lexsem.data.pairs import ANY_RELATIONS, COLUMNS, UNRELATED
from keras_lexsem.data.reading.in_memory import pairs_as_given, word_pairs
from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.training.label_metrics import spearman
from keras_lexsem.training.probabilities import among_first, answers_of
from keras_lexsem.training.recipe import Recipe


class RelationClassifier(ClassifierMixin, BaseEstimator):
    """Tells antonyms from synonyms, hypernyms from other pairs, or any labels apart.

    `X` is a list of word pairs, an array of them, or a DataFrame with `word1` and `word2` (or else
    with the words first). Labels are spelt as in a pair file, and answers come in the same spelling.

    Args:
        relation: `antonymy`, `hypernymy`, or `relations` for any labels. There, floats are the ratings of a graded
            relation, which `predict` then gives and `score` correlates.
        model: A model's name, or `file.py:function`; by default, `best`.
        vectors: A vector file or spec; by default, ready-made ones for the words' language.
        hyperparameters: Fields of the recipe to change.
        seed: The same seed gives the same model.
        unrelated: Whether `unrelated` is a third answer, which `best` alone can give for antonymy. By
            default it is if the training labels have it, since scikit-learn's metrics refuse other answers.
        start: A ready-made model to build on, `english` or `multilingual`.

    Example:
        classifier = RelationClassifier(vectors="glove.txt").fit(pairs, labels)
        classifier.predict([("hot", "cold")])
    """

    def __init__(
        self,
        relation: str = "antonymy",
        model: str | None = None,
        vectors: str | Path | None = None,
        hyperparameters: dict[str, Any] | None = None,
        seed: int = 0,
        unrelated: bool | None = None,
        start: str | None = None,
    ) -> None:
        self.relation = relation
        self.model = model
        self.vectors = vectors
        self.hyperparameters = hyperparameters
        self.seed = seed
        self.unrelated = unrelated
        self.start = start

    @remembering_interrupts()
    def fit(self, X: Any, y: Any = None, X_val: Any = None, y_val: Any = None) -> Self:
        """Train. Without `y`, the labels are `X`'s `label` column; without `X_val`, some pairs are held out."""
        recipe = user_recipe(self.relation, self.model, self.hyperparameters, start=self.start)
        if self.unrelated and not recipe.knows_unrelated:
            raise LexsemError(f"{recipe.model} cannot answer `unrelated`; only `best` can, for antonymy")
        given = [pairs_as_given(X, y, self.relation)]
        given += [] if X_val is None else [pairs_as_given(X_val, y_val, self.relation)]
        if self.relation == ANY_RELATIONS:
            return self._fit_any(recipe, given)
        everything = pd.concat(given)
        codes = _codes(everything, self.relation)

        def prepared() -> Prepared:
            train, *val = (_coded(frame, codes) for frame in given)
            return prepare(self.relation, recipe, UserPairs(train, *val[:1]), self.vectors, self.seed, "estimator")

        pairs, renumbered = prepared(), may_be_renumbered(y)
        if renumbered and UNRELATED in codes.values():
            known = everything[(pairs.table.rows_of(everything) >= 0).all(axis=1)]
            unrelated = least_similar_class(known, pairs.table)
            if codes[unrelated] != UNRELATED:
                codes = dict(zip([*sorted(set(codes) - {unrelated}), unrelated], (0, 1, UNRELATED), strict=True))
                pairs = prepared()
        trained = (learn_either_way if renumbered else learn)(self.relation, pairs, self.seed)
        spelt = {code: label for label, code in codes.items()}
        if len({meaning_of(label) for label in codes if codes[label] == 0}) > 1 and self.relation == "hypernymy":
            spelt[0] = "other"
        labels = [spelt[0], spelt[1]]
        if recipe.knows_unrelated and (UNRELATED in spelt if self.unrelated is None else self.unrelated):
            labels.append(spelt.get(UNRELATED, "unrelated" if isinstance(spelt[0], str) else max(labels) + 1))
        return self._adopt(trained, tuple(labels))

    def _fit_any(self, recipe: Recipe, given: list[pd.DataFrame]) -> Self:
        graded = given[0].label.dtype.kind == "f" and are_ratings(given[0].label)
        train, *val = (
            frame[COLUMNS] if graded else frame.assign(label=frame.meaning.map(str))[COLUMNS] for frame in given
        )
        pairs = prepare(self.relation, recipe, UserPairs(train, *val[:1]), self.vectors, self.seed, "estimator")
        trained = learn(self.relation, pairs, self.seed)
        spelt = dict(zip(train.label.tolist(), given[0].label.tolist(), strict=True))
        return self._adopt(trained, trained.classes if graded else tuple(spelt[name] for name in trained.classes))

    def _adopt(self, trained: Classifier, labels: tuple[Any, ...]) -> Self:
        self.model_, self._labels = trained, labels
        self.classes_ = np.unique(labels)
        return self

    def _probabilities(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        found = self.model_.probabilities(word_pairs(X))
        if unanswered := int(np.isnan(found[:, 0]).sum()):
            say(f"{unanswered} of {len(found)} pairs have a word without a vector, and no answer.")
        return among_first(found, len(self._labels))

    def predict(self, X: Any) -> np.ndarray:
        """Return each pair's label. One with a word that has no vector gets `unknown`, or -1 among numbers.

        Where -1 is a class, it gets the number below the lowest. Of a graded relation, it returns ratings or NaN.
        """
        probabilities = self._probabilities(X)
        if self.model_.labels.scale:
            return self.model_.scores_from(probabilities)
        numbers = answers_of(probabilities)
        answers = np.array(self._labels)[numbers]
        if (numbers < 0).any():
            unknown = UNKNOWN if answers.dtype.kind == "U" else min(self._labels) - 1 if -1 in self._labels else -1
            return np.where(numbers < 0, unknown, answers)
        return answers

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the probability of each of `classes_`. A pair that cannot be answered gets the same for each."""
        probabilities = np.nan_to_num(self._probabilities(X), nan=1 / len(self._labels))
        return probabilities[:, np.argsort(np.array(self._labels))]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy or, for a graded relation, Spearman's correlation over the pairs that have an answer."""
        check_is_fitted(self)
        if not self.model_.labels.scale:
            return float(super().score(X, y, sample_weight))
        ratings = self.predict(X)
        return spearman(np.ravel(y)[~np.isnan(ratings)], ratings[~np.isnan(ratings)])

    def neighbours(
        self, word: str, kind: str | None = None, top: int = 10, vocabulary: Vocabulary = VOCABULARY
    ) -> pd.DataFrame:
        """Return a word's best partners of a kind, such as its antonyms, as `keras_lexsem.neighbours` does.

        The first call encodes the vocabulary; later ones are quick.
        """
        check_is_fitted(self)
        return self.model_.neighbours(word, kind, top, vocabulary).drop(columns="query")

    @remembering_interrupts()
    def save(self, folder: str | Path, overwrite: bool = False) -> None:
        """Write the folder that `load` and the commands read."""
        check_is_fitted(self)
        if not isinstance(self.model_, TrainedModel):
            raise LexsemError("a ready-made model is part of the package, and needs no saving")
        saving.save_model(self.model_, Path(folder), overwrite, self._labels)

    @classmethod
    def load(cls, folder: str | Path, vectors: str | Path | None = None) -> Self:
        """Read a model's folder, or a ready-made model. `vectors` says where its vectors are, if they have moved."""
        if is_ready_made(folder):
            ready = load_model(folder, vectors)
            return cls(ready.relation, start=str(folder))._adopt(ready, ready.classes)
        trained, labels = saving.load_with_labels(Path(folder), vectors)
        classifier = cls(trained.relation, trained.recipe.model, trained.source.spec, trained.recipe.model_dump())
        return classifier._adopt(trained, labels or trained.classes)


def _codes(pairs: pd.DataFrame, relation: str) -> dict[Any, int]:
    """Return the code of each label as it was given.

    Of any two numbers the greater is the relation, as in scikit-learn. Beside 0 and 1, a 2 or a -1 is `unrelated`.
    """
    meanings = dict(zip(pairs.label.tolist(), pairs.meaning.tolist(), strict=True))
    if all(isinstance(meaning, int | float) for meaning in meanings.values()):
        if relation == "antonymy" and set(meanings) in ({0, 1, 2}, {0, 1, -1}):
            return {label: int(label) if label in (0, 1) else UNRELATED for label in meanings}
        if len(meanings) == 2:
            return {label: int(label == max(meanings)) for label in meanings}
    codes = label_codes(Counter(pairs.meaning.tolist()), relation, "the training set")
    return {label: codes[meaning] for label, meaning in meanings.items()}


def _coded(pairs: pd.DataFrame, codes: dict[Any, int]) -> pd.DataFrame:
    frame = pairs.assign(label=np.array([codes[label] for label in pairs.label.tolist()], np.int8))[COLUMNS]
    return frame[frame.label != LEFT_OUT]
