import gzip

import numpy as np
import pytest

from keras_lexsem.data.datasets import load_dataset
from keras_lexsem.data.pairs import words_of
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.storage import sha256_of
from keras_lexsem.vectors import load_vectors, open_source
from keras_lexsem.vectors.scaling import rescaled
from keras_lexsem.vectors.thesis_vectors import (
    ENWIK9_FILE,
    map_vectors,
    read_quantised,
    restore_directions,
    write_quantised,
)


def test_quantising_errs_by_at_most_half_a_step(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3, 300)) * [[0.01], [50], [0]]
    write_quantised(tmp_path / "vectors.npz", ["año", "two words", "line\nbreak"], matrix)
    actual = read_quantised(tmp_path / "vectors.npz")
    assert list(actual) == ["año", "two words", "line\nbreak"]
    for vector, expected in zip(actual.values(), matrix, strict=True):
        assert np.abs(vector - expected).max() <= np.abs(expected).max() / 254 * 1.001


def test_the_bundled_file_matches_its_fingerprint_its_size_limit_and_its_note():
    source = open_source("thesis:enwik9")
    assert source.fingerprint.endswith(sha256_of(ENWIK9_FILE)[:12]) and ENWIK9_FILE.stat().st_size <= 25e6
    listed = declarations()["thesis-10"].rows[0].published | declarations()["thesis-11"].rows[0].published
    pairs, published = [key.removeprefix("pair=").split("/") for key in listed], [row[0] for row in listed.values()]
    measured = np.array([1 - rescaled(np.array([*source.compute(pair).values()]), 1).prod(0).sum() for pair in pairs])
    assert f"correlate at {np.corrcoef(measured, published)[0, 1]:.2f} with the {len(pairs)} " in source.note
    assert f"are {np.mean(measured - published):.2f} larger" in source.note


def test_directions_are_restored_from_centred_rows():
    rng = np.random.default_rng(0)
    expected = rescaled(rng.normal(size=(500, 30)) + 0.4, 1.0)
    actual = restore_directions((expected - expected.mean(axis=0)) * rng.uniform(1, 9, (500, 1)))
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def test_a_linear_map_is_recovered_for_terms_that_the_target_lacks():
    rng = np.random.default_rng(0)
    matrix, mapping = rescaled(rng.normal(size=(5001, 4)), 1.0), rng.normal(size=(4, 3))
    source, target = dict(enumerate(3 * matrix)), dict(enumerate(matrix[:-1] @ mapping + 1))
    assert map_vectors(source, target, [5000])[0] == pytest.approx(matrix[-1] @ mapping + 1, abs=0.01)


def test_every_term_has_a_vector_and_common_crawl_matches_the_original(mirror):
    assert load_vectors("thesis:enwik9", words_of(*load_dataset("hypenet-lexical"))).known.all()
    with gzip.open(mirror / "cc_en_300/cc.en.300.small.vec.gz", "rt") as file:
        original = {word: np.array(numbers, float) for word, *numbers in map(str.split, list(file)[1:])}
    table = load_vectors("thesis:cc.en.300", words_of(*load_dataset("nguyen2017")))
    rows = zip(table.words, table.matrix, strict=True)
    cosines = [vector @ rescaled(original[word], 1.0) for word, vector in rows if word in original]
    assert table.known.all() and len(cosines) > 300 and np.median(cosines) > 0.999
