import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from keras_lexsem.errors import LexsemError
from keras_lexsem.training.families import model_names
from keras_lexsem.training.fit import fit
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.tuning.spaces import apply_search_result

FORMAT_1 = Path(__file__).parents[1] / "classifier/format1"
OTHER_VALUES = {
    "output": 6,
    "patience": 1,
    "threshold": 0.7,
    "tune_threshold": True,
    "positive_margin": 0.3,
    "negative_margin": 11.0,
    "relaxation": 0.1,
    "pretrain": True,
    "reverse": True,
    "length": 1.5,
    "squared": True,
    "monitor": "loss",
}


@pytest.mark.parametrize(
    ("name", "changes"), [("transformer", {}), ("siamese", {"dropout": 1}), ("siamese", {"typo": 1})]
)
def test_a_bad_recipe_is_refused(name, changes):
    with pytest.raises(LexsemError, match=next(iter(changes), name)):
        Recipe.named(name, **changes)


@pytest.mark.parametrize("field", ["reverse", "pretrain", "patience", "tune_threshold", "length", "threshold"])
def test_best_refuses_what_it_would_ignore(field):
    with pytest.raises(LexsemError, match=f"no use for the hyperparameter {field}"):
        Recipe.named("best-antonymy", **{field: OTHER_VALUES[field]})


@pytest.mark.parametrize("name", ["concat", "siamese", "contrastive", "triplet", "order-relu"])
def test_a_field_is_refused_exactly_if_it_changes_nothing(toy_job, name):
    job = toy_job(name, dropout=0)

    def outcome(recipe):
        fitted = fit(replace(job, recipe=recipe))
        return fitted.rule, fitted.curve

    usual = outcome(job.recipe)
    # `patience` may not come into play in three epochs, and `output` must suit an encoder that is applied twice.
    for field in OTHER_VALUES.keys() - {"patience", "output"}:
        value = OTHER_VALUES[field] if getattr(job.recipe, field) != OTHER_VALUES[field] else False
        changed = outcome(job.recipe.model_copy(update={field: value})) != usual
        assert changed == (field in job.recipe.family.fields), field
        if not changed:
            with pytest.raises(LexsemError, match=field):
                job.recipe.replace(**{field: value})


def test_a_recipe_of_the_first_release_means_what_it_meant():
    stored = json.loads((FORMAT_1 / "thesis/model/model.json").read_text())["recipe"] | {"model": "parasiamese"}
    # A model's folder is read with `named`, and a search's best.yaml is applied with `replace`.
    for recipe in (Recipe.named(**stored), Recipe.named("parasiamese").replace(**stored)):
        assert (recipe.squared, recipe.monitor) == (False, "f1")
        assert recipe.identity().keys() == stored.keys()
    assert Recipe.named("parasiamese", threshold=1).identity()["squared"]
    assert Recipe.named(**Recipe.named("parasiamese", monitor="loss").model_dump()).identity()["monitor"] == "loss"
    best = json.loads((FORMAT_1 / "best-antonymy/model/model.json").read_text())["recipe"]
    assert Recipe.named(**best | {"patience": 30, "reverse": True}) == Recipe.named(**best)


def test_committed_records_keep_their_names():
    records = (json.loads(path.read_bytes()) for path in (Path(__file__).parents[2] / "results").glob("*/records/*"))
    recipes = [record["recipe"] for record in records if "recipe" in record]
    if not recipes:
        pytest.skip("needs the results folder")
    for stored in recipes:
        later = {"squared": False, "monitor": "f1"}
        assert json.dumps(Recipe.named(**later | stored).identity(), sort_keys=True) == json.dumps(
            stored, sort_keys=True
        )


def test_a_search_passes_on_only_what_another_model_can_use():
    found = {"batch_size": 32, "threshold": 1.5, "negative_margin": 10.0}
    moved = [apply_search_result(found, Recipe.named(name)) for name in ("siamese", "triplet", "order-relu")]
    np.testing.assert_equal(
        [(r.batch_size, r.threshold, r.negative_margin) for r in moved], [(32, 1.5, 10), (32, 1.5, 0), (32, 0.02, 1)]
    )


def test_recipes_and_families_load_no_back_end():
    code = (
        "import sys; from keras_lexsem.training.recipe import Recipe;"
        f"[Recipe.named(name).family.work(Recipe.named(name), 9) for name in {model_names()}];"
        "assert not {'keras', 'jax', 'keras_tuner'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
