"""Seconds per epoch over a table's runs: stock Keras on TensorFlow and on JAX against this package, side by side.

All train the same models with the same batch size on the same pairs, and validate after every epoch. Each first
trains the same tiny model, which is not timed, so that its back end is loaded. Building and compiling each real model
is timed, and no side has a compilation on disk.
"""

import argparse
import time
from dataclasses import replace
from statistics import fmean

import loky
import stock
from common import GLOVE, antonymy_job, empty_cache, in_new_process, show

from keras_lexsem.console import say
from keras_lexsem.training.job import Examples, Job
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.recipe import Recipe

CASES = {
    "wide": Recipe.named("contrastive-htwin-sym", max_epochs=5, patience=5),
    "small": Recipe.named("parasiamese", pretrain=False, reverse=False, max_epochs=30, patience=30),
}


def ours(warm_up: Job, jobs: list[Job]) -> tuple[float, list[float]]:
    """Return the seconds that the jobs take once each worker has trained `warm_up`, and their validation F1."""
    with empty_cache(), Executor() as executor:
        list(executor.run(enumerate([warm_up] * loky.cpu_count())))
        started = time.perf_counter()
        scores = [fitted.val_f1 for _, fitted in executor.run(enumerate(jobs))]
        return time.perf_counter() - started, scores


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help="`wide` or `small`; by default, both")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--runs", type=int, default=loky.cpu_count(), help="by default, one per core")
    parser.add_argument("--epochs", type=int, help="by default, 5 for `wide` and 30 for `small`")
    parser.add_argument("--backends", nargs="+", default=["tensorflow", "jax"], help="of stock Keras")
    parser.add_argument("--vectors", default=GLOVE)
    arguments = parser.parse_args()
    results = {}
    for name in arguments.cases:
        recipe = CASES[name].replace(max_epochs=arguments.epochs or CASES[name].max_epochs)
        job = replace(antonymy_job(recipe, vectors=arguments.vectors)[0], score={})
        few = Examples(*(array[: recipe.batch_size] for array in job.train))
        warm_up = replace(job, recipe=recipe.replace(hidden=[8], max_epochs=1), train=few, val=few)
        jobs = [replace(job, seed=seed) for seed in range(arguments.runs)]
        sides = {backend: in_new_process(stock.train, backend, warm_up, jobs) for backend in arguments.backends}
        sides["ours"] = ours(warm_up, jobs)
        for side, (seconds, scores) in sides.items():
            results[f"{name}, {side}"] = {
                "seconds_per_epoch": round(seconds / len(jobs) / recipe.max_epochs, 3),
                "over_ours": round(seconds / sides["ours"][0], 2),
                "val_f1": round(fmean(scores), 3),
            }
            say(f"{name}, {side}: {results[f'{name}, {side}']}")
    show(results, arguments.json)


if __name__ == "__main__":
    main()
