"""The gradient steps that every method is made of. Each ascends the objective in its docstring."""

from typing import NamedTuple

import numpy as np

from keras_lexsem.skipgram.kernel.simd import (
    STEP,
    address,
    aligned_rows,
    compiled,
    fma,
    load,
    prefetch,
    splat,
    store,
    total,
)

NEGATIVES = 5
"""The most negatives that one batch holds. More take several batches."""
OUTPUTS = 1 + NEGATIVES
AHEAD = OUTPUTS + 2
"""The rows that are fetched for the next batch: its outputs, and the words that enter its window."""
SLOTS = 8
"""The entries of `Batch.weights` for each input: the outputs, and padding."""
_ONE = np.float32(1)


class Batch(NamedTuple):
    """One thread's scratch space: some input rows against six output rows.

    `weights[i * SLOTS + k]` is positive where input `i` and output `k` belong together, negative
    where they do not, and 0 to skip them. `ahead` has the addresses of rows that are needed next.
    """

    inputs: np.ndarray
    outputs: np.ndarray
    weights: np.ndarray
    scores: np.ndarray
    ahead: np.ndarray
    rows: np.ndarray
    places: np.ndarray


def new_batch(inputs: int, width: int) -> Batch:
    """Return scratch space for up to so many input rows."""
    rows = aligned_rows(inputs + OUTPUTS, width)
    weights, scores = np.zeros((2, inputs * SLOTS), np.float32)
    ahead, places = np.full(AHEAD, rows.ctypes.data), np.zeros(len(rows), np.int64)
    return Batch(np.zeros(inputs, np.int64), np.zeros(OUTPUTS, np.int64), weights, scores, ahead, rows, places)


@compiled
def sigmoid(x: np.float32) -> np.float32:
    """Return the sigmoid to within 1e-4. `exp(-x)` is the 16th power of a short series, which vectorises."""
    y = min(max(x, np.float32(-10)), np.float32(10)) * np.float32(-1 / 16)
    e = _ONE + y * (_ONE + y * (np.float32(1 / 2) + y * (np.float32(1 / 6) + y * np.float32(1 / 24))))
    for _ in range(4):
        e *= e
    return _ONE / (_ONE + e)


@compiled
def contrast(inputs: np.ndarray, outputs: np.ndarray, batch: Batch, count: int, rate: float) -> None:
    """Sum of `|w| log sigmoid(sign(w) x . o)` over the batch's first `count` inputs `x` and its outputs `o`."""
    size, g, chosen, ahead = inputs.strides[0], batch.scores, batch.outputs, batch.ahead
    a, b, c = address(outputs, chosen[0]), address(outputs, chosen[1]), address(outputs, chosen[2])
    d, e, f = address(outputs, chosen[3]), address(outputs, chosen[4]), address(outputs, chosen[5])
    zero, one, places = splat(0), splat(1), batch.places
    for i in range(count):
        places[i] = row = address(inputs, batch.inputs[i])
        sa = sb = sc = sd = se = sf = zero
        for j in range(0, size, STEP):
            x = load(row + j)
            sa, sb, sc = fma(x, load(a + j), sa), fma(x, load(b + j), sb), fma(x, load(c + j), sc)
            sd, se, sf = fma(x, load(d + j), sd), fma(x, load(e + j), se), fma(x, load(f + j), sf)
        n = i * SLOTS
        g[n], g[n + 1], g[n + 2] = total(sa), total(sb), total(sc)
        g[n + 3], g[n + 4], g[n + 5] = total(sd), total(se), total(sf)
    for k in range(count * SLOTS):
        weight = batch.weights[k] * np.float32(rate)
        g[k] = max(weight, np.float32(0)) - abs(weight) * sigmoid(g[k])
    for j in range(0, size, STEP):
        for k in range(AHEAD):
            prefetch(ahead[k] + j)
        oa, ob, oc, od, oe, of = load(a + j), load(b + j), load(c + j), load(d + j), load(e + j), load(f + j)
        sa = sb = sc = sd = se = sf = zero
        for i in range(count):
            row, n = places[i] + j, i * SLOTS
            x = load(row)
            w = splat(g[n])
            y, sa = fma(w, oa, x), fma(w, x, sa)
            w = splat(g[n + 1])
            y, sb = fma(w, ob, y), fma(w, x, sb)
            w = splat(g[n + 2])
            y, sc = fma(w, oc, y), fma(w, x, sc)
            w = splat(g[n + 3])
            y, sd = fma(w, od, y), fma(w, x, sd)
            w = splat(g[n + 4])
            y, se = fma(w, oe, y), fma(w, x, se)
            w = splat(g[n + 5])
            y, sf = fma(w, of, y), fma(w, x, sf)
            store(row, y)
        # Read again, since two outputs may be one row.
        store(a + j, fma(one, sa, load(a + j)))
        store(b + j, fma(one, sb, load(b + j)))
        store(c + j, fma(one, sc, load(c + j)))
        store(d + j, fma(one, sd, load(d + j)))
        store(e + j, fma(one, se, load(e + j)))
        store(f + j, fma(one, sf, load(f + j)))


