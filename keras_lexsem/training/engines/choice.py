"""Choose the training engine for a model and the current Keras back end."""

from collections.abc import Hashable

import keras

from keras_lexsem.training.engines.keras_engine import KerasEngine


def engine_for(model: keras.Model, architecture: Hashable = None, brief: bool = False) -> KerasEngine:
    """Return a `JaxEngine` if the back end and the model allow it, or else a `KerasEngine`.

    `JaxEngine` describes the arguments.
    """
    if keras.backend.backend() != "jax" or _trains_its_own_way(model):
        return KerasEngine(model)
    from keras_lexsem.training.engines.jax_engine import JaxEngine

    return JaxEngine(model, architecture, brief)


def _trains_its_own_way(model: keras.Model) -> bool:
    """Tell whether a model needs `Model.fit`, because its training step is not a plain update on one mean loss."""
    if not model.compiled:
        return False
    own_steps = any(
        getattr(type(model), name) is not getattr(keras.Model, name) for name in ("train_step", "compute_loss")
    )
    averaged = getattr(model.loss, "reduction", "mean") in ("mean", "sum_over_batch_size")
    scaled = isinstance(model.optimizer, keras.optimizers.LossScaleOptimizer) or model.optimizer.loss_scale_factor
    return bool(own_steps or scaled or model.run_eagerly or not (callable(model.loss) and averaged))
