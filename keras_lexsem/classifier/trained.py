"""A trained network together with its vectors, which answers for any words."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.classifier import VOCABULARY
from keras_lexsem.classifier.base import Classifier, Judge
from keras_lexsem.classifier.lookup import look_up
from keras_lexsem.classifier.retrieval import Retriever, column_of
from keras_lexsem.classifier.vocabularies import Vocabulary, answers_frame, listed_words
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import ANY_RELATIONS, normal_form
from keras_lexsem.errors import LexsemError
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.odds import Odds
from keras_lexsem.training.probabilities import among_first, answers_of, one_way
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule
from keras_lexsem.training.scorer import Scorer, make_scorer
from keras_lexsem.vectors import VectorTable, load_vectors
from keras_lexsem.vectors.source import Source

if TYPE_CHECKING:
    from keras_lexsem.models import PairModel

# How many training words to check when the source has the fingerprint that it had.
_SPOT_CHECKS = 32
# Of a signature's typical size. It allows for the same vectors written with fewer digits.
_TOLERANCE = 0.01


class HeldOutScore(NamedTuple):
    """A score's `name` and `value`, and how many `pairs` it rests on. None of them had any part in training."""

    name: str
    value: float
    pairs: int


@dataclass(frozen=True)
class TrainedModel(Classifier):
    """A trained model. `probabilities` and `scores` judge pairs of words.

    Attributes:
        relation: `antonymy`, `hypernymy` or `relations`.
        recipe: The network and how it was trained.
        learned: Its weights, and for `best` its training pairs.
        rule: What turns its outputs into an answer.
        slope: What turns the rule's score into a logit, fitted on the validation pairs.
        source: The word vectors.
        width: Their width.
        words: The words that it was trained on.
        signature: A few numbers from each such word's vector, by which to know the vectors again.
        val_f1: The F1 by which it was tuned, on the very pairs that it was tuned on. It flatters the model.
        seen_pairs: The training and validation pairs, as `(n, 2)` positions in `words`, if they are known.
        held_out: Its score on other pairs, if there were enough to keep some back.
        partial_terms: Whether a term with an unknown part gets the mean of its other parts, as in format 1.
        one_way: Whether a directed label is kept from being the answer for both a pair and its reverse.
    """

    relation: str
    recipe: Recipe
    learned: Learned
    rule: Rule
    slope: float
    source: Source
    width: int
    words: list[str]
    signature: np.ndarray
    val_f1: float
    seen_pairs: np.ndarray | None = None
    held_out: HeldOutScore | None = None
    partial_terms: bool = False
    one_way: bool = False

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name in self.__dataclass_fields__}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.check_vectors(self.source.name, every_word=False)

    def check_vectors(self, trained_on: str, every_word: bool) -> None:
        """Refuse other vectors than the model's. A converted copy passes, and a retrained fastText model does not."""
        step = 1 if every_word else max(len(self.words) // _SPOT_CHECKS, 1)
        words, expected = self.words[::step], self.signature[::step]
        table, rows = self._look_up(words, None)
        same = table.matrix.shape[1] == self.width and np.allclose(
            signature_of(table.matrix[rows]), expected, atol=_TOLERANCE * np.abs(expected).mean()
        )
        if not same:
            raise LexsemError(
                f"{self.source.name} does not hold the vectors that the model was trained on ({trained_on})"
            )

    @cached_property
    def scorer(self) -> Scorer:
        """The network, ready to apply."""
        return make_scorer(self.recipe, self.learned, self.width)

    def to_keras(self, member: int = 0) -> PairModel:
        """Return the network, or one of `best`'s, as a Keras model. Its inputs are `scorer.transform(vectors, "")`."""
        return self.recipe.family.to_keras(self.recipe, self.learned, self.width, member)

    def vectors(self, words: Sequence[str]) -> tuple[VectorTable, np.ndarray]:
        """Return the vectors of words as a user wrote them, and each word's row."""
        return self._look_up([normal_form(word) for word in words], self.width)

    def _look_up(self, terms: list[str], width: int | None) -> tuple[VectorTable, np.ndarray]:
        table, plain = (
            (load_vectors(self.source, terms, width), {}) if self.partial_terms else look_up(self.source, terms, width)
        )
        return table, table.words.get_indexer([plain.get(term, term) for term in terms])

    def word_vectors(self, words: Sequence[str], encoded: bool) -> tuple[list[str], np.ndarray]:
        table, rows = self.vectors(words)
        if not table.known.any():
            raise LexsemError(f"none of the words has a vector in {table.source.name}")
        rows = pd.unique(rows[table.known[rows]])
        return table.words[rows].tolist(), self.scorer.transform(table.matrix[rows], "F" if encoded else "")

    def vocabulary(self, size: int) -> list[str]:
        """Return the first words of its vectors or, if they have no list of words, its training words."""
        return self.source.vocabulary(size) or self.words[:size]

    @cached_property
    def labels(self) -> LabelSet:
        """Its data's labels. In antonymy and hypernymy: those of code 0 and code 1, then any `unrelated`."""
        return self.learned.labels or self.recipe.family.labels(self.relation)

    @cached_property
    def _spellings(self) -> tuple[set[str], dict[str, str]]:
        return set(self.words), {word.casefold(): word for word in self.words}

    def _as_trained(self, words: list[str]) -> list[str]:
        """Respell the words that training had in another case only, so that they find their pairs."""
        exact, folded = self._spellings
        return [word if word in exact else folded.get(word.casefold(), word) for word in words]

    def prepare(self, words: Sequence[str]) -> Judge:
        return self.judge_of(*self.vectors(words))

    def judge_of(self, table: VectorTable, rows: np.ndarray) -> Judge:
        """Return what `prepare` does, given what `vectors` returned for the words."""
        scorer, family = self.scorer, self.recipe.family
        encoded = scorer.encode(table.matrix, self._as_trained(table.words.tolist()))
        spellings, directed = pd.factorize(table.words.str.casefold())[0], self.labels.directed * self.one_way
        same_word = self.labels.find("synonym") if self.relation == ANY_RELATIONS else 0

        def verdicts(outputs_of: Callable[[Any, np.ndarray], np.ndarray], positions: np.ndarray) -> np.ndarray:
            pairs = rows[positions]
            found = family.probabilities(outputs_of(encoded, pairs), self.rule, self.slope)
            if same_word is not None:
                # No word is its own antonym or hypernym, or unrelated to itself, whatever the network says.
                found[spellings[pairs[:, 0]] == spellings[pairs[:, 1]]] = np.eye(len(self.classes))[same_word]
            found[~table.known[pairs].all(axis=1)] = np.nan
            return found

        def probabilities(positions: np.ndarray) -> np.ndarray:
            found = verdicts(scorer.outputs, positions)
            if (chosen := np.isin(answers_of(found), directed)).any():
                found[chosen] = one_way(found[chosen], verdicts(scorer.outputs, positions[chosen, ::-1]), directed)
            return found

        in_training = self._pair_finder(table.words)
        estimates = partial(verdicts, family.quick_outputs(scorer))
        return Judge(probabilities, lambda positions: in_training(rows[positions]), estimates)

    @cached_property
    def _retrievers(self) -> dict[Hashable, Retriever]:
        return {}

    def neighbours(
        self, words: str | Sequence[str], kind: str | None = None, top: int = 10, vocabulary: Vocabulary = VOCABULARY
    ) -> pd.DataFrame:
        queries = [words] if isinstance(words, str) else words
        column_of(kind, self.labels, self.relation)  # a wrong kind is refused before the vocabulary is encoded
        key = vocabulary if isinstance(vocabulary, int) else tuple(listed_words(vocabulary, self.vocabulary))
        if key not in self._retrievers:
            self._retrievers.clear()
            self._retrievers[key] = Retriever(self, listed_words(key, self.vocabulary), queries)
        return answers_frame(self._retrievers[key].answers(queries, kind, top))

    def _pair_finder(self, words: pd.Index) -> Callable[[np.ndarray], np.ndarray]:
        """Return the function that tells which `(n, 2)` rows of `words` were in training, in any case of letters."""
        numbers, distinct = pd.factorize(np.array([word.casefold() for word in (*self.words, *words)], object))

        def keys(pairs: np.ndarray) -> np.ndarray:
            return (np.sort(pairs, axis=1) if self.labels.symmetric else pairs) @ np.array([len(distinct), 1])

        seen = pd.Index([] if self.seen_pairs is None else np.unique(keys(numbers[self.seen_pairs])))
        return lambda pairs: np.asarray(seen.get_indexer(keys(numbers[len(self.words) + pairs])) >= 0)

    def odds(self, pairs: Sequence[tuple[str, str]]) -> Odds:
        """Return the probability of the relation in a forced choice, and that of being unrelated."""
        if self.relation == ANY_RELATIONS:
            raise LexsemError("odds are for a model of antonymy or hypernymy; use `probabilities`")
        found = self.probabilities(pairs)
        return Odds(among_first(found, 2)[:, 1], found[:, 2] if self.recipe.knows_unrelated else 0 * found[:, 0])


def signature_of(matrix: np.ndarray) -> np.ndarray:
    """Return two fixed projections of each vector."""
    angles = np.arange(matrix.shape[1]) ** 2.0
    return np.asarray(matrix @ np.stack([np.sin(angles), np.cos(angles)], axis=1), np.float32)
