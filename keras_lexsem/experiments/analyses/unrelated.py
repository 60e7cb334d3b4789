"""How well the `best` antonymy model tells unrelated words, and whether its probabilities hold."""

import random
from collections import defaultdict

import numpy as np
import pandas as pd
from scipy.special import expit

from keras_lexsem.data.building import wordnets
from keras_lexsem.data.pairs import keys_of, words_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record
from keras_lexsem.training.best.unrelated import shuffled
from keras_lexsem.training.metrics import calibration_error
from keras_lexsem.training.odds import Odds

_MOST_COHYPONYMS = 2000
_AIM = 0.95


def unrelated(subject: Subject, cohyponyms: bool = True) -> Record:
    """Judge the test pairs, the same words paired at random within their class, and WordNet's co-hyponyms of them."""
    test, table = subject.splits.test, subject.run.inputs.table
    every = pd.concat(subject.splits)

    def odds(pairs: list[tuple[str, str]]) -> Odds:
        return Odds(*expit(subject.outputs(pairs).T))

    made = shuffled(table.rows_of(test), test.subset.to_numpy(str), table.rows_of(every), np.random.default_rng(0))
    related, chance = odds(keys_of(test)), odds([(table.words[a], table.words[b]) for a, b in made])
    probabilities = np.concatenate([related.probabilities, chance.probabilities])
    right = probabilities.argmax(axis=1) == np.append(test.label, np.full(len(made), 2))
    scores = {
        "random-unrelated": np.mean(chance.answers == 2),
        "related-unrelated": np.mean(related.answers == 2),
        "related-unrelated-at-95": np.mean(related.unrelated > np.quantile(chance.unrelated, 1 - _AIM)),
        "calibration-error": calibration_error(probabilities.max(axis=1), right),
        "changed-by-swap": np.mean(odds([(b, a) for a, b in keys_of(test)]).answers != related.answers),
    }
    if cohyponyms:
        siblings = _cohyponyms(words_of(test), set(keys_of(every, ordered=False)))
        shares = np.bincount(odds(siblings).answers, minlength=3) / len(siblings)
        scores |= dict(zip(("cohyponym-synonym", "cohyponym-antonym", "cohyponym-unrelated"), shares, strict=True))
    return {"scores": [{"subset": "all", "variant": "", **{name: float(value) for name, value in scores.items()}}]}


def _cohyponyms(words: set[str], known: set[tuple[str, str]]) -> list[tuple[str, str]]:
    """Sample pairs of first lemmas whose synsets have one hypernym, and which are neither synonyms nor antonyms."""
    net = wordnets.english()
    children: dict[str, set[str]] = defaultdict(set)
    for child, parent in net.hypernyms:
        children[parent] |= words & {net.lemmas[child][0]}
    known = known | {(a, b) for _, a, b in net.antonym_words or []}
    known |= {(a, b) for lemmas in net.lemmas.values() for a in words.intersection(lemmas) for b in lemmas}
    pairs = sorted({(a, b) for group in children.values() for a in group for b in group if a < b} - known)
    return random.Random(0).sample(pairs, min(len(pairs), _MOST_COHYPONYMS))
