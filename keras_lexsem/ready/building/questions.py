"""Held-out words to retrieve antonyms and hypernyms for, and the answers that count as right."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import breadth_first_order

from keras_lexsem.ready.building.lexicon import Lexicon, Matrix
from keras_lexsem.ready.building.senses import sense_shares, synset_links
from keras_lexsem.ready.held_out import parts_of
from keras_lexsem.ready.relations import ANTONYM, HYPERNYM

_PHYSICAL_ENTITY, _PERSON = "n00001930", "n00007846"
_CONCRETE_SHARE = 0.9  # of a word's uses


class Questions(NamedTuple):
    """Words are numbers in a vocabulary.

    Attributes:
        antonyms: For each word that a source gives an antonym, those and its indirect antonyms in WordNet.
        hypernyms: For each word that has any, its direct and distant hypernyms.
        concrete: Nouns and names for physical things, to which no source gives an antonym.
    """

    antonyms: dict[int, set[int]]
    hypernyms: dict[int, set[int]]
    concrete: list[int]


def questions(language: str, vocabulary: list[str], in_language: np.ndarray, part: int) -> Questions:
    """Return the questions about a language's words in one part of `held_out`."""
    words = pd.Index(vocabulary, dtype=object)
    lexicon, asked = Lexicon(language, words), np.flatnonzero(in_language & (parts_of(vocabulary) == part)).tolist()
    direct, indirect = lexicon.direct(), lexicon.indirect_antonyms()[ANTONYM]

    def partners(matrix: Matrix) -> dict[int, set[int]]:
        rows = Matrix(Matrix(matrix) * in_language)
        rows.eliminate_zeros()
        found = {word: set(rows.indices[rows.indptr[word] : rows.indptr[word + 1]].tolist()) - {word} for word in asked}
        return {word: others for word, others in found.items() if others}

    listed, opposed = partners(direct[ANTONYM]), partners(direct[ANTONYM] + indirect + indirect.T)
    concrete = concrete_words(language, _CONCRETE_SHARE)
    return Questions(
        antonyms={word: opposed[word] for word in listed},
        hypernyms=partners(direct[HYPERNYM] + lexicon.distant_hypernyms()[HYPERNYM]),
        concrete=[word for word in asked if vocabulary[word] in concrete and word not in opposed],
    )


def concrete_words(language: str, least_share: float, with_people: bool = True) -> set[str]:
    """Return the words that name a physical thing in at least a given share of their uses."""
    links, senses = synset_links(), sense_shares(language)
    physical, people = (
        breadth_first_order(links.hypernyms.T, links.names.get_loc(top), return_predecessors=False)
        for top in (_PHYSICAL_ENTITY, _PERSON)
    )
    below = physical if with_people else np.setdiff1d(physical, people)
    shares = senses[senses.synset.isin(links.names[below])].groupby("word").share.sum()
    return set(shares.index[shares >= least_share])
