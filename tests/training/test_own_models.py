from dataclasses import replace

import numpy as np
import pytest

from keras_lexsem.errors import LexsemError
from keras_lexsem.training.engines.jax_engine import JaxEngine
from keras_lexsem.training.engines.keras_engine import KerasEngine
from keras_lexsem.training.fit import fit
from keras_lexsem.training.networks import start_engine
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.tuning import ParallelTuner

CODE = """
import keras
import numpy as np
from keras import ops

from keras_lexsem import layers, models


def squared_hinge(labels, distances):
    return labels * distances + (1 - labels) * ops.relu(2 - distances) ** 2


def distance(width):
    model = models.Siamese(layers.Encoder([16, width], "tanh", "linear"))
    model.compile(keras.optimizers.AdamW(0.02), lambda labels, outputs: squared_hinge(1 - labels, outputs))
    return model


def plain(width, units=16, last=None, **options):
    x, y = keras.Input((width,)), keras.Input((width,))
    hidden = keras.layers.Dense(units, "relu", **options)(x * y)
    return keras.Model([x, y], keras.layers.Dense(2 if last == "softmax" else 1, last)(hidden))


def two_classes(width):
    model = plain(width, last="softmax", kernel_regularizer="l2")
    model.compile(keras.optimizers.RMSprop(0.02), "sparse_categorical_crossentropy")
    return model


def summed(width):
    model = plain(width)
    model.compile("sgd", keras.losses.BinaryCrossentropy(from_logits=True, reduction="sum"))
    return model


def tunable(width, hp):
    return plain(width, hp.Int("units", 4, 40, default=16))


class Speller(keras.Model):
    def __init__(self):
        super().__init__()
        self.logit = keras.layers.Dense(1)

    def read_words(self, words):
        return np.float32([[1 if word[-1] in "02468" else -1] for word in words])

    def call(self, inputs):
        _, _, x, y = inputs
        return self.logit(x * y)


def speller():
    return Speller()


def no_model(width):
    return 3


def faulty(width):
    return width.units


def probability(width):
    return plain(width, last="sigmoid")


def one_input(width):
    return keras.Sequential([keras.Input((2 * width,)), keras.layers.Dense(1)])
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(CODE)
    return tmp_path / "mine.py"


@pytest.mark.parametrize(
    ("function", "changes", "reading"),
    [
        ("distance", {}, "first"),
        ("plain", {"learning_rate": 0.03}, "first"),
        ("two_classes", {}, "-first"),
        ("speller", {"optimizer": "sgd", "learning_rate": 1}, "first"),
    ],
)
def test_any_model_learns_and_answers_again_from_its_weights(toy_job, file, function, changes, reading):
    job = toy_job(f"{file}:{function}", job={"keep_weights": True}, max_epochs=15, **changes)
    fitted = fit(job)
    assert fitted.val_f1 > 0.95 and fitted.rule.reading == reading
    scorer = job.recipe.family.scorer(job.recipe, fitted.learned, 8)
    again = scorer.outputs(scorer.encode(job.vectors, job.words), job.val.pairs)
    np.testing.assert_allclose(again, fitted.outputs["val"], atol=1e-4)


@pytest.mark.parametrize(
    ("function", "kind"), [("distance", JaxEngine), ("two_classes", JaxEngine), ("summed", KerasEngine)]
)
def test_its_steps_are_those_of_keras_fit(toy_job, file, function, kind):
    job = toy_job(f"{file}:{function}")
    ours, theirs = (start_engine(job.recipe.family, job.recipe, 8, 1, np.random.default_rng(0)) for _ in range(2))
    assert type(ours) is kind
    loss = ours.epoch([job.vectors], *job.train, 100)
    history = theirs.model.fit(list(job.vectors[job.train.pairs.T]), job.train.labels, 100, shuffle=False, verbose=0)
    assert loss == pytest.approx(history.history["loss"][0], rel=1e-4)
    np.testing.assert_allclose(ours.model.get_weights()[0], theirs.model.get_weights()[0], atol=1e-4)


def test_a_worker_needs_no_file_and_a_seed_decides_the_result(toy_job, file):
    job = toy_job(f"{file}:plain")
    file.unlink()
    with Executor(1) as executor:
        done = dict(executor.run([(0, job), (1, replace(job, seed=1))]))
    np.testing.assert_array_equal(done[0].outputs["val"], fit(job).outputs["val"])
    assert not np.allclose(done[0].outputs["val"], done[1].outputs["val"])


def test_a_run_is_named_by_the_files_content_and_naming_it_runs_nothing(file):
    before = Recipe.named(f"{file}:plain").replace(patience=2)
    moved = file.rename(file.with_name("other.py"))
    assert Recipe.named(f"{moved}:plain", patience=2).identity() == before.identity()
    assert Recipe.named(f"{moved}:distance", patience=2).identity() != before.identity()
    moved.write_text(CODE + "raise SystemExit")
    assert Recipe.named(f"{moved}:plain", patience=2).identity() != before.identity()


def test_a_search_varies_what_the_function_declares_or_else_the_rate_and_the_batch(toy_job, file):
    def sample_recipes(function):
        return [job.recipe for _, job in iter(ParallelTuner(toy_job(f"{file}:{function}"), 4, False).create_job, None)]

    assert len({(recipe.batch_size, recipe.learning_rate) for recipe in sample_recipes("plain")}) == 4
    recipes = sample_recipes("tunable")
    assert len({recipe.hp["units"] for recipe in recipes}) == 4
    assert {(recipe.batch_size, recipe.learning_rate) for recipe in recipes} == {(32, None)}
    fitted = fit(toy_job(f"{file}:tunable", job={"keep_weights": True}, hp=recipes[0].hp))
    assert fitted.learned.weights["model"][0].shape == (8, recipes[0].hp["units"])


@pytest.mark.parametrize(
    ("function", "changes", "said"),
    [
        ("absent", {}, "has no function absent"),
        ("no_model", {}, "must return a Keras model, not int"),
        ("faulty", {}, r"mine.py, line \d+: AttributeError"),
        ("probability", {}, "compile it with its loss"),
        ("one_input", {}, r"must take \[x, y\]"),
        ("tunable", {"hp": {"unit": 3}}, "declares no hyperparameter unit"),
        ("plain", {"hidden": [3]}, "no use for the hyperparameter hidden"),
        ("plain", {"code": "print()"}, "no use for the hyperparameter code"),
    ],
)
def test_a_fault_gets_one_line(toy_job, file, function, changes, said):
    with pytest.raises(LexsemError, match=said) as caught:
        fit(toy_job(f"{file}:{function}", **changes))
    assert "\n" not in str(caught.value)
