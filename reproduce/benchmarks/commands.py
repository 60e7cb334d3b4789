"""Every command and public function, on a small and a large input.

The files are made in a scratch folder (1.3 GB), and the cache starts empty. A command is timed as a
whole process, and its function afterwards in this one, which has its libraries loaded.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import synthetic
from common import empty_cache, show, timed

import keras_lexsem as lexsem
from keras_lexsem.backend import prefer_jax
from keras_lexsem.vectors import load_vectors

ROOT, VECTORS = Path(__file__).parents[2], "vectors.txt"
# What the cache would let a function skip, after its command has run.
_FINISHED_WORK = ("trials", "runs")


class Case(NamedTuple):
    """A call, and the arguments of the command that does the same, if there is one."""

    name: str
    call: Callable[[], object]
    arguments: tuple[object, ...] = ()


def process(*command: object) -> dict[str, float]:
    """Return a command's seconds and peak memory. A small process starts it, since a child inherits that peak."""
    measure = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    seconds, peak = timed(subprocess.check_output, [sys.executable, "-c", measure, *map(str, command)])
    return {"seconds": round(seconds, 1), "GB": round(int(peak) / (1e9 if sys.platform == "darwin" else 1e6), 2)}


def vector_cases(with_gensim: bool) -> Iterator[Case]:
    """Yield readings of the vector file. The last leaves every word of the pairs in the cache."""
    from gensim.models import KeyedVectors

    words = [f"w{n}" for n in np.random.default_rng(0).choice(synthetic.ROWS, 10_000, replace=False)]
    for time in ("first", "second"):
        yield Case(f"vectors, 10,000 words, {time} time", partial(load_vectors, VECTORS, words))
    if with_gensim:
        yield Case("vectors, 10,000 words, gensim", lambda: KeyedVectors.load_word2vec_format(VECTORS)[words])
    every = [f"w{n}" for n in range(synthetic.VOCABULARY)]
    yield Case("vectors, 100,000 words, first time", partial(load_vectors, VECTORS, every))


def model_cases(large: bool) -> Iterator[Case]:
    """Yield training, and all that is done with a model or with pairs."""
    taught, asked, words, shown, trials = (10_000, 1_000_000, 100_000, 200, 8) if large else (200, 2000, 1000, 10, 2)
    few, many = synthetic.write_pairs(Path("few.tsv"), taught), synthetic.write_pairs(Path("many.tsv"), asked)
    for relation, model in (("hypernymy", "order"), ("antonymy", "model")):
        arguments = ("train", relation, few, "--vectors", VECTORS, "--out", model, "--force")
        yield Case(
            f"train {relation}, {taught:,} pairs", partial(lexsem.train, relation, few, vectors=VECTORS), arguments
        )
        call = partial(lexsem.predict, model, many)
        yield Case(f"predict {relation}, {asked:,} pairs", call, ("predict", model, many))
    yield Case(f"evaluate, {asked:,} pairs", partial(lexsem.evaluate, "model", many), ("evaluate", "model", many))
    yield Case(f"load_model, of {taught:,} pairs", partial(lexsem.load_model, "model"))
    call = partial(lexsem.neighbours, "model", "w1", vocabulary=words)
    yield Case(f"neighbours, among {words:,} words", call, ("neighbours", "model", "w1", "--vocabulary", words))
    call = partial(lexsem.export, "model", "out.bin", vocabulary=words, force=True)
    yield Case(
        f"export, {words:,} words", call, ("export", "model", "--out", "out.bin", "--vocabulary", words, "--force")
    )
    mapped = [f"w{n}" for n in range(shown)]
    call = partial(lexsem.plot, "model", mapped, "map", force=True)
    yield Case(f"plot, {shown} words", call, ("plot", "model", *mapped, "--out", "map", "--force"))
    yield Case(
        f"search, {trials} trials on {taught:,} pairs",
        partial(lexsem.search, "antonymy", few, vectors=VECTORS, model="siamese", trials=trials),
        ("search", "antonymy", few, "--vectors", VECTORS, "--model", "siamese", "--trials", trials, "--force"),
    )
    for method in ("random", "lexical", "graph"):
        call = partial(lexsem.split, many, "parts", method, force=True)
        yield Case(
            f"split {method}, {asked:,} pairs", call, ("split", many, "--method", method, "--out", "parts", "--force")
        )
    yield Case(f"audit, {asked:,} pairs", partial(lexsem.audit, many), ("audit", many))

    classifier = lexsem.RelationClassifier(vectors=VECTORS)
    labelled, rows = (pd.read_csv(path, sep="\t", header=None) for path in (few, many))
    yield Case(f"estimator fit, {taught:,} pairs", partial(classifier.fit, labelled))
    yield Case(f"estimator predict, {asked:,} pairs", partial(classifier.predict, rows))
    yield Case(f"estimator save, of {taught:,} pairs", partial(classifier.save, "saved", overwrite=True))
    for time in ("first", "second"):
        yield Case(
            f"estimator neighbours, {words:,} words, {time}", partial(classifier.neighbours, "w1", vocabulary=words)
        )


