"""From a row's records to its outcomes on each test item."""

from collections.abc import Sequence

import numpy as np

from keras_lexsem.experiments.grouping import Grouping
from keras_lexsem.experiments.records import Record, unpack, unpack_numbers
from keras_lexsem.report.bootstrap import Items, Outcomes


def outcomes_of(
    records: Sequence[Record],
    metric: str,
    scored: str = "",
    grouping: Grouping | None = None,
    rivals: Sequence[Record] = (),
) -> Outcomes | None:
    """Return what some runs scored on each test item, or None if they lack the metric.

    `scored` picks the test pairs as a variant does: `cohypo-test`, `leak-free`, or both. `leak-free` also drops the
    pairs that the `rivals` were trained on, so that rows with different training sets are compared on the same pairs.
    """
    if not records or not all(any(metric in scores for scores in record["scores"]) for record in records):
        return None
    if metric == "f1":
        return _pair_outcomes(records, scored, grouping or Grouping.of_record(records[0]), rivals)
    return _item_outcomes(records, metric)


def f1_outcomes(
    labels: np.ndarray, answers: np.ndarray, subsets: np.ndarray, groups: np.ndarray | None, fixed: bool
) -> Outcomes:
    """Return the outcomes of `(runs, pairs)` answers, whose score is the mean F1 of the word classes in `subsets`."""
    inside = np.unique(subsets)[:, None] == subsets  # (classes, pairs)
    hits = 2 * (answers & labels).astype(np.uint8)[:, None] * inside  # (runs, classes, pairs)
    sizes = (answers.astype(np.uint8) + labels)[:, None] * inside
    values = (hits.sum(axis=2) / np.maximum(sizes.sum(axis=2), 1)).mean(axis=1)
    return Outcomes(values, Items(hits.reshape(-1, len(labels)), sizes.reshape(-1, len(labels)), groups), fixed)


def _pair_outcomes(
    records: Sequence[Record], scored: str, grouping: Grouping, rivals: Sequence[Record]
) -> Outcomes | None:
    test, wanted = records[0]["test"], scored.split("+")
    subsets, files, hypernyms = grouping.columns()
    if len(subsets) != test["pairs"]:  # the row was tested on one word class only
        subsets, files, hypernyms = Grouping.of_record(records[0]).columns()
    chosen = files == ("cohypo-test" if "cohypo-test" in wanted else "")
    if "leak-free" in wanted:
        for record in (records[0], *rivals[:1]):
            if record.get("test", {}).get("pairs") == test["pairs"]:
                chosen &= ~unpack(record["test"]["leaked"], test["pairs"])
    if not chosen.any():
        return None
    labels = unpack(test["labels"], test["pairs"])[chosen]
    answers = np.array([unpack(record["test"]["predicted"][""], test["pairs"])[chosen] for record in records])
    groups = None if hypernyms is None else hypernyms[chosen]
    return f1_outcomes(labels, answers, subsets[chosen], groups, fixed="seed" not in records[0])


def _item_outcomes(records: Sequence[Record], metric: str) -> Outcomes:
    headlines = [[scores[metric] for scores in record["scores"] if not scores.get("variant")] for record in records]
    values = np.mean(headlines, axis=1)
    groups = next((unpack_numbers(record["groups"]) for record in records if "groups" in record), None)
    if all(metric in record.get("right", ()) for record in records):
        items = np.array([unpack(r["right"][metric]["packed"], r["right"][metric]["items"]) for r in records], np.uint8)
    elif all(metric in record.get("group_means", ()) for record in records):
        items = np.array([record["group_means"][metric] for record in records])[:, groups]
    else:
        return Outcomes(values)
    return Outcomes(values, Items(items, np.ones_like(items), groups))
