"""The vectors of an installed spaCy package, read without loading its pipeline."""

from collections.abc import Collection, Iterator
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from keras_lexsem.errors import UnavailableError
from keras_lexsem.vectors.blocks import Block, matrix_blocks
from keras_lexsem.vectors.source import Dictionary, Found


class SpacyPackage(Dictionary):
    """`spacy:en_core_web_lg`"""

    def __init__(self, package: str) -> None:
        found = find_spec(package) if package.isidentifier() else None
        files = sorted(Path(found.origin).parent.glob("*/vocab/vectors")) if found and found.origin else []
        if not files:
            raise UnavailableError(f"the spaCy package {package} is not installed")
        if not (find_spec("spacy") and find_spec("srsly")):
            raise UnavailableError(f"reading {package} needs the `spacy` extra: pip install 'keras-lexsem[spacy]'")
        self._folder = files[-1].parent
        if (self._folder / "key2row").stat().st_size <= 1:  # an empty map
            raise UnavailableError(f"the spaCy package {package} has no table of word vectors")
        self.spec = self.name = f"spacy:{package}"
        self.fingerprint = f"spacy:{self._folder.parent.name}"  # the folder's name ends in the version

    def _row_numbers(self) -> dict[int, int]:
        import srsly

        return dict(srsly.read_msgpack(self._folder / "key2row"))

    def rows(self, tokens: Collection[str]) -> Found:
        matrix, numbers = np.load(self._folder / "vectors", mmap_mode="r"), self._row_numbers()
        from spacy.strings import get_string_id

        found = {token: numbers[key] for token in tokens if (key := get_string_id(token)) in numbers}
        return dict(zip(found, np.asarray(matrix)[list(found.values())], strict=True))

    def vocabulary(self, limit: int) -> list[str]:
        return list(self._words(limit))

    def blocks(self) -> Iterator[Block]:
        """Yield the words of `vocabulary`, and then those that share a row with one of them."""
        matrix, numbers = np.load(self._folder / "vectors", mmap_mode="r"), self._words(None)
        words = [word for word in numbers if not word.isspace()]
        return matrix_blocks(words, matrix, np.array([numbers[word] for word in words]))

    def _words(self, limit: int | None) -> dict[str, int]:
        """Return the first word of so many rows, with its row. Without a limit, all other words follow those."""
        from spacy.strings import StringStore

        strings: Any = StringStore().from_disk(self._folder / "strings.json")
        # The keys, unlike the rows, come most frequent first. Of spellings that share a row, the first stands for all.
        numbers, first_keys = self._row_numbers(), dict[int, int]()
        for key, row in numbers.items():
            first_keys.setdefault(row, key)
        keys = chain(first_keys.values(), numbers) if limit is None else list(first_keys.values())[:limit]
        return {strings[key]: numbers[key] for key in keys if key in strings}
