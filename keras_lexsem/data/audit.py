"""Find leakage between the splits of a data set, and duplicate or contradictory pairs within them."""

from collections.abc import Mapping
from itertools import combinations

import pandas as pd

from keras_lexsem.data.labels import meaning_of
from keras_lexsem.data.pairs import keys_of, words_of

_SEVERAL = object()  # stands for the label of a pair that has more than one


def _labels_by_pair(frame: pd.DataFrame, symmetric: bool) -> dict[tuple[str, str], object]:
    """Return each pair's label. Spellings of one label, such as `ANT` and `antonym`, count as the same."""
    labels = frame.label.tolist()
    meanings = {label: meaning_of(label) for label in set(labels)}
    found: dict[tuple[str, str], object] = {}
    for key, label in zip(keys_of(frame, not symmetric), labels, strict=True):
        if found.setdefault(key, meanings[label]) != meanings[label]:
            found[key] = _SEVERAL
    return found


def _conflicts(ours: Mapping[tuple[str, str], object], theirs: Mapping[tuple[str, str], object]) -> int:
    return sum(label is _SEVERAL or label != theirs[key] for key, label in ours.items() if key in theirs)


def count_contradictions(frame: pd.DataFrame, symmetric: bool) -> int:
    """Count the pairs that have more than one label."""
    labels = _labels_by_pair(frame, symmetric)
    return _conflicts(labels, labels)


def audit_parts(parts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return a table of overlap counts, comparing each split (`part`) with itself and with every earlier split.

    Within a part, `duplicate` counts the rows that repeat an earlier one. Between parts, it counts
    the rows of `part` that `against` has too. `reversed` counts the rows whose reverse is there.
    `contradictory` counts the distinct pairs with conflicting labels, and `contradictory_undirected`
    does the same but treats (x, y) and (y, x) as one pair, as suits antonymy.
    """
    keys = {name: keys_of(frame) for name, frame in parts.items()}
    words = {name: words_of(frame) for name, frame in parts.items()}
    directed = {name: _labels_by_pair(frame, symmetric=False) for name, frame in parts.items()}
    undirected = {name: _labels_by_pair(frame, symmetric=True) for name, frame in parts.items()}
    rows = []
    for other, name in [*((name, name) for name in parts), *combinations(parts, 2)]:
        known = directed[other]
        rows.append(
            {
                "part": name,
                "against": other,
                "pairs": len(keys[name]),
                "shared_words": len(words[name] & words[other]),
                "duplicate": sum(key in known for key in keys[name]) - (len(known) if name == other else 0),
                "reversed": sum(a != b and (b, a) in known for a, b in keys[name]),
                "contradictory": _conflicts(directed[name], known),
                "contradictory_undirected": _conflicts(undirected[name], undirected[other]),
            }
        )
    return pd.DataFrame(rows)
