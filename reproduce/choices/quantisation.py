"""Check that quantising `thesis:enwik9` moves no score, and write quantisation.csv.

Each model is trained once, on the quantised vectors, and answers the validation pairs from those and from the float32
originals. Training twice would not isolate the effect, since any rounding changes a run as much as another seed does.
The cache must have the model that `build_thesis_vectors.py` quantised.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from validation import add_row

from keras_lexsem.backend import prefer_jax
from keras_lexsem.data.datasets import load_dataset
from keras_lexsem.data.pairs import words_of
from keras_lexsem.training.job import make_job
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.thesis_vectors import BundledEnwik9

CASES = {"nguyen2017": "parasiamese", "hypenet-lexical": "order-selu-relu"}

if __name__ == "__main__":
    prefer_jax()
    from keras_lexsem.training.fit import fit

    for dataset, model in CASES.items():
        train, val, _ = load_dataset(dataset)
        quantised, original = (
            load_vectors(spec, words_of(train, val)) for spec in (BundledEnwik9.spec, BundledEnwik9.approximates)
        )
        job = make_job(Recipe.named(model), quantised, train, val)
        both = np.concatenate([quantised.matrix, original.matrix])
        fitted = fit(replace(job, vectors=both, score={"original": job.val.pairs + len(quantised.matrix)}))
        answers = [fitted.rule.scores(fitted.outputs[name]) > 0 for name in ("val", "original")]
        row = {
            "dataset": dataset,
            "model": model,
            "pairs": len(val),
            "changed-answers": int((answers[0] != answers[1]).sum()),
            "f1-quantised": fitted.val_f1,
            "f1-original": fitted.rule.judge(fitted.outputs["original"], job.val.labels)["f1"],
        }
        add_row(Path(__file__).with_suffix(".csv"), row)
