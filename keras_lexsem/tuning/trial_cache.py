"""The cache of finished fits, from which a search resumes."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from keras_lexsem.errors import DivergedError
from keras_lexsem.storage import cache_dir, digest, replacing, write_text
from keras_lexsem.training.job import REVISION, Fitted, Job
from keras_lexsem.training.rules import Rule

Summary = dict[str, Any]
"""A fit's `val_f1` and `epochs` or, if it failed, its `status`."""
_FIT_FIELDS = ("rule", "val_f1", "epoch", "curve", "seconds", "versions")


class TrialCache:
    """Stores each fit under a hash of its data, recipe, seed and code revision.

    For a job with pairs to `score`, it also stores the fit's outputs, so that the best trial can be evaluated without
    retraining. It stores no weights.

    Args:
        job: The search's job. The jobs that the methods take must have its data, and its `score` or an empty one.
    """

    def __init__(self, job: Job) -> None:
        self._directory = cache_dir("trials")
        self._data_hashes = _hash_arrays([job.vectors, *job.train, *job.val])
        self._score_hashes = dict(zip(job.score, _hash_arrays(job.score.values()), strict=True))

    def read_summary(self, job: Job) -> Summary | None:
        """Return the summary of the fit of `job`, or `None` if it is not cached."""
        path = self._get_path(job)
        if not path.exists():
            return None
        summary: Summary = json.loads(path.read_bytes())
        lacks_outputs = job.score and "val_f1" in summary and not path.with_suffix(".npz").exists()
        return None if lacks_outputs else summary

    def read_fit(self, job: Job) -> Fitted:
        """Return the cached fit of a `job` that has pairs to `score`."""
        with np.load(self._get_path(job).with_suffix(".npz"), allow_pickle=False) as archive:
            outputs = dict(archive)
        fields = json.loads(outputs.pop("_fields").tobytes())
        return Fitted(**fields | {"rule": Rule(*fields["rule"])}, outputs=outputs, learned=None)

    def write_outcome(self, job: Job, outcome: Fitted | DivergedError) -> Summary:
        """Cache the `outcome` of `job`, and return its summary."""
        path = self._get_path(job)
        summary: Summary = {"status": "diverged"}
        if isinstance(outcome, Fitted):
            summary = {"val_f1": outcome.val_f1, "epochs": len(outcome.curve)}
            if job.score:
                fields = json.dumps({name: getattr(outcome, name) for name in _FIT_FIELDS})
                arrays: dict[str, Any] = {"_fields": np.frombuffer(fields.encode(), np.uint8), **outcome.outputs}
                with replacing(path.with_suffix(".npz")) as scratch, scratch.open("wb") as file:
                    np.savez(file, **arrays)
        write_text(path, json.dumps(summary))
        return summary

    def _get_path(self, job: Job) -> Path:
        identity = [REVISION + job.recipe.family.revision, self._data_hashes, job.recipe.identity(), job.seed]
        return self._directory / f"{digest(*identity, *([self._score_hashes] if job.score else []))}.json"


def _hash_arrays(arrays: Iterable[np.ndarray]) -> list[tuple[tuple[int, ...], str]]:
    return [(array.shape, hashlib.sha256(array.tobytes()).hexdigest()) for array in arrays]