def ready_made_cases() -> Iterator[Case]:
    """Yield questions to `english`: about its own words, and then about 20,000 terms that its encoder has to read."""
    call = partial(lexsem.neighbours, "english", "generous")
    for time in ("first", "second"):
        yield Case(f"english neighbours, {time} time", call, ("neighbours", "english", "generous"))
    rng, known = np.random.default_rng(0), np.array(lexsem.load_model("english").vocabulary(100_000))
    phrases = [f"{first} {second}" for first, second in rng.choice(known, (20_000, 2))]
    for name, words, count in (("known", known, 100), ("known", known, 100_000), ("new", phrases, 100_000)):
        pd.DataFrame(rng.choice(words, (count, 2))).to_csv("asked.tsv", sep="\t", index=False, header=False)
        call = partial(lexsem.predict, "english", "asked.tsv")
        yield Case(f"english predict, {count:,} pairs of {name} terms", call, ("predict", "english", "asked.tsv"))


def other_cases(large: bool) -> Iterator[Case]:
    """Yield word vectors, the builders and the experiments. All but `embed` use the real resources."""
    tokens = 5_000_000 if large else 50_000
    text = synthetic.write_text(Path("text.txt"), tokens)
    call = partial(lexsem.embed, text, "out.vec", force=True)
    yield Case(f"embed, {tokens:,} tokens", call, ("embed", text, "--out", "out.vec", "--force"))
    glove, tasks = "spacy:en_core_web_lg", [] if large else ["similarity"]
    arguments = ("score", glove, *(f"--task={task}" for task in tasks))
    yield Case(
        f"score, GloVe, {'all tasks' if large else 'similarity'}", partial(lexsem.score, glove, tasks), arguments
    )
    for relation in ("antonymy", "hypernymy"):
        wordnet = "english" if large else "spanish-omw"
        call = partial(getattr(lexsem, f"build_{relation}"), wordnet)
        yield Case(
            f"build {relation}, {wordnet}",
            call,
            ("build", relation, "--wordnet", wordnet, "--out", "built.tsv", "--force"),
        )

    profile = "full" if large else "smoke"
    where = ("--profile", profile, "--out", "out")
    yield Case(
        f"reproduce --dry-run, {profile}", partial(lexsem.estimate, (), profile), ("reproduce", "--dry-run", *where)
    )
    if large:
        shutil.copytree(ROOT / "results/full", "out/results/full")
        yield Case("check, full", partial(lexsem.check, (), profile, "out"))
    else:
        yield Case("list", lexsem.list_experiments, ("list",))
        call = partial(lexsem.reproduce, ["thesis-8"], profile, "out")
        yield Case("reproduce thesis-8, smoke", call, ("reproduce", "thesis-8", *where))
    yield Case(f"report, {profile}", partial(lexsem.write_report, profile, "out"), ("report", *where))


def cases(with_gensim: bool) -> Iterator[Case]:
    """Write the inputs as they are needed, and yield every case."""
    yield from ready_made_cases()
    synthetic.write_vectors(Path(VECTORS))
    yield from vector_cases(with_gensim)
    for large in (False, True):
        yield from model_cases(large)
        yield from other_cases(large)


def main() -> None:
    """Run the benchmark, and print each case as it ends."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the cases that begin so; many need `vectors` and `train`")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--gensim", action="store_true", help="also time gensim's slow reading of the vectors")
    options = parser.parse_args()
    prefer_jax()
    results: dict[str, dict[str, float]] = {}
    with empty_cache() as cache, tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name, call, arguments in cases(options.gensim):
            if name.startswith(tuple(options.names or [""])):
                results[name] = process(Path(sys.executable).with_name("lexsem"), *arguments) if arguments else {}
                for folder in _FINISHED_WORK:
                    shutil.rmtree(Path(cache, folder), ignore_errors=True)
                results[name]["python"] = round(timed(call)[0], 3)
                print(name, results[name], file=sys.stderr, flush=True)
    show(results, options.json)


if __name__ == "__main__":
    main()
