"""A change to a family's results needs a new revision, and the committed records must have the current one.

After incrementing a revision, store the new results with `LEXSEM_UPDATE_FITS=1 pytest -n 0` on this file.
"""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from keras_lexsem.experiments.manifest import read_manifests
from keras_lexsem.experiments.records import read_record
from keras_lexsem.training.families import family_of, model_names
from keras_lexsem.training.fit import fit
from keras_lexsem.training.job import REVISION
from keras_lexsem.training.network_family import NetworkFamily

EXPECTED_FITS = Path(__file__).with_name("expected_fits.json")
REFERENCE = Path(__file__).parents[2] / "results/full"
# The committed results of these experiments predate the current revisions, as the README says. Remove each from this
# list when it is rerun.
NOT_YET_RERUN = {
    f"thesis-{name}" for name in (2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 16, 18, 19, "b", "fig2", "fig19", "fig24")
}
# The blended families and `best-relations` need words and label sets, which `toy_job` lacks.
MODELS = [name for name in model_names() if isinstance(family_of(name), NetworkFamily)]
MODELS += ["best-antonymy", "best-hypernymy"]


def get_revision(model):
    return REVISION + family_of(model).revision


@pytest.mark.parametrize("model", MODELS)
def test_a_seeded_fit_changes_only_with_its_revision(toy_job, model):
    fitted = fit(toy_job(model, max_epochs=2))
    values = [point["loss"] for point in fitted.curve] + fitted.outputs["val"][:4, 0].tolist()
    actual = {"revision": get_revision(model), "rule": fitted.rule.reading, "values": np.round(values, 5).tolist()}
    stored = json.loads(EXPECTED_FITS.read_bytes())
    if os.environ.get("LEXSEM_UPDATE_FITS") and stored.get(model, {}).get("revision") != actual["revision"]:
        stored[model] = actual
        lines = (f"  {json.dumps(name)}: {json.dumps(stored[name])}" for name in sorted(stored))
        EXPECTED_FITS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    expected = stored[model]
    assert actual["revision"] == expected["revision"], "store the results of the new revision"
    moved = f"the results of {model} moved: increment its family's revision"
    assert actual["rule"] == expected["rule"], moved
    assert actual["values"] == pytest.approx(expected["values"], rel=2e-3, abs=2e-3), moved


def test_no_other_committed_experiment_has_a_record_of_an_older_revision():
    def is_outdated(key):
        record = read_record(REFERENCE / "records" / f"{key}.json")
        return "recipe" in record and record["revision"] != get_revision(record["recipe"]["model"])

    keys = {
        item.id: {key for row in item.rows for key in row.records + row.sources} for item in read_manifests(REFERENCE)
    }
    assert {name for name in keys if any(map(is_outdated, keys[name]))} == NOT_YET_RERUN
