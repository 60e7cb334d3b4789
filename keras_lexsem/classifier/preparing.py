"""From a user's labelled pairs to the training and validation pairs of a job, with their vectors."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.classifier.any_labels import check_any_labels, labelled_like
from keras_lexsem.classifier.default_vectors import default_sources, language_of, no_default_error
from keras_lexsem.classifier.lookup import look_up
from keras_lexsem.console import say
from keras_lexsem.data.audit import count_contradictions
from keras_lexsem.data.pairs import ANY_RELATIONS, RELATIONS, UNRELATED, words_of
from keras_lexsem.data.splitting import split_pairs
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors import VectorTable, open_source
from keras_lexsem.vectors.table import sample_of

_VALIDATION_SHARE = 0.1
# Where half of the validation pairs are kept for a score, a small set gives up to this share, to reach this many.
_LARGEST_VALIDATION_SHARE, _WANTED_VALIDATION_PAIRS = 0.2, 400
_FEWEST_OF_A_LABEL, _FEWEST_OF_ANY_LABELS = 3, 10
# A score on fewer pairs than these would say next to nothing.
_FEWEST_TO_SCORE, _FEWEST_OF_A_LABEL_TO_SCORE = 20, 4

Purpose = Literal["train", "search", "estimator"]


class UserPairs(NamedTuple):
    """Pairs with coded labels. `names` are what messages call the two sets, and `language` is a data set's own."""

    train: pd.DataFrame
    val: pd.DataFrame | None = None
    names: tuple[str, str] = ("the training set", "the validation set")
    language: str | None = None


class Prepared(NamedTuple):
    """Pairs whose words are all rows of `table`.

    Attributes:
        recipe: The one that was given, with whatever it left to the words' language filled in.
        train: What the networks learn from.
        val: What chooses the epoch, the threshold, or the weights of `best`'s evidence.
        table: The words' vectors.
        to_score: Pairs that include the ones which were kept from both, if any were.
    """

    recipe: Recipe
    train: pd.DataFrame
    val: pd.DataFrame
    table: VectorTable
    to_score: pd.DataFrame | None


def prepare(
    relation: str, recipe: Recipe, pairs: UserPairs, vectors: str | Path | None, seed: int, purpose: Purpose
) -> Prepared:
    """Check the pairs, look their words up, and hold some out if there are no validation pairs.

    For `train`, half of the validation pairs take no part in training, if they are enough for a score. For
    the estimator, the pairs that are held out do not depend on how the classes are numbered.
    """
    if relation == ANY_RELATIONS and pairs.val is not None:
        pairs = pairs._replace(val=labelled_like(pairs.val, pairs.train, pairs.names[1]))
    given = [frame for frame in (pairs.train, pairs.val) if frame is not None]
    for frame, name in zip(given, pairs.names, strict=False):
        _check_labels(frame, relation, name, 1)
    words = words_of(*given)
    language = cache(lambda: pairs.language or language_of(words))
    recipe = recipe.family.settled(recipe, language)
    if vectors:
        table, plain = look_up(open_source(vectors), words)
    else:
        table, plain = _look_up_by_default(relation, recipe, words, language())
    if missing := int((~table.known).sum()):
        sample = sample_of(table.source) if table.missing_share > 1 / 2 else ""
        say(f"{missing} of {len(table.words)} words have no vector in {table.source.name}{sample}.")

    def usable(frame: pd.DataFrame, name: str, fewest: int) -> pd.DataFrame:
        renamed = {column: [plain.get(word, word) for word in frame[column].tolist()] for column in ("word1", "word2")}
        return _usable(frame.assign(**renamed), table, relation, recipe, name, fewest)

    if pairs.val is None:
        train, val = _hold_out(usable(pairs.train, pairs.names[0], _FEWEST_OF_A_LABEL), seed, purpose)
        for part in (train, val)[: 1 if relation == ANY_RELATIONS else 2]:
            _check_labels(part, relation, f"{pairs.names[0]}, once split for validation,", 1)
    else:
        train, val = usable(pairs.train, pairs.names[0], 1), usable(pairs.val, pairs.names[1], 1)
    if relation == ANY_RELATIONS:
        val = labelled_like(val, train, pairs.names[1])
    if purpose == "train":
        tuning, kept, _ = split_pairs(val, "random", (0.5, 0.5, 0), seed=seed)
        if enough_to_score(_class_sizes(kept)) and _class_sizes(tuning).all():
            return Prepared(recipe, train, tuning, table, val if pairs.val is None else pairs.val)
    return Prepared(recipe, train, val, table, None)


