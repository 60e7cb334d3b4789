"""`lexsem embed --method fasttext` beside fastText: whole programs, with the same text, threads and hyperparameters.

fastText is not in the project's environment. Add it with `reproduce/env.sh pip install fasttext`, which compiles it
for this processor. Numba's compilation, which happens once, is done beforehand.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import loky
import numpy as np
from common import empty_cache, show, timed

from keras_lexsem.data.enwik9 import read_enwik9
from keras_lexsem.evaluations import TASKS
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.scaling import rescaled

FASTTEXT = """
import sys, fasttext
text, out, dim, threads = sys.argv[1:]
fasttext.train_unsupervised(text, model="skipgram", dim=int(dim), thread=int(threads), verbose=0).save_model(out)
"""
MEASURED_WORDS = 20_000


def write_text(path: Path, tokens: int) -> None:
    """Write the first articles of enwik9, until they hold a number of tokens."""
    with path.open("w", encoding="utf-8") as file:
        for article in read_enwik9():
            file.write(article)
            tokens -= article.count(" ") + 1
            if tokens <= 0:
                return


def measure_quality(path: Path) -> dict[str, float]:
    """Return the mean length and the mean cosine of the most frequent words' vectors, and their evaluations."""
    source = open_source(path)
    _, matrix = source.head(MEASURED_WORDS)
    mean_direction = rescaled(matrix, 1.0).mean(axis=0)
    return {
        "length": float(np.linalg.norm(matrix, axis=1).mean()),
        "mean_cosine": float(mean_direction @ mean_direction),
        "analogy": TASKS["analogy"](source, Materials()).scores["accuracy"],
        **TASKS["similarity"](source, Materials()).scores,
    }


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--tokens", type=int, default=4_000_000)
    parser.add_argument("--dim", default="300", help="by default, the thesis's")
    arguments, results = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as directory:
        text, model = Path(directory, "text.txt"), Path(directory, "model.bin")
        write_text(text, arguments.tokens)
        ours = ["lexsem", "embed", str(text), "--method", "fasttext", "--out", str(model), "--force"]
        subprocess.run([*ours, "--dim", "1", "--epochs", "1", "--min-count", "9999"], check=True, capture_output=True)
        commands = {
            "ours": [*ours, "--dim", arguments.dim],
            "fasttext": [sys.executable, "-c", FASTTEXT, str(text), str(model), arguments.dim, str(loky.cpu_count())],
        }
        for side, command in commands.items():
            model.unlink()
            with empty_cache():
                seconds, _ = timed(subprocess.run, command, check=True, capture_output=True)
                figures = {"seconds": seconds, **measure_quality(model)}
            results[side] = {name: round(value, 3) for name, value in figures.items()}
            print(side, results[side], file=sys.stderr, flush=True)
    results["fasttext"]["over_ours"] = round(results["fasttext"]["seconds"] / results["ours"]["seconds"], 2)
    show(results, arguments.json)


if __name__ == "__main__":
    main()
