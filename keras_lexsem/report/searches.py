"""Writes the trials of the experiments' hyperparameter searches as CSV files and plots."""

import re
from collections.abc import Iterable
from pathlib import Path

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.manifest import Manifest
from keras_lexsem.experiments.records import Record, read_record
from keras_lexsem.report.figures.search_plot import write_search_plot
from keras_lexsem.report.figures.style import figure_paths
from keras_lexsem.storage import refresh_text
from keras_lexsem.tuning.trials import RESULT_COLUMNS, tabulate_trials

_SUBDIRECTORY = "searches"


def write_searches(results_directory: Path, figures_directory: Path, manifests: Iterable[Manifest]) -> list[Path]:
    """Write `searches/ID-MODEL-DATASET.csv` and a plot of the same name for each search of each experiment.

    A plot is redrawn only if its trials have changed. The files of a search that no experiment uses are deleted.

    Args:
        results_directory: The profile's results, which has the records and gets the CSV files.
        figures_directory: The profile's figures, which gets the plots as PDF and PNG.
        manifests: All of the profile's experiments.

    Returns:
        The paths of the CSV files.

    Raises:
        LexsemError: A file of that name exists and is not a table of trials.
    """
    csv_directory, plot_directory = results_directory / _SUBDIRECTORY, figures_directory / _SUBDIRECTORY
    manifests, paths = list(manifests), []
    for manifest in manifests:
        for name, record in _find_searches(results_directory, manifest).items():
            path, trials = csv_directory / f"{name}.csv", tabulate_trials(record["trials"])
            if path.exists() and not _is_trial_table(path):
                raise LexsemError(f"{path} would be replaced, and is not from an earlier run; move it")
            text = trials.to_csv(index=False, lineterminator="\n")
            is_current = path.exists() and path.read_bytes() == text.encode()
            if not (is_current and all(map(Path.exists, figure_paths(plot_directory / name)))):
                write_search_plot(trials, plot_directory / name)
            refresh_text(path, text)
            paths.append(path)
    for manifest in manifests:
        for path in filter(_is_trial_table, set(csv_directory.glob(f"{manifest.id}-*.csv")).difference(paths)):
            for stale_path in (*figure_paths(plot_directory / path.stem), path):
                stale_path.unlink(missing_ok=True)
    return paths


def _find_searches(results_directory: Path, manifest: Manifest) -> dict[str, Record]:
    """Return an experiment's search records by file name. A shared search is named after the row that was searched."""
    searches: dict[str, Record] = {}
    for key in dict.fromkeys(key for row in manifest.rows for key in row.sources):
        path = results_directory / "records" / f"{key}.json"
        # No score rests on a source record, so a results directory may have been copied without them.
        record = read_record(path) if path.exists() else {}
        if "trials" not in record:
            continue
        rows = [row for row in manifest.rows if key in row.sources]
        row = next((row for row in rows if row.model == record["recipe"]["model"]), rows[0])
        name = re.sub(r"[^\w.+=-]", "_", f"{manifest.id}-{row.model}-{record.get('dataset', row.dataset)}")
        searches[f"{name}-{key}" if name in searches else name] = record
    return searches


def _is_trial_table(path: Path) -> bool:
    return path.read_bytes().startswith(",".join(RESULT_COLUMNS).encode())
