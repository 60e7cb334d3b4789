import re

import numpy as np
import pytest

from keras_lexsem.experiments.analyses import axioms
from keras_lexsem.experiments.analyses.language_model import UNPARSABLE, ask, parse, summarise


def test_opposite_parity_is_antitransitive_and_order_is_transitive():
    triples = axioms.chains([(a, b) for a in range(6) for b in range(6) if a != b])
    parity = axioms.kept_shares(triples, lambda pairs: np.array([(a + b) % 2 == 1 for a, b in pairs]))
    order = axioms.kept_shares(triples, lambda pairs: np.array([a < b for a, b in pairs]))
    assert parity == {"triples": 36, "symmetry": 1, "transitivity": 0, "antitransitivity": 1, "anti-euclidean": 1}
    assert order == {"triples": 20, "symmetry": 0, "transitivity": 1, "antitransitivity": 0, "anti-euclidean": 0.5}


def test_replies_are_matched_by_their_words():
    reply = "Sure!\n[[Up, down, A], ['big', 'large', 'synonyms']]\n[a, b, A]\n[a, b, S]\n[c, d, ?]\n[e, f, apple]"
    pairs = [("big", "large"), ("up", "down"), ("a", "b"), ("c", "d"), ("e", "f")]
    assert parse(reply, pairs) == [0, 1, UNPARSABLE, UNPARSABLE, UNPARSABLE]


def test_pairs_are_asked_in_batches_and_answers_return_to_their_places():
    pairs, sizes = [(str(n), "w") for n in range(70)], []

    def generate(prompt, tokens):
        numbers = re.findall(r"\[(\d+), w, X\]", prompt)
        sizes.append(len(numbers))
        return "\n".join(f"[{n}, w, {'SA'[int(n) % 2]}]" for n in numbers)

    assert ask(generate, pairs, repeats=2, batch=30).tolist() == [[0, 1] * 35] * 2
    assert sizes == [30, 30, 10] * 2


def test_unparsable_and_inconsistent_answers_are_counted():
    scores = summarise(np.array([[1, 0, -1, 1], [1, 1, -1, -1]]), np.array([1, 0, 1, 0]))
    assert (scores[""]["unparsable"], scores[""]["inconsistent"], scores[""]["f1"]) == (0.25, 0.25, 0.5)
    assert scores["consistent-only"]["f1"] == pytest.approx(2 / 3)
