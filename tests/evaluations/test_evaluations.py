import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.evaluations import TASKS
from keras_lexsem.evaluations.analogy import answer_ranks
from keras_lexsem.evaluations.matching import distances
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.lexicons.lexicon import Lexicon
from keras_lexsem.vectors.in_memory import InMemory
from keras_lexsem.vectors.scaling import rescaled

DIRECTIONS = rescaled(np.random.default_rng(0).standard_normal((1200, 8), np.float32), 1.0)
sentences = st.lists(st.integers(0, 9), min_size=1, max_size=8)


def test_analogy_ranks_equal_a_plain_loop():
    questions = np.array([np.random.default_rng(n).choice(30, 4, replace=False) * 37 for n in range(40)])
    expected = []
    for a, b, c, d in questions:
        scores = DIRECTIONS @ (DIRECTIONS[b] - DIRECTIONS[a] + DIRECTIONS[c])
        expected.append(1 + sum(score > scores[d] for word, score in enumerate(scores) if word not in (a, b, c)))
    assert answer_ranks(DIRECTIONS, questions).tolist() == expected


@given(sentences, sentences)
def test_wmd_equals_gensims_and_wcd_is_its_lower_bound(first, second):
    theirs = KeyedVectors(8)
    theirs.add_vectors(list(map(str, range(10))), DIRECTIONS[:10])
    wcd, wmd = distances(DIRECTIONS, [(first, second)])[0]
    assert wmd == pytest.approx(theirs.wmdistance(list(map(str, first)), list(map(str, second))), abs=1e-5)
    assert wcd == pytest.approx(np.linalg.norm(DIRECTIONS[first].mean(0) - DIRECTIONS[second].mean(0)), abs=1e-5)
    assert wcd <= wmd + 1e-5


class Known(Materials):
    def triples(self):
        return [["hot", "warm", "cold"], ["cold", "hot", "cool"], ["cool", "cold", "warm"], ["hot", "absent", "cold"]]

    def similarities(self):
        return {"simlex": [("hot", "warm", 9), ("hot", "cool", 2), ("hot", "cold", 1), ("hot", "absent", 5)]}

    def matching(self):
        return [
            (["hot"], [(["cold"], False), (["warm", "absent"], True)]),
            (["hot"], [(["cool"], True), (["cool"], False)]),
        ]

    def news(self):
        stories = [(["hot", "warm"] * (1 + n % 40), 0) if n % 2 else (["cold", "absent"], 1) for n in range(400)]
        return stories, stories[:10]


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("triples", {"rsa": 2 / 3, "items": 3}),
        ("similarity", {"simlex": 1, "simlex-items": 3}),
        ("matching", {"wcd": 0.5, "wmd": 0.5, "wcd-mean": 0.4**0.5, "wmd-mean": 0.4**0.5, "items": 2}),
        ("lr", {"lr": 1, "training-items": 400}),
        ("cnn", {"cnn": 1, "training-items": 400}),
    ],
)
def test_scores_that_are_known_by_hand(task, expected):
    source = InMemory("four", ["hot", "warm", "cool", "cold"], np.array([[5, 0], [4, 3], [-4, 3], [-5, 0]], np.float32))
    assert TASKS[task](source, Known()).scores == pytest.approx(expected)


def test_a_triple_has_a_direct_antonym_and_the_commonest_paraphrase(mirror):
    class Small(Materials):
        def lexicon(self, method):
            return Lexicon([("hot", "sultry"), ("hot", "warm"), ("warm", "cosy"), ("hot", "cold"), ("cold", "icy")])

    assert ["hot", "warm", "cold"] in Small().triples()
    direct, wide = set(Materials().antonyms()), set(Materials().antonyms(indirect=True))
    assert ("early", "late") in direct and len(direct) < 0.6 * len(wide)


def test_the_public_sets_are_read_whole_and_no_test_story_is_trained_on(mirror):
    materials = Materials()
    train, test = materials.news()
    assert (len(materials.analogies()), len(test), {label for _, label in train}) == (19_544, 7600, {0, 1, 2, 3})
    assert {name: len(pairs) for name, pairs in materials.similarities().items()} == {
        "simlex": 999,
        "simverb": 3500,
        "wordsim": 353,
    }
    assert not {tuple(words[-12:]) for words, _ in train if words[14:]} & {
        tuple(words[-12:]) for words, _ in test[:300]
    }
