"""What a fit leaves, as plain data, and its files. Nothing is pickled."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.pairs import COLUMNS, pair_frame
from keras_lexsem.storage import replacing, write_text

Weights = dict[str, list[np.ndarray]]
"""Groups of arrays by name, such as an encoder's kernels and biases, in Keras's order, under the encoder's letter."""


@dataclass(frozen=True)
class Learned:
    """A model's `weights` and, if it consults them when it answers, its labelled training `pairs`.

    A model of any relations has its `labels` here too, since those come from its data.
    """

    weights: Weights
    pairs: pd.DataFrame | None = None
    labels: LabelSet | None = None


def pairs_path(path: Path) -> Path:
    """Return where the training pairs are kept, given where the weights are."""
    return path.with_suffix(".pairs.json")


def labels_path(path: Path) -> Path:
    """Return where the labels are kept, given where the weights are."""
    return path.with_suffix(".labels.json")


def save_learned(path: Path, learned: Learned) -> None:
    """Write the weights as arrays named `F.0`, `F.1` and so on, and any pairs and labels beside them."""
    if learned.labels is not None:
        write_text(labels_path(path), TypeAdapter(LabelSet).dump_json(learned.labels, indent=2).decode())
    if learned.pairs is not None:
        write_text(pairs_path(path), json.dumps(learned.pairs[COLUMNS].to_numpy().tolist(), ensure_ascii=False))
    groups = learned.weights.items()
    arrays: dict[str, Any] = {f"{name}.{n}": array for name, group in groups for n, array in enumerate(group)}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, **arrays)


def read_learned(path: Path) -> Learned:
    """Read what `save_learned` wrote, or the weights of format 1."""
    weights: Weights = {}
    with np.load(path, allow_pickle=False) as arrays:
        for name in arrays.files:
            weights.setdefault(name.partition(".")[0], []).append(arrays[name])
    if "graph" in weights:
        # Format 1 kept the pairs among the weights: the words as the bytes of JSON, their numbers, and the labels.
        text, numbers, labels = weights.pop("graph")
        words = np.array(json.loads(text.tobytes()), object)
        return Learned(weights, pair_frame(zip(*words[numbers.T], labels, strict=True)))
    pairs = pair_frame(json.loads(beside.read_bytes())) if (beside := pairs_path(path)).exists() else None
    labels = (
        TypeAdapter(LabelSet).validate_json(beside.read_bytes()) if (beside := labels_path(path)).exists() else None
    )
    return Learned(weights, pairs, labels)
