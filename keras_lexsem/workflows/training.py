"""`lexsem train`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from keras_lexsem.classifier.learning import learn, user_recipe
from keras_lexsem.classifier.preparing import prepare
from keras_lexsem.classifier.saving import check_destination, save_model
from keras_lexsem.classifier.trained import TrainedModel
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.training.recipe import read_config
from keras_lexsem.workflows.inputs import Pairs, training_pairs


@remembering_interrupts()
def train(
    relation: str,
    pairs: Pairs,
    out: str | Path | None = None,
    *,
    val: Pairs | None = None,
    columns: Columns = None,
    vectors: str | Path | None = None,
    model: str | None = None,
    config: str | Path | Mapping[str, Any] | None = None,
    encoder: str | None = None,
    start: str | None = None,
    seed: int = 0,
    force: bool = False,
) -> TrainedModel:
    """Train a model on labelled pairs. Its `held_out` is its score on pairs that had no part in training.

    Args:
        relation: `antonymy`, `hypernymy`, or `relations` for whatever labels or ratings the pairs have.
        pairs: A file, a data set's name, or rows of two words and a label.
        out: A folder to save the model to.
        val: Validation pairs. Without them some are held out, with no pair on both sides in either direction.
            Half of them tune the model, and the other half give its score.
        columns: The columns of the two words and the label, by name or by number from 1, as in `"1,2,4"`.
        vectors: A vector file or spec; by default, ready-made ones for the words' language.
        model: The network's name; by default, `best`.
        config: Hyperparameters, or a file of them such as a search's `best.yaml`.
        encoder: The transformer of the model `finetuned`, as `hf:MODEL`; by default, RoBERTa-base or XLM-R.
        start: A ready-made model to build on, `english` or `multilingual`. It is the command's `--from`.
        seed: The same seed gives the same model.
        force: Whether to replace a model that is at `out`.
    """
    recipe = user_recipe(relation, model, read_config(config), encoder, start)
    if out is not None:
        check_destination(Path(out), force)
    prepared = prepare(relation, recipe, training_pairs(relation, pairs, val, columns), vectors, seed, "train")
    trained = learn(relation, prepared, seed)
    if out is not None:
        save_model(trained, Path(out), force)
    return trained
