"""A word's best partners in a whole vocabulary, by a trained model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit

from keras_lexsem.classifier.vocabularies import Answer
from keras_lexsem.data.inflections import best_answers
from keras_lexsem.data.labels import LabelSet, relation_named
from keras_lexsem.data.pairs import ANY_RELATIONS, normal_form
from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors.scaling import rescaled

if TYPE_CHECKING:
    from keras_lexsem.classifier.trained import TrainedModel

# A model learns from pairs of which a good share are related. In a vocabulary only about so many words are related to
# any one, so the odds of every relation fall by this number over the vocabulary's size.
_RELATED_WORDS = 100
LEAST_SCORE = 0.2
# So many of the best candidates are judged in full: both ways round, and by any fine-tuned transformer.
_SHORTLIST = 60
# How many standard deviations the cosine of related words lies above that of random ones, in the benchmarks.
_RELATED_COSINE = 2.7


def column_of(kind: str | None, labels: LabelSet, relation: str) -> tuple[int, bool]:
    """Return the column of the label that a kind of partner has, and whether the partner is then the first word."""
    relations = [column for column, label in enumerate(labels.labels) if label.is_relation]
    if kind is None:
        if relation != ANY_RELATIONS or len(relations) == 1:
            return relations[-1], False
    else:
        for written in (kind, kind.removesuffix("s")):
            if (column := labels.find(written)) in relations:
                return column, False
        if relation_named(kind) == "hyponym" and (column := labels.find("hypernym")) is not None:
            return column, True
    kinds = [labels.names[column] for column in (relations if relation == ANY_RELATIONS else relations[::-1])]
    kinds += ["hyponym"] * (labels.find("hypernym") is not None and labels.find("hyponym") is None)
    problem = "; name one with --kind" if kind is None else f", not {kind!r}"
    raise LexsemError(f"this model finds {' or '.join(kinds)}{problem}")


class Retriever:
    """Holds a vocabulary's encodings, so that each question only pairs them with one word."""

    def __init__(self, model: TrainedModel, vocabulary: Sequence[str], first_queries: Sequence[str]) -> None:
        self._model, self._size = model, len(vocabulary)
        self._encode(list(dict.fromkeys([*vocabulary, *map(normal_form, first_queries)])))

    def _encode(self, words: list[str]) -> None:
        table, rows = self._model.vectors(words)
        self._words, self._judge = words, self._model.judge_of(table, rows)
        self._places = {word: place for place, word in enumerate(words)}
        self._known, self._directions = table.known[rows], rescaled(table.matrix[rows], 1.0)

    def answers(self, queries: Sequence[str], kind: str | None, top: int) -> list[Answer]:
        """Return each word's best partners of a kind."""
        column, partner_first = column_of(kind, self._model.labels, self._model.relation)
        if new := [word for word in dict.fromkeys(map(normal_form, queries)) if word not in self._places]:
            self._encode(self._words + new)
        return [answer for query in queries for answer in self._answers_for(query, column, partner_first, top)]

    def _answers_for(self, query: str, column: int, partner_first: bool, top: int) -> list[Answer]:
        place, candidates = self._places[normal_form(query)], np.flatnonzero(self._known[: self._size])
        if not self._known[place]:
            raise LexsemError(f"{query!r} has no vector in {self._model.source.name}")
        if not len(candidates):
            raise LexsemError(f"no word of the vocabulary has a vector in {self._model.source.name}")
        pairs = np.stack([np.full(len(candidates), place), candidates], axis=1)[:, :: -1 if partner_first else 1]
        cosines = (self._directions @ self._directions[place])[candidates]
        deviations = (cosines - cosines.mean()) / max(cosines.std(), 1e-6)

        estimates = self._among_all_words(self._judge.estimates(pairs), deviations)[:, column]
        shortlist = np.argsort(-estimates, kind="stable")[: max(_SHORTLIST, 2 * top)]
        probabilities = self._judge.probabilities(pairs[shortlist])
        scores = self._among_all_words(probabilities, deviations[shortlist])[:, column]
        seen = self._judge.seen(pairs[shortlist])
        scores *= (probabilities.argmax(axis=1) == column) & (seen | (scores >= LEAST_SCORE))

        words = [self._words[number] for number in candidates[shortlist]]
        chosen = best_answers(query, words, scores, seen, top)
        return [Answer(query, words[n], scores[n], cosines[shortlist[n]], seen[n]) for n in chosen]

    def _among_all_words(self, probabilities: np.ndarray, deviations: np.ndarray) -> np.ndarray:
        """Return the probabilities that hold where a pair's second word is just any word of the vocabulary.

        A model without a label for no relation takes every pair to be related. There the cosine, as `deviations` from
        the vocabulary's mean, gives the odds of that.
        """
        odds_factor, no_relation = min(_RELATED_WORDS / self._size, 1.0), self._model.labels.no_relation
        if not no_relation:
            log_odds = _RELATED_COSINE * (deviations - _RELATED_COSINE / 2) + np.log(odds_factor)
            return np.asarray(probabilities * expit(log_odds)[:, None])
        weighted = probabilities * np.where(np.isin(range(probabilities.shape[1]), no_relation), 1, odds_factor)
        return np.asarray(weighted / weighted.sum(axis=1, keepdims=True))
