"""Runs jobs that become available as other jobs end."""

from collections.abc import Callable, Iterator
from typing import Any, Self

from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.parallel.worker import run_job


def run_on_demand[Key](
    executor: Executor, create_job: Callable[[], tuple[Key, Any] | None], function: Callable[[Any], Any] = run_job
) -> Iterator[tuple[Key, Any]]:
    """Request a job whenever a worker is free, until no job is available and none is running.

    Args:
        executor: Where to run the jobs.
        create_job: Returns a key and a job, or `None` if no job is available now.
        function: What a worker calls with a job.

    Yields:
        Each job's key and outcome, in the order in which they end.
    """
    while first := create_job():
        yield from executor.run(_PollingIterator(first, create_job), function)


class _PollingIterator[Item]:
    """Unlike a generator, it can return further items after `StopIteration`, which an `Executor` then submits."""

    def __init__(self, first: Item, poll: Callable[[], Item | None]) -> None:
        self._buffer, self._poll = [first], poll

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Item:
        item = self._buffer.pop() if self._buffer else self._poll()
        if item is None:
            raise StopIteration
        return item
