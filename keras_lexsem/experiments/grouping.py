"""How a test set's pairs are grouped, which a report needs in order to resample them."""

from itertools import groupby
from typing import Self

import numpy as np
import pandas as pd
from pydantic import BaseModel

from keras_lexsem.experiments.records import Record, pack_numbers, unpack_numbers

# Where so few hypernyms make up more than this share of the positive pairs, the pairs are not independent evidence.
_FEW_HYPERNYMS, _DOMINANT_SHARE = 5, 0.5


class Grouping(BaseModel):
    """The test pairs, in order, without their words.

    Attributes:
        stretches: For each stretch of pairs, its word class, its test file (empty for the first) and its length.
        hypernyms: Each pair's hypernym as a packed number, if pairs are to be resampled by hypernym.
    """

    stretches: list[tuple[str, str, int]]
    hypernyms: str | None = None

    @classmethod
    def of_pairs(cls, test: pd.DataFrame, relation: str) -> Self:
        """Describe a data set's test part."""
        places = zip(test.subset.tolist(), test.variant.tolist(), strict=True)
        stretches = [(subset, variant, len(list(pairs))) for (subset, variant), pairs in groupby(places)]
        shares = test.word2[test.label == 1].value_counts(normalize=True)
        dominated = relation == "hypernymy" and shares.head(_FEW_HYPERNYMS).sum() > _DOMINANT_SHARE
        return cls(stretches=stretches, hypernyms=pack_numbers(pd.factorize(test.word2)[0]) if dominated else None)

    @classmethod
    def of_record(cls, record: Record) -> Self:
        """Describe the test pairs of a format 1 manifest, which has no grouping, from a run's counts."""
        counts = ("tn", "fp", "fn", "tp")
        first = sum(scores[count] for scores in record["scores"] if not scores["variant"] for count in counts)
        return cls(stretches=[("all", "", first), ("all", "cohypo-test", record["test"]["pairs"] - first)])

    def columns(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Return each pair's word class, its test file and, if there are any, its hypernym's number."""
        subsets, variants, lengths = zip(*self.stretches, strict=True)
        hypernyms = None if self.hypernyms is None else unpack_numbers(self.hypernyms)
        return np.repeat(subsets, lengths), np.repeat(variants, lengths), hypernyms
