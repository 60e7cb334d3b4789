"""The base of settings that users write: no unknown field passes, and a bad value gets a one-line error."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from keras_lexsem.errors import LexsemError


class Strict(BaseModel):
    """Frozen, with known fields and finite numbers only."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Hyperparameters(Strict):
    """Settings that a user may change one by one."""

    @classmethod
    def checked(cls, fields: dict[str, Any]) -> Self:
        """Return them, or name the first bad one."""
        try:
            return cls(**fields)
        except ValidationError as error:
            fault = error.errors()[0]
            raise LexsemError(f"bad hyperparameter {fault['loc'][0]}: {fault['msg']}") from error
