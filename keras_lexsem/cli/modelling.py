"""The commands for a user's own models."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import keras_lexsem as lexsem
from keras_lexsem.classifier import VOCABULARY
from keras_lexsem.cli import options
from keras_lexsem.console import say

app = Typer()


@app.command()
def train(
    relation: options.Relation,
    pairs: options.Pairs,
    out: Annotated[Path, Option(help="The model's new folder.")],
    val: options.Val = None,
    columns: options.Columns = None,
    vectors: options.Vectors = None,
    model: options.ModelName = None,
    config: options.Config = None,
    encoder: Annotated[str | None, Option(metavar="hf:MODEL", help="The transformer of --model finetuned.")] = None,
    start: Annotated[
        str | None, Option("--from", help="A ready-made model to build on: english or multilingual.")
    ] = None,
    seed: options.Seed = 0,
    force: options.Force = False,
) -> None:
    """Train a model on labelled pairs."""
    trained = lexsem.train(
        relation,
        pairs,
        out,
        val=val,
        columns=columns,
        vectors=vectors,
        model=model,
        config=config,
        encoder=encoder,
        start=start,
        seed=seed,
        force=force,
    )
    say(f"Saved {trained.recipe.model} on {trained.source.name} to {out}.")
    if score := trained.held_out:
        say(f"Held-out {score.name}: {score.value:.3f}, on {score.pairs} pairs that had no part in training.")
    else:
        say("There are too few pairs to hold some out for a score; run `lexsem evaluate` on others.")


@app.command()
def predict(
    model: options.Model,
    pairs: options.Pairs,
    out: Annotated[Path | None, Option(help="A .tsv, .csv, .jsonl or .xlsx file to write instead.")] = None,
    scores: Annotated[bool, Option("--scores", help="Add a column with the probability of each answer.")] = False,
    columns: options.Columns = None,
    vectors: options.MovedVectors = None,
    force: options.Force = False,
) -> None:
    """Print each pair's most probable relation, with a score."""
    from keras_lexsem.data.writing import write_tsv

    if out is None:
        write_tsv(
            sys.stdout, lexsem.predict_blocks(model, pairs, vectors, columns=columns, scores=scores), quoting=False
        )
    else:
        lexsem.write_predictions(model, pairs, out, columns=columns, vectors=vectors, scores=scores, force=force)


@app.command()
def evaluate(
    model: options.Model,
    pairs: options.Pairs,
    as_json: options.Json = False,
    ignore: Annotated[list[str] | None, Option(metavar="LABEL", help="Leave a label out of the average F1.")] = None,
    columns: options.Columns = None,
    vectors: options.MovedVectors = None,
) -> None:
    """Print a model's scores on labelled pairs, and on those that were not in training."""
    scores = lexsem.evaluate(model, pairs, vectors, columns=columns, ignore=ignore or ())
    if as_json:
        print(json.dumps(scores))
        return
    tables = {"label": scores.pop("labels", None), "label/answer": scores.pop("confusion", None)}
    for name, value in scores.items():
        print(name, round(value, 4), sep="\t")
    for corner, rows in tables.items():
        if rows:
            print(f"\n{corner}", *next(iter(rows.values())), sep="\t")
            for label, row in rows.items():
                print(label, *(round(value, 4) for value in row.values()), sep="\t")


@app.command()
def search(
    relation: options.Relation,
    pairs: options.Pairs,
    out: Annotated[Path, Option(help="A folder for best.yaml, trials.csv and the plot.")] = Path("search"),
    val: options.Val = None,
    columns: options.Columns = None,
    vectors: options.Vectors = None,
    model: options.ModelName = None,
    config: options.Config = None,
    trials: Annotated[int, Option(help="How many configurations to draw.")] = 40,
    fast: Annotated[bool, Option("--fast/--faithful", help="Drop hopeless trials, or train all to the end.")] = True,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
) -> None:
    """Search the thesis's space of hyperparameters. Run again, it resumes."""
    result = lexsem.search(
        relation,
        pairs,
        out,
        val=val,
        columns=columns,
        vectors=vectors,
        model=model,
        config=config,
        trials=trials,
        fast=fast,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        force=force,
    )
    say(f"Best validation F1 of {len(result.trials)} trials: {result.val_f1:.3f}. As the best, it is optimistic.")
    print(out / "best.yaml")


@app.command()
def neighbours(
    model: options.Model,
    words: list[str],
    kind: Annotated[
        str | None, Option(help="One of the model's labels, or hyponym. By default, antonym or hypernym.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many to print for each word.")] = 10,
    vocabulary: Annotated[
        str, Option(metavar="N|FILE", help="The candidates: the model's N commonest words, or a file's, one to a line.")
    ] = str(VOCABULARY),
    vectors: options.MovedVectors = None,
) -> None:
    """Print some words' most probable antonyms, synonyms, hypernyms or other partners."""
    candidates = int(vocabulary) if vocabulary.lstrip("-").isdecimal() else Path(vocabulary)
    found = lexsem.neighbours(model, words, kind, top, vocabulary=candidates, vectors=vectors)
    found.to_csv(sys.stdout, sep="\t", index=False, float_format="%.4f")
    if unanswered := [word for word in words if word not in set(found["query"])]:
        say(f"No word is probable enough for {', '.join(unanswered)}.")


@app.command()
def export(
    model: options.Model,
    out: options.VectorFile,
    words: Annotated[list[str] | None, Argument(help="By default, the vectors' first words.")] = None,
    vocabulary: Annotated[int, Option(min=1, help="How many of the vectors' first words to use.")] = VOCABULARY,
    vectors: options.MovedVectors = None,
    force: options.Force = False,
) -> None:
    """Write the encoder's word vectors in word2vec's format."""
    lexsem.export(model, out, words or None, vocabulary=vocabulary, vectors=vectors, force=force)


@app.command()
def plot(
    model: options.Model,
    words: list[str],
    out: Annotated[Path, Option(help="The figure's name; a PDF and a PNG are written.")],
    vectors: options.MovedVectors = None,
    force: options.Force = False,
) -> None:
    """Draw words before and after the encoder, marking the first word's antonyms or hypernyms."""
    print(*lexsem.plot(model, words, out, vectors=vectors, force=force), sep="\n")
