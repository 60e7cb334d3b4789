from itertools import combinations

import pytest

from keras_lexsem.data.datasets import DATASETS, load_dataset, select
from keras_lexsem.data.pairs import keys_of, words_of


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("nguyen2017", [10_932, 786, 3914]),
        ("xie2021_lexical", [8928, 640, 3164]),
        ("hypenet-random", [49_475, 3534, 17_670]),
        ("hypenet-lexical", [20_335, 1350, 6610]),
        ("spanish_hypernymy-lexical:cohypo", [28_356, 2052, 10_024 + 12_420]),
    ],
)
def test_no_row_is_lost(mirror, name, sizes):
    assert list(map(len, load_dataset(name))) == sizes


def test_null_is_a_word_and_reversed_pairs_are_leaks(mirror):
    splits = load_dataset("nguyen2017")
    assert "null" in words_of(*splits)
    assert 522 + 304 + 261 <= splits.test.leaked.sum() < 1250


def test_pooling_keeps_a_lexical_split_lexical_and_its_test_part_whole(mirror):
    splits = load_dataset("xie2021_lexical")
    assert words_of(splits.train) & words_of(splits.test)
    pooled = select(splits, None, lexical=True)
    assert all(not words_of(a) & words_of(b) for a, b in combinations(pooled, 2))
    assert keys_of(pooled.test) == keys_of(splits.test) and not pooled.test.leaked.any()


@pytest.mark.parametrize("name", DATASETS)
def test_every_data_set_ends_in_a_bundled_one_of_its_kind(name):
    about = DATASETS[name]
    while DATASETS[name].stand_in:
        name = DATASETS[name].stand_in
    splits = load_dataset(name)
    assert DATASETS[name].relation == about.relation
    if about.relation == "relations":
        assert all(set(part.label) == set(splits.train.label) for part in splits) and splits.train.label.nunique() > 2
        return
    assert DATASETS[name].lexical == about.lexical
    assert all(set(part.label) == {0, 1} for part in splits) and not splits.test.leaked.any()
    assert bool(words_of(splits.train) & words_of(splits.test)) != about.lexical


def test_a_name_that_ends_in_a_colon_has_no_option():
    assert load_dataset("wordnet_antonymy-random:").test.equals(load_dataset("wordnet_antonymy-random").test)
