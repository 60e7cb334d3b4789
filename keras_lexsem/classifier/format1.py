"""Convert a model that was saved in the older format 1 to format 2, without changing its predictions."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.console import say
from keras_lexsem.training.learned import Learned
from keras_lexsem.vectors.fasttext_training import model_path
from keras_lexsem.vectors.transformer import PLAIN_MEAN

_START_OF_A_PART = re.compile(r"\+(?=/|[A-Z]:\\|(?:spacy|hf|fasttext|ngrams):)")
_TRAINED_FASTTEXT = re.compile(r"fasttext:.+:\d+")


def upgraded_description(fields: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Return the fields of a format 1 `model.json`, with its single vector spec split into one record per source."""
    vectors = fields["vectors"]
    specs, fingerprints = _START_OF_A_PART.split(vectors["spec"]), vectors["fingerprint"].split("+")
    parts = [_source(spec, fingerprint, folder) for spec, fingerprint in zip(specs, fingerprints, strict=True)]
    # Format 1 made the whole spec relative as if it were one path, so only its first part is a valid relative path.
    if vectors["relative"]:
        parts[0]["relative"] = _START_OF_A_PART.split(vectors["relative"])[0]
    return fields | {"vectors": vectors | {"parts": parts, "partial_terms": True}}


def _source(spec: str, fingerprint: str, folder: Path) -> dict[str, Any]:
    path = Path(spec.removeprefix("hf:"))
    part = {"spec": spec, "name": spec, "relative": None}
    if path.is_absolute():
        part |= {"name": path.name, "relative": str(path)}
    if spec.startswith("hf:"):  # format 1 always used mean pooling, and its fingerprint includes the commit
        part["spec"] = (spec if path.is_absolute() else fingerprint) + PLAIN_MEAN
    elif _TRAINED_FASTTEXT.fullmatch(spec):  # training it again would give other vectors
        cached = model_path(fingerprint).resolve()
        part |= {"spec": str(cached), "relative": str(cached)}
        if cached.exists():
            say(
                f"{folder} needs {cached}. To keep that in its folder, run in Python: "
                f"RelationClassifier.load({str(folder)!r}).save({str(folder)!r}, overwrite=True)"
            )
    return part


def training_pairs(learned: Learned, words: list[str]) -> np.ndarray | None:
    """Return the training pairs of a `best` model, as positions in `words`. Other models did not keep theirs."""
    if learned.pairs is None:
        return None
    return np.stack([pd.Index(words).get_indexer(learned.pairs[side]) for side in ("word1", "word2")], axis=1)
