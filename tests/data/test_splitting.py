from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.data.audit import audit_parts
from keras_lexsem.data.pairs import keys_of, pair_frame, words_of
from keras_lexsem.data.splitting import split_pairs
from keras_lexsem.errors import LexsemError

words = st.integers(0, 30).map(str)
frames = st.lists(st.tuples(words, words, st.integers(0, 1)), min_size=1, max_size=80).map(pair_frame)


def rows(*parts):
    return Counter(row for part in parts for row in part.itertuples(index=False, name=None))


@given(frames, st.sampled_from(["lexical", "graph"]), st.booleans(), st.integers(0, 9))
def test_lexical_parts_share_no_word(frame, method, reverse, seed):
    splits = split_pairs(frame, method, reverse=reverse, seed=seed)
    assert all(not words_of(a) & words_of(b) for a, b in combinations(splits, 2))
    if reverse:
        assert all({(b, a) for a, b in keys_of(part)} == set(keys_of(part)) for part in splits)
    else:
        assert rows(*splits) <= rows(frame)


@given(frames, st.integers(0, 9))
def test_a_random_split_keeps_every_row_and_never_parts_a_pair_from_its_reverse(frame, seed):
    splits = split_pairs(frame, seed=seed)
    assert rows(*splits) == rows(frame)
    assert all(not set(keys_of(a, False)) & set(keys_of(b, False)) for a, b in combinations(splits, 2))


@pytest.fixture(scope="module")
def large():
    rng = np.random.default_rng(0)
    first = rng.integers(4000, size=12_000)
    return pair_frame((str(a), str(a + rng.integers(1, 30)), int(rng.random() < 0.2)) for a in first)


@pytest.mark.parametrize("method", ["random", "lexical", "graph"])
def test_parts_have_about_their_shares(large, method):
    splits = split_pairs(large, method, (0.7, 0.1, 0.2))
    sizes = np.array([len(part) for part in splits])
    assert sizes / sizes.sum() == pytest.approx([0.7, 0.1, 0.2], abs=0.06)
    assert sizes.sum() > 0.4 * len(large)
    expected = 0.25 if method == "graph" else large.label.mean()
    assert splits.train.label.mean() == pytest.approx(expected, abs=0.002 if method == "random" else 0.05)


def test_the_audit_counts_each_kind_of_leak():
    train = pair_frame([("a", "b", 1), ("a", "b", 1), ("c", "d", 1), ("c", "d", 0), ("e", "f", 0)])
    test = pair_frame([("b", "a", 0), ("e", "f", 1), ("x", "y", 0)])
    within, _, between = audit_parts({"train": train, "test": test}).to_numpy().tolist()
    assert within == ["train", "train", 5, 6, 2, 0, 1, 1]
    assert between == ["test", "train", 3, 4, 1, 1, 1, 2]


def test_any_labels_come_out_as_they_went_in_and_their_spelling_does_not_change_the_split():
    names = ["SYN", "ANT", "HYP", "lives in"]
    frame = pd.DataFrame([(f"a{n}", f"b{n}", names[n % 4]) for n in range(80)], columns=["word1", "word2", "label"])
    parts = split_pairs(frame, shares=(0.5, 0.25, 0.25))
    assert sorted(pd.concat(parts).to_numpy().tolist()) == sorted(frame.to_numpy().tolist())
    assert parts.test.label.value_counts().to_dict() == dict.fromkeys(names, 5)
    two = frame[frame.label.isin(names[:2])]
    for method in ("random", "graph"):
        numbered = split_pairs(two.assign(label=(two.label == "ANT").astype(int)), method)
        assert keys_of(split_pairs(two, method).test) == keys_of(numbered.test)
    with pytest.raises(LexsemError, match="one positive label"):
        split_pairs(frame, "graph")
    with pytest.raises(LexsemError, match="does not hold in reverse"):
        split_pairs(frame, reverse=True)


def test_the_audit_tells_any_labels_apart_but_not_their_spellings():
    rows = [("a", "b", "ANT"), ("a", "b", "HYP"), ("c", "d", "ANT"), ("c", "d", "antonym")]
    assert audit_parts({"all": pd.DataFrame(rows, columns=["word1", "word2", "label"])}).contradictory.tolist() == [1]
