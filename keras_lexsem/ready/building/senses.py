"""WordNet as sparse matrices: the links between synsets, and how a language's words divide among them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from keras_lexsem.data.building import princeton, wordnets

# The count that a first sense gets on top of its tags. The nth gets 1/n as much, which orders the untagged senses.
_PRIOR_COUNT = 1.0


class SynsetLinks(NamedTuple):
    """`(synsets, synsets)` matrices of ones, with a row for where a link starts.

    Attributes:
        names: The synsets, in the order of the rows.
        hypernyms: From a synset to its hypernyms.
        wholes: From a part, member or substance to its wholes.
        opposites: Between synsets that hold a pair of antonyms.
        heads: From a satellite adjective to the head of its cluster.
        antonyms: The pairs of English lemmas that are antonyms, each with its synset.
    """

    names: pd.Index
    hypernyms: sparse.csr_array
    wholes: sparse.csr_array
    opposites: sparse.csr_array
    heads: sparse.csr_array
    antonyms: pd.DataFrame


@cache
def synset_links() -> SynsetLinks:
    """Return Princeton WordNet's links, which the wordnets of other languages share."""
    files = princeton.read_files()
    synsets = {synset.name: synset for synset in princeton.synsets(files)}
    names = pd.Index(list(synsets), dtype=object)
    pointers = [(name, *pointer) for name, synset in synsets.items() for pointer in synset.pointers]

    def matrix(links: Iterable[tuple[str, str]]) -> sparse.csr_array:
        starts, ends = map(names.get_indexer, map(list, zip(*set(links), strict=True)))
        return sparse.csr_array((np.ones(len(starts), np.float32), (starts, ends)), (len(names), len(names)))

    hypernyms, wholes, opposites = (
        matrix((name, other) for name, symbol, other, _, _ in pointers if symbol[0] == wanted) for wanted in "@#!"
    )
    antonyms = [
        (synsets[name].lemmas[own_place], name, synsets[other].lemmas[other_place], other)
        for name, symbol, other, own_place, other_place in pointers
        if symbol == "!"
    ]
    frame = pd.DataFrame(antonyms, columns=["word1", "synset1", "word2", "synset2"], dtype=object)
    return SynsetLinks(names, hypernyms, wholes, opposites, matrix(princeton.satellites(files)), frame)


@cache
def sense_shares(language: str) -> pd.DataFrame:
    """Return a row for each sense in `en` or `es`: its `word`, its `synset`, and its `share` of the word's uses.

    Spanish has no counts of its own, so a sense counts for as much as its synset does in English.
    """
    files = princeton.read_files(princeton.INDEX_FILES.values())
    rows = [(word, synset, tags + _PRIOR_COUNT / number) for word, synset, number, tags in princeton.senses(files)]
    if language == "es":
        in_english: Counter[str] = Counter()
        for _, synset, count in rows:
            in_english[synset] += count  # type: ignore[assignment]
        lemmas = wordnets.spanish().lemmas
        rows = [
            (word, synset, in_english[synset] ** 0.5)
            for synset in lemmas.keys() & in_english
            for word in lemmas[synset]
        ]
    senses = pd.DataFrame(sorted(rows), columns=["word", "synset", "count"])
    return senses.assign(share=senses["count"] / senses.groupby("word")["count"].transform("sum"))
