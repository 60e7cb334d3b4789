"""Checking a user's pairs for a model of any relations, and telling the user how their labels were understood."""

import pandas as pd

from keras_lexsem.console import say
from keras_lexsem.data.label_codes import listed
from keras_lexsem.data.labels import MOST_LABELS, LabelSet, number_of
from keras_lexsem.data.reading.label_column import COLUMNS_HINT
from keras_lexsem.errors import LexsemError


def check_any_labels(pairs: pd.DataFrame, name: str, fewest_pairs: int) -> None:
    """Refuse pairs that are too few, or whose labels are all alike or too many."""
    labels = pairs.label.nunique()
    if len(pairs) < fewest_pairs:
        raise LexsemError(f"{name} has only {len(pairs)} pairs; training needs at least {fewest_pairs}")
    if labels < 2:
        raise LexsemError(f"{name} has one label only, {pairs.label.iloc[0]}; training needs at least two")
    if labels > MOST_LABELS and pairs.label.dtype.kind != "f":
        raise LexsemError(f"{name} has {labels:,} distinct labels, and the limit is {MOST_LABELS}; {COLUMNS_HINT}")


def labelled_like(val: pd.DataFrame, train: pd.DataFrame, name: str) -> pd.DataFrame:
    """Return validation pairs with the training pairs' spelling of each label, and without any other label."""
    if train.label.dtype.kind == "f":
        spelt = val.label.map({label: number_of(label) for label in set(val.label)}).astype(float)
    else:
        labels = LabelSet.named(train.label.unique())
        columns = {label: labels.find(label) for label in set(val.label)}
        spelt = val.label.map({label: labels.names[own] for label, own in columns.items() if own is not None})
    others = val.label[spelt.isna()].value_counts().to_dict()
    if spelt.isna().all():
        raise LexsemError(f"{name} has none of the training pairs' labels, but {listed(others)}")
    if others:
        say(f"Pairs of {name} whose label no training pair has are left out: {listed(others)}.")
    return val.assign(label=spelt)[spelt.notna()]


def described(labels: LabelSet) -> str:
    """Return a sentence that says what is assumed about each label."""
    if labels.scale:
        low, high = labels.scale
        return f"The labels are numbers, so they are read as ratings from {low:g} to {high:g}; classes need names."
    kinds = {"symmetric": "symmetric", "directed": "directed", "unknown": "direction unknown"}
    notes = (
        f"{label.name} ({kinds[label.direction] if label.is_relation else 'no relation'})" for label in labels.labels
    )
    return f"The labels are {', '.join(notes)}."
