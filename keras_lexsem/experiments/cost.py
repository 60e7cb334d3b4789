"""A rough estimate of a run's time, for progress bars and for warning of a costly profile.

The seconds are those of one core of the reference machine, a Zen 3 EPYC.
"""

import timeit
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from keras_lexsem.evaluations import toy
from keras_lexsem.experiments.declaration import Search
from keras_lexsem.experiments.text import Text
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.specialising import methods as specialising
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors.specs import FASTTEXT_EPOCHS

# Weights times words, per second of one core, as the committed records average.
_SPEED = 8e9
# Whole runs that a trial of the fast search costs.
_FAST_TRIAL = 0.25

_TOKENS = {
    toy.NAME: 1e5,
    "enwiki2015": 4.8e7,
    "enwiki2015-2m": 2e6,
    "enwiki2015-8m": 8e6,
    "enwik9": 1.2e8,
    "enwiki": 4e9,
}
_BYTES_PER_TOKEN = 6
# Seconds for a million tokens and an epoch, and for an evaluation.
_USUAL_METHOD, _SLOW_METHODS, _FASTTEXT = 0.5, {"wetd": 3, "dict2vec": 3}, 4
_EVALUATIONS = {"cnn": 40, "lr": 9, "matching": 4, "analogy": 3, "triples": 3, "similarity-and-analogy": 8}
# Seconds to specialise 300,000 words with the English lexicon.
_SPECIALISING = {"retrofit": 15, "counter-fit": 80, "attract-repel": 50, "best": 100}
# The size of the matrices whose product tells a machine's speed, and the seconds that it takes the reference machine.
_PROBE_SIZE, _PROBE_SECONDS = 512, 0.003
_STORIES = 33_000


def machine_slowness() -> float:
    """Return how many times longer than the reference machine this one takes, judging by a matrix product."""
    matrix = np.ones((_PROBE_SIZE, _PROBE_SIZE), np.float32)
    with threadpool_limits(1):
        return min(timeit.repeat(lambda: matrix @ matrix, number=1, repeat=20)) / _PROBE_SECONDS


def _tokens(corpus: str) -> float:
    return _TOKENS[corpus] if corpus in _TOKENS else Path(corpus).stat().st_size / _BYTES_PER_TOKEN


def fasttext_seconds(spec: str) -> float:
    """Return the seconds that training the vectors of a spec such as `fasttext:enwik9:5` may take; else 0."""
    kind, corpus, epochs, *_ = f"{spec}::".split(":")
    trained = kind == "fasttext" and (corpus in _TOKENS or Path(corpus).is_file())
    return _tokens(corpus) / 1e6 * int(epochs or FASTTEXT_EPOCHS) * _FASTTEXT if trained else 0


def fit_seconds(recipe: Recipe, pairs: int, width: int = 300) -> float:
    """Return the seconds of one core that a fit to so many pairs may take."""
    return float(recipe.family.work(recipe, pairs, width)) / _SPEED


def equivalent_runs(search: Search) -> float:
    """Return how many whole runs a search is worth."""
    return search.trials * (_FAST_TRIAL if search.fast else 1)


def embedding_seconds(text: Text, method: Method) -> float:
    """Return the seconds of one core that training word vectors may take."""
    tokens = text.tokens or _tokens(text.corpus)
    return tokens / 1e6 * method.epochs * method.dim / 200 * _SLOW_METHODS.get(method.name, _USUAL_METHOD)


def specialising_seconds(text: Text, method: specialising.Method | None) -> float:
    """Return the seconds of one core that specialising word vectors may take."""
    return 1 if method is None or text.toy_tests else _SPECIALISING[method.name]


def evaluation_seconds(task: str, options: Mapping[str, Any]) -> float:
    """Return the seconds of one core that scoring them may take."""
    return _EVALUATIONS.get(task, 1) * min(options.get("most", _STORIES) / _STORIES + 0.1, 1)
