"""Leaving a word's own inflections out of the answers that are retrieved for it."""

import re
from collections.abc import Sequence

import numpy as np

# The commonest endings of inflection in English, Spanish and German, after a stem of three letters or more.
_ENDINGS = ("", *"s es 's ed ing er est e y ies ied ier iest o a os as en em".split())  # noqa: SIM905
_SHORTEST_STEM = 3


def stems_of(word: str) -> set[str]:
    """Return what is left of a word without each ending that it may have, and without a doubled last letter."""
    word = word.casefold()
    stems = (word.removesuffix(ending) for ending in _ENDINGS if len(word) - len(ending) >= _SHORTEST_STEM)
    return {word, *(re.sub(r"(.)\1$", r"\1", stem) for stem in stems)}


def best_answers(query: str, words: Sequence[str], scores: np.ndarray, in_training: np.ndarray, top: int) -> list[int]:
    """Return the places of the `top` words that score above 0, best first.

    The query itself is left out. So are its inflections, except in a pair that the model was trained on.
    """
    offered, stems, chosen = np.flatnonzero(scores > 0), stems_of(query), []
    for place in offered[np.argsort(-scores[offered], kind="stable")].tolist():
        if words[place].casefold() != query.casefold() and (
            in_training[place] or stems.isdisjoint(stems_of(words[place]))
        ):
            chosen.append(place)
        if len(chosen) >= top:
            break
    return chosen
