"""The sentence of the report's opening on the test pairs of `nguyen2017` that are also training pairs."""

from collections.abc import Iterable

from keras_lexsem.experiments.published import published_score
from keras_lexsem.experiments.records import unpack
from keras_lexsem.report.outcomes import outcomes_of
from keras_lexsem.report.section import Section

_DATASET = "nguyen2017"


def describe_leak(sections: Iterable[Section]) -> str:
    """Say how many test pairs are leaked, and what the row with the best published F1 scores without them.

    Args:
        sections: The experiments of one paper.

    Returns:
        Two sentences, or an empty string if no row was scored on the data set's leaked pairs.
    """
    candidates = [
        (published_score(row.published, section.manifest.metrics) or 0.0, section, row)
        for section in sections
        for row in section.headline_rows
        if row.dataset == _DATASET and "test" in section.records[row.records[0]]
    ]
    if not candidates:
        return ""
    _, section, row = max(candidates, key=lambda candidate: candidate[0])
    records, grouping = [section.records[key] for key in row.records], section.manifest.groupings.get(_DATASET)
    pair_count = records[0]["test"]["pairs"]
    leaked_count = int(unpack(records[0]["test"]["leaked"], pair_count).sum())
    standard, leak_free = (outcomes_of(records, "f1", scored, grouping) for scored in ("", "leak-free"))
    if not (leaked_count and standard and leak_free):
        return ""
    return (
        f"Of the {pair_count:,} test pairs of `{_DATASET}`, {leaked_count:,} ({leaked_count / pair_count:.0%}) are "
        "also training pairs, mostly with the words reversed. The published scores and ours include them; without "
        f"them, our F1 for {section.names.row(row.name)} is {leak_free.values.mean():.3f} instead of "
        f"{standard.values.mean():.3f}."
    )
