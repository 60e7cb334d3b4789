"""The set of labels that a model answers in, and the relation that each way of writing a label names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

MOST_LABELS = 100
"""How many labels a model of any relations can have."""

_SYMMETRIC = {
    "antonym": "antonyms antonymy ant anto opposite opposites antónimo antonimo antónimos antonimos opuestos antonyme",
    "synonym": "synonyms synonymy syn syno sinónimo sinonimo sinónimos sinonimos synonyme",
    "cohyponym": "cohyponyms cohyponymy cohyp cohypo coord coordinate sibl sibling",
    "unrelated": "random rand randomn randomj randomv norel norelation",
}
_DIRECTED = {
    "hypernym": "hypernyms hypernymy hyper hyp hyp1 hyp2 hyp3 hyp4 isa hyperonym hiperónimo hiperonimo hyperonyme",
    "hyponym": "hyponyms hyponymy hypo rhyp rhyp1 rhyp2 rhyp3 rhyp4 hipónimo hiponimo hyponyme",
    "meronym": "meronyms meronymy mero partof",
    "holonym": "holonyms holonymy holo hasa madeof",
    "attribute": "attributes attri hasproperty",
    "event": "events",
    "entailment": "entails",
    "other": "",
}
_HYPO = "hypo"  # it does not say which word is the hyponym: data sets use it both ways
SYMMETRIC = frozenset(_SYMMETRIC)
"""The well-known relations that hold both ways."""
_RELATION_BY_SPELLING = {
    spelling: relation
    for relation, spellings in (_SYMMETRIC | _DIRECTED).items()
    for spelling in (relation, *spellings.split())
}
_TRUTH_BY_SPELLING = dict.fromkeys(("true", "t", "yes", "y", "positive", "pos"), True)
_TRUTH_BY_SPELLING |= dict.fromkeys(("false", "f", "no", "n", "negative", "neg"), False)
_NONE_OF_THE_RELATIONS = ("none", "na", "nota", "nil", "null", "others", "neither", "misc")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)


def bare(text: object) -> str:
    """Return a label or a column's name in lower case, without spaces or punctuation: `partof` for `PART_OF`."""
    return re.sub(r"[\W_]", "", str(text).lower())


def relation_named(label: object) -> str | None:
    """Return the relation that a label names, if it is a well-known one: `antonym` for `ANT`."""
    return _RELATION_BY_SPELLING.get(bare(label))


def relation_denied(label: object) -> str | None:
    """Return the relation that a label says does not hold: `synonym` for `not-synonym`."""
    denial = re.fullmatch(r"no[tn](\w+)", bare(label))
    return relation_named(denial[1]) if denial else None


def number_of(label: object) -> float | None:
    """Return a label's value if it is a number, written with a decimal point or a comma."""
    text = str(label).strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def are_ratings(labels: Iterable[object]) -> bool:
    """Tell whether some labels are the ratings of a graded relation: all numbers, and not just two whole ones."""
    numbers = {number_of(label) for label in set(labels)}
    return None not in numbers and (len(numbers) > 2 or any(number % 1 for number in numbers if number))


def truth_of(label: object) -> bool | None:
    """Return whether a label says yes (`1`, `true`) or no (`0`, `-1`, `false`), or `None` if it says neither."""
    number = number_of(label)
    if number is None:
        return _TRUTH_BY_SPELLING.get(str(label).strip().lower())
    return number == 1 if number in (-1, 0, 1) else None


def meaning_of(label: object) -> str:
    """Return one text for all spellings of a label: a relation's name, `1` or `0` for yes or no, or else the label."""
    truth = truth_of(label)
    if truth is not None and number_of(label) != -1:
        return str(int(truth))
    return relation_named(label) or str(label)


def is_known(label: object) -> bool:
    """Tell whether a label has a meaning that is known without being told."""
    return truth_of(label) is not None or bool(relation_named(label) or relation_denied(label))


Direction = Literal["symmetric", "directed", "unknown"]
"""What a label of (a, b) says about (b, a): that it has the same label, that it has not, or nothing."""


@dataclass(frozen=True)
class Label:
    """One of a model's answers.

    Attributes:
        name: How it is written.
        direction: What it says about the reversed pair.
        is_relation: False for a label such as `random` or `other`, which says that none of the relations holds.
    """

    name: str
    direction: Direction
    is_relation: bool = True

    @classmethod
    def named(cls, name: str) -> Self:
        """Return a label with what its name tells, under any of the spellings of the well-known relations."""
        relation = relation_named(name)
        denies = truth_of(name) is False or relation_denied(name) or bare(name) in _NONE_OF_THE_RELATIONS
        if denies or relation == "other":
            return cls(name, "unknown", is_relation=False)
        if relation is None:
            return cls(name, "unknown")
        return cls(name, "symmetric" if relation in SYMMETRIC else "directed", is_relation=relation != "unrelated")

    @property
    def symmetric(self) -> bool:
        """Whether it holds for (b, a) whenever it holds for (a, b)."""
        return self.direction == "symmetric"


@dataclass(frozen=True)
class LabelSet:
    """A model's answers, in the order of the columns of its `(pairs, labels)` probabilities.

    A graded relation has a `scale`, from its lowest rating to its highest. Its two labels stand for those ends, and
    the probability of the second says where between them a pair lies.
    """

    labels: tuple[Label, ...]
    scale: tuple[float, float] | None = None

    @classmethod
    def named(cls, names: Iterable[object]) -> Self:
        """Return the set of these names, each once, in the order in which they first come."""
        return cls(tuple(map(Label.named, dict.fromkeys(map(str, names)))))

    @classmethod
    def graded(cls, lowest: float, highest: float) -> Self:
        """Return the set that stands for ratings on a scale."""
        return cls((Label("low", "unknown", is_relation=False), Label("high", "unknown")), (lowest, highest))

    @property
    def names(self) -> tuple[str, ...]:
        """Each label's name."""
        return tuple(label.name for label in self.labels)

    @property
    def symmetric(self) -> bool:
        """Whether every label is symmetric, so that a pair and its reverse are one example."""
        return all(label.symmetric for label in self.labels)

    @property
    def directed(self) -> list[int]:
        """The columns of the labels that cannot hold both ways."""
        return [column for column, label in enumerate(self.labels) if label.direction == "directed"]

    @property
    def no_relation(self) -> list[int]:
        """The columns of the labels that say that none of the relations holds."""
        return [column for column, label in enumerate(self.labels) if not label.is_relation]

    def without_directions(self) -> Self:
        """Return the same labels, with nothing assumed about a reversed pair."""
        return replace(self, labels=tuple(replace(label, direction="unknown") for label in self.labels))

    def find(self, written: object) -> int | None:
        """Return the column of a label as a user wrote it: by its name in any case, or else by what it means."""
        wanted = Label.named(str(written).strip())
        tests: tuple[Callable[[Label], bool], ...] = (
            lambda label: label.name == wanted.name,
            lambda label: label.name.casefold() == wanted.name.casefold(),
            lambda label: (
                meaning_of(label.name) == meaning_of(wanted.name) and _HYPO not in (bare(label.name), bare(written))
            ),
            lambda label: not (label.is_relation or wanted.is_relation),
        )
        matches = ([column for column, label in enumerate(self.labels) if test(label)] for test in tests)
        return next((columns[0] for columns in matches if len(columns) == 1), None)
