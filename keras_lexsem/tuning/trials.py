"""The results of a search's trials, as plain data. Importing this module loads neither KerasTuner nor a back end."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from keras_lexsem.errors import LexsemError

MAX_TRIALS = 2000
RESULT_COLUMNS = ("trial", "status", "val_f1", "epochs")
"""The first columns of a table of trials. The searched hyperparameters follow them."""

Status = Literal["complete", "dropped", "diverged", "lost"]


@dataclass(frozen=True)
class TrialResult:
    """One sampled configuration, with its result in the last round that it reached.

    Attributes:
        number: The configuration's index in sampling order.
        changes: The recipe fields that were sampled.
        status: `complete`, `dropped` by successive halving, `diverged`, or `lost` with its worker.
        val_f1: The validation F1 of its best epoch.
        epochs: The number of epochs that it trained for, including pretraining.
    """

    number: int
    changes: dict[str, Any]
    status: Status
    val_f1: float = 0.0
    epochs: int = 0


def check_trial_count(count: int, argument: str = "trials") -> None:
    """Check the size of a search.

    Args:
        count: The number of trials.
        argument: The argument that the error message names.

    Raises:
        LexsemError: `count` is not between 1 and `MAX_TRIALS`.
    """
    if not 1 <= count <= MAX_TRIALS:
        raise LexsemError(f"`{argument}` must be between 1 and {MAX_TRIALS}. Received: {argument}={count}")


def tabulate_trials(trials: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """Convert a search's trials to a table.

    Args:
        trials: The fields of each `TrialResult`, in sampling order.

    Returns:
        One row for each trial, with `RESULT_COLUMNS` and one column for each searched hyperparameter.
    """
    rows = [
        {"trial": number, **{name: trial[name] for name in RESULT_COLUMNS[1:]}, **trial["changes"]}
        for number, trial in enumerate(trials)
    ]
    return pd.json_normalize(rows)
