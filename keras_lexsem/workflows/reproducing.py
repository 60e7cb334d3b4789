"""`lexsem list` and `lexsem reproduce`."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import loky

from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.experiments.declaration import Declaration, Settings
from keras_lexsem.experiments.profile import load_profile
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.storage import writable_dir

if TYPE_CHECKING:
    import pandas as pd

    from keras_lexsem.experiments.overrides import Overrides

Added = Mapping[str, str | Path] | Sequence[str]
# No worker trains while the report is written, which takes a few seconds.
_SECONDS_BETWEEN_REPORTS = 300


def list_experiments() -> dict[str, str]:
    """Return the title of each table and figure that can be reproduced, by its ID."""
    return {name: item.title for item in declarations().values() for name in (item.id, *item.also)}


def estimate(
    ids: Sequence[str] = (),
    profile: str = "quick",
    workers: int | None = None,
    *,
    out: str | Path | None = None,
    config: str | Path | None = None,
    vectors: str | Path | None = None,
    corpus: str | Path | None = None,
    add: Added = (),
    search: int | None = None,
) -> list[str]:
    """Return lines that say what `reproduce` would run and download, and how long it may take on this machine.

    The arguments are those of `reproduce`, and it raises the same errors for bad ones. It writes and downloads nothing.
    """
    from keras_lexsem.experiments.estimate import estimate

    chosen, overrides = _checked(ids, profile, out, workers, config, vectors, corpus, add, search, download=False)
    return estimate(chosen, profile, overrides, workers or loky.cpu_count())


@remembering_interrupts()
def reproduce(
    ids: Sequence[str] = (),
    profile: str = "quick",
    out: str | Path = ".",
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    config: str | Path | None = None,
    vectors: str | Path | None = None,
    corpus: str | Path | None = None,
    add: Added = (),
    search: int | None = None,
    keep_records: bool = False,
    dry_run: bool = False,
) -> Path | None:
    """Run experiments and write their report. No finished run is repeated.

    A local run that trains starts by printing its estimated duration to stderr.
    In a long run, the report is also brought up to date every few minutes, when an experiment ends.

    Args:
        ids: Which tables and figures, or YAML files that declare your own; by default, all of the profile's.
        profile: `smoke`, `quick`, `full` or `paper`.
        out: The folder that gets `results/<profile>` and `figures/<profile>`.
        workers: How many local processes train; by default, one per core.
        scheduler: The address of a dask.distributed scheduler to train on instead.
        config: A search's `best.yaml`, whose hyperparameters replace those of its model's rows.
        vectors: A vector file or spec for the thesis's tables, or `paper` for the thesis's own.
        corpus: A text file for Li et al.'s tables, or `paper` for a whole Wikipedia.
        add: Rows of your own, by name or as `NAME=WHAT` texts. Each is a file of predictions, a config,
            or `file.py:function`.
        search: The number of trials of each search that the thesis ran, which then runs first, in any profile.
        keep_records: Count the records already in `out` as done, even if made on another machine.
        dry_run: Only say what it would cost.

    Returns:
        The path of `REPORT.md`, unless it is a dry run.
    """
    is_costly = load_profile(profile).costly or "paper" in (vectors, corpus)
    if dry_run or is_costly:
        lines = estimate(
            ids, profile, workers, out=out, config=config, vectors=vectors, corpus=corpus, add=add, search=search
        )
        say("\n".join(lines))
    if dry_run:
        return None
    chosen, overrides = _checked(ids, profile, out, workers, config, vectors, corpus, add, search, download=True)
    results = writable_dir(Path(out, "results", profile))
    writable_dir(Path(out, "figures", profile))
    if not is_costly and scheduler is None:
        _print_duration(chosen, profile, overrides, workers)

    from keras_lexsem.experiments.runner import Runner
    from keras_lexsem.report.writer import write_report
    from keras_lexsem.training.parallel.executor import Executor

    unreported: list[str] = []
    last_report = time.monotonic()
    with Executor(workers, scheduler) as executor:
        runner = Runner(profile, results, executor, keep_records, overrides)
        for number, declaration in enumerate(chosen, 1):
            if unreported and time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                write_report(profile, out, redraw=unreported)
                unreported, last_report = [], time.monotonic()
            say(f"[{number}/{len(chosen)}] {declaration.title}")
            try:
                runner.run(declaration)
            except LexsemError:
                if unreported:
                    write_report(profile, out, redraw=unreported)
                raise
            unreported.append(declaration.id)
    return write_report(profile, out, redraw=unreported)


def _print_duration(chosen: Sequence[Declaration], profile: str, overrides: Overrides, workers: int | None) -> None:
    """Print the estimator's total to stderr, unless no row trains."""
    from keras_lexsem.experiments.estimate import estimate
    from keras_lexsem.experiments.overrides import trains_on_pairs

    row_settings = (settings for item in chosen for _, settings in overrides.rows(item, profile))
    if any(trains_on_pairs(settings) or (settings.run and settings.task) for settings in row_settings):
        say(estimate(chosen, profile, overrides, workers or loky.cpu_count())[-1])


def _checked(
    ids: Sequence[str],
    profile: str,
    out: str | Path | None,
    workers: int | None,
    config: str | Path | None,
    vectors: str | Path | None,
    corpus: str | Path | None,
    add: Added,
    search: int | None,
    download: bool,
) -> tuple[list[Declaration], Overrides]:
    """Check a run's options, and return its experiments, with the added rows, and its overrides."""
    from keras_lexsem.experiments.additions import with_added_rows
    from keras_lexsem.experiments.estimate import first_dataset, lacking_files
    from keras_lexsem.experiments.overrides import Overrides
    from keras_lexsem.experiments.own_files import choose_with_files
    from keras_lexsem.experiments.resources import Resources
    from keras_lexsem.report.destination import check_destination
    from keras_lexsem.training.parallel.executor import check_workers
    from keras_lexsem.training.recipe import read_config

    chosen = choose_with_files(ids, profile)
    check_workers(workers)
    vectors, corpus = (None if value is None else str(value) for value in (vectors, corpus))
    overrides = Overrides(read_config(config), vectors, corpus, search)
    overrides.check(chosen, profile)
    if out is not None:
        check_destination(Path(out, "results", profile), Path(out, "figures", profile), chosen)
    resources = Resources(overrides.texts(profile))

    def test_of(settings: Settings) -> pd.DataFrame | None:
        if not download and lacking_files(first_dataset(settings).folders):
            return None
        return resources.dataset(settings.dataset, settings.bundled)[1].test

    return with_added_rows(chosen, _named_sources(add), profile, test_of), overrides


def _named_sources(add: Added) -> list[tuple[str, str]]:
    if isinstance(add, Mapping):
        return [(name, str(source)) for name, source in add.items()]
    return [text.partition("=")[::2] for text in ([add] if isinstance(add, str) else add)]
