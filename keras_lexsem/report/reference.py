"""Reads the reference, which is the committed results of the `full` profile in a clone."""

import csv
import io
import subprocess
import tarfile
import tempfile
from collections.abc import Collection, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.manifest import Manifest, ManifestRow, read_manifests, read_records
from keras_lexsem.experiments.records import Record
from keras_lexsem.report.comparisons import Verdict

REFERENCE_DIRECTORY = Path(__file__).parents[2] / "results" / "full"
"""It exists only in a clone."""


class RowMatch(Enum):
    """How a row of a run relates to the reference's row of the same name and data set."""

    COPIED = auto()
    """Its records are identical to the reference's, so it may be the same run."""
    SAME_SETUP = auto()
    OTHER_SETUP = auto()


class Reference(NamedTuple):
    """One experiment of the reference.

    Attributes:
        manifest: The experiment as it was run.
        records: Its records by key.
        verdicts: The committed verdicts by the text of their claims.
    """

    manifest: Manifest
    records: Mapping[str, Record]
    verdicts: Mapping[str, Verdict]

    def match_row(self, row: ManifestRow, records: Mapping[str, Record]) -> RowMatch:
        """Tell whether a row of another run can be compared with this reference.

        A record's key is a hash of its configuration. So two rows that share a key have the same set-up even if they
        describe it differently, as when one searched for the hyperparameters that the other was given. A record also
        holds its training time, so an independent repetition rarely equals it.

        Args:
            row: The other run's row.
            records: The other run's records by key.

        Returns:
            The relation between the row and its counterpart. It is `OTHER_SETUP` if there is no counterpart.
        """
        if row.records and all(self.records.get(key) == records[key] for key in row.records):
            return RowMatch.COPIED
        counterparts = (item for item in self.manifest.rows if (item.name, item.dataset) == (row.name, row.dataset))
        if any(item.setup.text == row.setup.text or set(item.records) & set(row.records) for item in counterparts):
            return RowMatch.SAME_SETUP
        return RowMatch.OTHER_SETUP


def is_reference_directory(results_directory: Path) -> bool:
    """Tell whether a run into a directory overwrites the reference.

    Args:
        results_directory: The run's `results/<profile>`.

    Returns:
        Whether it is `REFERENCE_DIRECTORY`.
    """
    return results_directory.resolve() == REFERENCE_DIRECTORY.resolve()


def read_references(results_directory: Path, experiment_ids: Collection[str]) -> dict[str, Reference]:
    """Read the experiments that a run is compared with.

    Args:
        results_directory: The run's `results/<profile>`. If it is the reference's own directory, the version in git's
            `HEAD` is read.
        experiment_ids: The experiments to read.

    Returns:
        Those that the reference has, by ID. It is empty if there is no reference, or if it is unreadable.
    """
    if not (REFERENCE_DIRECTORY / "experiments").is_dir():
        return {}
    try:
        if not is_reference_directory(results_directory):
            return _read_directory(REFERENCE_DIRECTORY, experiment_ids)
        command = ["git", "-C", str(REFERENCE_DIRECTORY), "archive", "HEAD", "experiments", "records", "claims.csv"]
        archive = subprocess.run(command, capture_output=True, check=False)
        if archive.returncode:
            return {}
        with tempfile.TemporaryDirectory() as directory, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(directory, filter="data")
            return _read_directory(Path(directory), experiment_ids)
    except (LexsemError, OSError, ValueError, KeyError) as error:
        say(f"The reference in {REFERENCE_DIRECTORY} is ignored, because it cannot be read: {error}")
        return {}


def _read_directory(directory: Path, experiment_ids: Collection[str]) -> dict[str, Reference]:
    with (directory / "claims.csv").open(encoding="utf-8", newline="") as file:
        claim_rows = list(csv.DictReader(file))
    return {
        manifest.id: Reference(
            manifest,
            read_records(directory, manifest),
            {row["claim"]: Verdict(row["verdict"]) for row in claim_rows if row["table"] == manifest.id},
        )
        for manifest in read_manifests(directory)
        if manifest.id in experiment_ids
    }
