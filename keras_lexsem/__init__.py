"""Lexical relations between words, in Keras 3.

The names here are imported when first used, so that importing the package loads no back end.
"""

import sys
from importlib import import_module
from typing import Any

from keras_lexsem import backend

_MODULES = {
    "errors": ["LexsemError"],
    "classifier.estimator": ["RelationClassifier"],
    "classifier.loading": ["load_model"],
    "report.figures.catalogue": ["draw_figure"],
    "report.writer": ["summary", "write_report"],
    "data.datasets": ["load_dataset"],
    "vectors": ["load_vectors"],
    "workflows.comparing": ["compare"],
    "workflows.reproducing": ["estimate", "list_experiments", "reproduce"],
    "workflows.checking": ["check", "summarise_scores"],
    "workflows.searching": ["search"],
    "workflows.training": ["train"],
    "workflows.predicting": ["predict", "predict_blocks", "write_predictions"],
    "workflows.evaluating": ["evaluate"],
    "workflows.exploring": ["export", "neighbours", "plot"],
    "workflows.embedding": ["embed"],
    "workflows.scoring": ["score"],
    "workflows.specialising": ["specialise"],
    "workflows.datasets": ["audit", "build_antonymy", "build_hypernymy", "split"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
_KERAS_PARTS = ("layers", "losses", "metrics", "models", "tuning")
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _KERAS_PARTS:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_KERAS_PARTS]


backend.choose_installed_backend()
backend.place_numba_cache()
# Once Keras is loaded this costs nothing, and it lets `load_model` find our classes.
if "keras" in sys.modules:
    import_module(f"{__name__}.metrics")
    import_module(f"{__name__}.models")
