"""Score changes to the recipe of `best-relations` on validation pairs, and add them to `relations.csv`.

Each argument is a JSON object of changes, such as '{"members": 1}'. Its `vectors` names other vectors.
"""

import json
import sys
from pathlib import Path

from scipy.special import softmax
from validation import add_row, larger_validation, validation_scores

from keras_lexsem.backend import prefer_jax
from keras_lexsem.data.pairs import words_of
from keras_lexsem.training.job import make_job
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors import load_vectors

DATASETS = ("evalution", "cogalex5", "root09", "hyperlex-lexical")
VECTORS = "spacy:en_core_web_lg+int8:sentence-transformers/all-mpnet-base-v2"

if __name__ == "__main__":
    prefer_jax()
    from keras_lexsem.training.fit import fit

    for changes in map(json.loads, sys.argv[1:]):
        vectors = changes.pop("vectors", VECTORS)
        recipe = Recipe.named("best-relations", **changes)
        row = {"vectors": vectors, **recipe.model_dump(include=set(recipe.family.models[recipe.model]))}
        for dataset in DATASETS:
            train, val = larger_validation(dataset)
            job = make_job(recipe, load_vectors(vectors, words_of(train, val)), train, val)
            assert job.labels is not None
            scores = validation_scores(dataset, job.labels, job.val.labels, softmax(fit(job).outputs["val"], axis=1))
            row |= {f"{dataset} {name}": value for name, value in scores.items()}
        add_row(Path(__file__).with_suffix(".csv"), row)
