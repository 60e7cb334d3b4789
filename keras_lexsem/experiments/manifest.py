"""An experiment as it was run: all that its report needs, with the names of its records."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, model_validator

from keras_lexsem.experiments.declaration import Claim
from keras_lexsem.experiments.grouping import Grouping
from keras_lexsem.experiments.layout import Layout
from keras_lexsem.experiments.records import Record, read_record, write_record
from keras_lexsem.experiments.setup import Setup


class ManifestRow(BaseModel):
    """A declaration's row as it was run.

    Attributes:
        dataset: The data set that it ran on, which is a stand-in if `published_on` was not available.
        published_on: The data set of its published values.
        records: The names of the records that hold its scores.
        sources: The names of the searches and runs that those records were computed from.
    """

    model: str
    variant: str
    dataset: str
    published_on: str
    published: dict[str, list[float | None]]
    published_val_f1: float | None = None
    cause: str
    best_of: int | None
    setup: Setup = Setup()
    records: list[str] = []
    sources: list[str] = []

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Read a row of the first release, whose set-up is a list of sentences beside two fields about the vectors."""
        if not isinstance(fields.get("setup"), list):
            return fields
        vectors = fields.get("vectors", "")
        unlike = ["vectors"] if vectors and not fields.get("same_vectors") else []
        setup = Setup(vectors=vectors, unlike_the_paper=unlike, format_1_text="; ".join(fields["setup"]))
        return fields | {"setup": setup}

    @property
    def on_stand_in(self) -> bool:
        """Whether it ran on other data than its published values are for."""
        return self.dataset != self.published_on

    @property
    def name(self) -> str:
        """How a claim refers to it: `model`, or `model:variant`."""
        return f"{self.model}:{self.variant}" if self.variant else self.model


class Manifest(BaseModel):
    """A declaration as it was run. Most fields are copied from the `Declaration`.

    Attributes:
        controls: The description of each control that was run, by its variant.
        groupings: How the test pairs of each data set are grouped for resampling.
    """

    id: str
    also: list[str]
    title: str
    metrics: list[str]
    tolerance: float | None
    figure: str | None
    layout: Layout = Layout()
    names: dict[str, str] = {}
    choices: list[str]
    controls: dict[str, str]
    claims: list[Claim] = []
    published_caveats: dict[str, str] = {}
    rows: list[ManifestRow]
    groupings: dict[str, Grouping] = {}

    def is_control(self, variant: str) -> bool:
        """Tell whether any part of a variant is one of the controls."""
        return not self.controls.keys().isdisjoint(variant.split("+"))


def read_manifests(results: Path) -> list[Manifest]:
    """Return the manifest of every experiment that has finished in a results folder."""
    return [Manifest(**read_record(path)) for path in sorted(results.glob("experiments/*.json"))]


def read_records(results: Path, manifest: Manifest) -> dict[str, Record]:
    """Return the records that hold an experiment's scores, by their names."""
    return {key: read_record(results / "records" / f"{key}.json") for row in manifest.rows for key in row.records}


def write_manifest(results: Path, manifest: Manifest) -> set[str]:
    """Write a manifest, and return the names of the records that no manifest needs any longer."""

    def needed() -> set[str]:
        return {key for item in read_manifests(results) for row in item.rows for key in row.records + row.sources}

    before = needed()
    write_record(results / "experiments" / f"{manifest.id}.json", manifest.model_dump(exclude_defaults=True))
    return before - needed()
