"""The KerasTuner tuner that trains its trials on our executors."""

import tempfile
from dataclasses import replace

import keras
import keras_tuner
from keras_tuner.engine.base_tuner import BaseTuner
from keras_tuner.engine.trial import Trial, TrialStatus

from keras_lexsem.console import progress
from keras_lexsem.errors import DivergedError, LexsemError, WorkerLostError
from keras_lexsem.training.fit import fit
from keras_lexsem.training.job import Fitted, Job
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.tuning.hypermodel import PairHyperModel
from keras_lexsem.tuning.oracle import Round, SuccessiveHalvingOracle
from keras_lexsem.tuning.scheduling import run_on_demand
from keras_lexsem.tuning.trial_cache import Summary, TrialCache
from keras_lexsem.tuning.trials import TrialResult, check_trial_count

FAST_EPOCH_BUDGETS = (2, 6)
# The progress estimate assumes that a fit with early stopping takes this many epochs.
_TYPICAL_EPOCHS = 20


class ParallelTuner(BaseTuner):
    """Searches the space of a job's model, with one trial on each worker of an executor.

    The oracle samples the configurations, receives each validation F1 and selects the best trial. Every finished fit is
    cached, so a search that is restarted or extended repeats none. `search` runs the whole search. To share an executor
    with other work, call `create_job` and `report_outcome` instead.

    Args:
        job: The data, the seed, and the recipe that the trials vary. Its `score` pairs, which have no labels, are
            scored by each fully trained trial.
        trials: How many configurations to sample.
        fast: Whether to use successive halving, and to tune the acceptance threshold after each epoch.

    Raises:
        LexsemError: `trials` is out of range, or the model is not searchable.

    Attributes:
        is_finished: Whether `create_job` has found that the search is over.
    """

    def __init__(self, job: Job, trials: int, fast: bool = True) -> None:
        check_trial_count(trials)
        recipe = job.recipe.replace(tune_threshold=True) if fast else job.recipe
        hypermodel, space = PairHyperModel(recipe, width=job.vectors.shape[1]), keras_tuner.HyperParameters()
        hypermodel.declare_hyperparameters(space)
        budgets = [epochs for epochs in FAST_EPOCH_BUDGETS if fast and epochs < recipe.max_epochs]
        # `BaseTuner` creates a project directory, which stays empty. Given the hypermodel, it would also build a model
        # in this process, which trains none.
        with tempfile.TemporaryDirectory() as directory:
            super().__init__(SuccessiveHalvingOracle(trials, budgets, job.seed, space), directory=directory)
        self.hypermodel = hypermodel
        self.is_finished = False
        self._job, self._cache = job, TrialCache(job)
        self._summaries: dict[str, Summary] = {}
        self._finished_epochs = 0

    def search(self, executor: Executor) -> None:
        """Run all trials that are not cached on `executor`."""
        with progress(f"{self.oracle.rounds[0].size} trials", 1.0) as advance:
            reported = 0.0
            for trial_id, outcome in run_on_demand(executor, self.create_job):
                self.report_outcome(trial_id, outcome)
                advance(self.finished_fraction - reported)
                reported = self.finished_fraction

    def create_job(self) -> tuple[str, Job] | None:
        """Request trials from the oracle, and end those that are cached, until one needs training.

        Returns:
            That trial's ID and job, or `None` if the search is finished or has to wait for a running trial.
        """
        while not self.is_finished:
            # An oracle runs one trial for each tuner ID, so each request uses a new ID.
            trial = self.oracle.create_trial(f"tuner{len(self.oracle.trials)}")
            if trial.status != TrialStatus.RUNNING:
                self.is_finished = trial.status == TrialStatus.STOPPED
                break
            job = self._build_job(trial)
            if (summary := self._cache.read_summary(job)) is None:
                return trial.trial_id, job
            self._end_trial(trial, summary)
        return None

    def report_outcome(self, trial_id: str, outcome: Fitted | DivergedError | WorkerLostError) -> None:
        """Cache a trial's outcome, and send its score to the oracle.

        Args:
            trial_id: The ID that `create_job` returned.
            outcome: The result of the job. A lost worker is not cached, so the next search retries that trial.
        """
        trial = self.oracle.get_trial(trial_id)
        if isinstance(outcome, WorkerLostError):
            self._end_trial(trial, {"status": "lost"})
        else:
            self._end_trial(trial, self._cache.write_outcome(self._build_job(trial), outcome))

    @property
    def finished_fraction(self) -> float:
        """An estimate of the fraction of the search's epochs that are done."""
        return self._finished_epochs / sum(item.size * _estimate_epochs(item) for item in self.oracle.rounds)

    def get_results(self) -> list[TrialResult]:
        """Return the result of each configuration of a finished search, in sampling order."""
        results = []
        for number, trial in enumerate(self.oracle.get_last_trials()):
            status = "dropped" if self.oracle.get_round(trial.trial_id).epochs else "complete"
            summary = {"status": status, **self._summaries[trial.trial_id]}
            results.append(TrialResult(number, self.hypermodel.get_changes(trial.hyperparameters), **summary))
        return results

    def get_best_result(self) -> TrialResult:
        """Return the result of the oracle's best trial.

        Raises:
            LexsemError: No trial completed.
        """
        return self.get_results()[self.oracle.get_last_trials().index(self._get_best_trial())]

    def get_best_recipe(self) -> Recipe:
        """Return the recipe that the oracle's best trial was trained with.

        Raises:
            LexsemError: No trial completed.
        """
        return self._build_job(self._get_best_trial()).recipe

    def get_best_fit(self) -> Fitted:
        """Return the best trial's own fit, with its outputs for the job's `score` pairs and without weights.

        Raises:
            LexsemError: No trial completed, or the job has no `score` pairs.
        """
        if not self._job.score:
            raise LexsemError("`get_best_fit` requires a job with pairs to score. Received: job.score={}")
        return self._cache.read_fit(self._build_job(self._get_best_trial()))

    def load_model(self, trial: Trial) -> keras.Model:
        """Return the model of `trial` for `get_best_models`. No weights are cached, so this retrains it."""
        job = replace(self._build_job(trial), keep_weights=True)
        learned = fit(job).learned
        assert learned is not None
        return job.recipe.family.to_keras(job.recipe, learned, job.vectors.shape[1])

    def save(self) -> None:
        """Write nothing, since the trial cache has every finished fit."""

    def _build_job(self, trial: Trial) -> Job:
        recipe = self.hypermodel.get_recipe(trial.hyperparameters)
        if epochs := self.oracle.get_round(trial.trial_id).epochs:
            return replace(self._job, recipe=recipe.replace(max_epochs=epochs), score={})
        return replace(self._job, recipe=recipe)

    def _end_trial(self, trial: Trial, summary: Summary) -> None:
        self._summaries[trial.trial_id] = summary
        self._finished_epochs += _estimate_epochs(self.oracle.get_round(trial.trial_id))
        if "val_f1" in summary:
            self.oracle.update_trial(trial.trial_id, {"val_f1": summary["val_f1"]})
            trial.status = TrialStatus.COMPLETED
        else:
            trial.status, trial.message = TrialStatus.FAILED, summary["status"]
        self.on_trial_end(trial)

    def _get_best_trial(self) -> Trial:
        if not (best_trials := self.oracle.get_best_trials()):
            raise LexsemError("no trial of the search finished: each diverged or lost its worker")
        return best_trials[0]


def _estimate_epochs(search_round: Round) -> int:
    return search_round.epochs or _TYPICAL_EPOCHS
