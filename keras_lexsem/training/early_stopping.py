"""Training one network until the validation pairs' F1, or their loss, stops improving."""

from dataclasses import replace

import numpy as np

from keras_lexsem.errors import DivergedError
from keras_lexsem.training.job import Fitted, Job, OnEpoch
from keras_lexsem.training.learned import Learned, Weights
from keras_lexsem.training.network_family import NetworkFamily
from keras_lexsem.training.networks import start_engine
from keras_lexsem.training.rules import choose_rule


@np.errstate(all="ignore")
def train_network(
    family: NetworkFamily, job: Job, rng: np.random.Generator, on_epoch: OnEpoch | None, weights: Weights | None = None
) -> Fitted:
    """Train a job's network, from `weights` or from new ones, and return its best validation epoch."""
    recipe, (pairs, labels), val = job.recipe, job.train, job.val
    if recipe.reverse:
        pairs, labels = np.concatenate([pairs, pairs[:, ::-1]]), np.tile(labels, 2)
    engine = start_engine(family, recipe, job.vectors.shape[1], recipe.max_epochs * len(pairs), rng, weights)
    tables = family.tables(recipe, engine.model, job.vectors, job.words)

    best, curve = None, []
    best_merit, best_accuracy, last_progress = -np.inf, 0.0, 0
    for epoch in range(1, recipe.max_epochs + 1):
        order = rng.permutation(len(pairs))
        loss = engine.epoch(tables, pairs[order], labels[order], recipe.batch_size)
        outputs = engine.outputs(tables, val.pairs)
        if not (np.isfinite(loss) and np.isfinite(outputs).all()):
            break

        rule = choose_rule(recipe, outputs, val.labels, recipe.tune_threshold)
        scores = rule.judge(outputs, val.labels)
        point = {"loss": loss, "val_f1": scores["f1"], "val_accuracy": scores["accuracy"]}
        if job.train_curve:
            point["train_accuracy"] = rule.judge(engine.outputs(tables, job.train.pairs), job.train.labels)["accuracy"]
        if recipe.monitor == "loss":
            point["val_loss"] = engine.loss(tables, val.pairs, val.labels, outputs)
        curve.append(point)
        if on_epoch:
            on_epoch(point)

        merit = -point["val_loss"] if recipe.monitor == "loss" else scores["f1"]
        if merit > best_merit:
            best = Fitted(rule, scores["f1"], epoch, curve, {"val": outputs}, Learned(family.weights_of(engine.model)))
            best_merit, last_progress, best_state = merit, epoch, engine.model.get_weights() if job.score else []
        # A model that starts by predicting every pair positive has an F1 that may take many epochs to beat, so a new
        # best accuracy also resets the patience.
        if recipe.monitor == "f1" and scores["accuracy"] > best_accuracy:
            best_accuracy, last_progress = scores["accuracy"], epoch
        if epoch - last_progress >= recipe.patience:
            break
        if family.halving_epochs and epoch % family.halving_epochs == 0:
            engine.model.optimizer.learning_rate = recipe.learning_rate / 2 ** (epoch // family.halving_epochs)

    if best is None:
        raise DivergedError(f"training {recipe.model} diverged in its first epoch; lower the learning rate")
    if job.score:
        engine.model.set_weights(best_state)
    return replace(
        best, outputs=best.outputs | {name: engine.outputs(tables, more) for name, more in job.score.items()}
    )
