"""Data sets, vectors and text for a run, with the declared stand-ins for those that are not available."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from keras_lexsem.console import say
from keras_lexsem.data.building import princeton
from keras_lexsem.data.datasets import dataset_named, load_dataset
from keras_lexsem.data.download import fetch
from keras_lexsem.data.pairs import Splits
from keras_lexsem.errors import UnavailableError
from keras_lexsem.experiments.text import Text


class Resources:
    """Tries each resource once, and says once what stands in for it.

    Args:
        texts: The corpus and test sets for Li et al., and then their stand-ins.
    """

    def __init__(self, texts: Sequence[Text]) -> None:
        self._texts = texts
        self._missing: set[str] = set()
        self._load = lru_cache(maxsize=None)(load_dataset)

    def dataset(self, name: str, bundled: bool = False) -> tuple[str, Splits]:
        """Return the name and the parts of a data set, or of the first stand-in that is available."""
        base, _, option = name.partition(":")
        stand_in = dataset_named(name).stand_in
        if stand_in is None:
            return name, self._load(name)
        if not bundled and base not in self._missing:
            try:
                return name, self._load(name)
            except UnavailableError as error:
                self._give_up(base, error, stand_in)
        return self.dataset(f"{stand_in}:{option}" if option in dataset_named(stand_in).options else stand_in, bundled)

    def on_first_vectors[Result](self, specs: Sequence[str], use: Callable[[str], Result]) -> Result:
        """Call `use` with each spec of vectors in turn, until one is available."""
        for spec, stand_in in zip(specs, [*specs[1:], None], strict=True):
            if spec not in self._missing:
                try:
                    return use(spec)
                except UnavailableError as error:
                    self._give_up(spec, f"{spec} cannot be had: {error}", stand_in)
        raise UnavailableError(f"{specs[-1]} cannot be had")

    @cached_property
    def text(self) -> Text:
        """The first text that is available together with its lexicons and test sets."""
        for text, stand_in in pairwise(self._texts):
            try:
                return _fetched(text)
            except UnavailableError as error:
                self._give_up(text.name, f"{text.name} or its test sets cannot be had: {error}", stand_in.name)
        try:
            return _fetched(self._texts[-1])
        except UnavailableError as error:
            raise UnavailableError(f"{self._texts[-1].name} or its test sets cannot be had: {error}") from error

    def _give_up(self, name: str, reason: object, stand_in: str | None) -> None:
        self._missing.add(name)
        say(f"{reason}. " + (f"Its stand-in is {stand_in}." if stand_in else "What needs it is not run."))


def _fetched(text: Text) -> Text:
    """Download and encode all that a text needs, so that no worker has to."""
    for name in text.files():
        fetch(name)
    if not text.toy_tests:
        princeton.read_files()
    text.size()
    return text
