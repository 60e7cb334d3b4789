"""Messages and progress bars. All of them go to stderr, which leaves stdout to results."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.text import Text

from keras_lexsem.interrupts import stop_if_interrupted

_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
_SECONDS_BETWEEN_LOG_LINES = 15


def say(message: str) -> None:
    """Print one line for the user."""
    _console.print(message)


def silence() -> None:
    """Suppress all further output. Worker processes call this, since they share their parent's terminal."""
    _console.quiet = True


@contextmanager
def progress(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Show a bar with the time left, and yield the function that advances it.

    Where stderr is not a terminal, an occasional plain line replaces the bar.
    """
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[left]}"),
    )
    started = logged = time.monotonic()
    done = 0.0
    with Progress(*columns, console=_console, transient=True, disable=not _console.is_terminal) as bar:
        task = bar.add_task(title, total=total, left="")

        def advance(amount: float) -> None:
            nonlocal done, logged
            stop_if_interrupted()
            done += amount
            now = time.monotonic()
            seconds = (now - started) * max(total - done, 0) / done if done else 0
            left = f"{timedelta(seconds=round(seconds))} left"
            bar.update(task, completed=done, left=left)
            if bar.disable and now - logged > _SECONDS_BETWEEN_LOG_LINES:
                logged = now
                say(f"{title}: {done / total:.0%}, {left}")

        yield advance


@contextmanager
def status(title: str) -> Iterator[Callable[[str], None]]:
    """Show a spinner on a terminal for work of unknown length, and yield the function that updates its text."""
    with _console.status(Text(title)) as spinner:

        def show(text: str) -> None:
            stop_if_interrupted()
            spinner.update(Text(f"{title}: {text}"))

        yield show
