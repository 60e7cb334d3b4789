import keras
import numpy as np
import pandas as pd
import pytest

import keras_lexsem as lexsem
from keras_lexsem.data.building.fallows import parse_fallows
from keras_lexsem.layers import Encoder
from keras_lexsem.losses import AllPairsCrossentropy
from keras_lexsem.models import AllPairs
from keras_lexsem.ready import READY_MODELS
from keras_lexsem.ready.contents import About, Contents
from keras_lexsem.ready.network import ReadyNetwork
from keras_lexsem.ready.predictor import model_file
from keras_lexsem.ready.relations import HYPERNYM, HYPONYM, UNRELATED
from keras_lexsem.ready.stated import StatedPairs
from keras_lexsem.vectors.centring import centred


@pytest.mark.parametrize("name", READY_MODELS)
def test_a_model_is_small_and_has_a_card(name):
    assert model_file(name).stat().st_size < 10_000_000
    assert "WordNet" in model_file(name).with_suffix(".md").read_text(encoding="utf-8")


def test_a_command_needs_no_download_and_no_back_end(lexsem):
    result = lexsem("neighbours", "english", "Generous", "table", "Paris", "--kind", "antonym", list_imports=True)
    found = [line.split("\t") for line in result.stdout.splitlines()[1:]]
    assert found[0][:2] == ["Generous", "stingy"] and {row[0] for row in found} == {"Generous"}
    assert "No word is probable enough for table, Paris" in result.stderr
    assert not {"keras", "jax", "onnxruntime"} & {line.split("|")[-1].strip() for line in result.stderr.splitlines()}


def test_stated_pairs_get_their_answer_and_reversing_a_pair_reverses_it():
    pairs = [("rich", "poor"), ("dog", "animal"), ("animal", "dog"), ("car", "wheel"), ("big", "large"), ("Dog", "dog")]
    found = lexsem.predict("english", [*pairs, ("carrot", "democracy")], scores=True)
    assert found.relation.tolist() == ["antonym", "hypernym", "hyponym", "meronym", "synonym", "synonym", "unrelated"]
    assert found.hypernym[1] == pytest.approx(found.hyponym[2], abs=0.01) and np.allclose(
        found.iloc[:, 4:].sum(axis=1), 1
    )


def test_the_multilingual_model_answers_in_the_word_s_language():
    found = lexsem.neighbours("multilingual", "caliente", "antonym")
    assert "frío" in found.word.tolist()[:3] and "cold" not in found.word.tolist() and found.in_training[0]


def test_starting_from_a_ready_made_model_beats_a_few_pairs_alone(tmp_path):
    train, _, test = (part[["word1", "word2", "label"]] for part in lexsem.load_dataset("wordnet_antonymy-lexical"))
    known = set(lexsem.load_model("english").vocabulary(100_000))
    train, test = (part[part.word1.isin(known) & part.word2.isin(known)] for part in (train, test))
    options = {"vectors": "ngrams:16", "config": {"members": 1, "max_epochs": 2}}
    lexsem.train("antonymy", train[:100], tmp_path / "model", start="english", **options)
    assert lexsem.evaluate(tmp_path / "model", test)["f1"] > 0.9


def test_the_network_in_numpy_is_the_keras_model_and_survives_its_file():
    rng, encoder = np.random.default_rng(0), Encoder([8, 6], output_activation="linear")
    model, vectors, centre = AllPairs(encoder, 5, None, 0, 3, 2), rng.normal(size=(4, 5)).astype("f"), np.zeros(5, "f")
    expected = keras.ops.convert_to_numpy(model([centred(vectors, [centre]), np.zeros(4, "f")]))
    stated = StatedPairs.of_pairs(
        pd.DataFrame({"first": [0], "second": [3], "relation": [HYPERNYM], "strength": [1.0]}), 4
    )
    about, matrices = (
        About(name="toy", encoder="", languages=("en",)),
        keras.ops.convert_to_numpy(model.relation_matrices()),
    )
    table = rng.normal(size=(4, 6)).astype("f")
    contents = Contents(
        about, list("abcd"), stated, table, np.ones((1, 4), bool), matrices, centre, encoder.get_weights(), {}
    )
    network = ReadyNetwork(Contents.from_bytes(contents.to_bytes()))
    encodings, pairs = network.plain_encodings(vectors), np.array(list(np.ndindex(4, 4)))
    assert np.allclose(network.logits(encodings, pairs)[:, 1:], expected.transpose(0, 2, 1).reshape(16, 7), atol=1e-3)
    assert np.allclose(network.logits_against(encodings[2], encodings)[1:], expected[2], atol=1e-3)
    assert np.abs(network.contents.encodings - table).max() < 0.5
    assert network.contents.stated.relations(np.array([[0, 3], [3, 0], [1, -1]])).tolist() == [
        HYPERNYM,
        HYPONYM,
        UNRELATED,
    ]


def test_the_loss_is_a_plain_loop_s():
    rng = np.random.default_rng(0)
    classes, logits, total = rng.integers(-1, 4, (5, 5)), rng.normal(size=(5, 3, 5)).astype("f"), 0.0
    for x, y in np.argwhere(classes >= 0):
        odds = np.exp([0, *logits[x, :, y]])
        total -= np.log(odds[classes[x, y]] / odds.sum())
    assert float(AllPairsCrossentropy()(classes, logits)) == pytest.approx(total / 5, rel=1e-5)


def test_fallows_s_lists_may_wrap_and_hold_notes():
    text = "KEY: Rival, \\v.\\.\nSYN: Vie, set\nagainst, [See\nMATCH].\nANT: {a note}, Assist.\n=\n"
    text += "KEY: Gulf, [See ABYSS].\n=\n"
    expected = [["rival", "vie", "synonym"], ["rival", "set_against", "synonym"], ["rival", "assist", "antonym"]]
    assert parse_fallows(text).to_numpy().tolist() == expected


def test_a_physical_thing_gets_no_guessed_antonym_but_keeps_wordnet_s():
    found = lexsem.neighbours("english", ["dog", "guitar", "river", "London", "boy", "teacher"], "antonym", top=1)
    assert found["query"].tolist() == ["boy", "teacher"] and found.word[0] == "girl"
