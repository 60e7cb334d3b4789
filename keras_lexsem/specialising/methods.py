"""The methods' names and hyperparameters."""

from typing import Any, Self

from pydantic import Field, PositiveInt

from keras_lexsem.errors import LexsemError
from keras_lexsem.schema import Hyperparameters

REVISION = 2
"""Raised when a change alters the vectors or the default lexicon, so that no older record is reused."""

METHODS = ("retrofit", "counter-fit", "attract-repel", "best")

_OWN_DEFAULTS = {"retrofit": {"epochs": 10}, "counter-fit": {"epochs": 20}, "attract-repel": {"mini_batch": 50}}


class Method(Hyperparameters):
    """A method with its paper's hyperparameters. Those of `best` were chosen as `docs/specialising.md` describes.

    Attributes:
        epochs: Passes over the lexicon.
        mini_batch: In Attract-Repel, the pairs among whose words each word's rival is sought.
        strength: In `best`, what every word's shift is multiplied by.
        network_gain: In `best`, what the network's shifts are multiplied by, since a regression shrinks them.
        network_epochs: In `best`, the network's passes over the lexicon's words.
        relatives: In `best`, whether a word moves with the lexicon's words that it is a form of.
    """

    name: str
    epochs: PositiveInt = 5
    mini_batch: PositiveInt = 10
    strength: float = Field(1.0, gt=0, le=10)
    network_gain: float = Field(2.0, ge=0)
    network_epochs: PositiveInt = 10
    relatives: bool = True

    @classmethod
    def named(cls, name: str, **changes: Any) -> Self:
        """Return a method, with the changes that are not None."""
        plain = name.lower().replace("_", "-")
        if plain not in METHODS:
            raise LexsemError(f"unknown method {name!r}; the methods are {', '.join(METHODS)}")
        given = {field: value for field, value in changes.items() if value is not None}
        return cls.checked({"name": plain, **_OWN_DEFAULTS.get(plain, {}), **given})
