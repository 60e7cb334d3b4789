"""Word vectors and their evaluation, beside gensim's fastest mode, with the same threads and hyperparameters.

Both read one file of the cleaned `enwiki2015` sample. Numba's compilation, which happens once, is done beforehand.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import loky
import numpy as np
from common import empty_cache, show, timed
from gensim.models import KeyedVectors

from keras_lexsem.backend import prefer_jax
from keras_lexsem.evaluations import TASKS
from keras_lexsem.evaluations.matching import distances
from keras_lexsem.evaluations.materials import Materials, Words
from keras_lexsem.experiments.text import Text
from keras_lexsem.skipgram.corpus import Corpus
from keras_lexsem.skipgram.links import numbered
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.skipgram.trainer import train_vectors
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.in_memory import InMemory

THREADS = loky.cpu_count()
VARIANTS = ("umt", "ums", "nums", "bmts")
GENSIM = """
import sys
from gensim.models import Word2Vec
text, out, epochs, threads = sys.argv[1:]
model = Word2Vec(vector_size=200, sg=1, negative=5, window=5, workers=int(threads))
model.build_vocab(corpus_file=text)
model.train(corpus_file=text, total_words=model.corpus_total_words, epochs=int(epochs))
model.wv.save_word2vec_format(out, binary=True)
"""


def write_text(corpus: Corpus, path: Path) -> None:
    """Write a corpus as lines of words."""
    words = np.array([*corpus.words, "\n"], object)
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, corpus.size, 1 << 20):
            file.write(" ".join(words[corpus.read(start, 1 << 20)]) + " ")


def training(tokens: int | None, epochs: int, variants: bool, folder: Path) -> dict[str, float]:
    """Time both whole programs, and each of our methods' training against our Skip-gram's."""
    text, path = Text(corpus="enwiki2015", tokens=tokens), folder / "text.txt"
    write_text(text.encoded(1), path)
    script = [sys.executable, "-c", GENSIM, path, folder / "gensim.bin", str(epochs), str(THREADS)]
    whole, _ = timed(subprocess.run, script, check=True)
    command = ["lexsem", "embed", path, "--out", folder / "ours.bin", "--epochs", str(epochs), "--force"]
    with empty_cache():
        ours_whole, _ = timed(subprocess.run, command, check=True, capture_output=True)
        command[4] = folder / "paired.bin"
        paired_whole, _ = timed(subprocess.run, [*command, "--paired-windows"], check=True, capture_output=True)
        sources = [open_source(folder / f"{name}.bin") for name in ("gensim", "ours", "paired")]
        accuracies = [TASKS["analogy"](source, Materials()) for source in sources]
    corpus = text.encoded(5)
    alone, _ = timed(train_vectors, corpus, Method.named("skipgram", epochs=epochs), threads=THREADS)
    figures = {
        "tokens": corpus.size,
        "epochs": epochs,
        "gensim_script_seconds": whole,
        "our_command_seconds": ours_whole,
        "whole_ratio": whole / ours_whole,
        "gensim_analogy": accuracies[0].scores["accuracy"],
        "our_analogy": accuracies[1].scores["accuracy"],
        "paired_command_seconds": paired_whole,
        "paired_whole_ratio": whole / paired_whole,
        "paired_analogy": accuracies[2].scores["accuracy"],
    }
    links = numbered(Materials().lexicon("ums"), corpus, "ums")
    for name in VARIANTS if variants else ["nums"]:
        seconds, _ = timed(train_vectors, corpus, Method.named(name, epochs=epochs), *links, threads=THREADS)
        figures[f"{name}_over_skipgram"] = seconds / alone
    return figures


def evaluation(folder: Path) -> dict[str, float]:
    """Time every tenth analogy, and the WMD of 5,000 SNLI pairs, on vectors that are in memory."""

    class Tenth(Materials):
        def analogies(self) -> list[Words]:
            return super().analogies()[::10]

    vectors = KeyedVectors.load_word2vec_format(folder / "ours.bin", binary=True)
    (folder / "questions.txt").write_text("\n".join([": all", *map(" ".join, Tenth().analogies())]))
    theirs, (their_accuracy, _) = timed(vectors.evaluate_word_analogies, folder / "questions.txt")
    ours, result = timed(TASKS["analogy"], InMemory("ours", vectors.index_to_key, vectors.vectors), Tenth())
    pairs = [
        (first, text) for first, rest in Materials().matching() for text, _ in rest if any(w in vectors for w in text)
    ]

    def our_distances(pairs: list[tuple[Words, Words]]) -> np.ndarray:
        rows = vectors.key_to_index
        numbers = [([rows[w] for w in a if w in rows], [rows[w] for w in b if w in rows]) for a, b in pairs]
        return distances(vectors.get_normed_vectors(), numbers)[:, 1]

    our_distances(pairs[:1])
    their_wmd, expected = timed(lambda: [vectors.wmdistance(*pair) for pair in pairs[:5000]])
    our_wmd, found = timed(our_distances, pairs[:5000])
    return {
        "gensim_analogy_seconds": theirs,
        "our_analogy_seconds": ours,
        "analogy_ratio": theirs / ours,
        "accuracy_difference": result.scores["accuracy"] - their_accuracy,
        "gensim_wmd_seconds": their_wmd,
        "our_wmd_seconds": our_wmd,
        "wmd_ratio": their_wmd / our_wmd,
        "largest_wmd_difference": float(np.abs(found - expected).max()),
    }


def main() -> None:
    """Run the cases, and print each as it ends."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--epochs", type=int, default=1, help="on the large corpus; the small one gets 4")
    parser.add_argument("--small", action="store_true", help="leave the large corpus out")
    arguments, results = parser.parse_args(), {}
    prefer_jax()
    train_vectors(Text(corpus="wordnet_toy").encoded(1), Method.named("skipgram", epochs=1))
    with tempfile.TemporaryDirectory() as folder:
        cases: dict[str, Callable[[], dict[str, float]]] = {
            "small": lambda: training(1_000_000, 4, True, Path(folder)),
            "large": lambda: training(None, arguments.epochs, False, Path(folder)),
            "evaluation": lambda: evaluation(Path(folder)),
        }
        for name in (name for name in cases if name != "large" or not arguments.small):
            results[name] = {figure: round(value, 4) for figure, value in cases[name]().items()}
            print(name, json.dumps(results[name]), file=sys.stderr, flush=True)
    show(results, arguments.json)


if __name__ == "__main__":
    main()
