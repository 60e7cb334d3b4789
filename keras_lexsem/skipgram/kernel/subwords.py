"""fastText's subword skip-gram over a stretch of text.

A word's hidden vector is the mean of its input rows, and each of those rows receives the hidden vector's whole
gradient. So the rows are read and written once per window, and the hidden vector is updated between the contexts.
Every context has its own negatives: with one draw per window, the vectors differ from fastText's.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from keras_lexsem.skipgram.corpus import BREAK
from keras_lexsem.skipgram.kernel.simd import (
    STEP,
    address,
    aligned_rows,
    compiled,
    fma,
    inlined,
    load,
    prefetch,
    splat,
    store,
    total,
)
from keras_lexsem.skipgram.kernel.updates import OUTPUTS, SLOTS, sigmoid


class SubwordModel(NamedTuple):
    """The weights that the threads share and update without locks.

    Attributes:
        inputs: A row for each word, then one for each n-gram bucket that the vocabulary uses.
        outputs: The context vectors.
        row_starts: Word `w` has the input rows `rows[row_starts[w] : row_starts[w + 1]]`.
        rows: Indices into `inputs`. A bucket is listed once for each of the word's n-grams in it.
        gains: For each word, how far its hidden vector moves per unit of gradient: 1 unless a row is repeated.
    """

    inputs: np.ndarray
    outputs: np.ndarray
    row_starts: np.ndarray
    rows: np.ndarray
    gains: np.ndarray


class Windows(NamedTuple):
    """The training examples of a stretch of text. Listing them in advance lets the kernel prefetch their rows.

    Attributes:
        words: Each window's centre word.
        target_starts: Window `i` has the examples `targets[target_starts[i] : target_starts[i + 1]]`.
        targets: A row for each example: the context word, its negatives, and padding to a multiple of `OUTPUTS`.
    """

    words: np.ndarray
    target_starts: np.ndarray
    targets: np.ndarray


@njit(cache=True, nogil=True)
def list_windows(text: np.ndarray, radii: np.ndarray, table: np.ndarray, offset: int, negative: int) -> Windows:
    """Return the windows of a text.

    Args:
        text: Subsampled word indices that begin and end with a `BREAK`.
        radii: For each index of `text`, the number of context words on each side.
        table: A shuffled sample of the negatives' distribution, which is read cyclically.
        offset: The first index of `table` to read.
        negative: The number of negatives per example. One that equals the context word is drawn again.
    """
    words, target_starts = np.empty(len(text), np.int32), np.zeros(len(text) + 1, np.int64)
    targets = np.zeros((2 * radii.sum(), (negative // OUTPUTS + 1) * OUTPUTS), np.int32)
    window_count = example_count = 0
    for centre, word in enumerate(text):
        if word == BREAK:
            continue
        first = last = centre
        while centre - first < radii[centre] and text[first - 1] != BREAK:
            first -= 1
        while last - centre < radii[centre] and text[last + 1] != BREAK:
            last += 1
        for index in range(first, last + 1):
            if index != centre:
                targets[example_count, 0] = context = text[index]
                column = 1
                for _ in range(negative * len(table)):  # bounded, since the table may hold the context word alone
                    targets[example_count, column] = table[offset]
                    column += table[offset] != context
                    offset = offset + 1 if offset + 1 < len(table) else 0
                    if column > negative:
                        break
                example_count += 1
        if first < last:
            words[window_count], target_starts[window_count + 1] = word, example_count
            window_count += 1
    return Windows(words[:window_count], target_starts[: window_count + 1], targets[:example_count])


@inlined
def _add_row(target: int, source: int, factor: np.float32, size: int, upcoming: int) -> None:
    """Add a multiple of the row at `source` to the row at `target`, and prefetch the row at `upcoming`."""
    weight = splat(factor)
    for j in range(0, size, STEP):
        prefetch(upcoming + j)
        store(target + j, fma(weight, load(source + j), load(target + j)))


@inlined
def _get_three_addresses(matrix: np.ndarray, targets: np.ndarray, example: int, column: int) -> tuple[int, int, int]:
    first, second, third = targets[example, column], targets[example, column + 1], targets[example, column + 2]
    return address(matrix, first), address(matrix, second), address(matrix, third)


@compiled
def train_windows(
    model: SubwordModel, windows: Windows, negative: int, rates: tuple[float, float], scratch: np.ndarray
) -> None:
    """Take a gradient step on each example of some windows.

    The kernel is bound by memory latency, so every loop prefetches rows of the next example or the next word.

    Args:
        model: The weights to update.
        windows: The examples.
        negative: The number of negatives per example.
        rates: The learning rate at the first window and after the last.
        scratch: From `allocate_scratch`.
    """
    inputs, outputs, rows, targets = model.inputs, model.outputs, model.rows, windows.targets
    size, window_count, zero, steps = inputs.strides[0], len(windows.words), splat(0), scratch[3]
    mean, hidden, gradient = address(scratch, 0), address(scratch, 1), address(scratch, 2)
    for window, word in enumerate(windows.words):
        rate, gain = np.float32(rates[0] + (rates[1] - rates[0]) * window / window_count), splat(model.gains[word])
        start, stop = model.row_starts[word], model.row_starts[word + 1]
        next_word = windows.words[min(window + 1, window_count - 1)]
        next_index, next_last = model.row_starts[next_word], model.row_starts[next_word + 1] - 1
        for j in range(0, size, STEP):
            store(mean + j, zero)
            store(gradient + j, zero)
        for index in range(start, stop):
            upcoming = address(inputs, rows[next_index])
            _add_row(mean, address(inputs, rows[index]), np.float32(1 / (stop - start)), size, upcoming)
            next_index += next_index < next_last and index & 1

        for example in range(windows.target_starts[window], windows.target_starts[window + 1]):
            next_example = min(example + 1, len(targets) - 1)
            for k in range(0, targets.shape[1], OUTPUTS):
                a, b, c = _get_three_addresses(outputs, targets, example, k)
                d, e, f = _get_three_addresses(outputs, targets, example, k + 3)
                ahead, upcoming = (
                    _get_three_addresses(outputs, targets, next_example, k),
                    address(inputs, rows[next_index]),
                )
                next_index += next_index < next_last
                sa = sb = sc = sd = se = sf = zero
                for j in range(0, size, STEP):
                    prefetch(upcoming + j)
                    for row in ahead:
                        prefetch(row + j)
                    x = fma(gain, load(gradient + j), load(mean + j))
                    store(hidden + j, x)
                    sa, sb, sc = fma(x, load(a + j), sa), fma(x, load(b + j), sb), fma(x, load(c + j), sc)
                    sd, se, sf = fma(x, load(d + j), sd), fma(x, load(e + j), se), fma(x, load(f + j), sf)
                steps[k], steps[k + 1], steps[k + 2] = total(sa), total(sb), total(sc)
                steps[k + 3], steps[k + 4], steps[k + 5] = total(sd), total(se), total(sf)
            for k in range(0, targets.shape[1], SLOTS):
                for lane in range(k, k + SLOTS):  # a constant length, which LLVM vectorises
                    steps[lane] = rate * np.float32(lane <= negative) * (np.float32(lane == 0) - sigmoid(steps[lane]))
            for k in range(0, targets.shape[1], OUTPUTS):
                a, b, c = _get_three_addresses(outputs, targets, example, k)
                d, e, f = _get_three_addresses(outputs, targets, example, k + 3)
                ahead = _get_three_addresses(outputs, targets, next_example, k + 3)
                sa, sb, sc = splat(steps[k]), splat(steps[k + 1]), splat(steps[k + 2])
                sd, se, sf = splat(steps[k + 3]), splat(steps[k + 4]), splat(steps[k + 5])
                for j in range(0, size, STEP):
                    for row in ahead:
                        prefetch(row + j)
                    x, change = load(hidden + j), load(gradient + j)
                    for row, step in ((a, sa), (b, sb), (c, sc), (d, sd), (e, se), (f, sf)):
                        output = load(row + j)
                        change = fma(step, output, change)
                        store(row + j, fma(step, x, output))
                    store(gradient + j, change)

        for index in range(start, stop):
            _add_row(address(inputs, rows[index]), gradient, np.float32(1), size, address(inputs, rows[next_index]))
            next_index += next_index < next_last


def allocate_scratch(dim: int, negative: int) -> np.ndarray:
    """Return one thread's scratch rows for `train_windows`."""
    return aligned_rows(4, max(dim, negative + OUTPUTS + SLOTS))
