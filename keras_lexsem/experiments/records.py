"""Records: the JSON files that hold each run's results, and where they are kept."""

import base64
import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_dir, refresh_text

FORMAT = 1
Record = dict[str, Any]


def pack(bits: np.ndarray) -> str:
    """Return boolean values as compressed text."""
    return base64.b64encode(zlib.compress(np.packbits(np.asarray(bits, bool)).tobytes(), 9)).decode()


def unpack(text: str, count: int) -> np.ndarray:
    """Undo `pack`."""
    return np.unpackbits(np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8), count=count).astype(bool)


def pack_numbers(numbers: np.ndarray) -> str:
    """Return integers as compressed text."""
    return base64.b64encode(zlib.compress(np.asarray(numbers, "<u4").tobytes(), 9)).decode()


def unpack_numbers(text: str) -> np.ndarray:
    """Undo `pack_numbers`."""
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<u4").astype(int)


def write_record(path: Path, record: Record) -> None:
    """Write a record or a manifest, with the format's version."""
    refresh_text(path, json.dumps({"format": FORMAT, **record}, ensure_ascii=False, allow_nan=False) + "\n")


def read_record(path: Path) -> Record:
    """Read what `write_record` wrote."""
    try:
        record = dict(json.loads(path.read_bytes()))
    except ValueError as error:
        raise LexsemError(f"{path} is damaged; delete it and run its experiment again") from error
    if record.get("format") != FORMAT:
        raise LexsemError(f"{path} has format {record.get('format')}, which needs a later keras-lexsem")
    return record


class RecordStore:
    """The records of one profile's results.

    A run counts as done when this machine's cache has its record. Records that are only in the results
    folder, such as the committed ones of a fresh clone, count only with `keep`.
    """

    def __init__(self, results: Path, keep: bool = False) -> None:
        self._results = results / "records"
        self._cache = cache_dir("runs")
        self._keep = keep

    def get(self, key: str) -> Record | None:
        """Return a finished run's record, and copy it into the results folder."""
        record = self.peek(key)
        if record is not None:
            write_record(self._results / f"{key}.json", record)
        return record

    def peek(self, key: str) -> Record | None:
        """Return a finished run's record, without copying it."""
        paths = [self._results / f"{key}.json"] * self._keep + [self._cache / f"{key}.json"]
        return next((read_record(path) for path in paths if path.exists()), None)

    def put(self, key: str, record: Record) -> None:
        """Save a record in the cache and in the results folder."""
        for folder in (self._cache, self._results):
            write_record(folder / f"{key}.json", record)

    def weights_path(self, key: str) -> Path:
        """Return where the cache keeps a run's weights, if an analysis needs them."""
        return self._cache / f"{key}.npz"

    def prune(self, dropped: Collection[str]) -> None:
        """Delete records from the results folder. The cache keeps those that were made on this machine."""
        for key in dropped:
            (self._results / f"{key}.json").unlink(missing_ok=True)
