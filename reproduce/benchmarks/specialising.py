"""The speed of `lexsem specialise` on 400,000 vectors of width 300, from a text file to a text file.

The words are GloVe's and the numbers are random. `best` has the English lexicon. `retrofit` has PPDB XL, and is held
against a plain Python script that keeps NumPy vectors in a dictionary. Numba's compilation is done beforehand.
"""

import argparse
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from common import empty_cache, in_new_process, show, timed

from keras_lexsem.data.download import fetch
from keras_lexsem.lexicons.english import PPDB
from keras_lexsem.specialising.retrofitting import retrofit
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.word2vec_file import write_word2vec

WORDS, WIDTH, EPOCHS = 400_000, 300, 10
Vectors = dict[str, np.ndarray]


def plain_read(path: Path, lexicon: Path) -> tuple[Vectors, dict[str, set[str]]]:
    """Return unit vectors by word, and each word's synonyms that have one."""
    vectors, synonyms = {}, defaultdict(set)
    with path.open(encoding="utf-8") as file:
        next(file)
        for word, *numbers in (line.rstrip("\n").split(" ") for line in file):
            vector = np.array(numbers, np.float32)
            vectors[word] = vector / np.linalg.norm(vector)
    for word, *others in (line.split(" ") for line in lexicon.read_text(encoding="utf-8").split("\n")):
        for other in others:
            if word != other and word in vectors and other in vectors:
                synonyms[word].add(other)
                synonyms[other].add(word)
    return vectors, synonyms


def plain_retrofit(vectors: Vectors, synonyms: dict[str, set[str]]) -> Vectors:
    """Return all the vectors after Faruqui et al.'s updates."""
    moved = dict(vectors)
    for _ in range(EPOCHS):
        for word, others in synonyms.items():
            total = len(others) * vectors[word]
            for other in others:
                total += moved[other]
            moved[word] = total / (2 * len(others))
    return moved


def plain_write(path: Path, vectors: Vectors) -> None:
    """Write word2vec's text format."""
    numbers = " %.6g" * WIDTH + "\n"
    with path.open("w", encoding="utf-8") as file:
        file.write(f"{len(vectors)} {WIDTH}\n")
        file.writelines(word + numbers % tuple(vector.tolist()) for word, vector in vectors.items())


def make_file(path: Path) -> None:
    """Write GloVe's words in lower case, and made-up ones up to `WORDS`, with five decimals. Then compile."""
    words = [word.lower() for word in open_source("spacy:en_core_web_lg").vocabulary(WORDS) if word.split() == [word]]
    words += [f"word{number}" for number in range(WORDS - len(words))]
    write_word2vec(path, words, (0.4 * np.random.default_rng(0).standard_normal((WORDS, WIDTH), np.float32)).round(5))
    _, matrix = open_source(path).head(1000)
    retrofit(matrix, np.array([[0, 1]]), 1)


def command(path: Path, *options: str | Path) -> dict[str, float]:
    """Time the whole command, and note its peak memory."""
    arguments = ["lexsem", "specialise", path, "--out", path.with_name("out.vec"), "--force", *options]
    with empty_cache(), subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        seconds, (_, failed, usage) = timed(os.wait4, process.pid, 0)
    if failed:
        raise SystemExit("lexsem specialise failed")
    return {"command_seconds": seconds, "gigabytes": usage.ru_maxrss / 1e6}


def against_plain_python(path: Path, lexicon: Path, command_seconds: float) -> dict[str, float]:
    """Time the plain script, and set its loop against ours on the same pairs."""
    reading, (vectors, synonyms) = timed(plain_read, path, lexicon)
    loop, moved = timed(plain_retrofit, vectors, synonyms)
    writing, _ = timed(plain_write, path.with_name("out.vec"), moved)
    rows = {word: row for row, word in enumerate(synonyms)}
    pairs = np.array([(rows[a], rows[b]) for a, others in synonyms.items() for b in others if a < b])
    directions = np.array([vectors[word] for word in rows])
    retrofit(directions, pairs, 1)
    our_loop, ours = timed(retrofit, directions, pairs, EPOCHS)
    return {
        "plain_script_seconds": reading + loop + writing,
        "whole_ratio": (reading + loop + writing) / command_seconds,
        "plain_loop_seconds": loop,
        "our_loop_seconds": our_loop,
        "loop_ratio": loop / our_loop,
        "largest_difference": float(np.abs(ours - [moved[word] for word in rows]).max()),
    }


def main() -> None:
    """Run the cases."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    arguments, lexicon = parser.parse_args(), fetch(PPDB)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.vec")
        in_new_process(make_file, path)
        figures = command(path, "--method", "retrofit", "--lexicon", lexicon)
        results = {"retrofit": figures, "best": command(path)}
        figures |= against_plain_python(path, lexicon, figures["command_seconds"])
    show({case: {k: round(v, 3) for k, v in figures.items()} for case, figures in results.items()}, arguments.json)


if __name__ == "__main__":
    main()
