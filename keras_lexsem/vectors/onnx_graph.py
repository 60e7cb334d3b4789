"""A transformer encoder as an ONNX graph whose matrix products are in 8-bit integers.

The graph is built from the model's own weights, so it needs neither PyTorch nor a published ONNX export. Each token's
activations are scaled on their own. ONNX Runtime's usual quantisation scales a whole batch at once, which would make a
term's vector depend on the other terms in its batch.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

from keras_lexsem.vectors.token_batches import LONGEST

# A kernel has 7 bits, since processors without VNNI add two products in 16 bits, where 8 would overflow.
_LARGEST_WEIGHT, _LARGEST_ACTIVATION, _ZERO_POINT = 63, 127, 128
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
_BERT_ATTENTION = ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm")
_MPNET_ATTENTION = ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm")
# For each architecture, the names of its attention's weights, and the row of the first token's position.
ARCHITECTURES = {
    "bert": (_BERT_ATTENTION, 0),
    "roberta": (_BERT_ATTENTION, 2),
    "xlm-roberta": (_BERT_ATTENTION, 2),
    "mpnet": (_MPNET_ATTENTION, 2),
}
_MPNET_FARTHEST = 128


def encoder_graph(config: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> ModelProto:
    """Return the graph from `tokens`, their `(terms, tokens, width)` embeddings, to the last layer's `states`."""
    names, first_position = ARCHITECTURES[config["model_type"]]
    graph, heads = _Graph(weights, config["layer_norm_eps"]), config["num_attention_heads"]
    length = graph.node("Shape", "tokens", start=1, end=2)

    def cut_to_length(table: str, axis: int) -> str:
        return graph.node("Slice", table, graph.constant([0]), length, graph.constant([axis]))

    positions = weights["embeddings.position_embeddings.weight"][first_position:][:LONGEST]
    if "embeddings.token_type_embeddings.weight" in weights:
        positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    states = graph.normalised_sum("tokens", cut_to_length(graph.constant(positions), 0), "embeddings.LayerNorm")
    attention_bias = ""
    if "encoder.relative_attention_bias.weight" in weights:
        biases = graph.constant(_relative_position_biases(weights["encoder.relative_attention_bias.weight"]))
        attention_bias = cut_to_length(cut_to_length(biases, 2), 3)

    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        *projections, output, norm = (f"{layer}.attention.{name}" for name in names)
        query, key, value = graph.dense(states, *projections)
        attended = graph.node(
            "MultiHeadAttention", query, key, value, "", "", attention_bias, domain=_RUNTIME, num_heads=heads
        )
        states = graph.normalised_sum(*graph.dense(attended, output), states, norm)
        hidden = graph.node("Gelu", *graph.dense(states, f"{layer}.intermediate.dense"), domain=_RUNTIME)
        states = graph.normalised_sum(
            *graph.dense(hidden, f"{layer}.output.dense"), states, f"{layer}.output.LayerNorm"
        )
    return graph.model(states, config["hidden_size"])


def _relative_position_biases(table: np.ndarray) -> np.ndarray:
    """Return MPNet's `(1, heads, LONGEST, LONGEST)` biases, given its `(buckets, heads)` table.

    Half of the buckets are for keys after the query. In each half, near distances have a bucket each, and the
    others share buckets on a logarithmic scale.
    """
    half, exact = len(table) // 2, len(table) // 4
    offsets = np.arange(LONGEST) - np.arange(LONGEST)[:, None]
    distances = np.abs(offsets)
    scaled = np.log2(np.maximum(distances, 1) / exact) / np.log2(_MPNET_FARTHEST / exact)
    far = np.minimum(exact + (scaled * (half - exact)).astype(int), half - 1)
    buckets = half * (offsets > 0) + np.where(distances < exact, distances, far)
    return np.ascontiguousarray(table[buckets].transpose(2, 0, 1)[None])


class _Graph:
    """Collects nodes and constants. Each method returns the name of the value that it adds."""

    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(operator, inputs, [f"value{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def normalised_sum(self, first: str, second: str, name: str) -> str:
        scale, shift = (self.constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.node("LayerNormalization", self.node("Add", first, second), scale, shift, epsilon=self._epsilon)

    def dense(self, inputs: str, *names: str) -> list[str]:
        """Quantise the inputs once, and apply each of some dense layers to them."""
        largest = self.node("ReduceMax", self.node("Abs", inputs), axes=[-1])
        within_one = self.node("Mul", inputs, self.node("Reciprocal", largest))
        step, zero_point = self.constant(np.float32(1 / _LARGEST_ACTIVATION)), self.constant(np.uint8(_ZERO_POINT))
        integers = self.node("QuantizeLinear", within_one, step, zero_point)
        outputs = []
        for name in names:
            kernel, bias = self._weights[f"{name}.weight"].T, self.constant(self._weights[f"{name}.bias"])
            steps = np.maximum(np.abs(kernel).max(axis=0), np.finfo(np.float32).tiny) / _LARGEST_WEIGHT
            rounded = self.constant(np.ascontiguousarray(np.round(kernel / steps), np.int8))
            product = self.node(
                "MatMulIntegerToFloat", integers, rounded, step, self.constant(steps), zero_point, domain=_RUNTIME
            )
            outputs.append(self.node("Add", self.node("Mul", product, largest), bias))
        return outputs

    def model(self, output: str, width: int) -> ModelProto:
        shape = ["terms", "tokens", width]
        ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in ("tokens", output)]
        graph = helper.make_graph(self._nodes, "encoder", *ends, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)
