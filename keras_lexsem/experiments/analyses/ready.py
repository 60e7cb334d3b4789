"""The quality of a ready-made model, as the package ships it, and of its baselines.

Each analysis takes the model's name and, for a baseline's row, the `baseline`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.data.datasets import dataset_named, load_dataset
from keras_lexsem.data.download import fetch, pin
from keras_lexsem.data.inflections import best_answers
from keras_lexsem.data.labels import relation_named
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.ready_systems import system_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record
from keras_lexsem.ready.building.calibration import labelled_pairs
from keras_lexsem.ready.building.lexicon import Lexicon
from keras_lexsem.ready.building.materials import relations_to_learn
from keras_lexsem.ready.building.questions import questions
from keras_lexsem.ready.held_out import TEST, parts_of
from keras_lexsem.ready.predictor import predictor_named
from keras_lexsem.ready.relations import ANSWERS, ANTONYM, HYPERNYM, RELATIONS, UNRELATED, as_answers
from keras_lexsem.training.label_metrics import average_f1, confusion_matrix
from keras_lexsem.training.metrics import calibration_error

_GRE = "gre_antonyms/devset.txt"
pin(
    _GRE,
    "https://raw.githubusercontent.com/tticoin/AntonymDetection/5f399e99e4532b63b33751ffdf50d9cafcc30d2a/data/antonym/devset.txt",
    "2d2b2f0d244c33a291b180e752ab28d8ae613f7b463d278df5cd4f864e6f2f7c",
)


def _record(**by_variant: Mapping[str, Any]) -> Record:
    rows = ((variant.removeprefix("headline").replace("_", "-"), scores) for variant, scores in by_variant.items())
    return {
        "scores": [
            {"subset": "all", "variant": variant, **{k: float(v) for k, v in own.items()}} for variant, own in rows
        ]
    }


def retrieval(subject: Subject, model: str, language: str, baseline: str | None = None) -> Record:
    """Retrieve the antonyms and hypernyms of a language's test words. Giving no answer counts as wrong."""
    predictor = predictor_named(model)
    system, words = system_of(baseline, predictor, language), predictor.vocabulary.terms
    in_language = predictor.contents.in_language[predictor.contents.about.languages.index(language)]
    asked, unmarked = questions(language, words, in_language, TEST), np.zeros(len(words), bool)

    def first_five(word: int, relation: int) -> list[int]:
        return best_answers(words[word], words, system.ranking(word, relation) * in_language, unmarked, 5)

    antonyms = [(first_five(word, ANTONYM), right) for word, right in asked.antonyms.items()]
    scores = {
        "antonym-first": np.mean([not right.isdisjoint(found[:1]) for found, right in antonyms]),
        "antonym-in-five": np.mean([not right.isdisjoint(found) for found, right in antonyms]),
        "hypernym-in-five": np.mean(
            [not right.isdisjoint(first_five(word, HYPERNYM)) for word, right in asked.hypernyms.items()]
        ),
        "no-antonym": np.mean([not first_five(word, ANTONYM) for word in asked.concrete]),
    }
    counts = (
        f"{len(antonyms)} words with an antonym, {len(asked.hypernyms)} with a hypernym, {len(asked.concrete)} concrete"
    )
    return _record(headline=scores) | {"setup": [counts]}


def held_out_pairs(subject: Subject, model: str, language: str) -> Record:
    """Classify pairs that have a test word, without the stated pairs, and again from the encoder alone."""
    predictor = predictor_named(model)
    words, in_language = (
        predictor.vocabulary,
        predictor.contents.in_language[predictor.contents.about.languages.index(language)],
    )
    relations = relations_to_learn(Lexicon(language, words.places), len(words.terms))
    rows = labelled_pairs(relations, in_language, parts_of(words.terms) == TEST, np.ones(len(words.terms), bool))
    used, pairs = np.unique(rows[:, :2], return_inverse=True)
    right = as_answers(np.eye(len(RELATIONS))[rows[:, 2]]).argmax(axis=1)

    def scores(by_encoder_alone: bool) -> dict[str, float]:
        encoded = predictor.encode([words.terms[number] for number in used], by_encoder_alone)
        found = as_answers(predictor.probabilities(encoded, pairs.reshape(-1, 2), with_stated=False))
        hits = found.argmax(axis=1) == right
        return {"accuracy": hits.mean(), "calibration-error": calibration_error(found.max(axis=1), hits)}

    return _record(headline=scores(False), encoder_alone=scores(True))


def closest_opposite(subject: Subject, model: str, baseline: str | None = None) -> Record:
    """Choose each GRE question's most probable antonym. A tie counts for its share."""
    predictor, lines = predictor_named(model), fetch(_GRE).read_text(encoding="utf-8").strip().splitlines()
    asked = [line.replace(":", " ").split() for line in lines]
    pairs = [(word, choice) for word, *choices, _ in asked for choice in choices]
    found = iter(system_of(baseline, predictor, "en").verdicts(pairs)[:, ANTONYM])
    credit = []
    for _, *choices, answer in asked:
        own = np.array([next(found) for _ in choices])
        credit.append(np.mean(np.array(choices)[own == own.max()] == answer))
    stated = _stated(model, [(word, answer) for word, *_, answer in asked])
    return _record(headline={"accuracy": np.mean(credit)} | ({} if baseline else {"stated": stated.mean()}))


def benchmark(subject: Subject, model: str, dataset: str, baseline: str | None = None) -> Record:
    """Choose among a benchmark's labels without training on it. Pairs of any other relation are left out."""
    test = load_dataset(dataset).test
    named = test.label.map(relation_named).replace("holonym", "meronym")
    test, named = test[named.isin(ANSWERS)], named[named.isin(ANSWERS)]
    codes, labels = pd.factorize(named, sort=True)
    found = as_answers(system_of(baseline, predictor_named(model), "en").verdicts(keys_of(test)))
    among = found[:, [ANSWERS.index(label) for label in labels]]
    fallback = labels.get_loc("unrelated") if "unrelated" in labels else len(labels)  # the latter is no label
    answers = np.where(among.any(axis=1), among.argmax(axis=1), fallback)
    ignored = [labels.get_loc(relation_named(label)) for label in dataset_named(dataset).ignored_labels]

    def scores(chosen: np.ndarray) -> dict[str, float]:
        return average_f1(confusion_matrix(codes[chosen], answers[chosen], len(labels) + 1), ignored)

    stated, everything = _stated(model, keys_of(test)), np.ones(len(test), bool)
    if baseline:
        return _record(headline=scores(everything))
    related = (named != "unrelated").to_numpy()
    return _record(headline=scores(everything) | {"stated": stated[related].mean()}, not_stated=scores(~stated))


def _stated(model: str, pairs: list[tuple[str, str]]) -> np.ndarray:
    """Tell which pairs a model's sources state."""
    predictor = predictor_named(model)
    numbers = predictor.encode([word for pair in pairs for word in pair]).numbers.reshape(-1, 2)
    return np.asarray(predictor.contents.stated.relations(numbers) != UNRELATED)
