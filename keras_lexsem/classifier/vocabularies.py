"""The words that retrieval may offer, and the form of its answers."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from keras_lexsem.data.pairs import normal_form
from keras_lexsem.data.reading.files import read_lines
from keras_lexsem.data.reading.tables import LONGEST_LINE
from keras_lexsem.errors import LexsemError

type Vocabulary = int | str | Path | Sequence[str]
"""So many of a model's own words, a file with a word or term at the start of each line, or the words themselves."""

MOST_WORDS = 1_000_000
_LETTER = re.compile(r"[^\W\d_]")
_COLUMNS = {"query": object, "word": object, "score": float, "similarity": float, "in_training": bool}


class Answer(NamedTuple):
    """One row of `neighbours`. `similarity` is the cosine of the two words' vectors."""

    query: str
    word: str
    score: float
    similarity: float
    in_training: bool


def listed_words(vocabulary: Vocabulary, first_words: Callable[[int], list[str]]) -> list[str]:
    """Return a vocabulary's words. Those without a letter are left out, as are later spellings in another case."""
    if isinstance(vocabulary, int):
        if vocabulary < 1:
            raise LexsemError(f"a vocabulary has at least one word, not {vocabulary}")
        words = first_words(vocabulary)
    elif isinstance(vocabulary, str | Path):
        lines = islice(read_lines(Path(vocabulary), LONGEST_LINE), MOST_WORDS + 1)
        words = [re.split(r"[\t,;]| +\d+\s*$", line)[0].strip().strip('"') for line in lines]
    else:
        words = list(vocabulary)
    if len(words) > MOST_WORDS:
        raise LexsemError(f"a vocabulary has at most {MOST_WORDS:,} words")
    first_spellings: dict[str, str] = {}
    for word in map(normal_form, filter(_LETTER.search, words)):
        first_spellings.setdefault(word.casefold(), word)
    if not first_spellings:
        raise LexsemError("the vocabulary holds no word")
    return list(first_spellings.values())


def answers_frame(answers: Sequence[Answer]) -> pd.DataFrame:
    """Return answers as a DataFrame, which has its columns even if there are none."""
    return pd.DataFrame(
        {name: np.array([row[n] for row in answers], kind) for n, (name, kind) in enumerate(_COLUMNS.items())}
    )
