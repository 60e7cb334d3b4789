"""A row's published values as one score."""

from collections.abc import Mapping
from statistics import fmean

from keras_lexsem.data.pairs import WORD_CLASSES


def published_score(
    published: Mapping[str, list[float | None]], metrics: list[str], metric: str = "f1", scored: str = ""
) -> float | None:
    """Return a row's published score, as a mean over the word classes. An F1 may follow from precision and recall."""
    keys = ["cohypo-test"] if "cohypo-test" in scored.split("+") else [*WORD_CLASSES.values(), "all"]
    found = []
    for values in (dict(zip(metrics, published[key], strict=True)) for key in keys if key in published):
        score = values.get(metric)
        if score is None and metric == "f1":
            score = f1_of(values.get("precision"), values.get("recall"))
        found += [] if score is None else [score]
    return fmean(found) if found else None


def f1_of(precision: float | None, recall: float | None) -> float | None:
    """Return the F1 that follows from a precision and a recall, if both are known."""
    return None if precision is None or recall is None else 2 * precision * recall / (precision + recall or 1)
