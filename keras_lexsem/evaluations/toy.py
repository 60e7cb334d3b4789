"""Stand-ins for the corpus, lexicons and test sets, made up from the bundled WordNet pairs.

They let the machinery run without a network. Their scores mean nothing.
"""

import random
from collections.abc import Iterator
from itertools import pairwise

from keras_lexsem.data.datasets import load_dataset
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.evaluations.materials import Documents, Matching, Materials, Words
from keras_lexsem.lexicons.lexicon import Lexicon, Link

NAME = "wordnet_toy"
_LINES = 20_000


def _pairs(label: int) -> list[Link]:
    train = load_dataset("wordnet_antonymy-random").train
    return [(a, b) for a, b in keys_of(train[train.label == label]) if (a + b).isalpha()]


def toy_text() -> Iterator[str]:
    """Yield lines that each hold two related pairs."""
    pairs, rng = _pairs(0) + _pairs(1), random.Random(0)
    return (" ".join(rng.choice(pairs) + rng.choice(pairs)) + "\n" for _ in range(_LINES))


class ToyMaterials(Materials):
    """Each is a rearrangement of the same synonyms and antonyms."""

    def lexicon(self, method: str) -> Lexicon:
        return Lexicon(_pairs(0), _pairs(1))

    def specialising_lexicon(self, held_out: bool = False) -> Lexicon:
        # Every word is tested here, so only some can be held out.
        return Lexicon(_pairs(0), _pairs(1)).without_words({a for a, _ in _pairs(0)[::2]} if held_out else ())

    def antonyms(self, indirect: bool = False) -> list[Link]:
        return _pairs(1)

    def analogies(self) -> list[Words]:
        return [[*first, *second] for first, second in pairwise(_pairs(1))]

    def similarities(self) -> dict[str, list[tuple[str, str, float]]]:
        return {"simlex": [(a, b, 1.0 - label) for label in (0, 1) for a, b in _pairs(label)]}

    def matching(self) -> Matching:
        return [([a[0], b[0]], [([a[1], b[1]], True), ([a[2], b[2]], False)]) for a, b in pairwise(self.triples())]

    def news(self) -> tuple[Documents, Documents]:
        documents = [
            (list(pair), label) for pairs in zip(_pairs(0), _pairs(1), strict=False) for label, pair in enumerate(pairs)
        ]
        return documents[100:], documents[:100]
