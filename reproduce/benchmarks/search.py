"""The fast search beside KerasTuner's random search and its Hyperband: their time, and their winners' test F1.

All search section 6.2.5's space for the parasiamese network without pretraining, and sweep the threshold on the
validation pairs after each epoch. The two random searches draw the same trials. No side is warmed up: each starts in a
new process with nothing cached, and is timed until it has trained its winner to the end.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np
import stock
from common import SEARCHED, antonymy_job, empty_cache, f1_on_test, in_new_process, search_parser, show

from keras_lexsem.backend import prefer_jax
from keras_lexsem.console import say
from keras_lexsem.training.job import Job
from keras_lexsem.training.parallel.executor import Executor


def ours(job: Job, test_labels: np.ndarray, trials: int) -> dict[str, float]:
    """Return the fast search's seconds, and its winner's validation and test F1."""
    started = time.perf_counter()
    prefer_jax()
    with empty_cache(), Executor() as executor:
        executor.start(trials)
        from keras_lexsem.tuning.tuner import ParallelTuner

        tuner = ParallelTuner(replace(job, score={}), trials)
        tuner.search(executor)
        seconds = time.perf_counter() - started
        # The same seed gives the winner's weights again.
        ((_, fitted),) = executor.run([(0, replace(job, recipe=tuner.get_best_recipe()))])
    return {"seconds": seconds, "val_f1": fitted.val_f1, "test_f1": f1_on_test(fitted, test_labels)}


def main() -> None:
    """Run the benchmark."""
    parser = search_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--backend", default="tensorflow", help="of stock Keras")
    arguments = parser.parse_args()
    job, labels = antonymy_job(SEARCHED, None if arguments.subset == "all" else arguments.subset, arguments.vectors)
    sides: dict[str, tuple[Callable[..., dict[str, float]], int | None]] = {
        "ours": (ours, arguments.trials),
        "random": (partial(stock.search, backend=arguments.backend), arguments.trials),
        "hyperband": (partial(stock.search, backend=arguments.backend), None),
    }
    results = {}
    for seed in range(arguments.seeds):
        for side, (search, trials) in sides.items():
            figures = in_new_process(search, replace(job, seed=seed), labels, trials)
            results[f"{side}, seed {seed}"] = {name: round(value, 3) for name, value in figures.items()}
            say(f"{side}, seed {seed}: {results[f'{side}, seed {seed}']}")
    for side in sides:
        runs = [results[f"{side}, seed {seed}"] for seed in range(arguments.seeds)]
        results[f"{side}, mean"] = {name: round(fmean(run[name] for run in runs), 3) for name in runs[0]}
    show(results, arguments.json)


if __name__ == "__main__":
    main()
