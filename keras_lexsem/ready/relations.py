"""The relations that the ready-made models know. Each name says what the second word is to the first."""

import numpy as np

RELATIONS = ("unrelated", "synonym", "antonym", "cohyponym", "hypernym", "hyponym", "meronym", "holonym")
UNRELATED, SYNONYM, ANTONYM, COHYPONYM, HYPERNYM, HYPONYM, MERONYM, HOLONYM = range(len(RELATIONS))
REVERSED = np.array([UNRELATED, SYNONYM, ANTONYM, COHYPONYM, HYPONYM, HYPERNYM, HOLONYM, MERONYM], np.int8)
"""For each relation's number, that of the relation which then holds for the reversed pair."""

ANSWERS = ("synonym", "antonym", "hypernym", "hyponym", "cohyponym", "meronym", "unrelated")
"""What `predict` answers. `meronym` stands for a part and its whole in either order."""


def as_answers(probabilities: np.ndarray) -> np.ndarray:
    """Return `(pairs, ANSWERS)` probabilities, given `(pairs, RELATIONS)` ones."""
    answers = probabilities[:, [RELATIONS.index(name) for name in ANSWERS]]
    answers[:, ANSWERS.index("meronym")] += probabilities[:, HOLONYM]
    return answers
