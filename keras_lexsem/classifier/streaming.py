"""Scoring any number of pairs in memory that follows the number of distinct words."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.classifier.base import Classifier
from keras_lexsem.data.label_codes import LEFT_OUT
from keras_lexsem.errors import LexsemError

MOST_WORDS = 1_000_000
MOST_LABELS = 10_000
_ROWS = 50_000
_BYTES_PER_ROW = 3 * 4

CodeLabels = Callable[[Mapping[Any, int]], Mapping[Any, int]]
"""Takes how many pairs have each label, and returns each label's code."""


def score_stream(
    model: Classifier, rows: Iterable[tuple[str, str, Any]], code_labels: CodeLabels | None = None
) -> Iterator[tuple[pd.DataFrame, np.ndarray, np.ndarray]]:
    """Yield the rows in order, a block at a time, with their probabilities and whether each was in training.

    All rows are read, and kept as numbers in a scratch file, before the first is scored. So the
    vectors are looked up in one pass, and a fault in the input shows before any output.
    Without `code_labels`, the labels are codes already.
    """
    words: dict[str, int] = {}
    labels: dict[Any, int] = {}
    counts, rows = np.zeros(MOST_LABELS, int), iter(rows)
    word_number, label_number = words.setdefault, labels.setdefault
    with tempfile.TemporaryFile() as scratch:
        while block := [
            (word_number(a, len(words)), word_number(b, len(words)), label_number(label, len(labels)))
            for a, b, label in islice(rows, _ROWS)
        ]:
            if len(words) > MOST_WORDS:
                raise LexsemError(f"the pairs have more than {MOST_WORDS:,} distinct words; score them in parts")
            if len(labels) > MOST_LABELS:
                raise LexsemError(f"the pairs have more than {MOST_LABELS:,} distinct labels; check --columns")
            table = np.array(block, np.int32)
            counts += np.bincount(table[:, 2], minlength=MOST_LABELS)
            scratch.write(table.tobytes())
        code_of = code_labels(dict(zip(labels, counts.tolist(), strict=False))) if code_labels else {}
        codes = np.array([code_of.get(label, label) for label in labels], int)
        texts = np.array(list(words), object)
        judge = model.prepare(texts.tolist())
        scratch.seek(0)
        while data := scratch.read(_ROWS * _BYTES_PER_ROW):
            table = np.frombuffer(data, np.int32).reshape(-1, 3)
            table = table[codes[table[:, 2]] != LEFT_OUT]
            if len(table):
                frame = pd.DataFrame({"word1": texts[table[:, 0]], "word2": texts[table[:, 1]]}, dtype=object)
                pairs = table[:, :2]
                yield frame.assign(label=codes[table[:, 2]]), judge.probabilities(pairs), judge.seen(pairs)
