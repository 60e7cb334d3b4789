"""A profile: how many seeds and epochs the experiments get, and which vectors and text they run on."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from keras_lexsem.errors import LexsemError
from keras_lexsem.schema import Strict

ProfileName = Literal["smoke", "quick", "full", "paper"]
Changes = dict[str, Any]


class Profile(Strict):
    """`profiles.yaml` explains the fields."""

    description: str
    costly: bool = False
    published_vectors: bool = False
    settings: Changes
    vectors: dict[str, list[str]]
    unadapted: tuple[str, ...] = ()
    texts: list[Changes]


@cache
def load_search_winners() -> dict[str, Changes]:
    """Return the hyperparameters that stand in for a search, by the names that declarations give as `winner`."""
    return dict(yaml.safe_load(Path(__file__).with_name("search_winners.yaml").read_bytes()))


@cache
def load_profile(name: str) -> Profile:
    """Return a profile by its name."""
    profiles = yaml.safe_load(Path(__file__).with_name("profiles.yaml").read_bytes())
    if name not in profiles:
        raise LexsemError(f"unknown profile {name!r}; the profiles are {', '.join(profiles)}")
    return Profile(**profiles[name])
