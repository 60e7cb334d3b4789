import gzip
import json
import shutil

import numpy as np
import pytest

from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.vectors import load_vectors, open_source, specs
from keras_lexsem.vectors.fasttext_training import model_path


@pytest.mark.parametrize("compress", [False, True])
def test_fasttext_vectors_equal_the_librarys(fasttext_model, tmp_path, compress):
    model, path = fasttext_model
    if compress:
        (tmp_path / "model.bin.gz").write_bytes(gzip.compress(path.read_bytes()))
        path = tmp_path / "model.bin.gz"
    table = load_vectors(path, ["niño", "niñerías", "agua fría", "日本語"])
    expected = [model.get_word_vector(word.replace(" ", "_")) for word in table.words]
    np.testing.assert_allclose(table.matrix, expected, atol=1e-6)
    assert table.known.all() and open_source(path).vocabulary(99) == model.words


@pytest.mark.parametrize(("size", "place"), [(50, "cut short"), (130, "ends in word"), (9000, "ends in vector")])
def test_a_truncated_fasttext_model_is_refused(fasttext_model, tmp_path, size, place):
    (tmp_path / "cut.bin").write_bytes(fasttext_model[1].read_bytes()[:size])
    with pytest.raises(LexsemError, match=place):
        load_vectors(tmp_path / "cut.bin", ["niño"])


def test_a_model_that_is_trained_again_does_not_inherit_cached_vectors(fasttext_model, monkeypatch):
    trainings = []

    def train(corpus, epochs, name):
        if not model_path(name).exists():
            model_path(name).parent.mkdir(exist_ok=True)
            trainings.append(shutil.copy(fasttext_model[1], model_path(name)))
        return model_path(name)

    monkeypatch.setattr(specs, "trained_model", train)
    for _ in range(2):
        load_vectors("fasttext:enwiki2015:1", ["pan"])
        model_path("enwiki2015-1").unlink()
    assert len(trainings) == 2


def test_spacy_vectors_equal_the_pipelines():
    vocabulary = pytest.importorskip("es_core_news_md").load().vocab
    table = load_vectors("spacy:es_core_news_md", ["frío", "perro", "qzxqzx"])
    np.testing.assert_array_equal(table.matrix, [vocabulary.get_vector(word) for word in table.words])
    assert table.missing_share == pytest.approx(1 / 3)


@pytest.mark.parametrize(("package", "commonest"), [("en_core_web_lg", "the"), ("es_core_news_md", "de")])
def test_a_spacy_vocabulary_starts_with_frequent_words(package, commonest):
    pytest.importorskip(package)
    assert commonest in open_source(f"spacy:{package}").vocabulary(500)


@pytest.fixture
def bert(tmp_path):
    """A tiny model that is saved in `tmp_path`, and the function that gives a text's token states."""
    transformers = pytest.importorskip("transformers")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "hot", "dog", "##s"]
    tokenizer = transformers.BertTokenizer(vocab={token: n for n, token in enumerate(tokens)})
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    model = transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).eval()
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    return lambda text: model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].detach().numpy()


def configure(path, **changes):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | changes))


def test_a_transformer_gives_the_mean_of_its_last_layer(bert, tmp_path):
    table = load_vectors(f"hf:{tmp_path}", ["hot", "hot_dogs", "zebra"])
    for row, text in enumerate(["hot", "hot dogs"]):
        np.testing.assert_allclose(table.matrix[row], bert(text).mean(axis=0), atol=1e-5)
    assert table.known.tolist() == [True, True, False]


def test_a_transformers_own_pooling_is_followed(bert, tmp_path):
    from safetensors.numpy import save_file

    def vector(option=""):
        return load_vectors(f"hf:{tmp_path}{option}", ["hot"]).matrix[0]

    def declare(*kinds):
        modules = [{"type": f"sentence_transformers.models.{kind}", "path": kind} for kind in kinds]
        (tmp_path / "modules.json").write_text(json.dumps(modules))

    declare("Transformer", "Pooling")
    configure(tmp_path / "Pooling/config.json", pooling_mode_cls_token=True, pooling_mode_mean_tokens=False)
    np.testing.assert_allclose(vector(), bert("hot")[0], atol=1e-5)
    np.testing.assert_allclose(vector("#mean"), bert("hot").mean(axis=0), atol=1e-5)
    configure(tmp_path / "Pooling/config.json", pooling_mode="max")
    np.testing.assert_allclose(vector(), bert("hot").max(axis=0), atol=1e-5)
    declare("Transformer", "Pooling", "Dense", "Normalize")
    dense = {"in_features": 8, "out_features": 2, "bias": False, "activation_function": "torch.nn.Tanh"}
    configure(tmp_path / "Dense/config.json", **dense)
    save_file({"linear.weight": np.eye(2, 8, dtype=np.float32)}, tmp_path / "Dense/model.safetensors")
    np.testing.assert_allclose(vector(), np.tanh(bert("hot").max(axis=0)[:2]), atol=1e-5)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"num_hidden_layers": 2}, "would be random"),
        ({"intermediate_size": 16}, "would be random"),
        ({"architectures": ["GPT2LMHeadModel"]}, "is a decoder"),
        ({"is_decoder": True}, "is a decoder"),
    ],
)
def test_a_transformer_that_would_give_meaningless_vectors_is_refused(bert, tmp_path, changes, message):
    configure(tmp_path / "config.json", **changes)
    with pytest.raises(LexsemError, match=message):
        load_vectors(f"hf:{tmp_path}", ["hot"])


def test_a_hub_models_spec_names_its_commit_and_outlives_an_update(bert, tmp_path, monkeypatch):
    from huggingface_hub import constants

    repository, (old, new) = tmp_path / "hub/models--someone--tiny", ("a" * 40, "b" * 40)
    for commit in (old, new):
        shutil.copytree(tmp_path, repository / "snapshots" / commit, ignore=shutil.ignore_patterns("hub"))
    configure(repository / "snapshots" / new / "config.json", hidden_act="relu", layer_norm_eps=1.0)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(repository.parent))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(old)
    source = open_source("hf:someone/tiny")
    assert source.spec == source.fingerprint == f"hf:someone/tiny@{old}"
    (repository / "refs/main").write_text(new)
    np.testing.assert_allclose(load_vectors(source.spec, ["hot"]).matrix[0], bert("hot").mean(axis=0), atol=1e-5)


def test_a_plus_in_a_path_joins_nothing(tmp_path):
    (tmp_path / "c++.txt").write_text("hot 3.0 4.0\n")
    assert [part.name for part in open_source(f"ngrams:4+{tmp_path}/c++.txt").parts] == ["ngrams:4", "c++.txt"]


def test_joined_sources_are_each_of_unit_length_or_zero(tmp_path):
    (tmp_path / "few.txt").write_text("hot 3.0 4.0\n")
    for words in (["cold"], ["cold", "hot"]):
        table = load_vectors(f"{tmp_path / 'few.txt'}+ngrams:16", words)
        np.testing.assert_allclose(table.matrix[:, :2], [[0, 0], [0.6, 0.8]][: len(words)], rtol=1e-6)
        np.testing.assert_allclose(np.linalg.norm(table.matrix[:, 2:], axis=1), 1, rtol=1e-6)


def test_a_source_that_is_not_here():
    with pytest.raises(UnavailableError, match="not installed"):
        open_source("spacy:no_such_package")
    with pytest.raises(LexsemError, match="no vectors at"):
        open_source("missing.vec")
