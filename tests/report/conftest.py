import itertools

import numpy as np
import pytest

from keras_lexsem.experiments.manifest import Manifest, ManifestRow, write_manifest
from keras_lexsem.experiments.records import pack, write_record

PAIR_COUNT = 2000
_LABELS = np.arange(PAIR_COUNT) < PAIR_COUNT // 2


@pytest.fixture
def write_experiment():
    """Return a function that stores an experiment `mine`, as a run would.

    A row is a dict of `ManifestRow` fields, with `f1`, its score in each run, and `published`, its published F1. The
    first `leaked_count` test pairs are leaked. No two calls write identical records.
    """
    durations = itertools.count()

    def build_record(f1, seed, leaked_count):
        # As many false positives as false negatives, so F1 equals the recall.
        error_count = round((1 - f1) * PAIR_COUNT / 2)
        is_error = np.abs(np.arange(PAIR_COUNT) - (PAIR_COUNT - 1) / 2) < error_count
        test = {"pairs": PAIR_COUNT, "labels": pack(_LABELS), "leaked": pack(np.arange(PAIR_COUNT) < leaked_count)}
        return {
            "seed": seed,
            "seconds": next(durations),
            "scores": [{"subset": "all", "variant": "", "f1": f1, "tp": PAIR_COUNT, "fp": 0, "fn": 0, "tn": 0}],
            "test": test | {"predicted": {"": pack(_LABELS ^ is_error)}},
        }

    def write(results_directory, rows, leaked_count=0, **manifest_fields):
        manifest_rows = []
        for row in map(dict, rows):
            scores, published = row.pop("f1"), row.pop("published", None)
            prefix = row.pop("key", f"{results_directory.name}-{row['model']}-{row.get('variant', '')}")
            keys = [f"{prefix}-{seed}" for seed in range(len(scores))]
            for seed, (key, f1) in enumerate(zip(keys, scores, strict=True)):
                write_record(results_directory / "records" / f"{key}.json", build_record(f1, seed, leaked_count))
            dataset = row.pop("dataset", "pairs")
            defaults = {"variant": "", "dataset": dataset, "published_on": dataset, "cause": "", "best_of": None}
            manifest_rows.append(
                ManifestRow(**defaults | row, published={"all": [published]} if published else {}, records=keys)
            )
        defaults = {"id": "mine", "also": [], "title": "Mine", "metrics": ["f1"], "tolerance": 0.02, "figure": None}
        defaults |= {"choices": [], "controls": {}}
        write_manifest(results_directory, Manifest(**defaults | manifest_fields, rows=manifest_rows))

    return write
