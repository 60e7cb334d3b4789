"""What a ready-made model consists of, and its file: a zip archive of plain arrays."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import BaseModel

from keras_lexsem.ready.stated import StatedPairs

# An encoding's entries are rounded to 16 levels. This step, in standard deviations, loses the least of a normal variable.
_LEVELS, _STEP = 16, 0.335
# These are slow to unpack from LZMA, which would gain little on them.
_DEFLATED = ("encodings", "plain-encoder")


class About(BaseModel):
    """A model's `name`, its transformer's `encoder` spec, and the `languages` of its vocabulary."""

    name: str
    encoder: str
    languages: tuple[str, ...]


@dataclass(frozen=True)
class Contents:
    """All that a ready-made model answers from.

    Attributes:
        about: Its description.
        words: The sources' words. The first of them, the commonest first, are the vocabulary.
        stated: The sources' pairs, by their words' places in `words`.
        encodings: `(vocabulary, width)`, made from more features than a user's machine has.
        in_language: `(languages, vocabulary)` truth values.
        matrices: Each relation's `W` of `models.AllPairs`, as `(relations - 1, width + 1, width + 1)`.
        centre: The mean direction of the transformer's vectors.
        plain_encoder: The kernels and biases that encode any other term from the transformer's vector.
        calibration: The arrays of `building/calibration.py`, by name.
    """

    about: About
    words: list[str]
    stated: StatedPairs
    encodings: np.ndarray
    in_language: np.ndarray
    matrices: np.ndarray
    centre: np.ndarray
    plain_encoder: list[np.ndarray]
    calibration: dict[str, np.ndarray]

    def to_bytes(self) -> bytes:
        """Return the file, without calibration. It has the encodings at four bits an entry, and the networks at half precision."""
        arrays = {
            "about": np.frombuffer(self.about.model_dump_json().encode(), np.uint8),
            "words": np.frombuffer("\n".join(self.words).encode(), np.uint8),
            "in-language": self.in_language,
            "matrices": self.matrices.astype(np.float16),
            "centre": self.centre,
            **{f"plain-encoder.{n}": array.astype(np.float16) for n, array in enumerate(self.plain_encoder)},
            **self.stated.arrays(),
            **_quantised(self.encodings),
        }
        return _with_arrays(b"", arrays)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Read what `to_bytes` returned."""
        arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))

        def group(prefix: str) -> dict[str, np.ndarray]:
            named = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
            return {name: array.astype(np.float32) for name, array in named.items()}

        return cls(
            about=About.model_validate_json(arrays["about"].tobytes()),
            words=arrays["words"].tobytes().decode().split("\n"),
            stated=StatedPairs.from_arrays(arrays),
            encodings=_restored(arrays["encodings"], arrays["encodings-scale"], arrays["encodings-mean"]),
            in_language=arrays["in-language"],
            matrices=arrays["matrices"].astype(np.float32),
            centre=arrays["centre"],
            plain_encoder=list(group("plain-encoder.").values()),
            calibration=group("calibration."),
        )


def with_calibration(content: bytes, calibration: Mapping[str, np.ndarray]) -> bytes:
    """Add a calibration to a file. It is fitted to the rounded weights, and so after the rest has been written."""
    return _with_arrays(content, {f"calibration.{name}": array for name, array in calibration.items()})


def _with_arrays(content: bytes, arrays: Mapping[str, np.ndarray]) -> bytes:
    extended = io.BytesIO(content)
    with zipfile.ZipFile(extended, "a") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # without today's date, the same model gives the same bytes
            entry.compress_type = zipfile.ZIP_DEFLATED if name.startswith(_DEFLATED) else zipfile.ZIP_LZMA
            with archive.open(entry, "w") as file:
                np.save(file, array, allow_pickle=False)
    return extended.getvalue()


def _quantised(encodings: np.ndarray) -> dict[str, np.ndarray]:
    """Return two entries to a byte, each word's step between levels, and the mean that they are measured from."""
    mean = encodings.mean(axis=0)
    steps = (_STEP * (encodings - mean).std(axis=1, keepdims=True)).astype(np.float16)
    levels = np.clip(np.floor((encodings - mean) / steps) + _LEVELS // 2, 0, _LEVELS - 1).astype(np.uint8)
    first, second = np.split(levels, 2, axis=1)
    return {"encodings": first * _LEVELS + second, "encodings-scale": steps, "encodings-mean": mean}


def _restored(packed: np.ndarray, steps: np.ndarray, mean: np.ndarray) -> np.ndarray:
    encodings = np.hstack([packed >> 4, packed & (_LEVELS - 1)]).astype(np.float32)
    encodings -= (_LEVELS - 1) / 2
    encodings *= steps.astype(np.float32)
    encodings += mean
    return encodings
