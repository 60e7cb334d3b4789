"""Which search decides a row's hyperparameters, and the records that the search leaves."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from keras_lexsem.experiments.cost import equivalent_runs
from keras_lexsem.experiments.declaration import WINNING_TRIAL, Declaration, Row, Search, Settings
from keras_lexsem.experiments.records import Record
from keras_lexsem.experiments.runs.pairs import Run
from keras_lexsem.storage import digest
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.tuning.spaces import apply_search_result

if TYPE_CHECKING:
    from keras_lexsem.tuning.tuner import ParallelTuner


@dataclass(frozen=True)
class RowSearch:
    """The search that a row takes its hyperparameters from. It may be the search of another row.

    Attributes:
        search: The number of trials, and the kind of search.
        row: The row that is searched.
        settings: That row's settings, which determine the search's data and vectors.
        fixed_fields: The recipe fields that make the requesting row an ablation or a control. They keep their values.
        is_own: Whether the requesting row is the one that is searched.
    """

    search: Search
    row: Row
    settings: Settings
    fixed_fields: frozenset[str]
    is_own: bool

    @property
    def recipe(self) -> Recipe:
        """The recipe that the trials vary."""
        return self.row.recipe(self.settings).replace(**self.search.recipe)

    def apply_result(self, best: dict[str, Any], recipe: Recipe) -> Recipe:
        """Return the requesting row's `recipe` with the `best` trial's fields, except for `fixed_fields`."""
        changes = best | ({"tune_threshold": True} if self.search.fast else {})
        return apply_search_result({name: changes[name] for name in changes.keys() - self.fixed_fields}, recipe)


def find_row_search(
    declaration: Declaration, rows: Sequence[tuple[Row, Settings]], row: Row, settings: Settings
) -> RowSearch | None:
    """Resolve a row's `search` setting.

    The searched row is the declared row of the search's `model` on the search's `dataset`. Both default to the
    requesting row's. A control uses the search of the row that it repeats. If the experiment has no such row, the
    model's default recipe is searched on the experiment's vectors.

    Args:
        declaration: The experiment.
        rows: All of its rows in the profile, with their settings.
        row: The requesting row, which trains a model of pairs.
        settings: Its settings.

    Returns:
        The search, or `None` if the row has none or the model is not searchable.
    """
    if (search := settings.search) is None:
        return None
    controls = [control for control in declaration.controls if control.variant in row.variant.split("+")]
    control_variants = {control.variant for control in declaration.controls}
    declared = [item for item in rows if control_variants.isdisjoint(item[0].variant.split("+"))]
    base_variant = "+".join(part for part in row.variant.split("+") if part not in control_variants)
    base_row = row.model_copy(update={"variant": base_variant})
    base_settings = next((item[1] for item in declared if item[0] == base_row), settings)

    model, dataset = search.model or row.model, search.dataset or base_settings.dataset
    candidates = [(base_row, base_settings), *declared]
    candidates = [item for item in candidates if item[0].model == model and item[1].dataset == dataset and item[1].run]
    if search.model:
        candidates.sort(key=lambda item: bool(item[0].variant))
    if candidates:
        searched_row, searched_settings = candidates[0]
    elif search.model:
        searched_row = Row(model=model)
        searched_settings = base_settings.model_copy(update={"dataset": dataset, "vectors": None, "recipe": {}})
    else:
        searched_row, searched_settings = base_row, base_settings.model_copy(update={"dataset": dataset})

    shared = searched_row.settings.get("recipe", {})
    fixed = {name for name, value in row.settings.get("recipe", {}).items() if (name, value) not in shared.items()}
    for control in controls:
        if row.model in (control.models or [row.model]):
            fixed.update(control.settings.get("recipe", {}))
    is_own = (searched_row, searched_settings) == (row, settings)
    found = RowSearch(search, searched_row, searched_settings, frozenset(fixed), is_own)
    return found if found.recipe.family.searchable else None


@dataclass(frozen=True)
class SearchRun:
    """A search on some inputs. `base` has the inputs, the seed, and the recipe that the trials vary."""

    base: Run
    search: Search

    @cached_property
    def key(self) -> str:
        """The name of the search's record."""
        return digest("search", self.base.key, self.search.trials, self.search.fast)

    @property
    def winner_key(self) -> str:
        """The name of the best trial's run record. Retraining its recipe gives a record of another name."""
        return digest(WINNING_TRIAL, self.key)

    @property
    def cost(self) -> float:
        """The seconds of one core that it may take."""
        return equivalent_runs(self.search) * self.base.cost

    def create_tuner(self) -> ParallelTuner:
        """Return its tuner, whose job has the test pairs without their labels. This imports KerasTuner."""
        from keras_lexsem.tuning.tuner import ParallelTuner

        return ParallelTuner(self.base.job(), self.search.trials, self.search.fast)

    def build_records(self, tuner: ParallelTuner) -> dict[str, Record]:
        """Evaluate the best trial of a finished search on the test pairs.

        Args:
            tuner: The result of `create_tuner`, after its last trial.

        Returns:
            The records by name. The search's record is last, since its presence marks the search as done.

        Raises:
            LexsemError: No trial completed.
        """
        best, winner = tuner.get_best_result(), Run(self.base.inputs, tuner.get_best_recipe(), self.base.seed)
        return {
            self.winner_key: winner.record(tuner.get_best_fit()) | {"search": self.key, "trial": best.number},
            self.key: {
                **self.base.configuration,
                "dataset": self.base.inputs.dataset,
                "best": best.changes,
                "trials": [asdict(result) for result in tuner.get_results()],
            },
        }
