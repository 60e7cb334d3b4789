from collections import Counter
from dataclasses import replace

import keras_tuner
import numpy as np
import pytest

from keras_lexsem.errors import DivergedError, LexsemError, WorkerLostError
from keras_lexsem.storage import digest
from keras_lexsem.training.job import Fitted
from keras_lexsem.training.parallel.worker import run_job
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import Rule, choose_rule
from keras_lexsem.tuning import PairHyperModel, ParallelTuner, SuccessiveHalvingOracle


class InlineExecutor:
    """Runs jobs in this process and records them. It raises `KeyboardInterrupt` after `stop_after` jobs."""

    def __init__(self, function=run_job, stop_after=None):
        self.function, self.stop_after, self.jobs = function, stop_after, []

    def run(self, jobs, function):
        for key, job in jobs:
            if len(self.jobs) == self.stop_after:
                raise KeyboardInterrupt
            self.jobs.append(job)
            yield key, self.function(job)


def run_search(job, trials, executor, fast=True):
    tuner = ParallelTuner(job, trials, fast)
    tuner.search(executor)
    return tuner


def fake_fit(job):
    """Return a fit whose F1 is a deterministic function of the recipe, with many ties."""
    val_f1 = int(digest(job.recipe.identity()), 16) % 7 / 7
    return Fitted(Rule("first", 0.0), val_f1, 1, [{"loss": 1.0}], {}, None) if val_f1 else DivergedError()


def sample(recipe, width, trials, seed):
    hypermodel, space = PairHyperModel(recipe, width), keras_tuner.HyperParameters()
    hypermodel.declare_hyperparameters(space)
    oracle = SuccessiveHalvingOracle(trials, seed=seed, hyperparameters=space)
    return [hypermodel.get_changes(oracle.create_trial(str(number)).hyperparameters) for number in range(trials)]


def test_section_625s_space():
    trials = sample(Recipe.named("parasiamese"), 300, 200, seed=0)
    sizes = [size for trial in trials for size in trial["hidden"]]
    assert (np.mean(sizes), np.std(sizes)) == pytest.approx((150, 60), abs=10)
    assert {len(trial["hidden"]) for trial in trials} == {0, 1, 2, 3}
    rates = [trial["dropout"] for trial in trials if trial["dropout"]]
    assert (len(rates) / 200, np.mean(rates), np.std(rates)) == pytest.approx((0.5, 0.25, 0.1), rel=0.25)
    assert {trial["threshold"] for trial in trials} == {0.2, 0.5, 1, 1.5, 2, 2.5}
    assert sample(Recipe.named("parasiamese"), 300, 5, seed=0) == trials[:5]
    assert not any(trial in trials for trial in sample(Recipe.named("parasiamese"), 300, 5, seed=1) if trial["hidden"])


def test_appendix_as_space():
    for trial in sample(Recipe.named("contrastive"), 300, 30, seed=0):
        assert 0 <= trial["positive_margin"] <= trial["threshold"] <= trial["negative_margin"] <= 10
    assert set(sample(Recipe.named("triplet"), 300, 1, seed=0)[0]) == {"batch_size", "threshold"}


def test_the_fast_search_trains_few_trials_to_the_end_and_the_faithful_one_all(toy_job):
    job, fast, faithful = toy_job("triplet", max_epochs=10), InlineExecutor(), InlineExecutor()
    tuner = run_search(job, 20, fast)
    assert Counter(job.recipe.max_epochs for job in fast.jobs) == {2: 20, 6: 5, 10: 4}
    best = tuner.get_best_result()
    assert (
        best.val_f1 == max(result.val_f1 for result in tuner.get_results()) == tuner.oracle.get_best_trials()[0].score
    )
    assert tuner.hypermodel.get_changes(tuner.get_best_hyperparameters()[0]) == best.changes
    outputs = np.asarray(tuner.get_best_models()[0](list(job.vectors[job.val.pairs.T])))
    rule = choose_rule(job.recipe, outputs, job.val.labels, tune=True)
    assert rule.judge(outputs, job.val.labels)["f1"] == pytest.approx(best.val_f1)
    assert {result.status for result in run_search(job, 4, faithful, fast=False).get_results()} == {"complete"}
    assert not any(job.recipe.tune_threshold for job in faithful.jobs)


