"""Calibrating a ready-made model on its validation words.

| array | shape | holds |
|---|---|---|
| `scale` | `(2, 1)` | What the logits are multiplied by. Row 1 is for two words of the vocabulary, row 0 for others |
| `bias` | `(2, relations)` | What is then added |
| `negation` | `(2, 1)` | What is added for antonymy if the words differ by a negating affix |
| `retrieval-negation` | `()` | The same in retrieval, where the logits are otherwise used as they are |
| `least-score` | `(relations,)` | The score below which retrieval offers no word |
| `concrete` | `(vocabulary,)` | Whether WordNet has the word mainly as a physical thing, which rarely has an antonym |
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keras_lexsem.ready.building.lexicon import Matrix
from keras_lexsem.ready.building.questions import Questions, concrete_words
from keras_lexsem.ready.contents import Contents
from keras_lexsem.ready.held_out import TEST, VALIDATION, parts_of
from keras_lexsem.ready.predictor import ReadyPredictor
from keras_lexsem.ready.relations import ANTONYM, HOLONYM, MERONYM, RELATIONS, REVERSED, UNRELATED
from keras_lexsem.regression import Parameters, fit_softmax

# The probabilities hold for a mix of pairs in which each of the six related answers is equally common, and unrelated
# pairs are twice as common as any of them.
_PAIRS_OF_A_RELATION = 1000
_SHARES = dict.fromkeys(range(len(RELATIONS)), 1.0) | {UNRELATED: 2.0, MERONYM: 0.5, HOLONYM: 0.5}
_PRIOR_STRENGTH = 0.1
_NEGATION_BONUSES = range(7)
# No antonym is to be offered for this share of the concrete words. It leaves a margin over the aim of 0.9.
_SILENT_SHARE = 0.92
_LEAST_SCORE = 0.01  # for the other relations
_MAINLY_CONCRETE = 0.6  # of a word's uses


def labelled_pairs(relations: Matrix, in_language: np.ndarray, asked: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Return rows of two words' numbers and their relation, in the mix of `_SHARES`, and each both ways round.

    One word of a pair is among those that the mask `asked` marks, and the other among the `allowed`.
    """
    rng, listed = np.random.default_rng(0), relations.tocoo()
    firsts, seconds = np.flatnonzero(asked & in_language), np.flatnonzero(allowed & in_language)
    at_random = np.stack([rng.choice(words, 4 * _PAIRS_OF_A_RELATION) for words in (firsts, seconds)], axis=1)
    at_random = at_random[relations[at_random[:, 0], at_random[:, 1]] == UNRELATED]
    rows = np.column_stack([*listed.coords, listed.data])[asked[listed.row] & allowed[listed.col]]
    rows = np.concatenate([rows, np.pad(at_random, [(0, 0), (0, 1)], constant_values=UNRELATED)])
    drawn = [
        rng.choice(rows[rows[:, 2] == relation], round(share * _PAIRS_OF_A_RELATION))
        for relation, share in _SHARES.items()
    ]
    first, second, relation = np.concatenate(drawn).T
    return np.concatenate([np.stack([first, second, relation], 1), np.stack([second, first, REVERSED[relation]], 1)])


def calibration_of(
    contents: Contents, relations: Sequence[Matrix], asked: Sequence[Questions]
) -> dict[str, np.ndarray]:
    """Return a model's calibration, given each language's relations and validation questions."""
    predictor = ReadyPredictor(contents)
    parts = parts_of(predictor.vocabulary.terms)
    languages = zip(relations, contents.in_language, strict=True)
    rows = np.concatenate([labelled_pairs(*language, parts == VALIDATION, parts != TEST) for language in languages])
    fits = [_fit_probabilities(predictor, rows, by_encoder_alone) for by_encoder_alone in (True, False)]
    arrays = dict(zip(("scale", "bias", "negation"), map(np.stack, zip(*fits, strict=True)), strict=True))
    trials = [_try_retrieval(contents, bonus, asked) for bonus in _NEGATION_BONUSES]
    return arrays | max(trials, key=lambda trial: trial[0])[1] | {"concrete": concrete_mask(contents)}


def concrete_mask(contents: Contents) -> np.ndarray:
    """Tell which of the vocabulary's words mainly name physical things. People, who have opposites, are not."""
    lists = (concrete_words(language, _MAINLY_CONCRETE, with_people=False) for language in contents.about.languages)
    concrete = set().union(*lists)
    return np.array([word in concrete for word in contents.words[: len(contents.encodings)]])


def _fit_probabilities(predictor: ReadyPredictor, rows: np.ndarray, by_encoder_alone: bool) -> Parameters:
    used, pairs = np.unique(rows[:, :2], return_inverse=True)
    encoded = predictor.encode([predictor.vocabulary.terms[number] for number in used], by_encoder_alone)
    logits, negated = predictor.calibration_inputs(encoded, pairs.reshape(-1, 2))
    negation = np.outer(negated, np.eye(len(RELATIONS))[ANTONYM])
    return fit_softmax(
        lambda fit: fit[0] * logits + fit[1] + fit[2] * negation,
        lambda errors: [np.sum(errors * logits), errors.sum(axis=0), np.sum(errors * negation)],
        targets=np.eye(len(RELATIONS))[rows[:, 2]],
        prior=[np.ones(1), np.zeros(len(RELATIONS)), np.zeros(1)],
        strengths=[_PRIOR_STRENGTH] * 3,
    )


def _try_retrieval(contents: Contents, bonus: float, asked: Sequence[Questions]) -> tuple[int, dict[str, np.ndarray]]:
    """Return how many words get a right antonym first with a bonus for negation, and the arrays that go with it."""
    least = np.zeros(len(RELATIONS))
    arrays = {"retrieval-negation": np.array(bonus, float), "least-score": least}
    predictor = ReadyPredictor(replace(contents, calibration=arrays))

    def best_antonym(word: int) -> tuple[int, float]:
        query = predictor.encode([contents.words[word]])
        scores, _ = predictor.retrieval_scores(query, predictor.vocabulary, ANTONYM, with_stated=False)
        scores *= predictor.same_language(query)
        scores[word] = 0
        return int(scores.argmax()), float(scores.max())

    threshold = np.quantile([best_antonym(word)[1] for own in asked for word in own.concrete], _SILENT_SHARE)
    found = [(best_antonym(word), right) for own in asked for word, right in own.antonyms.items()]
    least[:] = _LEAST_SCORE
    least[ANTONYM] = threshold
    return sum(answer in right and score >= threshold for (answer, score), right in found), arrays
