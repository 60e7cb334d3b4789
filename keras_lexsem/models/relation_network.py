"""The network of the `best` model of any relations."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_lexsem.layers import Encoder
from keras_lexsem.models.pair_model import Encodings, PairModel


@keras.saving.register_keras_serializable(package="keras_lexsem")
class RelationNetwork(PairModel):
    """A logit for each class: `H([u; v; u * v; max(0, u - v); max(0, v - u); evidence])`, with `u = F(x)`, `v = F(y)`.

    The two `max` terms are the thesis's order violation in each direction, before it is summed over the coordinates.

    Args:
        encoder: The network `F`, which both words share.
        head: The network `H`, with a linear output for each class.
        evidence_width: How many further numbers describe a pair, such as the cosine of its words.

    Shapes:
        `(batch, width)`, `(batch, width)` and `(batch, evidence_width)` to `(batch, classes)`.

    Example:
        >>> model = RelationNetwork(Encoder([128]), Encoder([256, 5], output_activation="linear"), evidence_width=2)
        >>> model.compile("adam", keras.losses.CategoricalCrossentropy(from_logits=True))
    """

    def __init__(self, encoder: Encoder, head: Encoder, evidence_width: int, **kwargs: Any) -> None:
        super().__init__({"F": encoder, "H": head}, **kwargs)
        self.evidence_width = evidence_width

    def input_widths(self, width: int) -> dict[str, int]:
        return {"F": width, "H": 5 * self.encoders["F"].units[-1] + self.evidence_width}

    def encode(self, words: Any, training: bool | None = None) -> Encodings:
        return {"F": self.encoders["F"](words, training=training)}

    def compare(self, x: Encodings, y: Encodings, evidence: Any, training: bool | None = None) -> Any:  # type: ignore[override]
        u, v = x["F"], y["F"]
        joined = ops.concatenate([u, v, u * v, ops.relu(u - v), ops.relu(v - u), evidence], axis=-1)
        return self.encoders["H"](joined, training=training)

    def call(self, inputs: Sequence[Any], training: bool | None = None) -> Any:
        *words, evidence = inputs
        u, v = ops.split(self.encode(ops.concatenate(words), training)["F"], 2)
        return self.compare({"F": u}, {"F": v}, evidence, training)

    def get_config(self) -> dict[str, Any]:
        head = keras.saving.serialize_keras_object(self.encoders["H"])
        return {**super().get_config(), "head": head, "evidence_width": self.evidence_width}
