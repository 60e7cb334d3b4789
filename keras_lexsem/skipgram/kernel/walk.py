"""One pass over a stretch of text. The methods differ only in what they add at each word.

A window's context words share one draw of negatives. That keeps the expected gradient, and turns
a window into two small matrix products over rows that stay in the first-level cache. Two adjacent
windows have most of their words in common, so they can be one batch too, with four negatives between them.
"""

from typing import NamedTuple

import numpy as np

from keras_lexsem.skipgram import methods
from keras_lexsem.skipgram.corpus import BREAK
from keras_lexsem.skipgram.kernel.simd import address, compiled, inlined
from keras_lexsem.skipgram.kernel.updates import (
    AHEAD,
    NEGATIVES,
    OUTPUTS,
    SLOTS,
    Batch,
    Gradient,
    contrast,
    contrast_mean,
    contrast_tied,
    pull,
)
from keras_lexsem.skipgram.methods import BMTS, CBOW, DICT2VEC, JOINTRCM, NUMS, UMS, UMT, WETD


class Links(NamedTuple):
    """Word `w` is linked to `targets[starts[w] : starts[w + 1]]`, in rising order."""

    starts: np.ndarray
    targets: np.ndarray


class Model(NamedTuple):
    """What the threads share, and change without locks.

    Attributes:
        span: How many adjacent words of the text are the targets of one batch: 1 or 2.
        inputs: The word vectors.
        outputs: The context vectors; for WE-TD, AdaGrad's sums of squares.
        near: Each word's synonyms; for dict2vec, its strong pairs.
        other: For WE-TD, its antonyms; for dict2vec, its weak pairs.
        visits: How often an epoch is expected to meet each word.
        strides: A frequent word's synonyms are pulled at one in so many visits, that much harder. The
            second row is for its visits as a negative.
    """

    method: int
    dim: int
    window: int
    span: int
    alpha: float
    gradient: Gradient
    inputs: np.ndarray
    outputs: np.ndarray
    near: Links
    other: Links
    visits: np.ndarray
    strides: np.ndarray


@compiled
def _below(state: np.ndarray, limit: int) -> int:
    """Draw a number below a limit, with Knuth's linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64((state[0] >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))  # type: ignore[return-value]


@compiled
def _degree(links: Links, word: int) -> int:
    return links.starts[word + 1] - links.starts[word]


@compiled
def _draw(links: Links, word: int, state: np.ndarray) -> int:
    """Return one of a word's links, or the word itself if it has none."""
    degree = _degree(links, word)
    return links.targets[links.starts[word] + _below(state, degree)] if degree else word


