"""A bootstrap interval for the difference between two rows, which covers both their seeds and their test items."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

RESAMPLES = 4000
LEVEL = 0.95
_RESAMPLES_PER_PASS = 250


class Items(NamedTuple):
    """What each test item adds to a row's scores.

    A run's score is a mean over word classes of ratios of sums over the items. For F1, an item adds 2 to
    the numerator if it is a true positive, and its label plus its prediction to the denominator. For an
    accuracy or a mean, it adds its own value and 1.

    Attributes:
        numerators: `(runs * word classes, items)`.
        denominators: Of the same shape.
        groups: `(items,)` numbers. Items with one number are not independent, and are resampled together.
    """

    numerators: np.ndarray
    denominators: np.ndarray
    groups: np.ndarray | None


@dataclass(frozen=True)
class Outcomes:
    """What a row scored.

    Attributes:
        values: `(runs,)` scores.
        items: What each test item contributed to them, if that is known.
        fixed: Whether the score depends on no seed, as with a published number or a file of predictions.
    """

    values: np.ndarray
    items: Items | None = None
    fixed: bool = False


class Spread(NamedTuple):
    """The standard deviation of a score over seeds, and the degrees of freedom of that estimate."""

    sd: float
    freedom: int


def pooled_spread(rows: Sequence[Outcomes]) -> Spread | None:
    """Return the pooled standard deviation over the seeds of some rows, or None if none has several runs."""
    freedom = sum(len(row.values) - 1 for row in rows)
    squares = sum(np.var(row.values) * len(row.values) for row in rows)
    return Spread(float(squares / freedom) ** 0.5, freedom) if freedom else None


def interval(first: Outcomes, second: Outcomes, spread: Spread | None) -> tuple[float, float]:
    """Return the 95% interval of the first row's mean score minus the second's.

    Each draw resamples the test items, the same for both rows, and adds an error for the choice of seeds.
    That error follows Student's t, since resampling three seeds would understate it.
    """
    rng = np.random.RandomState(0)  # its draws are the same in every version of NumPy
    draws = first.values.mean() - second.values.mean() + _item_errors(first, second, rng)
    if spread:
        draws += _compute_standard_error([first, second], spread) * rng.standard_t(spread.freedom, RESAMPLES)
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def compute_seed_margin(rows: Sequence[Outcomes], spread: Spread, level: float = LEVEL) -> float:
    """Return the half-width of Student's interval, over seeds only, for a sum or difference of some rows' means.

    Args:
        rows: The rows. Those that are `fixed` add no error.
        spread: The standard deviation of one run's score.
        level: The interval's coverage.

    Returns:
        The distance from the interval's centre to either end.
    """
    return _compute_standard_error(rows, spread) * float(special.stdtrit(spread.freedom, (1 + level) / 2))


def _compute_standard_error(rows: Sequence[Outcomes], spread: Spread) -> float:
    return float(spread.sd * sum(1 / len(row.values) for row in rows if not row.fixed) ** 0.5)


def _item_errors(first: Outcomes, second: Outcomes, rng: np.random.RandomState) -> np.ndarray:
    """Return how far each resample of the items moves the difference."""
    known = [(sign, row.items) for sign, row in ((1, first), (-1, second)) if row.items]
    if not known:
        return np.zeros(RESAMPLES)
    if len({items.numerators.shape[1] for _, items in known}) > 1:  # other test sets, so no pairing
        none = Outcomes(np.zeros(1), fixed=True)
        return _item_errors(first, none, rng) + _item_errors(none, second, rng)
    terms = np.vstack([*(items.numerators for _, items in known), *(items.denominators for _, items in known)])
    weights = np.concatenate([np.full(len(items.numerators), sign / len(items.numerators)) for sign, items in known])
    units, copies = _units(terms.T, next((items.groups for _, items in known if items.groups is not None), None))

    def difference(counts: np.ndarray) -> np.ndarray:
        numerators, denominators = np.split(counts @ units, 2, axis=-1)
        return np.asarray(numerators / np.maximum(denominators, 1) @ weights)

    passes = range(RESAMPLES // _RESAMPLES_PER_PASS)
    resampled = [difference(rng.multinomial(copies.sum(), copies / copies.sum(), _RESAMPLES_PER_PASS)) for _ in passes]
    return np.asarray(np.concatenate(resampled) - difference(copies))


def _units(items: np.ndarray, groups: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """Return what is resampled, as distinct `(units, terms)` rows and the number of copies of each.

    A unit is an item, or the sum of a group's items. Drawing how often each distinct unit occurs from a multinomial
    distribution is equivalent to drawing the units one by one, and faster.
    """
    if groups is not None:
        numbers = np.unique(groups, return_inverse=True)[1]
        items = sparse.csr_array((np.ones(len(numbers)), (numbers, np.arange(len(numbers))))) @ items
    items = np.ascontiguousarray(items)
    as_bytes = items.view(np.dtype((np.void, items.strides[0]))).ravel()
    _, firsts, copies = np.unique(as_bytes, return_index=True, return_counts=True)
    return items[firsts].astype(float), copies
