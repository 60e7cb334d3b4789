"""`lexsem evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from keras_lexsem.classifier.evaluation import count_answers, scores_of
from keras_lexsem.classifier.label_evaluation import evaluate_any
from keras_lexsem.classifier.streaming import score_stream
from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.console import say
from keras_lexsem.data.pairs import ANY_RELATIONS
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.errors import LexsemError
from keras_lexsem.workflows.inputs import Pairs, RowsToScore, ignored_by_default, labelled, named_splits
from keras_lexsem.workflows.predicting import Model, opened


def evaluate(
    model: Model,
    pairs: Pairs,
    vectors: str | Path | None = None,
    *,
    columns: Columns = None,
    ignore: Sequence[str] = (),
) -> dict[str, Any]:
    """Score a model on labelled pairs. Of a data set, the test part is used.

    A model of antonymy or hypernymy gets the relation's `precision`, `recall` and `f1`. Unless some pairs are labelled
    unrelated, it has to choose between its two other answers, as in the papers. `called-unrelated` counts the pairs
    that `predict` would call so.

    A model of any relations gets `weighted-f1` and `macro-f1`, each label's scores under `labels`, and under
    `confusion` how often each label got each answer. The labels in `ignore` are left out of the two averages.
    A graded relation gets `spearman`.

    A pair with a word that has no vector is `unanswered`. It stays among the `pairs`, and counts as wrong.

    `in-training` counts the pairs that the model was trained or tuned on, for antonymy in either direction.
    If there are any, the others are also scored alone, as `unseen-f1`, `unseen-pairs` and so on.
    """
    trained, ignore = opened(model, vectors), [ignore] if isinstance(ignore, str) else ignore
    if trained.relation == ANY_RELATIONS:
        if not ignore and (ignore := ignored_by_default(pairs)):
            say(f"As in the published scores, the averages leave out {' and '.join(ignore)}.")
        # Ratings in the last column are read in preference to labels only for a graded relation.
        wanted = ANY_RELATIONS if trained.labels.scale or named_splits(pairs) else None
        scores = evaluate_any(trained, labelled(pairs, wanted, columns, ("test",)), ignore)
    elif ignore:
        raise LexsemError(f"--ignore is for a model of {ANY_RELATIONS}, not of {trained.relation}")
    else:
        assert isinstance(trained, TrainedModel)
        scores = _evaluate_one_relation(trained, RowsToScore(pairs, trained.relation, columns))
    if scores["unanswered"]:
        say(f"{scores['unanswered']} of {scores['pairs']} pairs have a word without a vector, and count as unanswered.")
    if "in-training" not in scores:
        say("This model does not record its training pairs, so any of them here are not told apart.")
    elif scores["in-training"]:
        say(f"{scores['in-training']} of {scores['pairs']} pairs were in training, which flatters the model.")
    return scores


def _evaluate_one_relation(model: TrainedModel, rows: RowsToScore) -> dict[str, Any]:
    confusion = count_answers(model, score_stream(model, rows, rows.code_labels))
    if not confusion.all_pairs.any():
        raise LexsemError("there are no pairs to evaluate")
    scores = scores_of(confusion.all_pairs)
    if model.recipe.knows_unrelated:
        scores["called-unrelated"] = confusion.called_unrelated
    if confusion.unseen is not None:
        scores["in-training"] = int(confusion.all_pairs.sum() - confusion.unseen.sum())
        if scores["in-training"] and confusion.unseen.any():
            scores |= {f"unseen-{name}": value for name, value in scores_of(confusion.unseen).items()}
    return scores