@compiled
def _linked(links: Links, word: int, other: int) -> bool:
    low, high = links.starts[word], links.starts[word + 1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if links.targets[middle] <= other else (low, middle)
    return low < high and links.targets[low] == other


@compiled
def _offer(batch: Batch, slots: range, links: Links, word: int, weight: float, state: np.ndarray) -> None:
    """Fill some outputs with draws from a word's links, to be contrasted with that word alone."""
    batch.inputs[0] = word
    for k in slots:
        batch.outputs[k] = _draw(links, word, state)
        batch.weights[k] = weight * (batch.outputs[k] != word)


@compiled
def _pull_synonyms(model: Model, word: int, rate: float, state: np.ndarray) -> None:
    if not _degree(model.near, word):
        return
    rate *= model.alpha
    if model.method == UMT or model.method == BMTS:
        pull(model.inputs, word, _draw(model.near, word, state), rate, model.method == BMTS, model.gradient)
    else:
        for place in range(model.near.starts[word], model.near.starts[word + 1]):
            pull(model.inputs, model.near.targets[place], word, rate, False, model.gradient)


@compiled
def _jointrcm_pairs(model: Model, batch: Batch, word: int, rate: float, state: np.ndarray) -> None:
    if _degree(model.near, word):
        _offer(batch, range(1), model.near, word, 1.0, state)
        contrast(model.inputs, model.outputs, batch, 1, rate * methods.RCM_WEIGHT)


@compiled
def _wetd_pairs(model: Model, batch: Batch, word: int, rate: float, state: np.ndarray, spare: np.ndarray) -> None:
    synonyms, antonyms, half = _degree(model.near, word), _degree(model.other, word), OUTPUTS // 2
    if synonyms or antonyms:
        # Over an epoch, each of the word's pairs gets the thesaurus's weight, however frequent the word is.
        share = methods.THESAURUS_WEIGHT / (model.visits[word] * half)
        _offer(batch, range(half), model.near, word, share * synonyms, state)
        _offer(batch, range(half, OUTPUTS), model.other, word, -share * antonyms * methods.ANTONYM_WEIGHT, state)
        contrast_tied(model.inputs, model.outputs, model.dim, batch, 1, rate, spare)


@compiled
def _dict2vec_pairs(model: Model, batch: Batch, count: int, rate: float, state: np.ndarray, spare: np.ndarray) -> None:
    for i in range(count):
        spare[i] = batch.inputs[i]
    for word in spare[:count]:
        for links, draws, weight in (
            (model.near, methods.STRONG_DRAWS, methods.STRONG_WEIGHT),
            (model.other, methods.WEAK_DRAWS, methods.WEAK_WEIGHT),
        ):
            if _degree(links, word):
                batch.weights[:OUTPUTS] = 0
                _offer(batch, range(draws), links, word, weight, state)
                contrast(model.inputs, model.outputs, batch, 1, rate)


@compiled
def _spare_linked_negatives(model: Model, batch: Batch, count: int) -> None:
    """Take out the negatives that dict2vec's lexicon pairs with their input."""
    for i in range(count):
        word = batch.inputs[i]
        for k in range(1, OUTPUTS):
            if _linked(model.near, word, batch.outputs[k]) or _linked(model.other, word, batch.outputs[k]):
                batch.weights[i * SLOTS + k] = 0


@inlined
def _window(text: np.ndarray, first: int, last: int, reach: int, batch: Batch) -> int:
    """Make the targets from `first` to `last` the batch's first outputs, and the words within reach its inputs.

    An input weighs 1 for each target that it is a context word of. Return the number of inputs.
    """
    count = 0
    for k in range(last + 1 - first):
        batch.outputs[k] = text[first + k]
    for place, direction in ((first, -1), (last, 1)):
        # Of two targets, each is in the other's window.
        place += direction * (first == last)
        while first - reach <= place <= last + reach and text[place] != BREAK:
            batch.inputs[count] = text[place]
            batch.weights[count * SLOTS] = 0 < abs(place - first) <= reach
            batch.weights[count * SLOTS + last - first] = 0 < abs(place - last) <= reach
            count, place = count + 1, place + direction
    return count


@inlined
def _add_negatives(batch: Batch, count: int, targets: int, negatives: np.ndarray) -> None:
    """Fill the outputs after the targets with some negatives. If not all fit, the others weigh more.

    A negative counts against an input once for each of that input's targets, but not for one that is the same word.
    """
    drawn = min(len(negatives), OUTPUTS - targets)
    weight = np.float32(-len(negatives) / drawn)
    # With one target all inputs weigh the same, and copying the first one's weights is faster.
    unlike = count if targets == 2 else 1
    for k in range(targets, OUTPUTS):
        batch.outputs[k] = word = negatives[min(k - targets, drawn - 1)]
        used = k - targets < drawn
        for_first = weight * np.float32(used and word != batch.outputs[0])
        for_second = weight * np.float32(used and targets == 2 and word != batch.outputs[1])
        for n in range(0, unlike * SLOTS, SLOTS):
            batch.weights[n + k] = for_first * batch.weights[n] + for_second * batch.weights[n + 1]
    for i in range(unlike, count):
        for k in range(SLOTS):
            batch.weights[i * SLOTS + k] = batch.weights[k]


@inlined
def _look_ahead(model: Model, text: np.ndarray, negatives: np.ndarray, place: int, batch: Batch) -> None:
    """Note the rows that the batch at a place will need, so that they are fetched during this one."""
    outputs, end = model.inputs if model.method == WETD else model.outputs, len(text) - 1
    for k in range(model.span):
        batch.ahead[k] = address(outputs, text[min(place + k, end)])
    for k in range(min(OUTPUTS - model.span, negatives.shape[1])):
        batch.ahead[model.span + k] = address(outputs, negatives[place, k])
    for k in range(OUTPUTS, AHEAD):
        batch.ahead[k] = address(model.inputs, text[min(place + model.window + min(k - OUTPUTS, model.span - 1), end)])


@inlined
def _contrast_window(model: Model, batch: Batch, count: int, rate: float, spare: np.ndarray) -> None:
    if model.method in (CBOW, JOINTRCM):
        contrast_mean(model.inputs, model.outputs, batch, count, rate)
    elif model.method == WETD:
        contrast_tied(model.inputs, model.outputs, model.dim, batch, count, rate, spare)
    else:
        if model.method == DICT2VEC:
            _spare_linked_negatives(model, batch, count)
        contrast(model.inputs, model.outputs, batch, count, rate)


@compiled
def _pull_at_a_visit(model: Model, word: int, as_negative: int, rate: float, state: np.ndarray) -> None:
    """Pull a word's synonyms at one visit in its stride, and that much harder."""
    stride = model.strides[as_negative, word]
    if not _below(state, stride):
        _pull_synonyms(model, word, rate * stride, state)


@compiled
def train_stretch(
    model: Model,
    text: np.ndarray,
    negatives: np.ndarray,
    rates: tuple[float, float],
    batch: Batch,
    state: np.ndarray,
    spare: np.ndarray,
) -> None:
    """Train on word numbers that begin and end with a `BREAK`.

    Args:
        model: The vectors and the method.
        text: The word numbers, already subsampled.
        negatives: A row of word numbers for each place in the text.
        rates: The learning rate at the start and at the end.
        batch: Scratch space for twice the window, and the targets.
        state: The random generator's one number.
        spare: Scratch numbers, one for each of the batch's rows.
    """
    method, end, following = model.method, len(text) - 1, 1
    while following < end:
        place, word = following, text[following]
        targets = model.span if word != BREAK and text[place + 1] != BREAK else 1
        following += targets
        if word == BREAK:
            continue
        reach, rate = 1 + _below(state, model.window), rates[0] + (rates[1] - rates[0]) * place / end
        if text[place - 1] == BREAK and text[place + 1] == BREAK:
            continue
        _look_ahead(model, text, negatives, following, batch)
        # Negatives that the first batch has no room for go before it, in batches whose targets weigh nothing.
        for start in range((negatives.shape[1] - 1) // NEGATIVES * NEGATIVES, -1, -NEGATIVES):
            count = _window(text, place, following - 1, reach, batch)
            _add_negatives(batch, count, targets, negatives[place, start : start + NEGATIVES])
            for i in range(count if start else 0):
                batch.weights[i * SLOTS : i * SLOTS + targets] = 0
            _contrast_window(model, batch, count, rate, spare)
        if method == JOINTRCM:
            _jointrcm_pairs(model, batch, word, rate, state)
        elif method == WETD:
            _wetd_pairs(model, batch, word, rate, state, spare)
        elif method == DICT2VEC:
            _dict2vec_pairs(model, batch, count, rate, state, spare)
        elif method in (UMT, UMS, NUMS, BMTS):
            for k in range(targets):
                _pull_at_a_visit(model, text[place + k], 0, rate, state)
                if method == NUMS:
                    # A shared negative is a sample for each of the target's context words.
                    contexts = 0
                    for i in range(count):
                        contexts += batch.weights[i * SLOTS + k] > 0
                    for negative in negatives[place + k]:
                        _pull_at_a_visit(model, negative, 1, rate * contexts, state)
