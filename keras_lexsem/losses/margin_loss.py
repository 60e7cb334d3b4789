"""The base class of the margin-based losses."""

from collections.abc import Callable
from typing import Any

import keras


class MarginLoss(keras.losses.Loss):
    """A Keras `Loss` that computes `function(y_true, y_pred, **margins)`."""

    def __init__(self, function: Callable[..., Any], margins: dict[str, float], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.function = function
        self.margins = margins

    def call(self, y_true: Any, y_pred: Any) -> Any:
        return self.function(y_true, y_pred, **self.margins)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), **self.margins}
