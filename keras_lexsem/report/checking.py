"""Checks whether a user's scores agree with reference ones, within the variation between seeds."""

import io
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.declaration import is_winning_trial
from keras_lexsem.report.cells import COLUMNS, KEY_COLUMNS
from keras_lexsem.report.reference import RowMatch

_KEY = list(KEY_COLUMNS)
# There are thousands of cells, and their spreads are only estimates, so a narrower limit would raise false alarms.
_STANDARD_ERRORS = 4
_ROUNDING = 2e-4
WIDEST_TOLERANCE = 0.05
"""A cell that would pass with a larger difference counts as unchecked. For a score above 1, this is a share of it."""
WIDE_TOLERANCE = "its seeds differ too much"
"""The reason for such a cell."""


@dataclass(frozen=True)
class Check:
    """The outcome of a check.

    Attributes:
        compared: How many cells could be checked, whether they agree or not.
        differing: Those of them that differ from the reference.
        unchecked: The cells that could not be checked, each with a `reason`.
        compared_by_table: `compared` for each table's ID.
    """

    compared: int
    differing: pd.DataFrame
    unchecked: pd.DataFrame
    compared_by_table: Mapping[str, int]

    @property
    def skipped(self) -> int:
        """How many cells could not be checked."""
        return len(self.unchecked)

    def __iter__(self) -> Iterator[object]:
        return iter((self.compared, self.skipped, self.differing))


def _measured(text: bytes, name: str) -> pd.DataFrame:
    try:
        numbers = dict.fromkeys(("measured", "sd", "runs"), float)
        frame = pd.read_csv(io.BytesIO(text), usecols=list(COLUMNS), dtype=dict.fromkeys(COLUMNS, str) | numbers)
    except ValueError as error:
        raise LexsemError(f"{name} is not a scores.csv: {error}") from error
    frame = frame.fillna(dict.fromkeys([*_KEY, "setup"], "")).dropna(subset="measured")
    return frame[~frame.variant.map(is_winning_trial).astype(bool)]


def _least_spread(cells: pd.DataFrame) -> pd.Series:
    """Return the usual spread of each cell's metric in its table and data set.

    A cell with a single run gets the largest spread instead, because nothing shows whether it is a noisy one.
    """
    variances = cells.sd.pow(2).groupby([cells.table, cells.dataset, cells.metric])
    return variances.transform("mean").where(cells.runs > 1, variances.transform("max")).pow(0.5)


def check_scores(
    ours: bytes,
    reference: bytes,
    tables: Collection[str],
    counted: Collection[str] = (),
    row_matches: Mapping[tuple[str, ...], RowMatch] | None = None,
) -> Check:
    """Compare the cells of some tables in two `scores.csv` files.

    A cell differs if it is further from the reference than four standard errors of the seeds. It agrees only
    if that limit is within `WIDEST_TOLERANCE`. The scores of winning trials are left out.

    Args:
        ours: The content of the run's file.
        reference: The content of the reference's file.
        tables: The IDs of the tables to compare.
        counted: The tables that only count data, whose cells have to be equal.
        row_matches: By a cell's key, what the records show about its row. Without an entry, a cell is compared if its
            `setup` equals the reference's.

    Returns:
        The number of compared cells, those that differ, and those that could not be checked.

    Raises:
        LexsemError: If either content is not that of a `scores.csv`.
    """
    mine, theirs = _measured(ours, "the run's scores"), _measured(reference, "the reference")
    theirs = theirs.assign(least=_least_spread(theirs))
    both = mine[mine.table.isin(tables)].merge(theirs, "left", on=_KEY, suffixes=("", "_reference"))
    # The run's own spread is the last resort: a fault that made the run erratic would widen its own limit.
    spread = both[["sd_reference", "least"]].max(axis=1).fillna(both.sd).mask(both.table.isin(counted), 0)
    allowed = _STANDARD_ERRORS * spread * (1 / both.runs + 1 / both.runs_reference) ** 0.5 + _ROUNDING
    cells = both[[*_KEY, "measured"]].assign(reference=both.measured_reference, allowed=allowed)
    matches = [(row_matches or {}).get(key) for key in both[_KEY].itertuples(index=False, name=None)]
    is_copied = pd.Series([match is RowMatch.COPIED for match in matches], both.index, bool)
    has_same_setup = pd.Series([match is RowMatch.SAME_SETUP for match in matches], both.index, bool)
    has_same_setup |= both.setup == both.setup_reference
    differs = has_same_setup & ~is_copied & ((cells.measured - cells.reference).abs() > allowed)
    reasons = {
        "the reference lacks it": cells.reference.isna(),
        "its records are identical to the reference's": is_copied,
        "the reference has another set-up": ~has_same_setup,
        "its spread over seeds is not known": spread.isna(),
        WIDE_TOLERANCE: ~differs & (allowed > WIDEST_TOLERANCE * cells.reference.abs().clip(lower=1)),
    }
    reason = np.select([found.to_numpy(bool) for found in reasons.values()], list(reasons), "")
    is_compared = reason == ""
    compared_by_table = Counter(cells.table[is_compared])
    return Check(int(is_compared.sum()), cells[differs], cells.assign(reason=reason)[~is_compared], compared_by_table)
