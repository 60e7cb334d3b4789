"""The registry of model families. To add a family, add a module to this package that calls `register`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from keras_lexsem.errors import LexsemError

if TYPE_CHECKING:
    from keras_lexsem.training.family import Family

_registered: list[Family] = []


def register(*families: Family) -> None:
    """Register families, so that their models can be looked up by name."""
    _registered.extend(families)


@cache
def _families() -> list[Family]:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _registered


def model_names() -> list[str]:
    """Return the names of all the models."""
    return sorted(name for family in _families() for name in family.models)


def model_for(name: str, relation: str) -> str:
    """Return a model's whole name. `best` and `finetuned` have a model for each relation, such as `best-antonymy`."""
    return f"{name}-{relation}" if f"{name}-{relation}" in model_names() else name


def family_of(model: str) -> Family:
    """Return the family that has a model."""
    for family in _families():
        if family.has(model):
            return family
    raise LexsemError(f"unknown model {model!r}; the models are {', '.join(model_names())}, or your file.py:function")
