"""The commands that reproduce the papers."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import keras_lexsem as lexsem
from keras_lexsem.cli import options
from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError

if TYPE_CHECKING:
    from keras_lexsem.report.checking import Check

app = Typer()


class Listing(StrEnum):
    """What `list` can show."""

    experiments = "experiments"
    models = "models"
    datasets = "datasets"


@app.command("list")
def list_(what: Annotated[Listing, Argument()] = Listing.experiments) -> None:
    """List the IDs of the tables and figures, or the models, or the data sets."""
    if what is Listing.experiments:
        rows = lexsem.list_experiments()
    elif what is Listing.models:
        from keras_lexsem.training.families import model_names
        from keras_lexsem.training.recipe import Recipe

        rows = {name: Recipe.named(name).relation for name in model_names()}
    else:
        from keras_lexsem.data.datasets import DATASETS

        rows = {name: f"{dataset.relation}, {dataset.language}" for name, dataset in DATASETS.items()}
    for name, about in rows.items():
        print(f"{name:{max(map(len, rows))}}  {about}")


@app.command()
def reproduce(
    ids: Annotated[
        list[str] | None,
        Argument(metavar="[ID...]", help="Or antonymy, hypernymy, spanish, li, best or a .yaml file. By default, all."),
    ] = None,
    profile: options.Profile = "quick",
    out: options.Results = Path(),
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    config: options.Config = None,
    vectors: Annotated[str | None, Option(help="Vectors for the thesis's tables: a file, a spec, or `paper`.")] = None,
    corpus: Annotated[str | None, Option(help="Text for Li et al.'s tables: a file, or `paper`.")] = None,
    add: Annotated[
        list[str] | None,
        Option(metavar="NAME=WHAT", help="A row of your own, from predictions, a config or file.py:function."),
    ] = None,
    search: Annotated[
        int | None, Option(metavar="N", help="First run the thesis's search with N trials, in any profile.")
    ] = None,
    keep_records: Annotated[bool, Option("--keep-records", help="Count the records in --out as done.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only print the runs, downloads and time.")] = False,
    check: Annotated[bool, Option("--check", help="Then fail if the scores differ from the committed ones.")] = False,
    reference: Annotated[Path | None, Option(help="Another scores.csv to check against.")] = None,
) -> None:
    """Run experiments, write their report, and print the counts of verdicts and scores, and the report's path."""
    from keras_lexsem.workflows.checking import reference_scores, summarise_scores

    chosen, check = ids or (), check or reference is not None
    choices = {"config": config, "vectors": vectors, "corpus": corpus, "add": add or (), "search": search}
    if check:
        reference_scores(profile, out, reference)
    if dry_run:
        print(*lexsem.estimate(chosen, profile, workers, out=out, **choices), sep="\n")
        return
    path = lexsem.reproduce(
        chosen, profile, out, workers=workers, scheduler=scheduler, keep_records=keep_records, **choices
    )
    print(*lexsem.summary(profile, out), *summarise_scores(chosen, profile, out, reference), path, sep="\n")
    if check:
        _show_check(lexsem.check(chosen, profile, out, reference))


def _show_check(found: Check) -> None:
    """Print the cells that differ or could not be checked, and fail if any differs."""
    import pandas as pd

    listed = pd.concat([found.differing.assign(reason="it differs"), found.unchecked])
    if len(listed):
        listed.to_csv(sys.stdout, sep="\t", index=False, float_format="%.4f")
    reasons = "".join(f"; {count} because {reason}" for reason, count in found.unchecked.reason.value_counts().items())
    unchecked = f" {found.skipped} could not be checked{reasons.replace(';', ':', 1)}." if found.skipped else ""
    if len(found.differing):
        raise LexsemError(
            f"{len(found.differing)} of {found.compared} scores differ by more than the seeds explain.{unchecked}"
        )
    say(f"{found.compared} scores agree with the reference.{unchecked}")


@app.command()
def report(profile: options.Profile = "quick", out: options.Results = Path()) -> None:
    """Write the tables, figures and report again from the records, without training."""
    print(lexsem.write_report(profile, out))
