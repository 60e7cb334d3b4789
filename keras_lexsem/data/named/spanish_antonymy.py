"""The thesis's Spanish antonymy set, which is not public, and the one that we build in its place."""

from dataclasses import replace
from functools import cache, partial

import pandas as pd

from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, register
from keras_lexsem.data.pairs import Splits, with_reversed
from keras_lexsem.errors import UnavailableError

# Table 17's random split has 64,140 antonyms among 392,605 pairs.
_SPANISH_ANTONYM_SHARE = 64_140 / 392_605
_RESOURCES = ("spanish_wordnet", "spanish_thesaurus", "spanish_frequencies")


@cache
def spanish_antonymy_pairs() -> pd.DataFrame:
    """Build the stand-in for the thesis's Spanish antonymy set, from words that have a frequency."""
    from keras_lexsem.data.building import antonymy, word_lists, wordnets

    thesaurus = word_lists.read_thesaurus(fetch("spanish_thesaurus/th_es_v2.dat"))
    synonyms = [row for row in thesaurus if row[2] == 0]  # its twenty antonyms are unreliable
    vocabulary = word_lists.spanish_frequencies()
    pairs = antonymy.build_antonymy(wordnets.spanish(), synonyms, _SPANISH_ANTONYM_SHARE, vocabulary)
    return pairs.assign(subset="all")


def spanish_antonymy(method: str, option: str = "") -> Splits:
    """Split our Spanish set. The test part has both directions, and with `symmetric` the others too."""
    from keras_lexsem.data.splitting import split_pairs

    train, val, test = split_pairs(spanish_antonymy_pairs(), method, (0.75, 0.05, 0.2) if method == "random" else None)
    if option == "symmetric":
        train, val = with_reversed(train), with_reversed(val)
    return Splits(train, val, with_reversed(test))


def not_public(*options: str) -> Splits:
    """Raise `UnavailableError`. This is the reader of a data set for which only published scores are available."""
    raise UnavailableError("it is not public")


for split, lexical in (("random", False), ("lexical", True), ("graph", True)):
    stand_in = f"wordnet_antonymy-{'lexical' if lexical else 'random'}"
    ours = Dataset(
        "antonymy", "es", lexical, partial(spanish_antonymy, split), stand_in, _RESOURCES, 20_000, ("symmetric",)
    )
    register(f"spanish_antonymy-{split}", ours)
    register(f"camacho2022-{split}", replace(ours, read=not_public, stand_in=f"spanish_antonymy-{split}"))
