import json
import os
import string
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from keras_lexsem.backend import ONE_THREAD, prefer_jax
from keras_lexsem.training.job import Examples, Job
from keras_lexsem.training.recipe import Recipe

prefer_jax()
os.environ.update(ONE_THREAD)
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

MIRROR = os.environ.get("LEXSEM_MIRROR")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """An empty cache, no mirror and no network."""
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("LEXSEM_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("LEXSEM_MIRROR", raising=False)


@pytest.fixture
def mirror(monkeypatch):
    if not MIRROR:
        pytest.skip("needs LEXSEM_MIRROR")
    monkeypatch.setenv("LEXSEM_MIRROR", MIRROR)
    return Path(MIRROR)


@pytest.fixture(scope="session")
def command():
    return str(Path(sys.executable).with_name("lexsem"))


@pytest.fixture(scope="session")
def lexsem(command):
    """Run the command. With `fails`, check that it is refused in one line that holds that text.

    With `list_imports`, stderr names every module that it imports.
    """

    def run(*arguments, fails=None, list_imports=False, **options):
        if list_imports:
            options["env"] = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
        result = subprocess.run([command, *map(str, arguments)], capture_output=True, text=True, **options)
        if fails is None:
            assert result.returncode == 0, result.stderr
        else:
            assert result.returncode != 0
            said = [line for line in result.stderr.splitlines() if not line.startswith(("[1/", "In all: "))]
            assert len(said) == 1 and fails in said[0], result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def toy_job():
    """Words have a topic and a pole. Two words of a topic are antonyms if their poles differ."""
    rng = np.random.default_rng(0)
    topics, poles = np.arange(120) // 6, np.arange(120) % 2
    vectors = rng.normal(size=(20, 8))[topics] + 0.1 * rng.normal(size=(120, 8))
    vectors[:, 0] = 2 * poles - 1
    pairs = rng.permutation([(a, b) for a in range(120) for b in range(a) if topics[a] == topics[b]])
    labels = (poles[pairs[:, 0]] != poles[pairs[:, 1]]).astype(np.int8)
    about = {"words": [f"w{n}" for n in range(120)], "widths": [8]}

    def make(model, seed=0, job=None, **changes):
        recipe = Recipe.named(model).replace_where_read(hidden=[16], batch_size=32, max_epochs=3).replace(**changes)
        train, val = Examples(pairs[:230], labels[:230]), Examples(pairs[230:], labels[230:])
        return Job(recipe, vectors.astype(np.float32), train, val, seed, **about, **(job or {}))

    return make


@pytest.fixture(scope="session")
def fasttext_model(tmp_path_factory):
    fasttext, folder = pytest.importorskip("fasttext"), tmp_path_factory.mktemp("fasttext")
    (folder / "text").write_text("el niño come pan con queso\nla niña bebe agua fría\n" * 200)
    # With one thread, the library leaves most of its matrix uninitialised.
    model = fasttext.train_unsupervised(str(folder / "text"), dim=8, bucket=500, epoch=1, thread=11, verbose=0)
    model.save_model(str(folder / "model.bin"))
    return model, folder / "model.bin"


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A BERT of two layers with random weights, in a folder as huggingface.co has them."""
    from safetensors.numpy import save_file
    from tokenizers.implementations import BertWordPieceTokenizer

    folder, width = tmp_path_factory.mktemp("bert"), 32
    characters = string.ascii_lowercase + string.digits + "/."
    tokens = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *characters,
        *(f"##{c}" for c in characters),
        "is",
        "the",
        "of",
    ]
    BertWordPieceTokenizer({token: n for n, token in enumerate(tokens)}).save(str(folder / "tokenizer.json"))
    config = {"model_type": "bert", "vocab_size": len(tokens), "hidden_size": width, "intermediate_size": width}
    config |= {"num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 64, "type_vocab_size": 2}
    (folder / "config.json").write_text(json.dumps(config | {"hidden_act": "gelu", "layer_norm_eps": 1e-12}))

    rng, rows = np.random.default_rng(0), {"word": len(tokens), "position": 64, "token_type": 2}
    weights = {f"embeddings.{kind}_embeddings.weight": rng.normal(size=(n, width)) for kind, n in rows.items()}
    dense = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    dense = [f"encoder.layer.{n}.{name}" for n in range(2) for name in (*dense, "intermediate.dense", "output.dense")]
    for name in (*dense, "pooler.dense"):
        weights |= {f"{name}.weight": rng.normal(0, 0.15, (width, width)), f"{name}.bias": rng.normal(0, 0.1, width)}
    for name in ("embeddings", *(f"encoder.layer.{n}.{part}output" for n in range(2) for part in ("attention.", ""))):
        weights |= {f"{name}.LayerNorm.weight": rng.normal(1, 0.1, width), f"{name}.LayerNorm.bias": np.zeros(width)}
    save_file(
        {f"bert.{name}": array.astype(np.float32) for name, array in weights.items()},
        folder / "model.safetensors",
        {"format": "pt"},
    )
    return folder