def enough_to_score(class_sizes: np.ndarray) -> bool:
    """Tell whether so many pairs of each class give a score that is worth printing."""
    return bool(class_sizes.sum() >= _FEWEST_TO_SCORE and class_sizes.min() >= _FEWEST_OF_A_LABEL_TO_SCORE)


def _look_up_by_default(
    relation: str, recipe: Recipe, words: Collection[str], language: str
) -> tuple[VectorTable, dict[str, str]]:
    for source in default_sources(recipe.family.vectors_use(relation, language), language):
        say(f"The words are in the language `{language}`, so the vectors are {source.name}; --vectors names others.")
        try:
            return look_up(source, words)
        except UnavailableError as error:
            say(f"Those cannot be had: {error}.")
    raise no_default_error(language)


def _class_sizes(frame: pd.DataFrame) -> np.ndarray:
    """Return how many pairs have code 0 and code 1. Any other labels, which may be rare, count as one class."""
    if frame.label.dtype.kind != "i":
        return np.array([len(frame)])
    return np.bincount(frame.label[frame.label != UNRELATED], minlength=2)


def _hold_out(frame: pd.DataFrame, seed: int, purpose: Purpose) -> tuple[pd.DataFrame, pd.DataFrame]:
    sizes, share = _class_sizes(frame), _VALIDATION_SHARE
    larger = float(np.clip(_WANTED_VALIDATION_PAIRS / len(frame), share, _LARGEST_VALIDATION_SHARE))
    if purpose == "train" and enough_to_score(sizes * larger / 2):
        share = larger
    if frame.label.dtype.kind != "i":
        share = larger
    share = max(share, 1 / sizes.min())
    groups = pd.factorize(frame.label)[0] if purpose == "estimator" and frame.label.dtype.kind != "f" else frame.label
    parts = split_pairs(frame.assign(label=groups, code=frame.label), "random", (1 - share, share, 0), seed=seed)
    train, val = (part.assign(label=part.code).drop(columns="code") for part in parts[:2])
    return train, val


def _check_labels(frame: pd.DataFrame, relation: str, name: str, fewest: int) -> None:
    if relation == ANY_RELATIONS:
        return check_any_labels(frame, name, _FEWEST_OF_ANY_LABELS if fewest > 1 else 1)
    for meaning, count in zip(RELATIONS[relation], _class_sizes(frame), strict=True):
        if count < fewest:
            found = f"one class only, with no {meaning} pairs" if count == 0 else f"only {count} {meaning} pairs"
            raise LexsemError(f"{name} has {found}; training needs at least {fewest} of each class")


def _usable(
    frame: pd.DataFrame, table: VectorTable, relation: str, recipe: Recipe, name: str, fewest: int
) -> pd.DataFrame:
    if frame.label.dtype.kind != "f" and (both := count_contradictions(frame, symmetric=relation == "antonymy")):
        say(f"{both} pairs of {name} have more than one label; they are kept.")
    unrelated = (frame.label == UNRELATED).to_numpy() & (relation != ANY_RELATIONS and not recipe.knows_unrelated)
    unknown = ~table.known[table.rows_of(frame)].all(axis=1)
    if unrelated.any():
        say(f"{unrelated.sum()} unrelated pairs of {name} are left out: the model tells antonyms from synonyms.")
    if unknown.any():
        say(f"{unknown.sum()} pairs of {name} are left out for a word without a vector.")
        name += ", without the words that have no vector,"
    frame = frame[~unrelated & ~unknown]
    _check_labels(frame, relation, name, fewest)
    return frame
