import tracemalloc
from collections import Counter
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_lexsem.lexicons.tokens import CLEANERS, words_in
from keras_lexsem.skipgram import corpus
from keras_lexsem.skipgram.links import top_synonyms


def test_the_papers_cleaning_and_the_one_for_any_script():
    text = "Semi-infinite, (1984) café—RED it\u2019s हिन्दी Привет! cafe\u0301"
    assert words_in(text, CLEANERS["paper"]) == ["semiinfinite", "red", "its"]
    assert words_in(text, CLEANERS["words"]) == [
        "semi-infinite",
        "1984",
        "café",
        "red",
        "it's",
        "हिन्दी",
        "привет",
        "café",
    ]


def test_turkish_capitals():
    assert words_in("İyi I\u0307yi Iş\u0131k It", CLEANERS["words"]) == ["iyi", "iyi", "\u0131ş\u0131k", "it"]


@given(text=st.text("abé c\n\t\u3000", max_size=60), cut=st.integers(1, 9))
def test_a_text_is_encoded_the_same_wherever_its_pieces_end(tmp_path_factory, text, cut):
    text, folder = f"x y {text}", tmp_path_factory.mktemp("corpus") / "new"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "_BLOCK", 7)
        patch.setattr(corpus, "_REMEMBERED_TOKENS", 8)
        corpus.encode((text[n : n + cut] for n in range(0, len(text), cut)), CLEANERS["none"], folder)
    read = corpus.Corpus(folder, 1)
    assert [[*read.words, "|"][n] for n in read.read(0, read.size)] == text.replace("\n", " | ").split()
    assert dict(zip(read.words, read.counts, strict=True)) == Counter(text.split())
    assert (np.diff(read.counts) <= 0).all()


def test_memory_does_not_follow_the_length_of_a_line(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_BLOCK", 1000)
    monkeypatch.setattr(corpus, "_REMEMBERED_TOKENS", 1000)
    corpus.encode(["compiled first"], CLEANERS["words"], tmp_path / "first")
    tracemalloc.start()
    corpus.encode(repeat("some words on one line " * 50, 1000), CLEANERS["words"], tmp_path / "new")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000 and corpus.Corpus(tmp_path / "new", 1).size == 250_000


@given(st.sets(st.tuples(st.integers(0, 2), st.integers(0, 11)), min_size=1))
def test_the_top_five_equal_a_plain_loop(pairs):
    counts, heads, expected = np.arange(12) * 7 % 12 + 5, {a for a, _ in pairs}, set()
    weight = {s: np.log1p(counts[s]) * np.log(len(heads) / sum(b == s for _, b in pairs)) for _, s in pairs}
    for head in heads:
        expected |= set(sorted((p for p in pairs if p[0] == head), key=lambda p: (-weight[p[1]], p[1]))[:5])
    assert set(map(tuple, top_synonyms(np.array(sorted(pairs)), counts).tolist())) == expected
