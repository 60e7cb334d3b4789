"""What the public functions accept as pairs: a file, a data set's name, or rows in memory."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.classifier.preparing import UserPairs
from keras_lexsem.data.datasets import DATASETS, dataset_named, load_dataset, select
from keras_lexsem.data.label_codes import coded, label_codes
from keras_lexsem.data.pairs import ANY_RELATIONS, COLUMNS, RELATIONS, Splits
from keras_lexsem.data.reading.files import STANDARD_INPUT
from keras_lexsem.data.reading.in_memory import labelled_pairs, word_pairs
from keras_lexsem.data.reading.pair_files import read_pairs, stream_pairs
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.errors import LexsemError

type Pairs = str | Path | pd.DataFrame | list[Any]


def named_splits(pairs: Pairs, relation: str | None = None) -> Splits | None:
    """Return the parts of the data set that `pairs` names, if it is a name and no file has it."""
    if not isinstance(pairs, str | Path) or (Path(pairs).exists() and not Path(pairs).is_dir()):
        return None
    if Path(pairs) == STANDARD_INPUT:
        return None
    if str(pairs).partition(":")[0] not in DATASETS:
        raise LexsemError(f"{pairs} is neither a file nor a data set; `lexsem list datasets` names those")
    about = dataset_named(str(pairs))
    if relation not in (None, about.relation) and ANY_RELATIONS not in (relation, about.relation):
        raise LexsemError(f"{pairs} is a data set of {about.relation}, not {relation}")
    train, val, test = load_dataset(str(pairs))
    parts = [train, val, test[test.variant == ""]]
    if relation == ANY_RELATIONS != about.relation:
        parts = [part.assign(label=np.array(RELATIONS[about.relation], object)[part.label]) for part in parts]
    elif relation not in (None, about.relation):
        parts = [
            coded(part, str(relation), f"{pairs} ({name})") for name, part in zip(Splits._fields, parts, strict=True)
        ]
    return Splits(*parts)


def ignored_by_default(pairs: Pairs) -> tuple[str, ...]:
    """Return the labels that a data set's published scores leave out of the average, if `pairs` names one."""
    is_name = isinstance(pairs, str) and pairs in DATASETS and not Path(pairs).is_file()
    return DATASETS[str(pairs)].ignored_labels if is_name else ()


def labelled(
    pairs: Pairs, relation: str | None, columns: Columns = None, parts: tuple[str, ...] = Splits._fields
) -> pd.DataFrame:
    """Return pairs with a relation's codes, or else with their labels as written. Of a data set, some `parts`."""
    if splits := named_splits(pairs, relation):
        return pd.concat([getattr(splits, part)[COLUMNS] for part in parts], ignore_index=True)
    if isinstance(pairs, str | Path):
        return read_pairs(Path(pairs), relation, columns=columns)
    return labelled_pairs(pairs, relation, columns)


class RowsToScore:
    """The rows of a file as it is read, or those of a data set's test part, or those in memory.

    Without a `relation`, labels are passed over and every row has 0.
    """

    def __init__(self, pairs: Pairs, relation: str | None, columns: Columns) -> None:
        self._pairs, self._relation, self._columns = pairs, relation, columns
        self._first_lines: dict[Any, str] = {}

    def __iter__(self) -> Iterator[tuple[str, str, Any]]:
        pairs, relation = self._pairs, self._relation
        if splits := named_splits(pairs, relation):
            yield from (splits.test if relation else splits.test.assign(label=0))[COLUMNS].itertuples(index=False)
        elif not isinstance(pairs, str | Path) and relation:
            yield from labelled_pairs(pairs, relation, self._columns).itertuples(index=False)
        elif not isinstance(pairs, str | Path):
            yield from ((a, b, 0) for a, b in word_pairs(pairs, self._columns))
        else:
            for a, b, label, line in stream_pairs(Path(pairs), relation, bool(relation), self._columns):
                if relation and label not in self._first_lines:
                    self._first_lines[label] = f"{pairs}, line {line}"
                yield a, b, label or 0

    def code_labels(self, counts: Mapping[Any, int]) -> Mapping[Any, int]:
        """Return the codes of a file's labels, once all its rows are read. Other rows have codes already."""
        if self._relation and self._first_lines:
            return label_codes(counts, self._relation, str(self._pairs), self._first_lines)
        return {}


def training_pairs(relation: str, pairs: Pairs, val: Pairs | None, columns: Columns) -> UserPairs:
    """Return a user's pairs for training. A data set brings its own validation part and language."""
    held_out, language = None if val is None else labelled(val, relation, columns, ("val",)), None
    if splits := named_splits(pairs, relation):
        about = dataset_named(str(pairs))
        train, own, _ = select(splits, None, about.lexical)
        held_out, language = own if held_out is None else held_out, about.language
    else:
        train = labelled(pairs, relation, columns)
    first = str(pairs) if isinstance(pairs, str | Path) else "the training set"
    second = str(val) if isinstance(val, str | Path) and str(val) != first else "the validation set"
    return UserPairs(train, held_out, (first, second), language)
