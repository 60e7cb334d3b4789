"""What `train --from english` gains with few pairs: the weighted F1 on a benchmark's test part, over three samples."""

import numpy as np

import keras_lexsem as lexsem
from keras_lexsem.backend import prefer_jax
from keras_lexsem.console import silence

DATASETS, SIZES, SEEDS = ("evalution", "cogalex5"), (100, 1000), range(3)


def mean_f1(dataset: str, size: int, start: str | None) -> float:
    """Train on samples of the training part alone, from which `train` takes its own validation pairs."""
    pairs, scores = lexsem.load_dataset(dataset).train[["word1", "word2", "label"]], []
    for seed in SEEDS:
        model = lexsem.train("relations", pairs.sample(size, random_state=seed), start=start, seed=seed)
        scores.append(lexsem.evaluate(model, dataset)["weighted-f1"])
    return float(np.mean(scores))


if __name__ == "__main__":
    prefer_jax()
    silence()
    print("data set\tpairs\tbest\t--from english")
    for name in DATASETS:
        for count in SIZES:
            print(
                name,
                count,
                *(f"{mean_f1(name, count, start):.3f}" for start in (None, "english")),
                sep="\t",
                flush=True,
            )
