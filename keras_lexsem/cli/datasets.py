"""The commands that make and check data sets."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import keras_lexsem as lexsem
from keras_lexsem.cli import options
from keras_lexsem.console import say

app = Typer()
build = Typer(help="Build a data set from a wordnet.")
app.add_typer(build, name="build")

Wordnet = Annotated[str, Option(help="english, spanish, spanish-omw, or an Open Multilingual Wordnet .tab file.")]
PairFile = Annotated[Path, Option("--out", help="The file of pairs to write.")]
Frequencies = Annotated[Path | None, Option(help="A file of words and their counts.")]
Files = list[Path] | None


@app.command()
def split(
    pairs: options.Pairs,
    out: Annotated[Path, Option(help="A folder for train.tsv, val.tsv and test.tsv.")],
    method: Annotated[str, Option(help="random, lexical or graph.")] = "random",
    shares: Annotated[tuple[float, float, float] | None, Option(help="Of training, validation and test.")] = None,
    reverse: Annotated[bool, Option("--reverse", help="Add each pair's reverse, for antonymy.")] = False,
    columns: options.Columns = None,
    seed: options.Seed = 0,
    force: options.Force = False,
) -> None:
    """Split labelled pairs into training, validation and test parts."""
    from keras_lexsem.data.label_codes import listed

    splits = lexsem.split(pairs, out, method, shares=shares, reverse=reverse, columns=columns, seed=seed, force=force)
    for name, frame in splits._asdict().items():
        say(
            f"{name}: {len(frame)} pairs" + (f" ({listed(frame.label.value_counts().to_dict())})" if len(frame) else "")
        )


@app.command()
def audit(
    parts: Annotated[list[str], Argument(help="Pair files (training first), a split's folder, or a data set.")],
    as_json: options.Json = False,
    columns: options.Columns = None,
) -> None:
    """Count shared words, and duplicate, reversed and contradictory pairs."""
    table = lexsem.audit(*parts, columns=columns)
    sys.stdout.write(table.to_json(orient="records") + "\n" if as_json else table.to_csv(sep="\t", index=False))


@build.command()
def antonymy(
    out: PairFile,
    wordnet: Wordnet = "english",
    thesaurus: Annotated[Files, Option(help="A LibreOffice thesaurus to merge in.")] = None,
    pairs: Annotated[Files, Option(help="Labelled pairs to merge in.")] = None,
    antonyms: Annotated[Files, Option(help="Antonym pairs without labels.")] = None,
    synonyms: Annotated[Files, Option(help="Synonym pairs without labels.")] = None,
    antonym_share: Annotated[float | None, Option(help="The share of antonyms to reach by sampling.")] = None,
    frequencies: Frequencies = None,
    columns: options.Columns = None,
    seed: options.Seed = 0,
    force: options.Force = False,
) -> None:
    """Build antonym and synonym pairs."""
    frame = lexsem.build_antonymy(
        wordnet,
        out,
        thesauri=thesaurus or (),
        pairs=pairs or (),
        antonyms=antonyms or (),
        synonyms=synonyms or (),
        antonym_share=antonym_share,
        frequencies=frequencies,
        columns=columns,
        seed=seed,
        force=force,
    )
    say(f"{len(frame)} pairs, {frame.label.sum()} of them antonyms")


@build.command()
def hypernymy(
    out: PairFile,
    wordnet: Wordnet = "english",
    frequencies: Frequencies = None,
    k: Annotated[int, Option(min=1, help="How many lemmas of a synset to use.")] = 3,
    filtered: Annotated[bool, Option("--filter/--no-filter", help="Drop hyponyms that are the more frequent.")] = True,
    corpus: Annotated[Files, Option(help="A text to search with the patterns.")] = None,
    pattern: Annotated[list[str] | None, Option(help="Such as 'a {hyponym} is a kind of {hypernym}'.")] = None,
    hypernyms: Annotated[Files, Option(help="Further hyponym-hypernym pairs without labels.")] = None,
    negatives: Annotated[str, Option(help="Any of random,cohyponym,inverted,antonym,meronym.")] = "random",
    ratio: Annotated[float, Option(min=0, help="Negatives per positive.")] = 3.0,
    columns: options.Columns = None,
    seed: options.Seed = 0,
    force: options.Force = False,
) -> None:
    """Build hypernym pairs and negatives."""
    frame = lexsem.build_hypernymy(
        wordnet,
        out,
        frequencies=frequencies,
        k=k,
        filtered=filtered,
        corpora=corpus or (),
        patterns=pattern or (),
        hypernyms=hypernyms or (),
        negatives=negatives.replace(",", " ").split(),
        ratio=ratio,
        columns=columns,
        seed=seed,
        force=force,
    )
    say(", ".join(f"{count} {source}" for source, count in frame.source.value_counts().items()))
