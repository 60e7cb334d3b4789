"""A user's own rows in the papers' tables: `--add NAME=WHAT`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from keras_lexsem.data.datasets import dataset_named
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.declaration import Claim, Declaration, Row, Settings
from keras_lexsem.experiments.overrides import trains_on_pairs
from keras_lexsem.experiments.own_files import model_beside
from keras_lexsem.experiments.profile import Changes
from keras_lexsem.experiments.published import published_score
from keras_lexsem.experiments.runs.predictions import first_test_file, read_predictions
from keras_lexsem.training.recipe import Recipe, read_config

TestOf = Callable[[Settings], pd.DataFrame | None]
"""Gives the test pairs that a row is scored on, or None if they are not at hand."""


class _Rival(NamedTuple):
    """A table's best published row on one data set, of those that are run."""

    table: str
    row: Row
    settings: Settings

    @property
    def dataset(self) -> str:
        return self.settings.dataset.partition(":")[0]


def with_added_rows(
    chosen: Sequence[Declaration], added: Sequence[tuple[str, str]], profile: str, test_of: TestOf
) -> list[Declaration]:
    """Return the declarations with a row for each name and source, and a claim that it beats the paper's best row.

    A model is added on every data set of its relation, and a file of predictions on those whose test pairs it has.
    """
    rivals = [rival for declaration in chosen for rival in _rivals(declaration, profile)]
    extended = {declaration.id: declaration for declaration in chosen}
    for name, source in added:
        if not rivals:
            raise LexsemError("--add needs a table that compares models of word pairs, such as thesis-12")
        if not name.strip() or not source or set(name) & {":", "+"}:
            raise LexsemError(f"--add takes NAME=WHAT, with no `:` or `+` in the name, unlike {name}={source}")
        for rival, changes in _places(source, rivals, test_of):
            extended[rival.table] = _with_row(extended[rival.table], name, rival, changes)
    return list(extended.values())


def _rivals(declaration: Declaration, profile: str) -> list[_Rival]:
    by_dataset: dict[str, list[tuple[float, _Rival]]] = {}
    for row, settings in declaration.resolve(profile):
        if trains_on_pairs(settings) and not (row.variant or settings.analysis) and "f1" in declaration.metrics:
            rival, score = _Rival(declaration.id, row, settings), published_score(row.published, declaration.metrics)
            by_dataset.setdefault(rival.dataset, []).append((score or 0.0, rival))
    return [max(rivals, key=lambda item: item[0])[1] for rivals in by_dataset.values()]


def _places(source: str, rivals: Sequence[_Rival], test_of: TestOf) -> list[tuple[_Rival, Changes]]:
    """Return the rivals that a source gets a row beside, each with that row's own settings."""
    path = Path(source)
    if source.rpartition(":")[0].endswith(".py"):
        return _model_places({"model": model_beside(source, Path())}, rivals)
    if path.suffix.lower() in (".yaml", ".yml"):
        return _model_places(read_config(path), rivals)
    if path.suffix == ".py":
        raise LexsemError(f"name the function that returns the model, as in {source}:build")
    if not path.is_file():
        raise LexsemError(f"{source} is not a file of predictions, a config (.yaml), or file.py:function")
    return [(rival, {"predictions": str(path.resolve())}) for rival in _predicted(path, rivals, test_of)]


def _model_places(config: Mapping[str, object], rivals: Sequence[_Rival]) -> list[tuple[_Rival, Changes]]:
    places = []
    for rival in rivals:
        relation = dataset_named(rival.dataset).relation
        fields: Changes = {**config, "model": f"best-{relation}"} if config["model"] == "best" else dict(config)
        recipe, usual = Recipe.named(**fields), Recipe.named(fields["model"]).model_dump()
        if relation in recipe.family.relations:
            # A stored config may imply fields that it does not list.
            implied = {name: value for name, value in recipe.model_dump().items() if value != usual[name]}
            places.append((rival, {"recipe": fields | implied}))
    if not places:
        raise LexsemError(f"{config['model']} is a model of another relation than these tables are about")
    return places


def _predicted(path: Path, rivals: Sequence[_Rival], test_of: TestOf) -> list[_Rival]:
    """Return the rivals whose test pairs a file predicts. It is an error that there is none."""
    predictions = read_predictions(path)
    tests = {rival.dataset: test for rival in rivals if (test := test_of(rival.settings)) is not None}
    missing = {name: len(predictions.missing(first_test_file(test))) / len(test) for name, test in tests.items()}
    covered = [name for name, share in missing.items() if not share]
    if not covered and len(tests) == len({rival.dataset for rival in rivals}):
        nearest = min(missing, key=missing.__getitem__)
        predictions.refuse_missing(first_test_file(tests[nearest]), nearest)
    if covered:
        predictions.refuse_repeats(tests[name] for name in covered)
    return [rival for rival in rivals if rival.dataset in covered]


def _with_row(declaration: Declaration, name: str, rival: _Rival, changes: Changes) -> Declaration:
    shared = {"dataset": rival.settings.dataset, "seeds": rival.settings.seeds, "best_of": None}
    for row in declaration.rows:
        if row.model == name and (not row.added or row.settings["dataset"] == rival.settings.dataset):
            raise LexsemError(f"{declaration.id} has a row named {name} already; choose another name")
    row = Row(model=name, added=True, settings=shared | changes)
    says = f"{name} beats {rival.row.model} on {rival.dataset}"
    claim = Claim(says=says, better=[name], than=[rival.row.model], datasets=[rival.dataset], added=True)
    return declaration.model_copy(update={"rows": [*declaration.rows, row], "claims": [*declaration.claims, claim]})
