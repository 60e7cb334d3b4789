"""The display names of models, data sets, metrics and variants, which `names.yaml` declares."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from keras_lexsem.experiments.declaration import PUBLISHED


class Metric(NamedTuple):
    """A metric's display name, the heading that it shares with other metrics, and which direction is better."""

    name: str
    group: str = ""
    better: Literal["higher", "lower"] | None = None


@cache
def _declared() -> dict[str, dict[str, Any]]:
    return dict(yaml.load(Path(__file__).with_name("names.yaml").read_bytes(), yaml.CSafeLoader))


class Names:
    """Looks up display names. An ID that has none is shown as it is.

    Args:
        own: One experiment's names by ID, which come before the package's.
    """

    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        self.own = dict(own or {})

    def _name(self, kind: str, key: str) -> str:
        return self.own.get(key, _declared()[kind].get(key, key))

    def model(self, key: str) -> str:
        """Return a model's name."""
        return self._name("models", key)

    def dataset(self, key: str) -> str:
        """Return a data set's name."""
        return self._name("datasets", key)

    def subset(self, key: str) -> str:
        """Return a word class's name, which is empty for a data set without word classes."""
        return self._name("subsets", key)

    def variant(self, key: str) -> str:
        """Return a variant's name. Its parts, which `+` joins, are named one by one."""
        return ", ".join(self._name("variants", part) for part in key.split("+") if part)

    def source(self, spec: str) -> str:
        """Return the name of a corpus, or of word vectors, which may join several sources with `+`."""
        return " + ".join(self._name("sources", part) for part in spec.split("+"))

    def metric(self, key: str) -> Metric:
        """Return what is known about a metric."""
        declared = Metric(**_declared()["metrics"].get(key, {"name": key}))
        return declared._replace(name=self.own.get(key, declared.name))

    def row(self, name: str) -> str:
        """Return the name of a row that a claim refers to, as `model` or `model:variant`."""
        if name == PUBLISHED:
            return "Its published score"
        model, _, variant = name.partition(":")
        return self.model(model) + (f" ({self.variant(variant)})" if variant else "")


def listed(texts: Iterable[str], conjunction: str = "and") -> str:
    """Join the distinct texts as a sentence does: `a`, `a and b`, or `a, b and c`."""
    *others, last = list(dict.fromkeys(filter(None, texts))) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
