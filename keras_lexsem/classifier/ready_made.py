"""The ready-made models, `english` and `multilingual`, with the interface of a trained one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from keras_lexsem.classifier import VOCABULARY
from keras_lexsem.classifier.base import Classifier, Judge
from keras_lexsem.classifier.vocabularies import Answer, Vocabulary, answers_frame, listed_words
from keras_lexsem.console import say
from keras_lexsem.data.inflections import best_answers
from keras_lexsem.data.labels import Label, LabelSet, relation_named
from keras_lexsem.data.pairs import ANY_RELATIONS, normal_form
from keras_lexsem.errors import LexsemError
from keras_lexsem.ready.network import Encoded
from keras_lexsem.ready.predictor import predictor_named
from keras_lexsem.ready.relations import ANSWERS, RELATIONS, UNRELATED, as_answers
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.scaling import rescaled
from keras_lexsem.vectors.token_batches import text_of

_LABELS = LabelSet(tuple(Label(name, "symmetric") if name == "meronym" else Label.named(name) for name in ANSWERS))


class ReadyModel(Classifier):
    """A model that comes with the package. Its model card is `keras_lexsem/ready/models/NAME.md`."""

    relation = ANY_RELATIONS

    def __init__(self, name: str) -> None:
        self.name, self.predictor = name, predictor_named(name)
        self._own_vocabulary: tuple[list[str], Encoded] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name,)

    @property
    def labels(self) -> LabelSet:
        return _LABELS

    def prepare(self, words: Sequence[str]) -> Judge:
        encoded = self.predictor.encode([normal_form(word) for word in words])

        def estimates(pairs: np.ndarray) -> np.ndarray:
            return as_answers(self.predictor.probabilities(encoded, pairs))

        def seen(pairs: np.ndarray) -> np.ndarray:
            return np.asarray(self.predictor.contents.stated.relations(encoded.numbers[pairs]) != UNRELATED)

        # The network gives a pair's reverse the reversed relations, so no directed answer can hold both ways.
        return Judge(estimates, seen, estimates)

    def vocabulary(self, size: int) -> list[str]:
        return self.predictor.vocabulary.terms[:size]

    def word_vectors(self, words: Sequence[str], encoded: bool) -> tuple[list[str], np.ndarray]:
        distinct = list(dict.fromkeys(map(normal_form, words)))
        encodings = self.predictor.encode(distinct).encodings[:, :-1]
        known = ~np.isnan(encodings[:, 0])
        readable = [word for word, is_known in zip(distinct, known, strict=True) if is_known]
        if encoded:
            return readable, encodings[known]
        table = load_vectors(self.predictor.encoder, readable, len(self.predictor.contents.centre))
        return readable, table.matrix[table.words.get_indexer(readable)]

    def neighbours(
        self, words: str | Sequence[str], kind: str | None = None, top: int = 10, vocabulary: Vocabulary = VOCABULARY
    ) -> pd.DataFrame:
        relation = relation_named(kind or "antonym")
        if relation not in RELATIONS[1:]:
            raise LexsemError(f"this model finds {' or '.join(RELATIONS[1:])}, not {kind!r}")
        queries = [words] if isinstance(words, str) else words
        found = (self._answers(query, RELATIONS.index(relation), top, vocabulary) for query in queries)
        return answers_frame([answer for answers in found for answer in answers])

    def _answers(self, word: str, relation: int, top: int, vocabulary: Vocabulary) -> list[Answer]:
        predictor, query = self.predictor, self.predictor.encode([normal_form(word)])
        if np.isnan(query.encodings).any():
            raise LexsemError(f"{word!r} has no vector in {predictor.encoder.name}")
        spellings, candidates = self._candidates(vocabulary)
        scores, stated = predictor.retrieval_scores(query, candidates, relation)
        if isinstance(vocabulary, int):
            scores *= predictor.same_language(query) & (candidates.numbers < vocabulary)
            if len(languages := predictor.contents.about.languages) > 1 and query.numbers[0] < 0:
                say(f"The answers for {word!r} are in {' and '.join(languages)}; --vocabulary FILE gives other words.")
        chosen = best_answers(query.terms[0], candidates.terms, scores, stated, top)
        cosines = rescaled(candidates.encodings[chosen, :-1], 1.0) @ rescaled(query.encodings[0, :-1], 1.0)
        return [
            Answer(word, text_of(spellings[place]), scores[place], cosine, stated[place])
            for place, cosine in zip(chosen, cosines, strict=True)
        ]

    def _candidates(self, vocabulary: Vocabulary) -> tuple[list[str], Encoded]:
        """Return the words that may be offered, as they are to be written, and their encodings."""
        if isinstance(vocabulary, int):
            return self.predictor.vocabulary.terms, self.predictor.vocabulary
        words = list(
            {self.predictor.spelling(word): word for word in listed_words(vocabulary, self.vocabulary)}.values()
        )
        if self._own_vocabulary is None or self._own_vocabulary[0] != words:
            self._own_vocabulary = words, self.predictor.encode(words)
        return self._own_vocabulary
