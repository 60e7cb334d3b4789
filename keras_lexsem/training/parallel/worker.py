"""What a worker process runs."""

import gc
import os
import threading
import time
from functools import cache
from importlib import import_module

from threadpoolctl import threadpool_limits

from keras_lexsem.backend import prefer_jax
from keras_lexsem.console import silence
from keras_lexsem.errors import DivergedError
from keras_lexsem.training.job import Fitted, Job


def work_for(parent: int) -> None:
    """Set a worker up. It ends soon after its parent, even one that is killed outright."""
    prefer_jax()
    silence()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@cache
def load_back_end() -> None:
    """Import what training needs, and keep its libraries to one thread."""
    prefer_jax()
    gc.disable()  # importing leaves little garbage, and collections would take a fifth of its time
    import_module("keras_lexsem.training.early_stopping")
    gc.freeze()
    gc.enable()
    threadpool_limits(1)


def run_job(job: Job) -> Fitted | DivergedError:
    """Fit a job. If training diverges, the error is returned and not raised, since the worker is not at fault."""
    load_back_end()
    from keras_lexsem.training.fit import fit

    try:
        return fit(job)
    except DivergedError as error:
        return error
