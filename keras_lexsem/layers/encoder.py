"""The feed-forward network F of the thesis."""

from collections.abc import Sequence
from typing import Any

import keras


@keras.saving.register_keras_serializable(package="keras_lexsem")
class Encoder(keras.layers.Layer):
    """A stack of dense layers, with dropout after each but the last.

    As in section 5.2.1.2, a SELU layer starts from LeCun normal weights and is followed by alpha
    dropout; any other starts from Glorot uniform weights and is followed by plain dropout.

    Args:
        units: The width of each layer, the output's included.
        activation: The activation of the hidden layers.
        output_activation: The activation of the last layer.
        dropout: The share of hidden units to drop in training.

    Shapes:
        `(batch, width)` to `(batch, units[-1])`.

    Example:
        >>> Encoder([227, 109, 300])(keras.ops.ones((8, 300))).shape[1]
        300
    """

    def __init__(
        self,
        units: Sequence[int],
        activation: str = "relu",
        output_activation: str = "relu",
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if len(units) == 0:
            raise ValueError("`units` needs at least the width of the output.")
        self.units = tuple(units)
        self.activation = activation
        self.output_activation = output_activation
        self.dropout = dropout
        self.activations = (activation,) * (len(units) - 1) + (output_activation,)
        self.initializers = tuple("lecun_normal" if name == "selu" else "glorot_uniform" for name in self.activations)

    def build(self, input_shape: Sequence[int | None]) -> None:
        self._add_layers(input_shape, [(initializer, "zeros") for initializer in self.initializers])

    def build_from(self, weights: Sequence[Any]) -> None:
        """Build the layers with these kernels and biases, in the order of `get_weights`.

        This avoids compiling a random initialiser for each shape, which takes longer than a short training run.
        """
        given = [lambda shape, dtype, array=array: keras.ops.convert_to_tensor(array, dtype) for array in weights]
        self._add_layers((None, len(weights[0])), list(zip(given[::2], given[1::2], strict=True)))
        self.built = True

    def _add_layers(self, input_shape: Sequence[int | None], initializers: Sequence[tuple[Any, Any]]) -> None:
        drop = keras.layers.AlphaDropout if self.activation == "selu" else keras.layers.Dropout
        self.dense = [
            keras.layers.Dense(
                units, activation, kernel_initializer=kernel, bias_initializer=bias, dtype=self.dtype_policy
            )
            for units, activation, (kernel, bias) in zip(self.units, self.activations, initializers, strict=True)
        ]
        self.drop = drop(self.dropout, dtype=self.dtype_policy) if self.dropout else None
        for layer in self.dense:
            layer.build(input_shape)
            input_shape = layer.compute_output_shape(input_shape)

    def call(self, inputs: Any, training: bool | None = None) -> Any:
        for layer in self.dense[:-1]:
            inputs = layer(inputs)
            if self.drop is not None:
                inputs = self.drop(inputs, training=training)
        return self.dense[-1](inputs)

    def compute_output_shape(self, input_shape: Sequence[int | None]) -> tuple[int | None, ...]:
        return (*input_shape[:-1], self.units[-1])

    def get_config(self) -> dict[str, Any]:
        return {
            **super().get_config(),
            "units": list(self.units),
            "activation": self.activation,
            "output_activation": self.output_activation,
            "dropout": self.dropout,
        }
