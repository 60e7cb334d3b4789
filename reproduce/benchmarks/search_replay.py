"""What the fast search loses by dropping trials early, measured over many more searches than could be run.

A pool of trials is trained to the end once. Each search draws some of them, and the fast search's choices are replayed
on their learning curves. Its winner is compared with the winner of training them all, as a stock random search does.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from common import SEARCHED, antonymy_job, empty_cache, f1_on_test, search_parser, show

from keras_lexsem.backend import prefer_jax
from keras_lexsem.training.job import Fitted
from keras_lexsem.training.parallel.executor import Executor

POOL_SEED, SEARCHES = 100, 2000


def replay_search(curves: Sequence[Sequence[float]], fast: bool) -> tuple[int, int]:
    """Run the oracle on learning curves, one for each configuration. Return the winner's index and the total epochs."""
    import keras_tuner

    from keras_lexsem.tuning.oracle import SuccessiveHalvingOracle
    from keras_lexsem.tuning.tuner import FAST_EPOCH_BUDGETS

    space = keras_tuner.HyperParameters()
    space.Float("id", 0, 1)
    oracle = SuccessiveHalvingOracle(len(curves), FAST_EPOCH_BUDGETS if fast else (), hyperparameters=space)
    indices: dict[float, int] = {}
    epoch_count = 0
    while (trial := oracle.create_trial("replay")).status == "RUNNING":
        index = indices.setdefault(trial.hyperparameters["id"], len(indices))
        curve = curves[index][: oracle.get_round(trial.trial_id).epochs]
        epoch_count += len(curve)
        oracle.update_trial(trial.trial_id, {"val_f1": max(curve, default=0)})
        trial.status = "COMPLETED"
        oracle.end_trial(trial)
    return indices[oracle.get_best_trials()[0].hyperparameters["id"]], epoch_count


def replay(curves: Sequence[Sequence[float]], test_f1: Sequence[float], trials: int) -> dict[str, dict[str, float]]:
    """Return each kind of search's figures, given the pool's validation F1 after each epoch and its test F1."""
    rng = np.random.default_rng(0)
    draws = [np.sort(rng.choice(len(curves), trials, replace=False)) for _ in range(SEARCHES)]
    results = {}
    for name, fast in (("fast", True), ("every trial to its end", False)):
        outcomes = [replay_search([curves[index] for index in drawn], fast) for drawn in draws]
        winners = [drawn[index] for drawn, (index, _) in zip(draws, outcomes, strict=True)]
        scores = [test_f1[winner] for winner in winners]
        figures = {"val_f1": np.mean([max(curves[winner]) for winner in winners]), "test_f1": np.mean(scores)}
        figures |= {"test_f1_sd": np.std(scores), "epochs": np.mean([epoch_count for _, epoch_count in outcomes])}
        results[name] = {figure: round(float(value), 3) for figure, value in figures.items()}
    return results


def main() -> None:
    """Run the benchmark."""
    parser = search_parser(__doc__)
    parser.add_argument("--pool", type=int, default=40)
    arguments = parser.parse_args()
    prefer_jax()
    from keras_lexsem.tuning.tuner import ParallelTuner

    job, labels = antonymy_job(SEARCHED, None if arguments.subset == "all" else arguments.subset, arguments.vectors)
    with empty_cache(), Executor() as executor:
        tuner = ParallelTuner(replace(job, seed=POOL_SEED), arguments.pool, fast=False)
        pool = ((trial_id, replace(trial_job, seed=job.seed)) for trial_id, trial_job in iter(tuner.create_job, None))
        outcomes = dict(executor.run(pool))
    fits = [outcome if isinstance(outcome, Fitted) else None for _, outcome in sorted(outcomes.items())]
    curves = [[point["val_f1"] for point in fit.curve] if fit else [] for fit in fits]
    show(replay(curves, [f1_on_test(fit, labels) if fit else 0 for fit in fits], arguments.trials), arguments.json)


if __name__ == "__main__":
    main()
