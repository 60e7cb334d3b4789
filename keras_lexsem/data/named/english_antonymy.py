"""Nguyen et al.'s (2017) antonyms and synonyms, and Xie and Zeng's (2021) lexical split of them."""

from functools import partial

import pandas as pd

from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, read_tsv, register
from keras_lexsem.data.pairs import WORD_CLASSES, Splits


def by_word_class(folder: str) -> Splits:
    """Read antonymy files in Nguyen et al.'s layout."""

    def part(name: str) -> pd.DataFrame:
        files = {subset: fetch(f"{folder}/{subset}-pairs.{name}") for subset in WORD_CLASSES.values()}
        return pd.concat([read_tsv(path.read_bytes(), subset) for subset, path in files.items()], ignore_index=True)

    return Splits(*map(part, Splits._fields))


for name, split, pairs in (("nguyen2017", "random", 11_000), ("xie2021_lexical", "lexical", 7000)):
    read = partial(by_word_class, name)
    register(name, Dataset("antonymy", "en", split == "lexical", read, f"wordnet_antonymy-{split}", (name,), pairs))
