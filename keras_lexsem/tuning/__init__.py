"""Hyperparameter search with KerasTuner.

The classes are imported on first use, so that planning and reporting load neither KerasTuner nor a back end.
"""

from importlib import import_module
from typing import Any

_MODULES = {"PairHyperModel": "hypermodel", "ParallelTuner": "tuner", "SuccessiveHalvingOracle": "oracle"}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
