from collections import Counter

import numpy as np
import pytest
from scipy.special import expit

from keras_lexsem.skipgram.corpus import BREAK
from keras_lexsem.skipgram.kernel.subwords import allocate_scratch, list_windows, train_windows
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.skipgram.subword_trainer import initialize_vectors

WORDS = ["banana", "bandana", "a", "año", "aaaaaaa", *(f"word{number}" for number in range(40))]
TEXT = np.array([BREAK, 0, 1, 2, 3, 4, 0, BREAK, 2, BREAK, 4, 1, 3, BREAK], np.int32)
RADII = np.array([1, 2, 1, 3, 2, 1, 3, 1, 2, 1, 1, 2, 2, 1])


def train_one_example_at_a_time(model, windows, negative, rate):
    """fastText's update, which reads and writes all of a word's rows for every context."""
    inputs, outputs = model.inputs.astype(float), model.outputs.astype(float)
    for index, word in enumerate(windows.words):
        rows = model.rows[model.row_starts[word] : model.row_starts[word + 1]]
        for targets in windows.targets[windows.target_starts[index] : windows.target_starts[index + 1]]:
            hidden, gradient = inputs[rows].mean(axis=0), 0
            for column, target in enumerate(targets[: 1 + negative]):
                step = rate * ((column == 0) - expit(hidden @ outputs[target]))
                gradient += step * outputs[target]
                outputs[target] += step * hidden
            for row in rows:
                inputs[row] += gradient
    return inputs, outputs


@pytest.mark.parametrize(("negative", "dim", "buckets"), [(5, 20, 2_000_000), (2, 3, 7), (13, 40, 50)])
def test_the_kernel_equals_a_plain_loop(negative, dim, buckets):
    method = Method.named("fasttext", dim=dim, negative=negative, buckets=buckets)
    model = initialize_vectors(WORDS, np.ones(len(WORDS), int), method, seed=0).model
    rng = np.random.default_rng(0)
    for matrix in (model.inputs, model.outputs):
        matrix[:, :dim] = rng.normal(0, 0.5, (len(matrix), dim))
    windows = list_windows(TEXT, RADII, np.arange(len(WORDS), dtype=np.int32), 3, negative)
    expected_inputs, expected_outputs = train_one_example_at_a_time(model, windows, negative, rate=0.1)
    assert np.abs(expected_inputs - model.inputs).max() > 0.1

    train_windows(model, windows, negative, (0.1, 0.1), allocate_scratch(dim, negative))

    np.testing.assert_allclose(model.inputs, expected_inputs, atol=1e-3)
    np.testing.assert_allclose(model.outputs, expected_outputs, atol=1e-3)


def test_windows_stay_within_lines_and_every_context_has_its_own_negatives():
    windows = list_windows(TEXT, RADII, np.arange(1000, dtype=np.int32), 0, 5)
    expected = [
        (TEXT[centre], TEXT[index])
        for centre in range(len(TEXT))
        for index in range(max(centre - RADII[centre], 0), min(centre + RADII[centre] + 1, len(TEXT)))
        if index != centre and BREAK not in TEXT[min(index, centre) : max(index, centre) + 1]
    ]
    centres = np.repeat(windows.words, np.diff(windows.target_starts))
    assert list(zip(centres, windows.targets[:, 0], strict=True)) == expected
    assert max(Counter(windows.targets[:, 1:].ravel()).values()) == 1


def test_a_negative_that_equals_the_context_word_is_drawn_again():
    targets = list_windows(TEXT, RADII, np.arange(3, dtype=np.int32), 0, 5).targets
    assert (targets[:, 1:] != targets[:, :1]).all()
