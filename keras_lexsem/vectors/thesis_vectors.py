"""The thesis's English vectors, as far as they can be had without hours of training or a download of 4.5 GB."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from keras_lexsem.data.download import fetch
from keras_lexsem.storage import replacing
from keras_lexsem.vectors.scaling import rescaled
from keras_lexsem.vectors.source import Dictionary, Found, Source

ENWIK9_FILE = Path(__file__).with_name("bundled") / "enwik9.npz"
CC_FILES = ("cc_en_300/vectors.bin", "cc_en_300/vocab.json")

_LARGEST_CODE = 127
_NEWTON_STEPS = 6
_RIDGE_PENALTY = 1.0


def write_quantised(path: Path, terms: Sequence[str], matrix: np.ndarray) -> None:
    """Write vectors as int8 codes with a float32 scale for each row, which `read_quantised` reads."""
    scales = (np.abs(matrix).max(axis=1, keepdims=True) / _LARGEST_CODE).astype(np.float32)
    codes = np.rint(matrix / np.maximum(scales, np.finfo(np.float32).tiny)).astype(np.int8)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, terms=np.frombuffer(json.dumps(terms).encode(), np.uint8), codes=codes, scales=scales)


@cache
def read_quantised(path: Path) -> Mapping[str, np.ndarray]:
    """Return the float32 vector of each term in a file that `write_quantised` wrote."""
    with np.load(path) as arrays:
        return dict(zip(json.loads(arrays["terms"].tobytes()), arrays["codes"] * arrays["scales"], strict=True))


def restore_directions(centred: np.ndarray) -> np.ndarray:
    """Return unit vectors `u`, given any positive multiples of `u - mean(u)`.

    With `x` a row at unit length and `m` the mean, `u = m + t x` for the `t > 0` that gives `u` unit length. Newton's
    method finds the `m` at which the mean of `t x` is 0.
    """
    directions, mean = rescaled(centred.astype(np.float32), 1.0), np.zeros(centred.shape[1], np.float32)
    for _ in range(_NEWTON_STEPS):
        projections = (directions @ mean)[:, None]
        roots = np.sqrt(projections**2 + 1 - mean @ mean)
        offsets = (roots - projections) * directions
        restored = mean + offsets
        # The gradient of `t` with respect to `m` is `-u / root`.
        mean = mean + np.linalg.solve(directions.T @ (restored / roots), offsets.sum(axis=0))
    return restored


class BundledEnwik9(Source):
    """`thesis:enwik9`: `fasttext:enwik9:5` for the terms of the thesis's English data sets, quantised to 8 bits.

    `reproduce/build_thesis_vectors.py` builds the file.
    """

    spec = name = "thesis:enwik9"
    fingerprint = "thesis:enwik9:95fcecbbf9c6"
    approximates = "fasttext:enwik9:5"
    note = (
        "The vectors are our own training of fastText on enwik9. The thesis's could not be recovered exactly: our"
        " cosine distances correlate at 0.84 with the 39 that it prints, and are 0.18 larger on average."
    )
    cached = False

    def compute(self, terms: Sequence[str]) -> Found:
        vectors = read_quantised(ENWIK9_FILE)
        return {term: vectors[term] for term in terms if term in vectors}

    def vocabulary(self, limit: int) -> list[str]:
        return list(islice(read_quantised(ENWIK9_FILE), limit))


class PartialCommonCrawl(Dictionary):
    """`thesis:cc.en.300`: the unit vectors of 41,158 words of `cc.en.300`, and a linear map for other terms.

    The map is a ridge regression from `thesis:enwik9`, fitted on the words that both have.
    """

    spec = name = "thesis:cc.en.300"
    fingerprint = f"thesis:cc.en.300:{BundledEnwik9.fingerprint}"
    approximates = "fasttext:cc.en.300"
    note = (
        "The vectors are the directions of cc.en.300 for 90% of the words, and are mapped from our enwik9 vectors for"
        " the rest. Their lengths are lost."
    )

    def rows(self, tokens: Collection[str]) -> Found:
        codes_path, words_path = map(fetch, CC_FILES)
        words = json.loads(words_path.read_bytes())["words"]
        codes = np.fromfile(codes_path, np.int8).reshape(len(words), -1)
        known, enwik9 = dict(zip(words, restore_directions(codes), strict=True)), read_quantised(ENWIK9_FILE)
        found = {token: known[token] for token in tokens if token in known}
        if others := [token for token in tokens if token not in known and token in enwik9]:
            found |= zip(others, map_vectors(enwik9, known, others), strict=True)
        return {token: rescaled(vector, 1.0) for token, vector in found.items()}


def map_vectors(source: Mapping[str, np.ndarray], target: Mapping[str, np.ndarray], terms: Sequence[str]) -> np.ndarray:
    """Predict the `target` vectors of some terms from the directions of their `source` vectors."""
    from sklearn.linear_model import Ridge

    def stack_directions(words: Sequence[str]) -> np.ndarray:
        return rescaled(np.array([source[word] for word in words], float), 1.0)

    shared = [word for word in target if word in source]
    regression = Ridge(_RIDGE_PENALTY).fit(stack_directions(shared), np.array([target[word] for word in shared]))
    return np.asarray(regression.predict(stack_directions(terms)), np.float32)
