"""The named data sets, a file for each source. A new file here that calls `register` is all that adding one takes.

A set's frames have `word1`, `word2`, `label` and `subset`: a word class or `all`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from keras_lexsem.data.download import pin
from keras_lexsem.data.pairs import Splits, normal_form, pair_frame


class Pin(NamedTuple):
    """Where a file is published, and its checksum."""

    url: str
    sha256: str


@dataclass(frozen=True)
class Dataset:
    """What is known of a data set without reading it.

    Attributes:
        lexical: Whether its parts share no word.
        read: Takes the name's option, as in `spanish_hypernymy-random:cohypo`, if there are `options`.
        stand_in: The set to run on where this one cannot be had.
        folders: Those of the mirror that it is read from.
        pairs: Roughly how many training pairs it has.
        pins: Files that it reads with `fetch` and `sources.tsv` does not list, by their paths in a mirror.
        ignored_labels: Those that its published scores leave out of the average F1.
    """

    relation: str
    language: str
    lexical: bool
    read: Callable[..., Splits]
    stand_in: str | None = None
    folders: tuple[str, ...] = ()
    pairs: int = 3000
    options: tuple[str, ...] = ()
    pins: Mapping[str, Pin] = field(default_factory=dict, hash=False)
    ignored_labels: tuple[str, ...] = ()


REGISTERED: dict[str, Dataset] = {}


def register(name: str, dataset: Dataset) -> None:
    """Make a data set known by a name."""
    REGISTERED[name] = dataset
    for path, (url, sha256) in dataset.pins.items():
        pin(path, url, sha256)


def read_tsv(content: bytes, subset: str = "all") -> pd.DataFrame:
    """Read lines of two words and a yes or no, from a file that has passed its checksum. Quotes are part of terms."""
    rows = (line.split("\t") for line in content.decode().split("\n") if line.strip())
    pairs = pair_frame((normal_form(a), normal_form(b), int(label.strip() in ("1", "True"))) for a, b, label in rows)
    return pairs.assign(subset=subset)
