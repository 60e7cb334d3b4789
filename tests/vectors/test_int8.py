import numpy as np
import pytest

from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.onnx_graph import _relative_position_biases
from keras_lexsem.vectors.scaling import rescaled

TERMS = ["hot", "cold", "ice_cream", "a", "x" * 40, "dog"]


def test_the_vectors_are_pytorch_s_and_do_not_depend_on_their_batch(tiny_bert):
    torch = pytest.importorskip("torch")
    source = open_source(f"int8:{tiny_bert}")
    found, model = source.compute(TERMS), pytest.importorskip("transformers").AutoModel.from_pretrained(tiny_bert)
    for term in TERMS:
        tokens = torch.tensor([source.tokenizer.encode(term.replace("_", " ")).ids])
        expected = model(tokens).last_hidden_state.mean(dim=1)[0].detach().numpy()
        assert rescaled(found[term], 1.0) @ rescaled(expected, 1.0) > 0.999
        assert np.allclose(source.compute([term])[term], found[term], atol=1e-5)
    assert source.compute(["\N{SNOWMAN}"]) == {}


def test_mpnet_s_position_buckets_are_those_of_transformers():
    torch = pytest.importorskip("torch")
    encoder = pytest.importorskip("transformers.models.mpnet.modeling_mpnet").MPNetEncoder
    expected = encoder.relative_position_bucket(torch.arange(64) - torch.arange(64)[:, None]).numpy()
    assert (_relative_position_biases(np.arange(32)[:, None])[0, 0] == expected).all()
