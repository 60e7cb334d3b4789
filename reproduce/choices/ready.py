"""Score changes to a ready-made model's recipe on its validation words, and add them to `ready.csv`.

The arguments are the model's name and JSON objects of changes, such as '{"steps": 2000}'. The network is scored alone,
without stated pairs, negating prefixes or calibration, in the model's last language.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.special import log_softmax
from validation import add_row

from keras_lexsem.backend import prefer_jax
from keras_lexsem.ready.building.materials import Materials, gather
from keras_lexsem.ready.building.questions import Questions, questions
from keras_lexsem.ready.building.recipes import RECIPES
from keras_lexsem.ready.contents import Contents
from keras_lexsem.ready.held_out import TRAIN, VALIDATION, is_validation_pair, parts_of
from keras_lexsem.ready.network import ReadyNetwork
from keras_lexsem.ready.relations import ANTONYM, HYPERNYM

MOST_QUESTIONS = 400


def scores_of(contents: Contents, materials: Materials, asked: Questions) -> dict[str, float]:
    """Return how often a right answer comes first and in the first five, and how well held-out antonyms rank."""
    network, scores = ReadyNetwork(contents), {}
    table, candidates = network.vocabulary.encodings, materials.in_language[-1]

    def log_probabilities(encodings: np.ndarray, word: int, relation: int) -> np.ndarray:
        found = log_softmax(network.logits_against(encodings[word], table), axis=0)[relation]
        return np.where(candidates & (np.arange(len(table)) != word), found, -np.inf)

    for regime, encodings in (("", table), ("plain ", network.plain_encodings(materials.vectors[0]))):
        for name, relation, right in (("antonym", ANTONYM, asked.antonyms), ("hypernym", HYPERNYM, asked.hypernyms)):
            words = list(right)[:: len(right) // MOST_QUESTIONS + 1]
            best = {word: np.argsort(-log_probabilities(encodings, word, relation))[:5].tolist() for word in words}
            scores[f"{regime}{name}@1"] = np.mean([best[word][0] in right[word] for word in words])
            scores[f"{regime}{name}@5"] = np.mean([not right[word].isdisjoint(best[word]) for word in words])

    # A held-out pair of training words is ranked among the words that have no listed relation to its first.
    relations, trained = materials.relations[-1], parts_of(materials.vocabulary) == TRAIN
    first, second = (relations == ANTONYM).nonzero()
    held_out = np.flatnonzero(is_validation_pair(first, second) & trained[first] & trained[second])
    ranks = []
    for place in held_out[:: len(held_out) // MOST_QUESTIONS + 1]:
        found = log_probabilities(table, first[place], ANTONYM)
        ranks.append(1 + ((found > found[second[place]]) & (relations[[first[place]]].toarray()[0] == 0)).sum())
    return scores | {"held-out pairs' mean log rank": np.log(ranks).mean()}


if __name__ == "__main__":
    prefer_jax()
    from keras_lexsem.ready.building.training import train

    usual = RECIPES[sys.argv[1]]
    materials = gather(usual)
    asked = questions(list(usual.vocabulary)[-1], materials.vocabulary, materials.in_language[-1], VALIDATION)
    for changes in map(json.loads, sys.argv[2:]):
        recipe = usual.checked(dict(usual) | changes)
        contents = Contents.from_bytes(train(recipe, materials).to_bytes())
        row = recipe.model_dump(exclude={"encoder", "further_vectors", "vocabulary"})
        add_row(Path(__file__).with_suffix(".csv"), row | scores_of(contents, materials, asked))
