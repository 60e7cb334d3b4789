"""The baseline: the same networks as a competent Keras user writes them.

Functional models with `compile`, `fit` and KerasTuner's searches, one after another on all cores. Each function
chooses its process's back end, so it needs a new process.
"""

import os
import tempfile
import time
from typing import Any

import numpy as np

from keras_lexsem.training.job import Job
from keras_lexsem.training.metrics import binary_scores
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import best_threshold
from keras_lexsem.tuning.spaces import get_search_space

# Keras's advice for small models.
STEPS_PER_EXECUTION = 32
# The distances at which the F1 metric tries a threshold, where the recipe has it swept.
SWEPT = np.geomspace(1e-3, 1e2, 400, dtype=np.float32)
# With KerasTuner's factor of 3, this tries 17 configurations, about as many as the other searches.
HYPERBAND_EPOCHS = 9


def use(backend: str) -> None:
    """Choose the back end, before Keras is imported."""
    os.environ.update(KERAS_BACKEND=backend, TF_CPP_MIN_LOG_LEVEL="3")


def _f1_metric(thresholds: np.ndarray) -> Any:
    """Return the metric `f1`: the best F1 of accepting the distances under any one of the thresholds."""
    import keras
    from keras import ops

    class BestF1(keras.metrics.Metric):
        def __init__(self) -> None:
            super().__init__(name="f1")
            self.hits, self.sizes = (self.add_variable(thresholds.shape, "zeros") for _ in range(2))

        def update_state(self, labels: Any, distances: Any, sample_weight: Any = None) -> None:
            accepted = ops.cast(distances[:, :1] < thresholds, "float32")
            self.hits.assign_add(ops.sum(accepted * labels, axis=0))
            self.sizes.assign_add(ops.sum(accepted + labels, axis=0))

        def result(self) -> Any:
            return ops.max(ops.divide_no_nan(2 * self.hits, self.sizes))

    return BestF1()


def build(recipe: Recipe, width: int) -> Any:
    """Return a compiled parasiamese network, or a contrastive half-twin symmetric one."""
    import keras
    from keras import layers, ops

    def encoder() -> Any:
        stack = keras.Sequential()
        for units in recipe.hidden:
            stack.add(layers.Dense(units, "relu"))
            if recipe.dropout:
                stack.add(layers.Dropout(recipe.dropout))
        stack.add(layers.Dense(width, "relu"))
        return stack

    def square(u: Any, v: Any) -> Any:
        return ops.sum(ops.square(u - v), axis=-1, keepdims=True)

    x, y, f = keras.Input((width,)), keras.Input((width,)), encoder()
    repelling = recipe.model == "contrastive-htwin-sym"
    if repelling:
        fx, fy, g = f(x), f(y), encoder()
        outputs = ops.concatenate([square(fx, g(y)) + square(g(x), fy), 2 * square(fx, fy)], axis=-1)
        near = recipe.positive_margin
    else:
        outputs = square(f(x), f(f(y)))
        outputs = outputs if recipe.squared else ops.sqrt(ops.maximum(outputs, 1e-12))
        near = recipe.threshold * recipe.relaxation

    def hinge(close: Any, distance: Any) -> Any:
        return close * ops.relu(distance - near) + (1 - close) * ops.relu(recipe.negative_margin - distance)

    def loss(labels: Any, distances: Any) -> Any:
        value = hinge(labels[:, 0], distances[:, 0])
        return value + hinge(1 - labels[:, 0], distances[:, 1]) if repelling else value

    model = keras.Model([x, y], outputs)
    optimizer = {"adam": keras.optimizers.Adam, "sgd": keras.optimizers.SGD}[recipe.optimizer](recipe.learning_rate)
    f1 = _f1_metric(SWEPT if recipe.tune_threshold else np.array([recipe.threshold], np.float32))
    steps = STEPS_PER_EXECUTION if keras.backend.backend() == "jax" else 1
    model.compile(optimizer, loss, metrics=[f1], steps_per_execution=steps)
    return model


def _fit(model: Any, recipe: Recipe, job: Job, callbacks: Any = (), **epochs: int) -> Any:
    import keras

    train, val = (
        (list(job.vectors[pairs.T]), labels[:, None].astype(np.float32)) for pairs, labels in (job.train, job.val)
    )
    stop = keras.callbacks.EarlyStopping("val_f1", patience=recipe.patience, mode="max", restore_best_weights=True)
    options = {"batch_size": recipe.batch_size, "epochs": recipe.max_epochs, "callbacks": [stop, *callbacks], **epochs}
    return model.fit(*train, validation_data=val, verbose=0, **options)


def train(backend: str, warm_up: Job, jobs: list[Job]) -> tuple[float, list[float]]:
    """Return the seconds that the jobs take once `warm_up` has been trained, and their validation F1."""
    use(backend)
    import keras

    def val_f1(job: Job) -> float:
        keras.utils.set_random_seed(job.seed)
        return float(max(_fit(build(job.recipe, job.vectors.shape[1]), job.recipe, job).history["val_f1"]))

    val_f1(warm_up)
    started = time.perf_counter()
    scores = [val_f1(job) for job in jobs]
    return time.perf_counter() - started, scores


def search(job: Job, test_labels: np.ndarray, trials: int | None, backend: str) -> dict[str, float]:
    """Return the seconds until a search has a fully trained winner, and the winner's validation and test F1.

    It is a random search of so many `trials` or, without that number, Hyperband. As KerasTuner's guide advises,
    Hyperband's winner is trained again to its end.
    """
    started = time.perf_counter()
    use(backend)
    import keras
    import keras_tuner

    from keras_lexsem.tuning.oracle import derive_tuner_seed

    width = job.vectors.shape[1]

    class Network(keras_tuner.HyperModel):
        def recipe(self, hp: Any) -> Recipe:
            return job.recipe.replace(**get_search_space(job.recipe.family).declare(hp, job.recipe, width))

        def build(self, hp: Any) -> Any:
            return build(self.recipe(hp), width)

        def fit(self, hp: Any, model: Any, **options: Any) -> Any:
            return _fit(model, self.recipe(hp), job, **options)

    keras.utils.set_random_seed(job.seed)
    network, objective = Network(), keras_tuner.Objective("val_f1", "max")
    with tempfile.TemporaryDirectory() as folder:
        common = {"seed": derive_tuner_seed(job.seed), "directory": folder}
        if trials:
            tuner = keras_tuner.RandomSearch(network, objective, trials, **common)
        else:
            tuner = keras_tuner.Hyperband(network, objective, HYPERBAND_EPOCHS, **common)
        tuner.oracle.verbose = 0
        tuner.search()
        if trials:
            (winner,) = tuner.get_best_models()
        else:
            (hp,) = tuner.get_best_hyperparameters()
            network.fit(hp, winner := network.build(hp))
    seconds = time.perf_counter() - started
    val, test = (-np.asarray(winner(list(job.vectors[pairs.T])))[:, 0] for pairs in (job.val.pairs, job.score["test"]))
    threshold = best_threshold(val, job.val.labels)
    val_f1, test_f1 = (binary_scores(y, x > threshold)["f1"] for x, y in ((val, job.val.labels), (test, test_labels)))
    return {"seconds": seconds, "val_f1": val_f1, "test_f1": test_f1}
