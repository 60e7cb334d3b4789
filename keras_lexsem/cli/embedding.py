"""The commands for word vectors."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import keras_lexsem as lexsem
from keras_lexsem.cli import options

app = Typer()

Vectors = Annotated[str, Argument(help="A vector file, spacy:PACKAGE, hf:MODEL or fasttext:CORPUS.")]


@app.command()
def embed(
    corpus: Annotated[list[Path], Argument(help="Text or JSON lines, plain or compressed; a folder; or - for stdin.")],
    out: options.VectorFile,
    method: Annotated[
        str, Option(help="skipgram, cbow, umt, ums, nums, bmts, jointrcm, wetd, dict2vec, or fasttext (with subwords).")
    ] = "skipgram",
    lexicon: Annotated[Path | None, Option(help="Lines of a word and its synonyms; by default, English ones.")] = None,
    columns: options.Columns = None,
    dim: Annotated[int | None, Option(help="The vectors' width.", show_default="200; fasttext: 100")] = None,
    epochs: Annotated[int | None, Option(help="Passes over the text.", show_default="4; fasttext: 5")] = None,
    window: Annotated[int | None, Option(help="The most words of context on each side.", show_default="5")] = None,
    alpha: Annotated[float | None, Option(help="The weight of the synonyms' pull.", show_default="0.15")] = None,
    learning_rate: Annotated[
        float | None, Option(help="The first one; gensim's alpha.", show_default="0.025; fasttext: 0.05")
    ] = None,
    min_learning_rate: Annotated[float | None, Option(help="The last one.", show_default="0.0001; fasttext: 0")] = None,
    negative: Annotated[int | None, Option(help="Negative samples for each context word.", show_default="5")] = None,
    ns_exponent: Annotated[
        float | None,
        Option(help="Negatives are drawn by this power of their counts.", show_default="0.75; fasttext: 0.5"),
    ] = None,
    min_count: Annotated[int | None, Option(help="Rarer words get no vector.", show_default="5")] = None,
    max_vocab: Annotated[int | None, Option(help="Only so many of the most frequent words get a vector.")] = None,
    sample: Annotated[
        float | None, Option(help="Thins out more frequent words.", show_default="0.001; fasttext: 0.0001")
    ] = None,
    min_n: Annotated[int | None, Option(help="fasttext's shortest character n-grams.", show_default="3")] = None,
    max_n: Annotated[int | None, Option(help="fasttext's longest; 0 for none.", show_default="6")] = None,
    buckets: Annotated[int | None, Option(help="fasttext's rows for n-grams.", show_default="2000000")] = None,
    paired_windows: Annotated[
        bool, Option("--paired-windows", help="Adjacent windows share negatives: faster, and a little less accurate.")
    ] = False,
    clean: Annotated[str, Option(help="words (lower case, any script), paper (a to z only) or none.")] = "words",
    threads: Annotated[int | None, Option(help="By default, one per core.")] = None,
    seed: Annotated[int, Option(min=0, help="With one thread, the same seed gives the same vectors.")] = 0,
    force: options.Force = False,
) -> None:
    """Train word vectors on text, pulled towards synonyms. Run again after an interruption, it resumes."""
    path = lexsem.embed(
        corpus,
        out,
        method,
        lexicon=lexicon,
        columns=columns,
        dim=dim,
        epochs=epochs,
        window=window,
        alpha=alpha,
        learning_rate=learning_rate,
        min_learning_rate=min_learning_rate,
        negative=negative,
        ns_exponent=ns_exponent,
        min_count=min_count,
        max_vocab=max_vocab,
        sample=sample,
        min_n=min_n,
        max_n=max_n,
        buckets=buckets,
        paired_windows=paired_windows,
        clean=clean,
        threads=threads,
        seed=seed,
        force=force,
    )
    print(path)


@app.command()
def specialise(
    vectors: Vectors,
    out: options.VectorFile,
    method: Annotated[str, Option(help="best, retrofit, counter-fit or attract-repel.")] = "best",
    lexicon: Annotated[
        list[Path] | None, Option(help="Lines of a word and its synonyms, or labelled pairs; by default, English ones.")
    ] = None,
    antonyms: Annotated[list[Path] | None, Option(help="Lines of a word and its antonyms.")] = None,
    columns: options.Columns = None,
    words: Annotated[Path | None, Option(help="For hf:MODEL, further words to write, one on each line.")] = None,
    strength: Annotated[float | None, Option(help="Multiplies how far best moves a word.", show_default="1")] = None,
    epochs: Annotated[int | None, Option(help="Passes over the lexicon; by default, the method's own.")] = None,
    seed: options.Seed = 0,
    force: options.Force = False,
) -> None:
    """Move existing word vectors, so that synonyms come together and antonyms apart."""
    path = lexsem.specialise(
        vectors,
        out,
        method,
        lexicon=lexicon,
        antonyms=antonyms,
        columns=columns,
        words=words,
        strength=strength,
        epochs=epochs,
        seed=seed,
        force=force,
    )
    print(path)


@app.command()
def score(
    vectors: Vectors,
    task: Annotated[
        list[str] | None, Option(help="analogy, similarity, triples, matching, lr or cnn. By default, all.")
    ] = None,
    pairs: Annotated[Path | None, Option(help="Your own rated pairs, in any language: word, word, number.")] = None,
    columns: options.Columns = None,
    as_json: options.Json = False,
) -> None:
    """Print vectors' scores on English evaluations, or on your own rated pairs."""
    scores = lexsem.score(vectors, task or (), pairs=pairs, columns=columns)
    rows = (f"{name}\t{metric}\t{round(value, 4)}" for name, found in scores.items() for metric, value in found.items())
    print(json.dumps(scores) if as_json else "\n".join(["task\tmetric\tvalue", *rows]))
