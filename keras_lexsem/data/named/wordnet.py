"""The sets that the package ships, which are drawn from WordNet."""

from functools import partial
from pathlib import Path

import pandas as pd

from keras_lexsem.data.named import Dataset, register
from keras_lexsem.data.pairs import ANY_RELATIONS, RELATIONS, Splits

BUNDLED = Path(__file__).parents[1] / "bundled"


def bundled(relation: str, split: str) -> Splits:
    """Read a set that the package ships."""
    frame = pd.read_csv(BUNDLED / f"wordnet-{relation}.tsv", sep="\t", na_filter=False)
    columns = ["word1", "word2", "label", "subset"]
    return Splits(*(frame.loc[frame[split] == part, columns].reset_index(drop=True) for part in Splits._fields))


def bundled_relations() -> Splits:
    """Return the antonyms, synonyms and hypernyms of the two random splits together, under those names."""
    parts = []
    for antonymy, hypernymy in zip(bundled("antonymy", "random"), bundled("hypernymy", "random"), strict=True):
        named = antonymy.assign(label=antonymy.label.map(dict(enumerate(RELATIONS["antonymy"]))))
        both = pd.concat([named, hypernymy[hypernymy.label == 1].assign(label="hypernym")], ignore_index=True)
        parts.append(both.assign(subset="all"))
    return Splits(*parts)


register("wordnet_relations", Dataset(ANY_RELATIONS, "en", False, bundled_relations))
for relation in ("antonymy", "hypernymy"):
    for split in ("random", "lexical"):
        read = partial(bundled, relation, split)
        register(f"wordnet_{relation}-{split}", Dataset(relation, "en", split == "lexical", read))
