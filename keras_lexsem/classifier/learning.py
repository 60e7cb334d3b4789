"""From prepared pairs to a trained model."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.classifier.any_labels import described
from keras_lexsem.classifier.calibration import balanced_for_training, calibrated
from keras_lexsem.classifier.evaluation import count_answers, scores_of
from keras_lexsem.classifier.label_evaluation import evaluate_any
from keras_lexsem.classifier.preparing import Prepared, enough_to_score
from keras_lexsem.classifier.streaming import score_stream
from keras_lexsem.classifier.trained import HeldOutScore, TrainedModel, signature_of
from keras_lexsem.console import say, status
from keras_lexsem.data.pairs import ANY_RELATIONS, COLUMNS, RELATIONS, check_relation
from keras_lexsem.errors import LexsemError
from keras_lexsem.training.families import model_for
from keras_lexsem.training.job import Examples, Job, make_job
from keras_lexsem.training.recipe import Recipe

_EVERY_NTH_REVERSED = 2


def user_recipe(
    relation: str,
    model: str | None = None,
    changes: Mapping[str, Any] | None = None,
    encoder: str | None = None,
    start: str | Path | None = None,
) -> Recipe:
    """Return a model's own recipe, made independent of the vectors' scale, with a user's changes.

    An `encoder` is the transformer of `finetuned`, and `start` is a ready-made model for `best` to build on.
    """
    changes, best = dict(changes or {}), model_for("best", check_relation(relation))
    names = [model_for(name, relation) for name in (changes.pop("model", None), model) if name] or [best]
    if names[0] != names[-1]:
        raise LexsemError(f"the hyperparameters are for {names[0]}, not {model}")
    if start and names[0] not in (best, model_for("adapted", relation)):
        raise LexsemError(f"--from is for the model best, not {names[0]}")
    recipe = Recipe.named(model_for("adapted", relation) if start else names[0])
    if encoder and "encoder" not in recipe.family.fields:
        raise LexsemError("--encoder is for --model finetuned; --vectors names the vectors of the other models")
    changes |= {name: str(value) for name, value in (("encoder", encoder), ("start", start)) if value}
    if relation not in recipe.family.relations:
        raise LexsemError(f"{recipe.model} is a model of {recipe.relation}, not {relation}")
    return recipe.replace(**recipe.family.user_defaults).replace(**changes)


def job_for(pairs: Prepared, seed: int) -> Job:
    """Return the job that fits the pairs' recipe to them."""
    return make_job(pairs.recipe, pairs.table, pairs.train, pairs.val, seed=seed)


def learn(relation: str, pairs: Prepared, seed: int) -> TrainedModel:
    """Train in this process, and score the model on the pairs that were kept for that."""
    model, _ = learn_with_loss(relation, pairs, seed)
    if pairs.to_score is None:
        return model
    score = _held_out_score_of_any if relation == ANY_RELATIONS else _held_out_score
    return replace(model, held_out=score(model, pairs.to_score))


def learn_with_loss(relation: str, pairs: Prepared, seed: int) -> tuple[TrainedModel, float]:
    """Return the trained model, and the training loss of its last epoch."""
    from keras_lexsem.training.fit import fit

    job, recipe, table, epochs = job_for(pairs, seed), pairs.recipe, pairs.table, []
    if job.labels:
        say(described(job.labels))
    with status(f"Training {recipe.model}") as show:

        def on_epoch(point: dict[str, float]) -> None:
            epochs.append(point)
            show(f"epoch {len(epochs)}, loss {point['loss']:.3f}")

        fitted = fit(
            replace(job if job.labels else with_reversed_negatives(balanced_for_training(job)), keep_weights=True),
            on_epoch,
        )
    assert fitted.learned is not None
    rule, slope = (fitted.rule, 1.0) if job.labels else calibrated(job, fitted)
    number_among_known = np.cumsum(table.known) - 1
    model = TrainedModel(
        relation=relation,
        recipe=recipe,
        learned=fitted.learned,
        rule=rule,
        slope=slope,
        source=table.source,
        width=table.matrix.shape[1],
        words=table.words[table.known].tolist(),
        signature=signature_of(table.matrix[table.known]),
        val_f1=fitted.val_f1,
        seen_pairs=number_among_known[np.concatenate([job.train.pairs, job.val.pairs])].astype(np.int32),
        one_way=True,
    )
    return model, fitted.curve[-1]["loss"]


def _held_out_score(model: TrainedModel, pairs: pd.DataFrame) -> HeldOutScore | None:
    """Return the F1 that `evaluate` gives those of the pairs that training did not have, if they are enough."""
    confusion = count_answers(model, score_stream(model, pairs[COLUMNS].itertuples(index=False)))
    if confusion.unseen is None or not enough_to_score(confusion.unseen[:2].sum(axis=1)):
        return None
    negative, positive = RELATIONS[model.relation]
    name = f"{positive} F1" + (f" in a forced choice against {negative}" if confusion.forced else "")
    return HeldOutScore(name, scores_of(confusion.unseen)["f1"], int(confusion.unseen.sum()))


def _held_out_score_of_any(model: TrainedModel, pairs: pd.DataFrame) -> HeldOutScore | None:
    """Return the weighted F1 or the correlation that `evaluate` gives those of the pairs that training did not have."""
    scores = evaluate_any(model, pairs)
    prefix = "unseen-" if scores["in-training"] else ""
    key, name = ("spearman", "Spearman correlation") if model.labels.scale else ("weighted-f1", "weighted F1")
    if not enough_to_score(np.array([scores.get(f"{prefix}pairs", 0)])):
        return None
    return HeldOutScore(name, scores[prefix + key], scores[f"{prefix}pairs"])


def with_reversed_negatives(job: Job) -> Job:
    """Return a job of our own model of hypernymy with some hypernym pairs reversed, as further negatives.

    Most data sets have no such pairs, and a model would then accept animal/dog as readily as dog/animal.
    """
    pairs, labels = job.train
    if not job.recipe.family.calibrated or job.recipe.relation != "hypernymy":
        return job
    known = set(map(tuple, pairs.tolist()))
    turned = [(second, first) for first, second in pairs[labels == 1][::_EVERY_NTH_REVERSED].tolist()]
    new = np.array([pair for pair in turned if pair not in known], pairs.dtype).reshape(-1, 2)
    return replace(
        job, train=Examples(np.concatenate([pairs, new]), np.append(labels, np.zeros(len(new), labels.dtype)))
    )
