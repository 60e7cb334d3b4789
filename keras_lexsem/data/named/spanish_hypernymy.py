"""The thesis's Spanish hypernymy set, with its four training files."""

from functools import cache, partial

import pandas as pd

from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, read_tsv, register
from keras_lexsem.data.pairs import Splits, shares_pair

SPANISH_TRAINING = ("base", "cohypo", "basePattern", "patternCohypo")


@cache
def _spanish_file(part: str, split: str, version: str) -> pd.DataFrame:
    return read_tsv(fetch(f"spanish_hypernymy/{part}_{split}_split_{version}.txt").read_bytes())


def spanish_hypernymy(split: str, training: str = "base") -> Splits:
    """Read one of the training files, with both test files."""
    test = pd.concat(
        [
            _spanish_file("Test", split, "base").assign(variant=""),
            _spanish_file("Test", split, "cohypo").assign(variant="cohypo-test"),
        ],
        ignore_index=True,
    )
    train = _spanish_file("Train", split, training)
    test["leaked"] = shares_pair(test, train, ordered=True)
    return Splits(train, _spanish_file("Val", split, "base"), test)


for split, in_file_names, pairs in (("random", "random", 75_000), ("lexical", "lex", 33_000)):
    read, stand_in = partial(spanish_hypernymy, in_file_names), f"wordnet_hypernymy-{split}"
    register(
        f"spanish_hypernymy-{split}",
        Dataset("hypernymy", "es", split == "lexical", read, stand_in, ("spanish_hypernymy",), pairs, SPANISH_TRAINING),
    )
