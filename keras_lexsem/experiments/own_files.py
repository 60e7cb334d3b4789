"""A declaration from outside the package: `lexsem reproduce mine.yaml`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from keras_lexsem.data.datasets import dataset_named
from keras_lexsem.errors import LexsemError
from keras_lexsem.evaluations import EXPERIMENT_TASKS
from keras_lexsem.experiments.analyses import ANALYSES
from keras_lexsem.experiments.catalogue import choose, declarations
from keras_lexsem.experiments.declaration import PUBLISHED, Declaration, Row, Settings
from keras_lexsem.experiments.overrides import trains_on_pairs
from keras_lexsem.experiments.runs.specialising import specialises, specialising_method
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.training.recipe import Recipe

OWN_PART = "own"


def choose_with_files(ids: Sequence[str | Path], profile: str) -> list[Declaration]:
    """Return what `choose` does, and then the declaration in each YAML file that is among the IDs."""
    names = [str(name) for name in ([ids] if isinstance(ids, str | Path) else ids)]
    files = [name for name in dict.fromkeys(names) if Path(name).suffix.lower() in (".yaml", ".yml")]
    others = [name for name in names if name not in files]
    own: list[Declaration] = []
    for file in files:
        declaration = read_declaration(Path(file), profile)
        taken = {name for item in (*declarations().values(), *own) for name in (item.id, *item.also)}
        if clash := taken.intersection([declaration.id, *declaration.also]):
            raise LexsemError(f"{file}: the ID {min(clash)} is taken; choose another")
        own.append(declaration)
    return (choose(others, profile) if others or not files else []) + own


def read_declaration(path: Path, profile: str) -> Declaration:
    """Read a user's declaration, and make sure that each of its rows can run. Its paths start from its folder."""
    try:
        fields = yaml.safe_load(path.read_bytes())
        if not isinstance(fields, dict):
            raise LexsemError("a declaration has an `id`, a `title` and `rows`")
        declaration = Declaration.model_validate({**_with_paths(fields, path.parent), "part": OWN_PART})
        check_declaration(declaration, profile)
    except ValidationError as error:
        fault = error.errors()[0]
        raise LexsemError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
    except (yaml.YAMLError, LexsemError) as error:
        raise LexsemError(f"{path}: {' '.join(str(error).split())}") from error
    return declaration


def model_beside(model: str, folder: Path) -> str:
    """Return a model's name, with the file of `file.py:function` as an absolute path."""
    file, _, function = model.rpartition(":")
    return f"{(folder / file).resolve()}:{function}" if file.endswith(".py") else model


def _with_paths(value: Any, folder: Path, key: str = "") -> Any:
    """Return YAML data in which the files that are named are found from `folder`."""
    if isinstance(value, dict):
        found = {name: _with_paths(item, folder, name) for name, item in value.items()}
        if key == "recipe" and isinstance(found.get("model"), str):
            found["model"] = model_beside(found["model"], folder)
        return found
    if isinstance(value, list):
        return [_with_paths(item, folder) for item in value]
    if key in ("predictions", "vectors") and isinstance(value, str) and (folder / value).is_file():
        return str((folder / value).resolve())
    return value


def check_declaration(declaration: Declaration, profile: str) -> None:
    """Raise an error that names the first thing that keeps a declaration from running."""
    seen = set()
    for row, settings in declaration.resolve(profile):
        if any(len(values) != len(declaration.metrics) for values in row.published.values()):
            raise LexsemError(
                f"the row {row.model} needs a published value for each of {', '.join(declaration.metrics)}"
            )
        if (place := (row.model, row.variant, settings.dataset, settings.task)) in seen:
            raise LexsemError(f"two rows are named {row.model}; give one a `variant`")
        seen.add(place)
        if settings.run:
            _check_row(row, settings)
    names = {":".join(filter(None, (row.model, row.variant))) for row, _ in declaration.resolve("full")}
    for claim in declaration.claims:
        if unknown := {*claim.better, *claim.than} - names - {PUBLISHED}:
            raise LexsemError(f"a claim names {min(unknown)}, which is not one of the rows")
        if claim.metric not in declaration.metrics:
            raise LexsemError(f"a claim is about {claim.metric}, which is not one of the metrics")


def _check_row(row: Row, settings: Settings) -> None:
    for kind, name, known in (("task", settings.task, EXPERIMENT_TASKS), ("analysis", settings.analysis, ANALYSES)):
        if name and name not in known:
            raise LexsemError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    if specialises(row.model, settings):
        specialising_method(row.model, settings)
    elif settings.task:
        Method.named(row.model, **settings.method)
    elif settings.predictions:
        dataset_named(settings.dataset)
        if not Path(settings.predictions).is_file():
            raise LexsemError(f"{settings.predictions} is not a file")
    elif trains_on_pairs(settings):
        recipe, relation = row.recipe(settings), dataset_named(settings.dataset).relation
        Recipe.named(**{"model": recipe.model, **row.settings.get("recipe", {})})  # its own fields all have to count
        if relation not in recipe.family.relations:
            raise LexsemError(f"{recipe.model} is not a model of {relation}, which {settings.dataset} is about")
