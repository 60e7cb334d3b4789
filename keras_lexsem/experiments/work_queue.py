"""One queue for an experiment's search trials and runs, so that no worker is idle while either is available."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from keras_lexsem.console import progress, say
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.records import RecordStore
from keras_lexsem.experiments.runs.embeddings import EmbeddingRun
from keras_lexsem.experiments.runs.pairs import Run
from keras_lexsem.experiments.runs.specialising import SpecialisingRun
from keras_lexsem.experiments.searches import SearchRun
from keras_lexsem.training.job import Fitted
from keras_lexsem.training.learned import save_learned
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.parallel.worker import run_job
from keras_lexsem.tuning.scheduling import run_on_demand

if TYPE_CHECKING:
    from keras_lexsem.tuning.tuner import ParallelTuner

AnyRun = Run | EmbeddingRun | SpecialisingRun
_Task = tuple[Callable[[Any], None], Callable[[], Any]]
"""The handler of an outcome, and the function that a worker calls to compute it."""


class WorkQueue:
    """Schedules trials first, since runs wait for their searches, and then runs in descending order of cost.

    Args:
        store: Where each finished run and search is recorded.
        executor: Where to train.
        on_search_end: Called once a search's records are stored. It returns the runs that waited for the search.
    """

    def __init__(
        self, store: RecordStore, executor: Executor, on_search_end: Callable[[SearchRun], Iterable[AnyRun]]
    ) -> None:
        self._store, self._executor, self._on_search_end = store, executor, on_search_end
        self._searches: list[tuple[SearchRun, ParallelTuner]] = []
        self._queued_runs: list[AnyRun] = []
        self._added_runs: set[tuple[str, bool]] = set()
        self._finished_cost = 0.0

    def add_runs(self, runs: Iterable[AnyRun]) -> None:
        """Queue `runs`. Of several with the same key, one that keeps its weights is trained."""
        for run in sorted(runs, key=lambda run: not run.keep_model):
            if self._added_runs.isdisjoint([(run.key, True), (run.key, run.keep_model)]):
                self._added_runs.add((run.key, run.keep_model))
                self._queued_runs.append(run)
        self._queued_runs.sort(key=lambda run: -run.cost)

    def add_searches(self, searches: Iterable[SearchRun]) -> None:
        """Queue `searches`, which have distinct keys."""
        for search in searches:
            say(f"Searching for {search.base.recipe.model} on {search.base.inputs.dataset}")
            # The workers load the back end while this process imports KerasTuner.
            self._executor.start(search.search.trials)
            self._searches.append((search, search.create_tuner()))

    def run_all(self, title: str, later_cost: float = 0.0) -> None:
        """Train until every search and run has its record.

        Args:
            title: The start of the progress bar's title.
            later_cost: The estimated seconds of the runs that `on_search_end` will add.

        Raises:
            LexsemError: A run diverged or lost its worker, or no trial of a search completed.
        """
        total_cost = later_cost + sum(run.cost for run in self._queued_runs)
        total_cost += sum(search.cost for search, _ in self._searches)
        title += f", {len(self._queued_runs)} runs"
        if self._searches:
            title += f" and {sum(search.search.trials for search, _ in self._searches)} trials"
        with progress(title, total_cost) as advance:
            reported_cost = 0.0
            for handle_outcome, outcome in run_on_demand(self._executor, self._create_task, operator.call):
                handle_outcome(outcome)
                cost = self._finished_cost + sum(item.cost * tuner.finished_fraction for item, tuner in self._searches)
                advance(min(cost, total_cost) - reported_cost)
                reported_cost = min(cost, total_cost)

    def _create_task(self) -> _Task | None:
        for search, tuner in list(self._searches):
            if trial := tuner.create_job():
                trial_id, job = trial
                return partial(tuner.report_outcome, trial_id), partial(run_job, job)
            if tuner.is_finished:
                self._end_search(search, tuner)
        if not self._queued_runs:
            return None
        run = self._queued_runs.pop(0)
        return partial(self._end_run, run), run.work()

    def _end_search(self, search: SearchRun, tuner: ParallelTuner) -> None:
        for key, record in search.build_records(tuner).items():
            self._store.put(key, record)
        self._searches = [item for item in self._searches if item[1] is not tuner]
        self._finished_cost += search.cost
        self.add_runs(self._on_search_end(search))

    def _end_run(self, run: AnyRun, outcome: Any) -> None:
        if isinstance(outcome, LexsemError):
            raise outcome
        if isinstance(outcome, Fitted) and outcome.learned:
            save_learned(self._store.weights_path(run.key), outcome.learned)
        self._store.put(run.key, run.record(outcome))
        self._finished_cost += run.cost
