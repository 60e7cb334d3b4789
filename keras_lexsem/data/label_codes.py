"""From labels as they are written to the numbers that models of antonymy and hypernymy train on.

The code is 1 for the relation, 0 for a synonym or any other pair, and in antonymy `UNRELATED` for
neither. A file's labels are coded all at once, since what one means can depend on the others.
"""

from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from keras_lexsem.console import say
from keras_lexsem.data.labels import are_ratings, bare, number_of, relation_denied, relation_named, truth_of
from keras_lexsem.data.pairs import ANY_RELATIONS, RELATIONS, UNRELATED
from keras_lexsem.errors import LexsemError

LEFT_OUT = -2
"""The code, in antonymy, of a pair in another relation, which is not antonyms, synonyms or unrelated."""

_ANTONYMY_CODES = {"antonym": 1, "synonym": 0, "unrelated": UNRELATED}
# One letter could be a word class, so it is a label only beside its opposite.
_LETTER_SETS = ({"a", "s"}, {"y", "n"}, {"t", "f"})
_INITIALS = {"a": "antonym", "s": "synonym"}
_MOST_LABELS_LISTED = 8


def label_codes(
    counts: Mapping[Any, int], relation: str, name: str, places: Mapping[Any, str] | None = None
) -> dict[Any, int]:
    """Return each label's code, and say what becomes of the labels of other relations.

    Args:
        counts: How many pairs have each label.
        relation: `antonymy` or `hypernymy`.
        name: What messages call the pairs.
        places: Where each label first occurs, for messages.
    """
    _check_unambiguous(counts, relation, name)
    names_hypernyms = "hypernym" in map(relation_named, counts)
    codes = {}
    for label in counts:
        code = _antonymy_code(label) if relation == "antonymy" else _hypernymy_code(label, names_hypernyms)
        if code is None:
            place, own = (places or {}).get(label, name), "/".join(reversed(RELATIONS[relation]))
            raise LexsemError(f"{place}: unknown label {label!r}; use 1/0, true/false or {own}")
        codes[label] = code
    if left_out := {label: counts[label] for label in counts if codes[label] == LEFT_OUT}:
        say(f"Pairs of {name} in other relations are left out: {listed(left_out)}.")
    negatives = {label: counts[label] for label in counts if codes[label] == 0}
    if relation == "hypernymy" and not all(map(_denies_hypernymy, negatives)):
        say(f"The negatives of {name} are: {listed(negatives)}.")
    return codes


def coded(pairs: pd.DataFrame, relation: str, name: str, places: Mapping[Any, str] | None = None) -> pd.DataFrame:
    """Return the pairs that a model of the relation can use, with codes for labels, or as `with_any_labels` does."""
    if relation == ANY_RELATIONS:
        return with_any_labels(pairs, name, places)
    labels = pairs.label.tolist()
    codes = label_codes(Counter(labels), relation, name, places)
    numbers = np.array([codes[label] for label in labels], np.int8)
    return pairs.assign(label=numbers)[numbers != LEFT_OUT].reset_index(drop=True)


def with_any_labels(pairs: pd.DataFrame, name: str, places: Mapping[Any, str] | None = None) -> pd.DataFrame:
    """Return the pairs with numbers for labels if those are ratings, and otherwise with names.

    Names that differ only in their letters' case are one label, in its commonest spelling.
    """
    labels = pairs.label.tolist()
    counts = Counter(labels)
    if are_ratings(counts):
        ratings = {label: number_of(label) for label in counts}
        return pairs.assign(label=np.array([ratings[label] for label in labels], float))
    if are_ratings(label for label in counts if number_of(label) is not None):
        odd = next(label for label in counts if number_of(label) is None)
        raise LexsemError(f"{(places or {}).get(odd, name)}: {odd!r} is not a number, though other labels are ratings")
    commonest: dict[str, str] = {}
    names = {
        label: commonest.setdefault(str(label).strip().casefold(), str(label).strip())
        for label, _ in counts.most_common()
    }
    return pairs.assign(label=pd.Series([names[label] for label in labels], pairs.index, object))


def listed(counts: Mapping[Any, int]) -> str:
    """Return the commonest labels and their counts as text: `ANT: 6, SYN: 4`."""
    shown = [f"{label}: {count}" for label, count in Counter(counts).most_common(_MOST_LABELS_LISTED)]
    return ", ".join(shown) + (f" and {len(counts) - len(shown):,} more" if len(counts) > len(shown) else "")


def _check_unambiguous(labels: Mapping[Any, int], relation: str, name: str) -> None:
    letters = {text for label in labels if len(text := str(label).lower()) == 1 and text.isalpha()}
    if letters and not any(letters <= pair for pair in _LETTER_SETS):
        shown = ", ".join(sorted(letters))
        raise LexsemError(f"the labels of {name} are letters ({shown}), like word classes; write the relations' names")
    if {-1, 0} <= set(map(number_of, labels)):
        raise LexsemError(f"{name} has both 0 and -1 as labels, which could mean anything; write the relations' names")
    relations = set(map(relation_named, labels))
    truths = {truth_of(label) for label in labels}
    if relation == "antonymy" and truths & {True, False} and relations - {None, *_ANTONYMY_CODES}:
        raise LexsemError(f"{name} has a yes or a no among several relations ({listed(labels)}); write each one's name")
    if relation == "hypernymy" and "hyponym" in relations and "hypernym" not in relations:
        raise LexsemError(
            f"{name} has a label for hyponyms and none for hypernyms, so its direction is unclear; "
            "write `hypernym` where the second word is the hypernym"
        )


def _antonymy_code(label: object) -> int | None:
    if (truth := truth_of(label)) is not None:
        return int(truth)
    # Antonymy is the choice between the two, so to deny one is to name the other.
    if (denied := relation_denied(label)) in RELATIONS["antonymy"]:
        return int(denied == "synonym")
    named = _INITIALS.get(str(label).lower()) or relation_named(label)
    return _ANTONYMY_CODES.get(named, LEFT_OUT) if named else None


def _hypernymy_code(label: object, names_hypernyms: bool) -> int | None:
    """Where the hypernyms are labelled by name, any other name is another relation, unless it looks mistyped."""
    if (truth := truth_of(label)) is not None:
        return int(truth)
    if named := relation_named(label):
        return int(named == "hypernym")
    mistyped = get_close_matches(bare(label), ("hypernym", "hyper"), cutoff=0.8)
    return 0 if _denies_hypernymy(label) or (names_hypernyms and not mistyped) else None


def _denies_hypernymy(label: object) -> bool:
    return truth_of(label) is False or relation_named(label) == "other" or relation_denied(label) == "hypernym"
