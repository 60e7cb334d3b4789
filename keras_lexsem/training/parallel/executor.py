"""Keeps a pool of workers busy, and runs a job again if its worker dies."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Self

import loky

from keras_lexsem.errors import LexsemError, WorkerLostError
from keras_lexsem.training.parallel.pools import Cluster, Processes
from keras_lexsem.training.parallel.worker import run_job

_ATTEMPTS = 3
# How often to look for workers that have joined a cluster.
_SECONDS_BETWEEN_LOOKS = 5


def check_workers(workers: int | None) -> None:
    """Refuse a number of local processes that cannot work."""
    if workers is not None and workers < 1:
        raise LexsemError(f"the number of workers is at least 1, not {workers}")


class Executor:
    """Runs jobs in worker processes, which start when first needed and last until it is closed.

    Args:
        workers: How many local processes; by default, one per core.
        scheduler: The address of a dask.distributed scheduler to use instead.
    """

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        check_workers(workers)
        self._pool = Cluster(scheduler) if scheduler else Processes(workers or loky.cpu_count())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._pool.close()

    def start(self, jobs: int) -> None:
        """Start up to one worker for each of `jobs`, so that they import Keras while the caller prepares the jobs."""
        self._pool.start(jobs)

    def run[Key](
        self, jobs: Iterable[tuple[Key, Any]], function: Callable[[Any], Any] = run_job
    ) -> Iterator[tuple[Key, Any]]:
        """Yield each job's key and outcome as it ends, taking the next of `jobs` only when a worker is free.

        A job whose worker dies is run again. If that keeps happening, its outcome is a `WorkerLostError`.
        """
        waiting = iter(jobs)
        running: dict[Future[Any], tuple[Key, Any, int]] = {}
        while True:
            while len(running) < self._pool.capacity() and (item := next(waiting, None)):
                running[self._pool.submit(function, item[1])] = (*item, 1)
            if not running:
                return
            for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                key, job, attempt = running.pop(future)
                self._pool.release(future)
                if not isinstance(future.exception(), self._pool.lost):
                    yield key, future.result()
                elif attempt < _ATTEMPTS:
                    running[self._pool.submit(function, job)] = (key, job, attempt + 1)
                else:
                    yield key, WorkerLostError(f"a run's worker died {attempt} times; is there enough memory?")
