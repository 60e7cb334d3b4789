import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keras_lexsem.skipgram.subword_buckets import subword_buckets

fasttext = pytest.importorskip("gensim.models.fasttext")


@settings(derandomize=True, max_examples=200)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=8), st.integers(1, 4), st.integers(1, 6))
def test_the_buckets_are_gensim_s(word, shortest, longest):
    assert subword_buckets(word, shortest, longest, 2003) == fasttext.ft_ngram_hashes(word, shortest, longest, 2003)
