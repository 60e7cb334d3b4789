"""Score a change to the transformer of `finetuned` on validation pairs, and add it to `finetuning.csv`.

The arguments are a data set's name and JSON objects of changes, such as '{"encoder_epochs": 3}'. The transformer is
scored alone, without `best`. Each run takes up to half an hour on two cores.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from validation import add_row, larger_validation, validation_scores

from keras_lexsem.backend import prefer_jax
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.training.blended_family import WordExamples
from keras_lexsem.training.families.finetuned import FinetunedRecipe
from keras_lexsem.training.families.relations import RelationsRecipe
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.relations.reversal import targets_of

FIELDS = FinetunedRecipe.model_fields.keys() - RelationsRecipe.model_fields.keys() - {"encoder"}


def labels_and_codes(train: pd.DataFrame, val: pd.DataFrame) -> tuple[LabelSet, list[np.ndarray]]:
    """Return a benchmark's labels, and each part's codes or ratings."""
    parts = [train.label.to_numpy(), val.label.to_numpy()]
    if train.label.dtype.kind == "f":
        return LabelSet.graded(train.label.min(), train.label.max()), parts
    if train.label.dtype.kind == "i":
        return LabelSet.named(["synonym", "antonym"]), parts
    labels = LabelSet.named(sorted(set(train.label)))
    return labels, [pd.Index(labels.names).get_indexer(part) for part in parts]


if __name__ == "__main__":
    prefer_jax()
    from keras_lexsem.training.finetuning.fine_tuning import fine_tune

    dataset, parts = sys.argv[1], larger_validation(sys.argv[1])
    labels, codes = labels_and_codes(*parts)
    train, val = (
        WordExamples(part[["word1", "word2"]].to_numpy(), targets_of(own, labels))
        for part, own in zip(parts, codes, strict=True)
    )
    for changes in map(json.loads, sys.argv[2:]):
        recipe = Recipe.named("finetuned-relations", **changes)
        recipe = recipe.family.settled(recipe, lambda: "en")
        assert isinstance(recipe, FinetunedRecipe)
        with tempfile.TemporaryDirectory() as folder:
            _, transformer = fine_tune(recipe, labels, train, val, 0, Path(folder, "checkpoint.npz"))
        scores = validation_scores(dataset, labels, codes[1], transformer(val.pairs))
        add_row(Path(__file__).with_suffix(".csv"), {"dataset": dataset, **recipe.model_dump(include=FIELDS), **scores})
