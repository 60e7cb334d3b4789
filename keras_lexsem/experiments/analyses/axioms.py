"""How often a learned relation has the algebraic properties of section 6.2.1 and appendix B."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record

_MOST_TRIPLES = 20_000

Pair = tuple[str, str]
Triple = tuple[str, str, str]


def axioms(subject: Subject, synonymy: bool = False) -> Record:
    """Measure the properties on chains of pairs in the data. With `synonymy`, use the model's siamese output."""
    frame = pd.concat(subject.splits)
    pairs = keys_of(frame[frame.label == int(not synonymy)])
    if subject.run.recipe.relation == "antonymy":
        pairs += [(b, a) for a, b in pairs]

    def holds(asked: Sequence[Pair]) -> np.ndarray:
        outputs = subject.outputs(asked)
        return subject.rule.scores(outputs[:, ::-1] if synonymy else outputs) > 0

    triples = chains(pairs)
    return {"scores": [{"subset": "all", "variant": "", **kept_shares(triples, holds)}] if triples else []}


def chains(pairs: Sequence[Pair]) -> list[Triple]:
    """Sample triples of distinct words in which both `(a, b)` and `(b, c)` are among the pairs."""
    onward = defaultdict(list)
    for a, b in sorted(set(pairs)):
        onward[a].append(b)
    triples = [(a, b, c) for a in list(onward) for b in onward[a] for c in onward[b] if len({a, b, c}) == 3]
    return random.Random(0).sample(triples, min(len(triples), _MOST_TRIPLES))


def kept_shares(triples: Sequence[Triple], holds: Callable[[Sequence[Pair]], np.ndarray]) -> dict[str, float]:
    """Return, for each property, how often its conclusion holds where the relation accepts its premises."""
    asked = [pair for a, b, c in triples for pair in ((a, b), (b, a), (b, c), (c, b), (a, c))]
    ab, ba, bc, cb, ac = holds(asked).reshape(-1, 5).T
    cases = {
        "symmetry": ba[ab],
        "transitivity": ac[ab & bc],
        "antitransitivity": ~ac[ab & bc],
        "anti-euclidean": ~ac[ab & cb],
    }
    return {"triples": int((ab & bc).sum())} | {name: float(kept.mean()) for name, kept in cases.items() if len(kept)}
