"""The methods' names and hyperparameters."""

from typing import Any, Self

from pydantic import Field, PositiveInt

from keras_lexsem.errors import LexsemError
from keras_lexsem.schema import Hyperparameters

METHODS = ("skipgram", "umt", "ums", "nums", "bmts", "jointrcm", "wetd", "dict2vec", "cbow", "fasttext")
SKIPGRAM, UMT, UMS, NUMS, BMTS, JOINTRCM, WETD, DICT2VEC, CBOW, FASTTEXT = range(len(METHODS))
WITHOUT_LEXICON = ("skipgram", "cbow", "fasttext")
WITH_PAIRED_WINDOWS = ("skipgram", "umt", "ums", "nums", "bmts")
"""The methods that `Method.paired_windows` applies to."""

# The baselines' settings are those of their own papers.
RCM_WEIGHT = 0.01
THESAURUS_WEIGHT, ANTONYM_WEIGHT = 100.0, 3.2
STRONG_DRAWS, STRONG_WEIGHT, WEAK_DRAWS, WEAK_WEIGHT = 4, 0.8, 5, 0.45
# A run's name has these fields, and any other only where it differs from its default.
_ALWAYS_NAMED = {"name", "dim", "epochs", "window", "learning_rate", "alpha", "min_count", "sample"}
_OWN_DEFAULTS = {
    "wetd": {"learning_rate": 0.03},
    "dict2vec": {"sample": 1e-4},
    "fasttext": {
        "dim": 100,
        "epochs": 5,
        "learning_rate": 0.05,
        "min_learning_rate": 0.0,
        "sample": 1e-4,
        "ns_exponent": 0.5,
    },
}
_SUBWORD_FIELDS = {"min_n", "max_n", "buckets"}


class Method(Hyperparameters):
    """A method with Li et al.'s hyperparameters. `min_count` and `sample`, which they leave out, are gensim's.

    The last three fields are other readings of the pull towards synonyms, which the experiments run as controls.

    Attributes:
        min_learning_rate: Where the learning rate ends, after falling evenly.
        negative: How many negatives are drawn for each pair of a word and a context word.
        ns_exponent: A word is drawn as a negative in proportion to this power of its count.
        max_vocab: Only so many of the most frequent words get a vector.
        min_n: For `fasttext`, the length of the shortest character n-grams.
        max_n: The length of the longest. With 0, words have no n-grams.
        buckets: The number of rows that the n-grams are hashed into.
        paired_windows: Two adjacent windows share their negatives, which is faster and keeps the expected gradient.
        unit_gradient: Take the cosine's gradient with respect to the unit vectors, and so not divide it by the length.
        full_pull_length: Weaken the pull on a shorter vector, so that it turns no faster than one of this length.
        every_visit: Pull a frequent word's synonyms at each of its visits, instead of more rarely and harder.
    """

    name: str
    dim: int = Field(200, gt=0, le=4096)
    epochs: PositiveInt = 4
    window: int = Field(5, gt=0, le=100)
    learning_rate: float = Field(0.025, gt=0, le=1)
    alpha: float = Field(0.15, ge=0)
    min_count: PositiveInt = 5
    sample: float = Field(1e-3, ge=0, lt=1)
    min_learning_rate: float = Field(1e-4, ge=0, le=1)
    negative: int = Field(5, gt=0, le=100)
    ns_exponent: float = Field(0.75, ge=-1, le=1)
    max_vocab: int | None = Field(None, ge=2)
    min_n: int = Field(3, ge=0, le=100)
    max_n: int = Field(6, ge=0, le=100)
    buckets: int = Field(2_000_000, gt=0, le=100_000_000)
    paired_windows: bool = False
    unit_gradient: bool = False
    full_pull_length: float = Field(0.0, ge=0)
    every_visit: bool = False

    def identity(self) -> dict[str, Any]:
        """Return the fields that name a run."""
        return self.model_dump(include=_ALWAYS_NAMED) | self.model_dump(exclude_defaults=True)

    @classmethod
    def named(cls, name: str, **changes: Any) -> Self:
        """Return a method, with the changes that are not None."""
        plain = name.lower().replace("-", "")
        if plain not in METHODS:
            raise LexsemError(f"unknown method {name!r}; the methods are {', '.join(METHODS)}")
        given = {field: value for field, value in changes.items() if value is not None}
        if plain != "fasttext" and (unused := given.keys() & _SUBWORD_FIELDS):
            raise LexsemError(f"`{min(unused)}` applies to the method fasttext only. Received: method={name!r}")
        method = cls.checked({"name": plain, **_OWN_DEFAULTS.get(plain, {}), **given})
        if 0 < method.max_n < method.min_n:
            received = f"min_n={method.min_n}, max_n={method.max_n}"
            raise LexsemError(f"`max_n` must be at least `min_n`, or 0 for no n-grams. Received: {received}")
        return method
