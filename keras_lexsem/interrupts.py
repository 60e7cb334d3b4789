"""Making sure that a Ctrl-C stops the work.

Python raises `KeyboardInterrupt` wherever the main thread happens to be. In a garbage-collection
callback, such as JAX's, or in a destructor, the exception is printed and dropped, and the program
goes on to replace the user's files. So each Ctrl-C is also remembered, and raised again at the next
progress report and before any file is put in place.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_interrupted = threading.Event()


def stop_if_interrupted() -> None:
    """Raise `KeyboardInterrupt` if there has been a Ctrl-C within `remembering_interrupts`."""
    if _interrupted.is_set():
        raise KeyboardInterrupt


@contextmanager
def remembering_interrupts() -> Iterator[None]:
    """Record any Ctrl-C during a block or a decorated function, so that `stop_if_interrupted` can raise it again.

    It does nothing outside the main thread, or where Ctrl-C has a handler already, as in a nested call.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    report = sys.unraisablehook

    def on_signal(*_: Any) -> None:
        _interrupted.set()
        raise KeyboardInterrupt

    def on_dropped_exception(dropped: Any) -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            _interrupted.set()
        else:
            report(dropped)

    signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_dropped_exception
    try:
        yield
        stop_if_interrupted()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report
        _interrupted.clear()
