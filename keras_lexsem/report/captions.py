"""The sentences of a caption that say what a table or a figure was run on.

A table or a figure is copied into papers without its report, so its caption has to say whatever is not the paper's.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

from keras_lexsem.experiments.manifest import ManifestRow
from keras_lexsem.experiments.setup import MOST_MISSING_WORDS, NOT_THE_PAPERS, Setup
from keras_lexsem.report.names import Names, listed

_LEAST_IN_MILLIONS = 1_000_000


def setup_sentences(
    rows: Sequence[ManifestRow], names: Names, controls: Sequence[ManifestRow] = (), name_rows: bool = True
) -> list[str]:
    """Return a sentence for each aspect of the set-up of some rows that were run.

    Args:
        rows: The rows, without their controls.
        names: Their display names.
        controls: Their controls. Only what these have and the rows have not is mentioned.
        name_rows: Whether to say which rows differ from the others, or only to list what occurs.
    """
    sentences, every = [], [*rows, *controls]
    if stand_ins := listed(names.dataset(row.dataset) for row in every if row.on_stand_in):
        sentences.append(f"We ran on stand-in data, so our results are not comparable with the paper's: {stand_ins}.")
    sentences += filter(None, (_aspect_sentence(aspect, rows, controls, names, name_rows) for aspect in _ASPECTS))
    other_items = (item for row in every for item in row.setup.unlike_the_paper if item not in ("vectors", "corpus"))
    if items := listed(other_items):
        sentences.append(f"The {items} are not the paper's.")
    return [*sentences, *get_vector_notes(every)]


def get_vector_notes(rows: Iterable[ManifestRow]) -> list[str]:
    """Return the caveats on the vectors of some rows.

    Args:
        rows: The rows whose scores are shown.

    Returns:
        Each distinct `Setup.vectors_note`, in the order of the rows.
    """
    return list(dict.fromkeys(row.setup.vectors_note for row in rows if row.setup.vectors_note))


def _aspect_sentence(
    aspect: str, rows: Sequence[ManifestRow], controls: Sequence[ManifestRow], names: Names, name_rows: bool
) -> str:
    """Return a sentence such as `Vectors: A; B for one model.`, which is empty if the aspect applies to no row."""
    describe = _ASPECTS[aspect]

    def is_unlike(row: ManifestRow) -> bool:
        return aspect.lower() in row.setup.unlike_the_paper

    # What is not the paper's is marked once if that holds for every row, and otherwise each time.
    all_unlike = all(is_unlike(row) for row in (*rows, *controls) if describe(row.setup, names))

    def text_of(row: ManifestRow) -> str:
        return describe(row.setup, names) + f" {NOT_THE_PAPERS}" * (is_unlike(row) and not all_unlike)

    by_text: dict[str, list[ManifestRow]] = {}
    for row in filter(text_of, rows):
        by_text.setdefault(text_of(row), []).append(row)
    clauses = _clauses(by_text, rows, names) if name_rows else list(by_text)
    if further := listed(text for text in map(text_of, controls) if text not in by_text):
        clauses.append(f"in some controls, {further}" if rows else further)
    heading = f"{aspect} {NOT_THE_PAPERS}" if all_unlike else aspect
    return f"{heading}: {'; '.join(clauses)}." if clauses else ""


def _clauses(by_text: Mapping[str, Sequence[ManifestRow]], rows: Sequence[ManifestRow], names: Names) -> list[str]:
    """Return each text with the rows that it applies to. If all rows have one, the most common needs no such phrase."""
    commonest_first = sorted(by_text, key=lambda text: -len(by_text[text]))
    unqualified = commonest_first[:1] if sum(map(len, by_text.values())) == len(rows) else []
    return [
        text if text in unqualified else f"{text} {_which_rows(by_text[text], rows, names, len(by_text) == 1)}"
        for text in commonest_first
    ]


def _vectors(setup: Setup, names: Names) -> str:
    lacking = f", which lack {setup.missing_words:.0%} of the words" * (setup.missing_words > MOST_MISSING_WORDS)
    return setup.vectors and names.source(setup.vectors) + lacking


def _corpus(setup: Setup, names: Names) -> str:
    if not setup.tokens:
        return setup.corpus
    # The name of a corpus that was cut short starts with its length.
    name = names.source(setup.corpus.rpartition(" tokens of ")[2])
    size = f"{setup.tokens / 1e6:,.1f}M" if setup.tokens >= _LEAST_IN_MILLIONS else f"{setup.tokens:,}"
    return f"{size} tokens of {name}"


def _hyperparameters(setup: Setup, names: Names) -> str:
    if setup.search_trials:
        return f"the best of a {'fast ' * setup.fast_search}search of {setup.search_trials} trials"
    return "the user's own" if setup.user_config else ""


_ASPECTS: dict[str, Callable[[Setup, Names], str]] = {
    "Vectors": _vectors,
    "Corpus": _corpus,
    "Epochs": lambda setup, names: f"at most {setup.epoch_cap}" if setup.epoch_cap else "",
    "Hyperparameters": _hyperparameters,
    "Predictions": lambda setup, names: setup.predictions and f"read from {setup.predictions}",
    "Set-up": lambda setup, names: setup.format_1_text or ", ".join(setup.remarks),
}


def _which_rows(members: Sequence[ManifestRow], rows: Sequence[ManifestRow], names: Names, may_negate: bool) -> str:
    """Return the shortest phrase that picks some rows out of all: `for A and B` or, if it may, `except for C`."""
    others = [row for row in rows if not any(row is member for member in members)]
    attributes: list[Callable[[ManifestRow], str]] = [
        lambda row: names.model(row.model),
        lambda row: names.variant(row.variant),
        lambda row: names.dataset(row.dataset),
    ]
    phrases = []
    for chosen in (chosen for size in (1, 2, 3) for chosen in combinations(attributes, size)):
        inside, outside = (
            [" / ".join(filter(None, (attribute(row) for attribute in chosen))) for row in part]
            for part in (members, others)
        )
        if set(inside).isdisjoint(outside):
            phrases += [f"for {listed(inside)}"] if all(inside) else []
            phrases += [f"except for {listed(outside)}"] if may_negate and all(outside) else []
    return min(phrases, key=len, default="for some rows")
