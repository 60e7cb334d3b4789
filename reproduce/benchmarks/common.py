"""What the benchmarks share."""

import argparse
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np

from keras_lexsem.data.datasets import load_dataset, select
from keras_lexsem.data.pairs import words_of
from keras_lexsem.training.job import Fitted, Job, make_job
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors import load_vectors

GLOVE = "spacy:en_core_web_lg"
SEARCHED = Recipe.named("parasiamese", pretrain=False, reverse=False, tune_threshold=True)
"""What the benchmarks of the search vary."""


def search_parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser of the options that both benchmarks of the search take."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--trials", type=int, default=16)
    parser.add_argument("--subset", default="verb", help="a word class, or `all`")
    parser.add_argument("--vectors", default=GLOVE)
    return parser


def antonymy_job(recipe: Recipe, subset: str | None = None, vectors: str = GLOVE) -> tuple[Job, np.ndarray]:
    """Return a job on `nguyen2017`, and the labels of its `test` pairs."""
    train, val, test = select(load_dataset("nguyen2017"), subset, lexical=False)
    table = load_vectors(vectors, words_of(train, val, test))
    return make_job(recipe, table, train, val, score={"test": table.rows_of(test)}), test.label.to_numpy()


def f1_on_test(fitted: Fitted, labels: np.ndarray) -> float:
    """Return a fit's F1 on its job's `test` pairs."""
    return fitted.rule.judge(fitted.outputs["test"], labels)["f1"]


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    """Return a call's seconds and its result."""
    started = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - started, result


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function in a process that has imported no back end yet."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


@contextmanager
def empty_cache() -> Iterator[str]:
    """Point `LEXSEM_CACHE` at a new folder for a while, so that nothing timed is remembered."""
    before = os.environ.get("LEXSEM_CACHE", "")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXSEM_CACHE"] = folder
        try:
            yield folder
        finally:
            os.environ["LEXSEM_CACHE"] = before


def show(results: Mapping[str, Mapping[str, Any]], as_json: bool) -> None:
    """Print the figures of each case."""
    lines = (f"{case}: " + ", ".join(f"{k} {v}" for k, v in figures.items()) for case, figures in results.items())
    print(json.dumps(results) if as_json else "\n".join(lines))
