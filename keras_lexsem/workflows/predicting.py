"""`lexsem predict`."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from keras_lexsem.classifier.base import UNKNOWN, Classifier
from keras_lexsem.classifier.loading import load_model
from keras_lexsem.classifier.saving import model_files
from keras_lexsem.classifier.streaming import score_stream
from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.console import say
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.data.writing import TABLE_SUFFIXES, check_format, write_tables
from keras_lexsem.interrupts import remembering_interrupts, stop_if_interrupted
from keras_lexsem.storage import check_new
from keras_lexsem.training.probabilities import answers_of
from keras_lexsem.workflows.inputs import Pairs, RowsToScore

Model = str | Path | Classifier
_COLUMNS = ("word1", "word2", "relation", "score")


def opened(model: Model, vectors: str | Path | None) -> Classifier:
    """Return a model that is given as itself, by its folder, or by its name."""
    return model if isinstance(model, Classifier) else load_model(model, vectors)


def files_read(model: Model, trained: Classifier) -> list[Path]:
    """Return the files that a model is read from, with its vectors', none of which an output may replace."""
    if not isinstance(trained, TrainedModel):
        return []
    files = [] if isinstance(model, Classifier) else model_files(Path(model))
    for path in filter(None, (part.path for part in trained.source.parts)):
        files += path.rglob("*") if path.is_dir() else [path]
    return files


def _answered(model: Classifier, pairs: pd.DataFrame, probabilities: np.ndarray, scores: bool) -> pd.DataFrame:
    if model.labels.scale:
        return pairs.assign(score=model.scores_from(probabilities))
    answers = pd.Series(np.array([*model.classes, UNKNOWN], object)[answers_of(probabilities)], dtype=object)
    names = [f"{name} probability" if name in _COLUMNS else name for name in model.classes]
    by_answer = dict(zip(names, probabilities.T, strict=True)) if scores else {}
    return pd.DataFrame({**pairs, "relation": answers, "score": model.scores_from(probabilities), **by_answer})


def predict_blocks(
    model: Model, pairs: Pairs, vectors: str | Path | None = None, *, columns: Columns = None, scores: bool = False
) -> Iterator[pd.DataFrame]:
    """Yield `predict`'s rows a block at a time, in memory that does not grow with their number."""
    trained = opened(model, vectors)
    total = unknown = 0
    for block, probabilities, _ in score_stream(trained, RowsToScore(pairs, None, columns)):
        stop_if_interrupted()
        total, unknown = total + len(block), unknown + int(np.isnan(probabilities[:, 0]).sum())
        yield _answered(trained, block.drop(columns="label"), probabilities, scores)
    if unknown:
        say(f"{unknown} of {total} pairs have a word without a vector; their relation is unknown.")


def predict(
    model: Model, pairs: Pairs, vectors: str | Path | None = None, *, columns: Columns = None, scores: bool = False
) -> pd.DataFrame:
    """Return `word1`, `word2`, `relation` and `score` for each pair, in order. Of a data set, the test part is used.

    `score` is the probability of antonymy or hypernymy or, for a model of any relations, that of the answer. For a
    graded relation it is the rating, and there is no `relation`. Where a word has no vector, `score` is NaN and the
    relation is `unknown`.

    Args:
        model: A model, its folder, or `english` or `multilingual`.
        pairs: A file, a data set's name, or rows of two words.
        vectors: Where the model's vectors are, if they have moved.
        columns: As in `train`.
        scores: Whether to add a column for each answer, named after it, with its probability.
    """
    trained = opened(model, vectors)
    if blocks := list(predict_blocks(trained, pairs, columns=columns, scores=scores)):
        return pd.concat(blocks, ignore_index=True)
    return _answered(trained, pd.DataFrame(columns=_COLUMNS[:2]), trained.probabilities([]), scores)


@remembering_interrupts()
def write_predictions(
    model: Model,
    pairs: Pairs,
    out: str | Path,
    *,
    columns: Columns = None,
    vectors: str | Path | None = None,
    scores: bool = False,
    force: bool = False,
) -> None:
    """Write `predict`'s rows to a .tsv, .csv, .jsonl or .xlsx file. A spreadsheet takes no word for a formula."""
    check_format(Path(out), TABLE_SUFFIXES)
    trained = opened(model, vectors)
    check_new([Path(out)], force, inputs=[pairs, *files_read(model, trained)])
    write_tables({Path(out): predict_blocks(trained, pairs, columns=columns, scores=scores)})
