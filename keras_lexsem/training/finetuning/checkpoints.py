"""The state of a fine-tuning that is under way, kept in the cache so that the same job resumes after a kill."""

import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np

from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_path, digest, replacing
from keras_lexsem.training.job import Job

SECONDS_BETWEEN_CHECKPOINTS = 60.0
_SECONDS_UNTIL_ABANDONED = 14 * 24 * 60 * 60


def checkpoint_path(job: Job) -> Path:
    """Return where a job's checkpoint is kept. Any other recipe, seed or pairs have another place."""
    data = hashlib.sha256(b"".join(array.tobytes() for array in (*job.train, *job.val, job.vectors))).hexdigest()
    return cache_path(
        "checkpoints", f"{digest(job.recipe.identity(), job.seed, job.words, repr(job.labels), data)}.npz"
    )


class Checkpoint:
    """Saves and restores all that changes in training: the trained weights, the optimiser's state, and the seeds."""

    def __init__(self, path: Path, model: keras.Model) -> None:
        seeds = [variable for variable in model.non_trainable_variables if variable.name == "seed_generator_state"]
        self._variables: Sequence[Any] = [*model.trainable_variables, *model.optimizer.variables, *seeds]
        self._path, self._saved_at = path, time.monotonic()
        for other in path.parent.glob("*.npz"):
            if time.time() - other.stat().st_mtime > _SECONDS_UNTIL_ABANDONED and other != path:
                other.unlink(missing_ok=True)

    def restore(self) -> int:
        """Load the checkpoint if there is one, and return how many stretches of training it has behind it."""
        if not self._path.exists():
            return 0
        with np.load(self._path, allow_pickle=False) as arrays:
            for number, variable in enumerate(self._variables):
                variable.assign(arrays[f"arr_{number}"])
            return int(arrays["done"])

    def save_if_due(self, done: int) -> None:
        """Write a checkpoint if the last one is old enough. A full or read-only cache does not stop the training."""
        if time.monotonic() - self._saved_at < SECONDS_BETWEEN_CHECKPOINTS:
            return
        try:
            with replacing(self._path) as scratch, scratch.open("wb") as file:
                np.savez(file, *map(keras.ops.convert_to_numpy, self._variables), done=done)
            self._saved_at = time.monotonic()
        except (OSError, LexsemError) as error:
            say(f"No checkpoint can be kept, so this training cannot be resumed: {error}")
            self._saved_at = np.inf
