"""The network that carries a specialisation to words outside the lexicon."""

from typing import Any, Self

import keras

from keras_lexsem.layers import Encoder


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Residual(keras.Model):
    """`x + F(x)` for vectors of length 1. `F` works at the scale where each of their numbers is about 1.

    Args:
        encoder: The network `F`, whose output is as wide as its input.

    Shapes:
        `(batch, width)` to `(batch, width)`.

    Example:
        >>> model = Residual(Encoder([16, 4], output_activation="linear"))
        >>> tuple(model(keras.ops.eye(4)).shape)
        (4, 4)
    """

    def __init__(self, encoder: Encoder, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.encoder = encoder

    def build(self, input_shape: tuple[int | None, ...]) -> None:
        if not self.encoder.built:
            self.encoder.build(input_shape)

    def call(self, inputs: Any, training: bool | None = None) -> Any:
        scale = inputs.shape[-1] ** 0.5
        return inputs + self.encoder(inputs * scale, training=training) / scale

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "encoder": keras.saving.serialize_keras_object(self.encoder)}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        return cls(**{**config, "encoder": keras.saving.deserialize_keras_object(config["encoder"])})
