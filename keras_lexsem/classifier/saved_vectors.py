"""How a model's folder records its vectors, keeps those that cannot be had again, and finds the others."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.fasttext_training import model_path
from keras_lexsem.vectors.joined import Joined
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.transformer import PLAIN_MEAN

KEPT_FILE = re.compile(r"vectors-\d+\.bin")
"""The name of a file of vectors inside a model's folder."""


class SavedSource(BaseModel):
    """One of the sources that a model's vectors join.

    `relative` is the path of its file or folder from the model's folder, and is tried before the `spec`.
    """

    spec: str
    name: str
    relative: str | None = None

    @property
    def kept(self) -> bool:
        """Whether its file is inside the model's folder."""
        return bool(KEPT_FILE.fullmatch(self.relative or ""))


class SavedVectors(BaseModel):
    """A model's vectors. `partial_terms` is as in `TrainedModel`."""

    name: str
    fingerprint: str
    width: int
    parts: list[SavedSource]
    partial_terms: bool = False


def record_sources(source: Source, folder: Path) -> tuple[list[SavedSource], dict[str, Path]]:
    """Return the record of each of a source's parts, and the files to keep in the model's folder, by new name."""
    records, to_keep = [], {}
    for number, part in enumerate(source.parts, 1):
        relative = None if part.path is None else os.path.relpath(part.path, folder)
        if part.path is not None and _must_keep(part.path):
            relative = f"vectors-{number}.bin"
            to_keep[relative] = part.path
        records.append(SavedSource(spec=part.spec, name=part.name, relative=relative))
    return records, to_keep


def _must_keep(path: Path) -> bool:
    """No two trainings of fastText give the same vectors, and neither the cache nor another model will last."""
    return path.parent.resolve() == model_path("any").parent.resolve() or bool(KEPT_FILE.fullmatch(path.name))


def keep_file(original: Path, copy: Path) -> None:
    """Give a file that is never changed a second name, which takes no space on the same disk, or else copy it."""
    try:
        copy.hardlink_to(original)
    except OSError:
        shutil.copyfile(original, copy)


def find_sources(folder: Path, parts: Sequence[SavedSource]) -> Source:
    """Return a model's vectors: each from its old place relative to the folder, its old path, or beside the folder."""
    sources = [_find(folder.resolve(), part) for part in parts]
    return sources[0] if len(sources) == 1 else Joined(sources)


def _find(folder: Path, part: SavedSource) -> Source:
    if part.relative is None:
        try:
            return open_source(part.spec)
        except LexsemError as error:
            raise LexsemError(f"the model's vectors, {part.name}, cannot be had: {error}") from error
    prefix = next((kind for kind in ("hf:", "int8:") if part.spec.startswith(kind)), "")
    option = PLAIN_MEAN if prefix and part.spec.endswith(PLAIN_MEAN) else ""
    old_path = Path(part.spec.removeprefix(prefix).removesuffix(option))
    places = (
        [folder / part.relative] if part.kept else [folder / part.relative, old_path, folder.parent / old_path.name]
    )
    if (path := next(filter(Path.exists, places), None)) is None:
        raise LexsemError(f"the model's vectors, {part.name}, are not here; name them with --vectors")
    source = open_source(f"{prefix}{path}{option}")
    if part.kept:
        source.name = part.name
    return source
