"""A search's scores against each hyperparameter."""

import math
from pathlib import Path

import pandas as pd

from keras_lexsem.report.figures.style import BLUE, GREY, ORANGE, PAGE_WIDTH, drawing
from keras_lexsem.tuning.trials import RESULT_COLUMNS

_NOT_HYPERPARAMETERS = [*RESULT_COLUMNS, "hidden"]
_CATEGORIES = ("optimizer", "learning_rate", "batch_size", "hidden_layers")
_MARKS = {"dropped": (GREY, "."), "complete": (BLUE, "o"), "diverged": (ORANGE, "x")}
_COLUMNS = 3


def write_search_plot(trials: pd.DataFrame, stem: Path) -> None:
    """Draw a panel for each hyperparameter in a search's table of trials."""
    values = trials.drop(columns=_NOT_HYPERPARAMETERS, errors="ignore")
    if "hidden" in trials:
        values = values.assign(hidden_layers=trials.hidden.map(len), hidden_units=trials.hidden.map(sum))
    with drawing(stem) as figure:
        rows = math.ceil(values.shape[1] / _COLUMNS)
        figure.set_size_inches(PAGE_WIDTH, 0.3 + 1.8 * rows)
        for number, name in enumerate(values, 1):
            axes, places = figure.add_subplot(rows, _COLUMNS, number), values[name]
            if name in _CATEGORIES:
                places, levels = pd.factorize(places, sort=True)
                axes.set(xticks=range(len(levels)), xticklabels=list(map(str, levels)), xlim=(-0.5, len(levels) - 0.5))
            for status, (colour, marker) in _MARKS.items():
                if (chosen := (trials.status == status).to_numpy()).any():
                    axes.plot(places[chosen], trials.val_f1[chosen], marker, color=colour, label=status)
            axes.set(xlabel=name.replace("_", " "), ylabel="validation F1" if number % _COLUMNS == 1 else "")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=len(_MARKS))
