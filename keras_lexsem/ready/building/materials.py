"""What a ready-made model is trained on: its vocabulary, their vectors, and the relation of each pair."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from keras_lexsem.ready.building.lexicon import Lexicon, Matrix, strongest
from keras_lexsem.ready.building.recipes import ReadyRecipe
from keras_lexsem.ready.building.vocabulary import english_vocabulary, source_words, spanish_vocabulary
from keras_lexsem.ready.relations import COHYPONYM, REVERSED
from keras_lexsem.ready.stated import StatedPairs
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.int8_transformer import Int8Transformer

DOUBTFUL = -1
"""In place of a relation: the pair is not counted, since it may be related in a way that the sources do not list."""


@dataclass(frozen=True)
class Materials:
    """`words`, `stated` and `in_language` are as in `Contents`.

    Attributes:
        relations: For each language, the `(vocabulary, vocabulary)` relations to learn, with 0 for unrelated.
        vectors: For the encoder and then each further source, its `(vocabulary, width)` vectors.
    """

    words: list[str]
    stated: StatedPairs
    in_language: np.ndarray
    relations: list[Matrix]
    vectors: list[np.ndarray]

    @property
    def vocabulary(self) -> list[str]:
        """The words that get an encoding."""
        return self.words[: self.in_language.shape[1]]


def gather(recipe: ReadyRecipe) -> Materials:
    """Read the sources, and look up or compute the vectors."""
    encoder = Int8Transformer(recipe.encoder.removeprefix("int8:"))
    lists = {
        language: english_vocabulary(size) if language == "en" else spanish_vocabulary(size, encoder)
        for language, size in recipe.vocabulary.items()
    }
    # The languages take turns, so that a word's place still tells how common it is.
    ranks = pd.concat([pd.Series(range(len(words)), words) for words in lists.values()]).sort_values(kind="stable")
    vocabulary = pd.Index(ranks.index.unique(), dtype=object)
    others = {word for language in lists for word in source_words(language)} - set(vocabulary)
    words = vocabulary.append(pd.Index(sorted(others), dtype=object))

    lexicons = [Lexicon(language, vocabulary) for language in lists]
    stated = [Lexicon(language, words).direct() for language in lists]
    stated += [lexicon.distant_hypernyms() for lexicon in lexicons]
    tables = (load_vectors(spec, vocabulary) for spec in (recipe.encoder, *recipe.further_vectors))
    return Materials(
        words=words.tolist(),
        stated=StatedPairs.of_pairs(strongest(*stated), len(words)),
        in_language=np.array([vocabulary.isin(own) for own in lists.values()]),
        relations=[relations_to_learn(lexicon, len(vocabulary)) for lexicon in lexicons],
        vectors=[table.matrix[table.words.get_indexer(vocabulary)] for table in tables],
    )


def relations_to_learn(lexicon: Lexicon, size: int) -> Matrix:
    """Return each pair's strongest relation through common senses. Failing that, it may be siblings, or doubtful."""
    pairs = strongest(lexicon.direct(common_only=True), lexicon.distant_hypernyms(), lexicon.indirect_antonyms())
    places = (np.append(pairs["first"], pairs["second"]), np.append(pairs["second"], pairs["first"]))
    found = Matrix((np.append(pairs.relation, REVERSED[pairs.relation]), places), (size, size))
    found += sparse.eye_array(size, dtype=np.int8) * np.int8(DOUBTFUL)
    for relation, chosen in ((COHYPONYM, lexicon.siblings()[COHYPONYM] > 0), (DOUBTFUL, lexicon.doubtful())):
        found += (chosen > (found != 0)) * np.int8(relation)
    return Matrix(found, dtype=np.int8)
