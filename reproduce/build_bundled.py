"""Rebuild the small data sets that the package ships, from Princeton WordNet."""

import pandas as pd

from keras_lexsem.data.building import wordnets
from keras_lexsem.data.building.antonymy import build_antonymy
from keras_lexsem.data.building.hypernymy import NEGATIVES, build_hypernymy
from keras_lexsem.data.named.wordnet import BUNDLED
from keras_lexsem.data.splitting import split_pairs
from keras_lexsem.storage import write_text


def write(relation: str, pairs: pd.DataFrame) -> None:
    """Write the pairs with a column for each split, naming their part or `-`."""
    pairs = pairs.assign(row=pairs.index)
    for method in ("random", "lexical"):
        pairs[method] = "-"
        for name, part in split_pairs(pairs, method, (0.7, 0.1, 0.2))._asdict().items():
            pairs.loc[part.row, method] = name
    columns = ["word1", "word2", "label", "subset", "random", "lexical"]
    write_text(BUNDLED / f"wordnet-{relation}.tsv", pairs[columns].to_csv(sep="\t", index=False))


if __name__ == "__main__":
    net = wordnets.english()
    counts = {word: count for word, count in net.counts.items() if word.isalpha() and len(word) > 2}
    write("antonymy", build_antonymy(net, antonym_share=0.5, vocabulary=counts))
    common = {word: count for word, count in counts.items() if count >= 12}
    write("hypernymy", build_hypernymy(net, common, k=1, negatives=NEGATIVES).assign(subset="all"))
