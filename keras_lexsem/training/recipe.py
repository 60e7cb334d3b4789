"""A model's name and hyperparameters, as plain data. Importing this loads no back end."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import yaml
from pydantic import Field, PositiveInt

from keras_lexsem.data.pairs import ANY_RELATIONS
from keras_lexsem.errors import LexsemError
from keras_lexsem.schema import Hyperparameters
from keras_lexsem.training.families import family_of, model_for

if TYPE_CHECKING:
    from keras_lexsem.training.family import Family

# Fields added after the first release, each with the value that matches that release's behaviour. A saved model or a
# `best.yaml` that has every field except these gets these values, so that it behaves as before.
_LATER_FIELDS = {"squared": False, "monitor": "f1"}


class Recipe(Hyperparameters):
    """A model's name and hyperparameters. `docs/models.md` explains the fields.

    Together with the data and the seed, a recipe determines the result of training. Each family reads only some of the
    fields. Changing any other field is an error, since it would have no effect.
    """

    model: str
    hidden: tuple[PositiveInt, ...] = ()
    output: PositiveInt | None = None
    dropout: float = Field(0.0, ge=0, lt=1)
    optimizer: Literal["adam", "sgd"] = "adam"
    learning_rate: float = Field(0.001, gt=0)
    batch_size: PositiveInt
    patience: PositiveInt = 5
    max_epochs: PositiveInt = 200
    threshold: float = 0.0
    tune_threshold: bool = False
    positive_margin: float = 0.0
    negative_margin: float = 0.0
    relaxation: float = Field(0.0, ge=0, le=1)
    pretrain: bool = False
    reverse: bool = False
    length: float | None = Field(None, gt=0)
    squared: bool = False
    monitor: Literal["f1", "loss"] = "f1"

    @staticmethod
    def named(model: str, **changes: Any) -> Recipe:
        """Return a model's default recipe, with some fields changed. `model` is a name, or `file.py:function`."""
        return family_of(model).recipe(model).replace(**changes)

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        if (model := changes.pop("model", self.model)) != self.model:
            raise LexsemError(f"the hyperparameters are for {model}, not {self.model}")
        if _is_from_first_release(changes):
            # The first release accepted fields that a model did not use, so its files may contain them.
            return self.replace_where_read(**_LATER_FIELDS, **changes)
        changed = self.checked(dict(self) | changes)
        for name in sorted(changes.keys() - self.family.fields):
            if getattr(changed, name) != getattr(self, name):
                usable = ", ".join(field for field in type(self).model_fields if field in self.family.fields)
                raise LexsemError(f"{self.model} has no use for the hyperparameter {name}; it takes {usable}")
        return changed

    def replace_where_read(self, **changes: Any) -> Self:
        """Like `replace`, but skip the fields that this model's family does not use, instead of raising an error."""
        ignored = type(self).model_fields.keys() - self.family.fields
        return self.checked(dict(self) | {name: value for name, value in changes.items() if name not in ignored})

    def identity(self) -> dict[str, Any]:
        """Return the fields that identify a cached run, omitting newer fields that have their first-release value."""
        return {name: value for name, value in self.model_dump().items() if (name, value) not in _LATER_FIELDS.items()}

    @property
    def family(self) -> Family:
        """The `Family` that builds, trains, applies and saves this model."""
        return family_of(self.model)

    @property
    def relation(self) -> str:
        """The first of the relations that the model is for."""
        return self.family.relations[0]

    @property
    def knows_unrelated(self) -> bool:
        """Whether the model can predict `unrelated` as a third label."""
        return self.family.knows_unrelated


def _is_from_first_release(fields: Mapping[str, Any]) -> bool:
    first = Recipe.model_fields.keys() - {"model", *_LATER_FIELDS}
    return fields.keys() >= first and fields.keys().isdisjoint(_LATER_FIELDS)


def read_config(config: str | Path | Mapping[str, Any] | None) -> dict[str, Any]:
    """Return recipe fields from a mapping, or from a YAML file that names a `model`, such as a search's `best.yaml`."""
    if not isinstance(config, str | Path):
        return dict(config or {})
    path = Path(config)
    try:
        fields = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise LexsemError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("model"), str):
        raise LexsemError(f"{path} does not name a `model`")
    fields = {str(name): value for name, value in fields.items()}
    Recipe.named(**fields | {"model": model_for(fields["model"], ANY_RELATIONS)})
    return fields
