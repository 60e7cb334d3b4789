"""The sizes of data sets: Tables 1, 9, 13, 14, 15 and 17."""

import pandas as pd

from keras_lexsem.data.datasets import load_dataset
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record

_FREQUENCIES = "OpenSubtitles frequencies (not the paper's)"


def sizes(subject: Subject, unordered: bool = False) -> Record:
    """Count each part's pairs and labels. With `unordered`, a pair and its reverse count once."""
    train, val, test = subject.splits
    counts: dict[str, dict[str, int]] = {}
    for name, frame in (("train", train), ("val", val), ("test", test[test.variant == ""])):
        if unordered:
            frame = frame[~pd.Series(keys_of(frame, ordered=False)).duplicated().to_numpy()]
        for subset, part in frame.groupby("subset", sort=False):
            positive = int(part.label.sum())
            found = {name: len(part), f"{name}-positive": positive, f"{name}-negative": len(part) - positive}
            counts.setdefault(subset, {}).update(found)
    return {"scores": [{"subset": subset, "variant": "", **found} for subset, found in counts.items()]}


def lemma_choice(subject: Subject) -> Record:
    """Count the Spanish wordnet's hypernym pairs for each number of lemmas, with and without the filter."""
    from keras_lexsem.data.building import hypernymy, word_lists, wordnets

    counts = word_lists.spanish_frequencies()
    net = wordnets.load_wordnet("spanish-omw")
    scores = []
    for k in (1, 2, 3):
        every, filtered = (len(hypernymy.wordnet_hypernyms(net, counts, k, flag)) for flag in (False, True))
        scores.append({"subset": "all", "variant": f"k={k}", "pairs": every, "filtered-pairs": filtered})
    return {"scores": scores, "setup": [_FREQUENCIES]}


def spanish_sources(subject: Subject) -> Record:
    """Count the Spanish pairs from each source, as far as the differences between the authors' files show it."""

    def pairs(version: str, label: int) -> set[tuple[str, str]]:
        train, val, test = load_dataset(f"spanish_hypernymy-random:{version}")
        test = test[test.variant == ""]
        return {key for frame in (train, val, test) for key in keys_of(frame[frame.label == label])}

    found = {
        "wordnet-and-translated": len(pairs("base", 1)),
        "pattern": len(pairs("basePattern", 1) - pairs("base", 1)),
        "random": len(pairs("base", 0)),
    }
    return {"scores": [{"subset": "all", "variant": f"source={name}", "pairs": size} for name, size in found.items()]}