@pytest.mark.parametrize("worker_count", [1, 3, 16, 200])
def test_results_equal_successive_halving_with_barriers_in_any_completion_order(toy_job, worker_count):
    job = toy_job("contrastive", max_epochs=10, tune_threshold=True)
    recipes = [job.recipe.replace(**changes) for changes in sample(job.recipe, 8, 100, job.seed)]
    survivors, expected = range(100), {}
    for epochs, promoted_count in ((2, 25), (6, 7), (10, 1)):
        fits = {n: fake_fit(replace(job, recipe=recipes[n].replace(max_epochs=epochs))) for n in survivors}
        scores = {n: fit.val_f1 for n, fit in fits.items() if isinstance(fit, Fitted)}
        status = "complete" if epochs == 10 else "dropped"
        expected |= {n: (status, scores[n]) if n in scores else ("diverged", 0) for n in fits}
        survivors = sorted(scores, key=lambda n: (-scores[n], n))[:promoted_count]

    tuner, running, rng, rounds_overlap = ParallelTuner(job, 100), [], np.random.default_rng(0), False
    while True:
        while len(running) < worker_count and (item := tuner.create_job()):
            running.append(item)
        if not running:
            break
        rounds_overlap |= len({trial_job.recipe.max_epochs for _, trial_job in running}) > 1
        trial_id, trial_job = running.pop(rng.integers(len(running)))
        tuner.report_outcome(trial_id, fake_fit(trial_job))
    assert tuner.is_finished and rounds_overlap == (worker_count > 1)
    assert {result.number: (result.status, result.val_f1) for result in tuner.get_results()} == expected
    assert [tuner.get_best_result().number] == survivors


def test_a_search_ends_when_its_space_is_exhausted():
    space = keras_tuner.HyperParameters()
    space.Choice("units", [1, 2])
    oracle, trained = SuccessiveHalvingOracle(40, (2, 6), hyperparameters=space), []
    while (trial := oracle.create_trial("tuner")).status == "RUNNING":
        trained.append((oracle.get_round(trial.trial_id).epochs, trial.hyperparameters["units"]))
        oracle.update_trial(trial.trial_id, {"val_f1": trial.hyperparameters["units"] / 2})
        trial.status = "COMPLETED"
        oracle.end_trial(trial)
    assert Counter(trained) == Counter([(2, 1), (2, 2), (None, 1), (None, 2)])
    assert trial.status == "STOPPED" and oracle.get_best_trials()[0].hyperparameters["units"] == 2


def test_a_search_resumes_but_reuses_nothing_from_other_data_model_or_revision(toy_job, tmp_path, monkeypatch):
    def count_fits(job):
        executor = InlineExecutor(fake_fit)
        run_search(job, 5, executor, fast=False)
        return len(executor.jobs)

    job = toy_job("triplet")
    with pytest.raises(KeyboardInterrupt):
        run_search(job, 5, InlineExecutor(fake_fit, stop_after=3), fast=False)
    assert [count_fits(job), count_fits(job)] == [2, 0]
    resumed = run_search(job, 5, InlineExecutor(stop_after=0), fast=False).get_results()
    flipped = job.train._replace(labels=1 - job.train.labels)
    others = (replace(job, train=flipped), replace(job, vectors=job.vectors * 2), toy_job("triplet-sym"))
    assert [count_fits(other) for other in others] == [5, 5, 5]
    with monkeypatch.context() as patch:
        patch.setattr(job.recipe.family, "revision", job.recipe.family.revision + 1)
        assert count_fits(job) == 5
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    assert run_search(job, 5, InlineExecutor(fake_fit), fast=False).get_results() == resumed


def test_the_best_fit_is_the_trials_own_after_a_restart(toy_job):
    def fit_nondeterministically(job):
        fits[job.recipe] = run_job(replace(job, seed=100 + len(fits)))
        return fits[job.recipe]

    job, fits = toy_job("triplet", job={"score": {"test": np.array([[0, 1], [2, 9]])}}), {}
    run_search(job, 3, InlineExecutor(fit_nondeterministically), fast=False)
    tuner = run_search(job, 3, InlineExecutor(stop_after=0), fast=False)
    np.testing.assert_equal(vars(tuner.get_best_fit()), vars(fits[tuner.get_best_recipe()]))


def test_a_search_skips_a_diverged_trial_and_retries_a_lost_one(toy_job):
    def fail_first_two(job):
        if len(executor.jobs) == 1:
            return run_job(replace(job, recipe=job.recipe.replace(optimizer="sgd", learning_rate=1e30)))
        return WorkerLostError() if len(executor.jobs) == 2 else run_job(job)

    def get_statuses(executor):
        return [result.status for result in run_search(job, 3, executor, fast=False).get_results()]

    job, executor = toy_job("contrastive"), InlineExecutor(fail_first_two)
    assert get_statuses(executor) == ["diverged", "lost", "complete"]
    assert get_statuses(InlineExecutor()) == ["diverged", "complete", "complete"]
    with pytest.raises(LexsemError, match="no trial"):
        run_search(job, 1, InlineExecutor(), fast=False).get_best_result()
