import pytest

from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.words import untagged


def test_a_label_set_keeps_names_and_order_and_knows_which_labels_are_symmetric():
    labels = LabelSet.named(["RANDOM", "PART_OF", "ANT", "RANDOM", "lives in", "coord", 3])
    assert labels.names == ("RANDOM", "PART_OF", "ANT", "lives in", "coord", "3")
    assert [label.symmetric for label in labels.labels] == [True, False, True, False, True, False]
    assert not labels.symmetric and LabelSet.named(["syn", "Antonym"]).symmetric


@pytest.mark.parametrize(
    "term", ["hot-j", "hot_ADJ", "en_hot", "en:hot", "hot/JJ", "hot.a.01", "/c/en/hot/a", "hot|ADJ"]
)
def test_a_tag_is_taken_off(term):
    assert untagged(term) == "hot"


@pytest.mark.parametrize("term", ["x-ray", "ice_cream", "vitamin-A", "u.s.", "well-being", "-n", "en_", "type a"])
def test_other_terms_stay(term):
    assert untagged(term) == term
