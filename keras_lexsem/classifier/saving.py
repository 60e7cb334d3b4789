"""A model's folder: JSON and plain arrays, so that loading it runs no code, except a user's own model's."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from keras_lexsem.classifier import format1
from keras_lexsem.classifier.saved_vectors import KEPT_FILE, SavedVectors, find_sources, keep_file, record_sources
from keras_lexsem.classifier.trained import HeldOutScore, TrainedModel
from keras_lexsem.data.pairs import check_relation
from keras_lexsem.errors import LexsemError
from keras_lexsem.ready import READY_MODELS
from keras_lexsem.storage import (
    file_fingerprint,
    is_scratch,
    replacing,
    sha256_of,
    staging,
    writable_dir,
    write_text,
)
from keras_lexsem.training.families import family_of
from keras_lexsem.training.family import WEIGHTS_FILE
from keras_lexsem.training.rules import Rule
from keras_lexsem.vectors import open_source

FORMAT = 2
_DESCRIPTION, _WORDS = "model.json", "words.json"

UserLabel = str | bool | int | float


class _Description(BaseModel):
    format: int
    relation: str
    recipe: dict[str, Any]
    rule: Rule
    slope: float
    val_f1: float
    held_out: HeldOutScore | None = None
    vectors: SavedVectors
    labels: tuple[UserLabel, ...] | None
    one_way: bool = False
    checksums: dict[str, str]


def model_files(folder: Path) -> list[Path]:
    """Return those files in a folder that are a model's."""
    names = {_DESCRIPTION, WEIGHTS_FILE, _WORDS}
    with suppress(OSError, ValueError, LookupError, TypeError):  # a damaged description lists nothing
        names.update(json.loads((folder / _DESCRIPTION).read_bytes())["checksums"])
    return [path for path in folder.iterdir() if path.name in names or KEPT_FILE.fullmatch(path.name)]


def check_destination(folder: Path, overwrite: bool) -> None:
    """Make sure that saving to a folder would destroy nothing, except an earlier model if asked to."""
    held = {path for path in folder.iterdir() if not is_scratch(path)} if folder.is_dir() else set()
    is_model = {_DESCRIPTION, WEIGHTS_FILE, _WORDS} <= {path.name for path in held} and held == set(model_files(folder))
    if (held and not is_model) or (folder.exists() and not folder.is_dir()):
        raise LexsemError(f"{folder} exists and holds something other than a model; name a new folder")
    if held and not overwrite:
        raise LexsemError(f"{folder} holds a model already; use --force to replace it")
    writable_dir(folder if folder.exists() else folder.resolve().parent)


@contextmanager
def _writing(folder: Path, names: list[str]) -> Iterator[Path]:
    """Yield a scratch folder for these files. A folder that exists stays, since a shell may be in it."""
    if not folder.exists():
        with replacing(folder) as scratch:
            scratch.mkdir()
            yield scratch
        return
    outdated = [path for path in model_files(folder) if path.name not in names]
    with staging([folder / name for name in names]) as scratch:
        yield scratch
    for path in outdated:
        path.unlink()


def save_model(
    model: TrainedModel, folder: Path, overwrite: bool = False, labels: tuple[UserLabel, ...] | None = None
) -> None:
    """Write a model's folder, whole or not at all. `labels` are an estimator's names for its answers."""
    check_destination(folder, overwrite)
    folder, source = folder.resolve(), model.source
    parts, to_keep = record_sources(source, folder)
    checked = [*to_keep, *model.recipe.family.files, _WORDS]
    with _writing(folder, [*checked, _DESCRIPTION]) as scratch:
        for name, original in to_keep.items():
            keep_file(original, scratch / name)
        model.recipe.family.save(model.recipe, model.learned, scratch)
        words = {
            "words": model.words,
            "signature": [[float(f"{x:.5g}") for x in row] for row in model.signature],
            "pairs": None if model.seen_pairs is None else model.seen_pairs.ravel().tolist(),
        }
        write_text(scratch / _WORDS, json.dumps(words, ensure_ascii=False))
        description = _Description(
            format=FORMAT,
            relation=model.relation,
            recipe=model.recipe.model_dump(),
            rule=model.rule,
            slope=model.slope,
            val_f1=model.val_f1,
            held_out=model.held_out,
            vectors=SavedVectors(
                name=source.name,
                fingerprint=source.fingerprint,
                width=model.width,
                parts=parts,
                partial_terms=model.partial_terms,
            ),
            labels=labels,
            one_way=model.one_way,
            checksums={name: sha256_of(scratch / name) for name in checked},
        )
        write_text(scratch / _DESCRIPTION, description.model_dump_json(indent=2) + "\n")


def _describe(folder: Path) -> _Description:
    if not (folder / _DESCRIPTION).is_file():
        ready = f"the ready-made models are {' and '.join(READY_MODELS)}"
        raise LexsemError(f"{folder} is not a model's folder: it has no {_DESCRIPTION}; {ready}")
    try:
        fields = dict(json.loads((folder / _DESCRIPTION).read_bytes()))
        if fields.get("format") not in (1, FORMAT):
            raise LexsemError(f"{folder} has format {fields.get('format')}; this keras-lexsem reads up to {FORMAT}")
        return _Description(**(format1.upgraded_description(fields, folder) if fields["format"] == 1 else fields))
    except (ValueError, TypeError, KeyError) as error:
        raise LexsemError(f"{folder / _DESCRIPTION} is damaged") from error


def load_with_labels(folder: Path, vectors: str | Path | None) -> tuple[TrainedModel, tuple[UserLabel, ...] | None]:
    """Read a model's folder, and return the model and the `labels` that it was saved with."""
    about = _describe(folder)
    kept = [part.relative for part in about.vectors.parts if part.kept and part.relative and not vectors]
    family = family_of(str(about.recipe.get("model")))
    for name in (*(family.files if about.format == FORMAT else [WEIGHTS_FILE]), _WORDS, *kept):
        if not (folder / name).is_file() or file_fingerprint(folder / name) != about.checksums.get(name):
            raise LexsemError(f"{folder / name} is missing or damaged: it is not the file that was saved")
    try:
        recipe, learned = family.load(about.recipe, folder)
        seen = json.loads((folder / _WORDS).read_bytes())
    except (ValueError, OSError, zipfile.BadZipFile) as error:
        raise LexsemError(f"{folder} is damaged: {error}") from error
    pairs = format1.training_pairs(learned, seen["words"]) if about.format == 1 else seen["pairs"]
    model = TrainedModel(
        relation=check_relation(about.relation),
        recipe=recipe,
        learned=learned,
        rule=about.rule,
        slope=about.slope,
        source=open_source(vectors) if vectors else find_sources(folder, about.vectors.parts),
        width=about.vectors.width,
        words=seen["words"],
        signature=np.array(seen["signature"], np.float32),
        val_f1=about.val_f1,
        seen_pairs=None if pairs is None else np.reshape(pairs, (-1, 2)),
        held_out=about.held_out,
        partial_terms=about.vectors.partial_terms,
        one_way=about.one_way,
    )
    model.check_vectors(about.vectors.name, every_word=model.source.fingerprint != about.vectors.fingerprint)
    return model, about.labels