@compiled
def contrast_mean(inputs: np.ndarray, outputs: np.ndarray, batch: Batch, count: int, rate: float) -> None:
    """`contrast` of the inputs' mean, by the first input's weights. As in word2vec, each gets the mean's whole step."""
    mean, before = batch.rows[0], batch.rows[1]
    mean[:] = 0
    for i in range(count):
        row = inputs[batch.inputs[i]]
        for j in range(len(mean)):
            mean[j] += row[j] * np.float32(1 / count)
    for j in range(len(mean)):
        before[j] = mean[j]
    first, batch.inputs[0] = batch.inputs[0], 0
    contrast(batch.rows, outputs, batch, 1, rate)
    batch.inputs[0] = first
    for i in range(count):
        row = inputs[batch.inputs[i]]
        for j in range(len(mean)):
            row[j] += mean[j] - before[j]


@compiled
def contrast_tied(
    vectors: np.ndarray, squares: np.ndarray, bias: int, batch: Batch, count: int, rate: float, words: np.ndarray
) -> None:
    """`contrast` within one matrix, with the score `x . o + x[bias]`, by AdaGrad. `words` is scratch.

    The gradient is what a step of 1 does to copies of the rows, in which an output has 1 for its bias.
    """
    for n in range(OUTPUTS + count):
        slots, place = (batch.outputs, n) if n < OUTPUTS else (batch.inputs, n - OUTPUTS)
        words[n], slots[place] = slots[place], n
        row, copy = vectors[words[n]], batch.rows[n]
        for j in range(len(row)):
            copy[j] = row[j]
        if n < OUTPUTS:
            copy[bias] = 1
    contrast(batch.rows, batch.rows, batch, count, 1.0)
    for n in range(OUTPUTS + count):
        row, gradient = vectors[words[n]], batch.rows[n]
        for j in range(len(row)):
            gradient[j] -= row[j]
        if n < OUTPUTS:
            gradient[bias] = 0
    for n in range(OUTPUTS + count):
        row, gradient, seen = vectors[words[n]], batch.rows[n], squares[words[n]]
        for j in range(len(row)):
            seen[j] += gradient[j] * gradient[j]
            row[j] += np.float32(rate) * gradient[j] / np.sqrt(seen[j] + np.float32(1e-8))


class Gradient(NamedTuple):
    """How the cosine's gradient is scaled. `Method` describes the fields; `(False, 0.0)` is the exact gradient."""

    unit: bool
    full_pull_length: float


@compiled
def _step_size(rate: float, square: float, gradient: Gradient) -> float:
    """Return the rate for a vector of a squared length.

    The gradient grows as a vector shrinks, so a step is cut to the vector's own length.
    """
    if gradient.unit:
        rate *= np.sqrt(square)
    if square < gradient.full_pull_length**2:
        rate *= square / gradient.full_pull_length**2
    return min(rate, square)


@compiled
def pull(vectors: np.ndarray, first: int, second: int, rate: float, both: bool, gradient: Gradient) -> None:
    """`cos(first, second)`, moving the first row, or both."""
    u, v, size = address(vectors, first), address(vectors, second), vectors.strides[0]
    zero = uu = uv = vv = splat(0)
    for j in range(0, size, STEP):
        x, y = load(u + j), load(v + j)
        uu, uv, vv = fma(x, x, uu), fma(x, y, uv), fma(y, y, vv)
    dot, square_u, square_v = total(uv), total(uu) + 1e-12, total(vv) + 1e-12
    lengths = np.sqrt(square_u * square_v)
    for_u, for_v = _step_size(rate, square_u, gradient) / lengths, _step_size(rate, square_v, gradient) / lengths
    for j in range(0, size, STEP):
        x, y = load(u + j), load(v + j)
        store(u + j, fma(splat(for_u), y, fma(splat(1 - for_u * dot / square_u), x, zero)))
        if both:
            store(v + j, fma(splat(for_v), x, fma(splat(1 - for_v * dot / square_v), y, zero)))
