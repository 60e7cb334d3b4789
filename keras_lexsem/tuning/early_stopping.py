"""The stopping criterion of the pair models, as a callback for `Model.fit`."""

from typing import Any

import keras

from keras_lexsem.training.recipe import Recipe


class PairEarlyStopping(keras.callbacks.EarlyStopping):
    """Stops when neither validation F1 nor validation accuracy has improved, and restores the best F1's weights.

    A model that starts by predicting every pair positive has an F1 that may take many epochs to exceed, so a new best
    accuracy also resets the count of epochs without improvement.

    Args:
        recipe: Its `patience` and `monitor` apply. With `monitor="loss"`, only the validation loss counts.
    """

    def __init__(self, recipe: Recipe) -> None:
        mode = "min" if recipe.monitor == "loss" else "max"
        super().__init__(f"val_{recipe.monitor}", patience=recipe.patience, mode=mode, restore_best_weights=True)
        self._best_accuracy = 0.0

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if self.monitor == "val_f1" and logs.get("val_accuracy", 0.0) > self._best_accuracy:
            # The base class increments `wait` before comparing it with `patience`.
            self._best_accuracy, self.wait = logs["val_accuracy"], -1
        super().on_epoch_end(epoch, logs)
