import os
import pickle
import subprocess
import sys
from dataclasses import replace

import jax
import keras
import numpy as np
import pytest

from keras_lexsem.training.engines import xla
from keras_lexsem.training.engines.jax_engine import JaxEngine
from keras_lexsem.training.engines.keras_engine import KerasEngine
from keras_lexsem.training.fit import fit
from keras_lexsem.training.job import Examples
from keras_lexsem.training.learned import Learned
from keras_lexsem.training.networks import initial_weights

CASES = [
    ("concat", {}),
    ("siamese", {"optimizer": "adam"}),
    ("parasiamese-left", {"hidden": []}),
    ("contrastive-sym", {}),
    ("contrastive-htwin", {}),
    ("triplet", {"threshold": 0.05}),
    ("order-selu-relu", {}),
]


@pytest.mark.parametrize(("name", "changes"), CASES)
def test_the_compiled_loop_takes_the_steps_of_keras_fit_and_the_scorer_gives_its_outputs(toy_job, name, changes):
    job = toy_job(name, **{"hidden": [24, 12], "dropout": 0, "learning_rate": 0.01, **changes})
    family, tables = job.recipe.family, [job.vectors]
    # More than one call's worth, and a last batch that is not full.
    pairs, labels = np.tile(job.train.pairs, (5, 1)), np.tile(job.train.labels, 5)
    ours, theirs = (family.start(job.recipe, 8, np.random.default_rng(1), None) for _ in range(2))
    first = ours.get_weights()
    engines = JaxEngine(ours, None, brief=True), KerasEngine(theirs)
    np.testing.assert_allclose(*([e.epoch(tables, pairs, labels, 300) for _ in range(2)] for e in engines), rtol=1e-4)
    assert np.abs(ours.get_weights()[0] - first[0]).max() > 1e-4
    for kernel, expected in zip(ours.get_weights()[::2], theirs.get_weights()[::2], strict=True):
        np.testing.assert_allclose(kernel, expected, atol=1e-4)
    outputs = engines[0].outputs(tables, job.val.pairs)
    np.testing.assert_allclose(outputs, theirs.predict(list(job.vectors[job.val.pairs.T]), 70, verbose=0), atol=1e-3)
    scorer = family.scorer(job.recipe, Learned(family.weights_of(ours)), 8)
    many = scorer.outputs(scorer.encode(job.vectors, job.words), np.tile(job.val.pairs, (40, 1)))
    np.testing.assert_allclose(many, np.tile(outputs, (40, 1)), atol=1e-4)


def test_other_margins_rates_seeds_and_pairs_compile_nothing_and_take_effect(toy_job, caplog):
    first = fit(toy_job("contrastive", hidden=[7]))
    other = toy_job("contrastive", 1, hidden=[7], learning_rate=1e-9, positive_margin=0, negative_margin=900)
    other = replace(other, train=Examples(other.train.pairs[:100], other.train.labels[:100]))
    with jax.log_compiles():
        losses = [point["loss"] for point in fit(other).curve]
    assert "Compiling" not in caplog.text
    assert losses[0] > 100 * first.curve[0]["loss"] and losses[0] == pytest.approx(losses[-1], rel=1e-5)


def test_a_second_process_finds_its_compilations_on_disk_and_neither_loads_tensorflow_or_numba(toy_job, tmp_path):
    code = (
        "import pickle, sys; from keras_lexsem.training.fit import fit; fit(pickle.load(sys.stdin.buffer));"
        "assert not {'tensorflow', 'numba'} & set(sys.modules)"
    )
    environment = {**os.environ, "LEXSEM_CACHE": str(tmp_path), "JAX_EXPLAIN_CACHE_MISSES": "1"}
    job = pickle.dumps(toy_job("triplet"))
    said = [
        subprocess.run([sys.executable, "-c", code], input=job, env=environment, capture_output=True, check=True).stderr
        for _ in range(2)
    ]
    assert [b"PERSISTENT COMPILATION CACHE MISS" in text for text in said] == [True, False]


def test_an_option_that_the_compiler_lacks_is_left_out():
    assert xla._exists("xla_backend_optimization_level", 0) and not xla._exists("xla_no_such_option", True)


@pytest.mark.parametrize("name", ["order-relu", "order-selu-relu"])
def test_first_weights_are_distributed_as_kerass(toy_job, name):
    recipe = toy_job(name, hidden=[400]).recipe
    model = recipe.family.network(recipe, 300)
    ours = initial_weights(model, 300, np.random.default_rng(0))["F"][0]
    theirs = np.asarray(keras.initializers.get(model.encoders["F"].initializers[0])((300, 400)))
    assert (ours.std(), ours.max()) == pytest.approx((theirs.std(), theirs.max()), rel=0.01)


def test_a_model_trains_after_one_of_its_architecture_has_only_predicted(toy_job):
    job = toy_job("siamese", hidden=[11])
    family, width = job.recipe.family, job.vectors.shape[1]
    architecture, rng = family.architecture(job.recipe, width), np.random.default_rng(0)
    untrained, trained = (family.start(job.recipe, width, rng, None) for _ in range(2))
    JaxEngine(untrained, architecture, brief=True).outputs([job.vectors], job.val.pairs)
    assert JaxEngine(trained, architecture, brief=True).epoch([job.vectors], *job.train, batch_size=32) > 0
