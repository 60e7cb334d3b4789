"""Where jobs run: a process per core, or a dask.distributed cluster."""

import os
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any

import loky

from keras_lexsem.backend import ONE_THREAD
from keras_lexsem.errors import LexsemError
from keras_lexsem.training.parallel.worker import load_back_end, work_for

_SECONDS_TO_CONNECT = 15


class Processes:
    """Local worker processes. Each is a pool of its own, so that one's death does not fail the others' jobs."""

    lost: type[Exception] = BrokenExecutor

    def __init__(self, workers: int) -> None:
        # Between two jobs, loky replaces a worker whose memory has grown. That is intended, so its warning is hidden.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while some jobs")
        self._workers = workers
        self._idle: list[Any] = []
        self._busy: dict[Future[Any], Any] = {}

    def capacity(self) -> int:
        return self._workers

    def _new_pool(self) -> Any:
        return loky.ProcessPoolExecutor(1, initializer=work_for, initargs=(os.getpid(),), env=ONE_THREAD)

    def start(self, jobs: int) -> None:
        while len(self._idle) + len(self._busy) < min(jobs, self._workers):
            self._idle.append(self._new_pool())
            self._idle[-1].submit(load_back_end)

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        pool = self._idle.pop() if self._idle else self._new_pool()
        try:
            future: Future[Any] = pool.submit(function, job)
        except BrokenExecutor:  # it died while idle
            return self.submit(function, job)
        self._busy[future] = pool
        return future

    def release(self, future: Future[Any]) -> None:
        self._idle.append(self._busy.pop(future))

    def close(self) -> None:
        for pool in (*self._idle, *self._busy.values()):
            pool.shutdown(kill_workers=True)


class Cluster:
    """A dask.distributed cluster. Each job carries its own data, so the workers need the package but no shared disk."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise LexsemError("a scheduler needs this package's `cluster` extra") from error
        try:
            self._client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise LexsemError(f"cannot reach a scheduler at {address}: {error}") from error
        self._executor = self._client.get_executor(pure=False)
        self.lost: type[Exception] = distributed.KilledWorker

    def capacity(self) -> int:
        return int(sum(self._client.nthreads().values())) + 1

    def submit(self, function: Callable[[Any], Any], job: Any) -> Future[Any]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future: Future[Any] = self._executor.submit(function, job)
        return future

    def start(self, jobs: int) -> None:
        pass

    def release(self, future: Future[Any]) -> None:
        pass

    def close(self) -> None:
        self._client.close()
