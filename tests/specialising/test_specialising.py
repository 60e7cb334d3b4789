import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.lexicons.lexicon import Lexicon
from keras_lexsem.specialising import constraints
from keras_lexsem.specialising.constraints import constraints_on
from keras_lexsem.specialising.methods import Method
from keras_lexsem.specialising.relatives import Relatives
from keras_lexsem.specialising.retrofitting import retrofit
from keras_lexsem.specialising.specialiser import fit
from keras_lexsem.specialising.table_training import neighbours
from keras_lexsem.vectors.blocks import Block, matrix_blocks
from keras_lexsem.vectors.scaling import rescaled

DIRECTIONS = rescaled(np.random.default_rng(0).standard_normal((9, 70), np.float32), 1.0)


@given(st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8)).filter(lambda pair: pair[0] < pair[1]), min_size=1))
def test_retrofitting_equals_a_plain_loop(pairs):
    expected = DIRECTIONS.copy()
    for word in list(range(9)) * 3:
        if synonyms := [expected[a + b - word] for a, b in pairs if word in (a, b)]:
            expected[word] = (len(synonyms) * DIRECTIONS[word] + sum(synonyms)) / (2 * len(synonyms))
    np.testing.assert_allclose(retrofit(DIRECTIONS, np.array(sorted(pairs)), 3), expected, atol=1e-6)


def test_counter_fittings_neighbours_equal_a_plain_loop():
    directions = rescaled(np.random.default_rng(0).standard_normal((600, 8), np.float32), 1.0)
    cosines = directions @ directions.T
    assert neighbours(directions).tolist() == [
        [a, b] for a in range(600) for b in range(a + 1, 600) if cosines[a, b] >= 0.8
    ]


def test_a_term_takes_its_own_spelling_first_and_antonyms_overrule_synonyms():
    words = ["Essen", "essen", "Speise", "zu_Hause", "daheim", "café", "Bar", "fasten", "sonst"]
    synonyms = [
        ("Essen", "speise"),
        ("zu hause", "de_daheim"),
        ("cafe\u0301", "Bar"),
        ("Bar", "café"),
        ("Bar", "fehlt"),
    ]
    lexicon = Lexicon([*synonyms, ("fasten", "essen")], [("essen", "fasten")])
    found = constraints_on(matrix_blocks(words, DIRECTIONS), lexicon, "words")
    assert (found.words, found.other_words) == (words[:8], ["sonst"])
    assert (found.synonyms.tolist(), found.antonyms.tolist()) == ([[0, 2], [3, 4], [5, 6]], [[1, 7]])


def test_memory_does_not_follow_the_number_of_vectors(monkeypatch):
    monkeypatch.setattr(constraints, "_ALL_KEPT", 100)
    blocks = (
        Block([f"w{n}" for n in range(start, start + 500)], lambda places: np.ones((len(places), 300), np.float32))
        for start in range(0, 30_000, 500)
    )
    tracemalloc.start()
    found = constraints_on(blocks, Lexicon([("w7", "w29999")]), "words")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.vocabulary == 30_000 and peak < 2_000_000


@pytest.mark.parametrize(
    ("word", "like", "expected"),
    [
        ("Hoping", "hope", ["hope"]),
        ("sang", "sing", ["sing"]),
        ("went", "go", ["go"]),
        ("hopeless", "hope", ["hopeless"]),
        ("single", "go", []),
    ],
)
def test_relatives_need_both_spelling_and_vector(word, like, expected):
    known, directions = ["hope", "hopeless", "sing", "go"], DIRECTIONS[[0, 0, 1, 2]]
    relatives = Relatives(known, directions, np.array([3, 1, 2, 2]), np.array([[0, 1]]), {"went": "go"})
    assert [known[row] for row in relatives.links([word], directions[[known.index(like)]])[:, 1]] == expected


def test_best_carries_the_change_to_words_outside_the_lexicon():
    """Words have a topic, and a pole that their vectors only hint at. The lexicon has six of each topic's eight."""
    rng, numbers = np.random.default_rng(0), np.arange(1200)
    vectors = rng.normal(size=(150, 24))[numbers // 8] + 0.2 * rng.normal(size=(1200, 24))
    vectors[:, 0] = numbers % 2 - 0.5
    words, vectors = [rng.bytes(6).hex() for _ in numbers], vectors.astype(np.float32)
    pairs = [(a, b) for a in numbers for b in range(a // 8 * 8, a) if a % 8 < 6]
    lexicon = Lexicon(*([(words[a], words[b]) for a, b in pairs if (a + b) % 2 == kind] for kind in (0, 1)))
    best = fit(constraints_on(matrix_blocks(words, vectors), lexicon, "words"), Method.named("best"))

    def gap_between_unlisted_poles(matrix):
        poles = rescaled(matrix, 1.0)[:, 0]
        return (poles[7::8] - poles[6::8]).mean()

    assert gap_between_unlisted_poles(best(words, vectors)) > 1.15 * gap_between_unlisted_poles(vectors)
    best.method = Method.named("best", network_gain=0)
    np.testing.assert_allclose(best(words, vectors)[7::8], vectors[7::8], atol=1e-5)
