"""The declarations that the package has, and choosing among them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.declaration import Declaration
from keras_lexsem.experiments.profile import load_profile

# These parts run after the thesis's, in this order.
_LATER_PARTS = {"li": 1, "best": 2}


@cache
def declarations() -> dict[str, Declaration]:
    """Return every declaration by its ID, in the order of the files, which is the order they run in."""
    found = Path(__file__).with_name("declarations").glob("*/*.yaml")
    paths = sorted(found, key=lambda path: (_LATER_PARTS.get(path.parent.name, 0), path))
    loaded = (Declaration(part=path.parent.name, **yaml.load(path.read_bytes(), yaml.CSafeLoader)) for path in paths)
    return {declaration.id: declaration for declaration in loaded}


def paper_of(experiment: str) -> str | None:
    """Return the paper that an experiment reproduces, or None for our own models and a user's experiments."""
    if experiment not in declarations() or is_ours(experiment):
        return None
    return "Li et al. (2019)" if declarations()[experiment].part == "li" else "Etcheverry (2024)"


def is_ours(experiment: str) -> bool:
    """Tell whether an ID is that of an experiment on our own model, which neither paper has."""
    return experiment in declarations() and declarations()[experiment].part == "best"


def choose(ids: Sequence[str], profile: str) -> list[Declaration]:
    """Return the declarations with these IDs or in these parts; with none, all that the profile runs by default."""
    load_profile(profile)
    known, asked = declarations().values(), {name.lower() for name in ([ids] if isinstance(ids, str) else ids)}
    if unknown := asked - {name for item in known for name in (item.id, item.part, *item.also)}:
        raise LexsemError(f"unknown ID {min(unknown)!r}; `lexsem list` shows the IDs")
    by_default = [item for item in known if profile not in item.named_only]
    # A part whose experiments all run only when named, such as `best`, counts as naming each of them.
    asked |= {item.id for item in known if item.part in asked - {item.part for item in by_default}}
    usual = {item.id for item in by_default if not asked or item.part in asked}
    return [item for item in known if item.id in usual or asked & {item.id, *item.also}]
