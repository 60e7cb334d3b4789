"""Training a job's model in this process."""

import time
from dataclasses import replace

import keras
import numpy as np

from keras_lexsem.training.job import Fitted, Job, OnEpoch


def fit(job: Job, on_epoch: OnEpoch | None = None) -> Fitted:
    """Train a job's model, and return its best validation epoch.

    Raises:
        DivergedError: The loss or the outputs stopped being finite within the first epoch. Later,
            that only ends the training.
    """
    started = time.perf_counter()
    fitted = job.recipe.family.fit(job, on_epoch)
    return replace(
        fitted,
        learned=fitted.learned if job.keep_weights else None,
        seconds=time.perf_counter() - started,
        versions={"keras": keras.__version__, "numpy": np.__version__, "backend": keras.backend.backend()},
    )
