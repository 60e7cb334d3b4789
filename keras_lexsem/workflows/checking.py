"""Compares a run's scores with the reference, for `lexsem reproduce --check` and for the end of every run."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.analyses import ANALYSES
from keras_lexsem.experiments.declaration import Declaration, Settings
from keras_lexsem.experiments.own_files import choose_with_files
from keras_lexsem.report import reference as committed
from keras_lexsem.report.checking import Check, check_scores
from keras_lexsem.report.score_summary import summarise_section
from keras_lexsem.report.section import read_sections


def reference_scores(profile: str, out: str | Path, reference: str | Path | None) -> bytes:
    """Return the `scores.csv` to compare with: the one named, or else the clone's."""
    path = Path(reference or committed.REFERENCE_DIRECTORY / "scores.csv")
    if not path.is_file():
        raise LexsemError(f"there is no reference at {path}; name a scores.csv with --reference")
    if path.resolve() != Path(out, "results", profile, "scores.csv").resolve():
        return path.read_bytes()
    # The run replaces this file, so the reference is its committed version.
    command = ["git", "-C", str(path.parent), "show", f"HEAD:./{path.name}"]
    shown = subprocess.run(command, capture_output=True) if shutil.which("git") else None
    if shown is None or shown.returncode:
        raise LexsemError(f"the run would replace its reference, {path}, which git does not have; use --out")
    return shown.stdout


def check(
    ids: Sequence[str] = (), profile: str = "quick", out: str | Path = ".", reference: str | Path | None = None
) -> Check:
    """Compare the scores in `out` with the committed `full` ones, or with another `scores.csv`.

    Only cells with the same vectors, data and epochs are compared. `differing` has those that are more
    than four standard errors of the seeds apart, and `unchecked` those that could not be checked, with the reason.

    Args:
        ids: The experiments to check, as for `reproduce`; by default, all of the profile's.
        profile: The profile that was run.
        out: The directory that holds `results/<profile>`.
        reference: A `scores.csv` to use in place of the committed one.

    Returns:
        The outcome of the check.

    Raises:
        LexsemError: If there is no reference, or if no cell can be checked.
    """
    found = _check_declarations(choose_with_files(ids, profile), profile, out, reference)
    if not found.compared:
        reasons = "; ".join(found.unchecked.reason.unique()) or "the run has no scores"
        raise LexsemError(f"nothing was checked ({reasons}); try --profile full")
    return found


def summarise_scores(
    ids: Sequence[str] = (), profile: str = "quick", out: str | Path = ".", reference: str | Path | None = None
) -> list[str]:
    """Count each table's scores that are within the tolerance of the published ones and that agree with the reference.

    Agreement follows the rule of `check`. If there is no reference, the lines say so.

    Args:
        ids: The experiments to summarise, as for `reproduce`; by default, all of the profile's.
        profile: The profile that was run.
        out: The directory that holds `results/<profile>`.
        reference: A `scores.csv` to use in place of the committed one.

    Returns:
        A line for each of those experiments that has measured scores.

    Raises:
        LexsemError: If `out` has no results, or if `reference` is given and is not a readable `scores.csv`.
    """
    chosen = choose_with_files(ids, profile)
    chosen_ids, sections = {item.id for item in chosen}, read_sections(Path(out, "results", profile))
    try:
        outcome = _check_declarations(chosen, profile, out, reference)
    except LexsemError:
        if reference is not None:
            raise
        outcome = None
    lines = (summarise_section(section, outcome) for section in sections if section.manifest.id in chosen_ids)
    return [line for line in lines if line]


def _check_declarations(
    chosen: Sequence[Declaration], profile: str, out: str | Path, reference: str | Path | None
) -> Check:
    results_directory, table_ids = Path(out, "results", profile), [item.id for item in chosen]
    ours, theirs = (results_directory / "scores.csv").read_bytes(), reference_scores(profile, out, reference)
    counted = [item.id for item in chosen if all(_only_counts(settings) for _, settings in item.resolve(profile))]
    row_matches: dict[tuple[str, ...], committed.RowMatch] = {}
    if reference is None:
        # Counting data again gives identical records, so those say nothing about being copies.
        references = committed.read_references(results_directory, set(table_ids) - set(counted))
        for section in read_sections(results_directory) if references else ():
            if experiment := references.get(section.manifest.id):
                by_row = {id(row): experiment.match_row(row, section.records) for row in section.manifest.rows}
                row_matches |= {cell.key: by_row[id(cell.origin)] for cell in section.cells}
    return check_scores(ours, theirs, table_ids, counted, row_matches)


def _only_counts(settings: Settings) -> bool:
    return not settings.run or (settings.analysis is not None and ANALYSES[settings.analysis].exact)
