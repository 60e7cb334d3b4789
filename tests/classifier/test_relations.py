import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

import keras_lexsem as lexsem
from keras_lexsem.data.labels import LabelSet
from keras_lexsem.data.reading.pair_files import read_pairs
from keras_lexsem.training.probabilities import one_way
from keras_lexsem.training.relations.graph import EdgeTypes, LabelledGraph
from keras_lexsem.training.relations.reversal import Reversal
from keras_lexsem.vectors.word2vec_file import write_word2vec

SMALL = {"members": 1, "output": 32, "hidden": [64], "input_dropout": 0.0, "dropout": 0.0, "learning_rate": 0.005}
TOPICS, SIZE = 30, 7


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """Each topic has a general word, number 0, and specific ones. No label has a well-known name."""
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("relations")
    words = [f"t{topic}w{n}" for topic in range(TOPICS) for n in range(SIZE)]
    vectors = np.repeat(rng.normal(size=(TOPICS, 24)), SIZE, axis=0) + 0.2 * rng.normal(size=(len(words), 24))
    vectors[:, 0] = 3 * (np.arange(len(words)) % SIZE == 0)
    write_word2vec(folder / "vectors.txt", words, vectors.astype(np.float32))
    rows = [(f"t{t}w{n}", f"t{t}w0", "kind of") for t in range(TOPICS) for n in range(1, SIZE)]
    rows += [
        (f"t{t}w{a}", f"t{t}w{b}", "peer") for t in range(TOPICS) for a, b in ((1, 2), (2, 1), (3, 4), (5, 6), (6, 3))
    ]
    rows += [(a, b, "nothing") for a, b in rng.choice(words, (400, 2)).tolist() if a[:-1] != b[:-1]]
    pairs = pd.DataFrame(rows, columns=["word1", "word2", "label"]).sample(frac=1, random_state=0)
    pairs[:550].to_csv(folder / "train.csv", index=False)
    pairs[550:].to_csv(folder / "test.csv", index=False)
    return folder, pairs


@pytest.fixture(scope="module")
def model(world):
    folder, _ = world
    return lexsem.train(
        "relations", folder / "train.csv", folder / "model", vectors=folder / "vectors.txt", config=SMALL
    )


def test_each_label_s_direction_is_told_from_its_pairs(model):
    kinds = {label.name: (label.direction, label.is_relation) for label in model.labels.labels}
    assert kinds == {"kind of": ("directed", True), "nothing": ("unknown", False), "peer": ("symmetric", True)}


def test_the_commands_answer_in_the_file_s_labels_and_score_as_scikit_learn_does(world, model, lexsem):
    folder, pairs = world
    lines = lexsem("predict", folder / "model", folder / "test.csv", "--scores").stdout.splitlines()
    assert lines[0].split("\t") == ["word1", "word2", "relation", "score", "kind of", "nothing", "peer"]
    truth, answers = pairs.label[550:], [line.split("\t")[2] for line in lines[1:]]
    scores = json.loads(
        lexsem("evaluate", folder / "model", folder / "test.csv", "--json", "--ignore", "NOTHING").stdout
    )
    for average in ("weighted", "macro"):
        assert scores[f"{average}-f1"] == pytest.approx(
            f1_score(truth, answers, labels=["kind of", "peer"], average=average)
        )
    assert scores["weighted-f1"] > 0.85
    assert scores["confusion"]["peer"]["peer"] == sum(a == b == "peer" for a, b in zip(truth, answers, strict=True))


def test_a_directed_label_never_holds_both_ways(world, model):
    pairs = world[1][["word1", "word2"]].to_numpy()
    forward, backward = (lexsem.predict(model, own.tolist()).relation == "kind of" for own in (pairs, pairs[:, ::-1]))
    assert forward.sum() > 150 and not (forward & backward).any()


def test_retrieval_ranks_the_vocabulary_marks_training_pairs_and_can_find_nothing(world, model):
    found = lexsem.neighbours(model, [f"t{topic}w3" for topic in range(TOPICS)], "kind of", top=1)
    assert (found.word == found["query"].str[:-1] + "0").sum() >= TOPICS - 3
    trained = set(map(tuple, world[1][:550][["word1", "word2"]].to_numpy()))
    assert found.in_training.any() and all(
        pair in trained for pair in found[found.in_training][["query", "word"]].itertuples(index=False)
    )
    assert lexsem.neighbours(model, "t1w3", "kind of", vocabulary=["t1w4", "t2w5", "t3w1"]).empty
    with pytest.raises(lexsem.LexsemError, match="kind of or peer; name one"):
        lexsem.neighbours(model, "t1w3")


def test_ratings_are_learned_split_and_scored_by_spearman(world, tmp_path):
    folder, pairs = world
    noise = np.random.default_rng(0).random(len(pairs))
    rated = pairs.assign(label=(pairs.label.map({"kind of": 8, "peer": 4, "nothing": 0}) + noise).round(3))
    rated.to_csv(tmp_path / "rated.tsv", sep="\t", index=False, header=False)
    assert all(len(part) > 20 for part in lexsem.split(tmp_path / "rated.tsv", tmp_path / "parts"))
    lexsem.train(
        "relations", tmp_path / "parts/train.tsv", tmp_path / "model", vectors=folder / "vectors.txt", config=SMALL
    )
    assert lexsem.evaluate(tmp_path / "model", tmp_path / "parts/test.tsv")["spearman"] > 0.7
    assert lexsem.predict(tmp_path / "model", [("t1w2", "t1w0"), ("t1w2", "t9w3")]).score.round(-1).tolist() == [10, 0]


def test_the_estimator_answers_in_its_own_classes_after_saving(world, tmp_path):
    folder, pairs = world
    X, y = pairs[["word1", "word2"]], pairs.label.map({"kind of": 7, "peer": 10, "nothing": 2}).to_numpy()
    classifier = lexsem.RelationClassifier("relations", vectors=folder / "vectors.txt", hyperparameters=SMALL).fit(X, y)
    classifier.save(tmp_path / "model")
    loaded = lexsem.RelationClassifier.load(tmp_path / "model")
    assert (
        loaded.score(X, y) > 0.9
        and (loaded.classes_[loaded.predict_proba(X).argmax(axis=1)] == classifier.predict(X)).all()
    )


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("a\tb\tN\thyp\t4.31\t7.18\nc\td\tV\tcohyp\t0.09\t0.15\n", [7.18, 0.15]),
        ("word1;word2;score\na;b;7,5\nc;d;1\n", [7.5, 1]),
        ("rating,word1,word2,note,\n7.5,a,b,checked,\n1,c,d,checked,\n", [7.5, 1]),
        ("a,b,7.5,\nc,d,1,\n", [7.5, 1]),
        ("word1,word2,score,verdict\na,b,0.5,ANT\nc,d,0.7,SYN\n", ["ANT", "SYN"]),
        ("a,b,Lives in\nc,d,lives IN\ne,f,Lives in\ng,h,ANT\n", ["Lives in"] * 3 + ["ANT"]),
        ("word1,word2,label,confidence\na,b,x1,0.5\nc,d,x2,0.7\n", ["x1", "x2"]),
    ],
)
def test_labels_and_ratings_are_found_as_users_write_them(tmp_path, text, labels):
    (tmp_path / "pairs.txt").write_text(text)
    assert read_pairs(tmp_path / "pairs.txt", "relations").label.tolist() == labels


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["x1"] * 20, "one label only"),
        ([f"l{n}" for n in range(120)], "limit is 100"),
        (["1.5", "2", "n/a"] * 9, "not a number"),
    ],
)
def test_labels_that_cannot_be_learned_are_refused(labels, message):
    with pytest.raises(lexsem.LexsemError, match=message):
        lexsem.train("relations", [(f"a{n}", f"b{n}", label) for n, label in enumerate(labels)], vectors="ngrams:8")


@given(st.integers(0, 10_000), st.sets(st.integers(0, 3), max_size=3), st.sampled_from([0.05, 1.0]))
def test_one_way_leaves_no_conflict_and_changes_nothing_else(seed, directed, spread):
    forward, backward = np.random.default_rng(seed).dirichlet([spread] * 4, (2, 30))
    first, second = one_way(forward, backward, list(directed)), one_way(backward, forward, list(directed))
    assert np.allclose(first.sum(axis=1), 1)
    assert not ((first.argmax(axis=1) == second.argmax(axis=1)) & np.isin(first.argmax(axis=1), list(directed))).any()
    calm = forward.argmax(axis=1) != backward.argmax(axis=1)
    assert (first[calm] == forward[calm]).all()


def test_a_reversed_pair_gets_the_inverse_label_or_a_class_of_its_own():
    assert Reversal(LabelSet.named(["ANT", "hypernym", "hyponym", "PartOf", "other"])).reverse_of.tolist() == [
        0,
        2,
        1,
        5,
        -1,
        3,
    ]


@given(st.integers(0, 10_000))
def test_the_graph_counts_paths_as_a_plain_loop_does(seed):
    rng = np.random.default_rng(seed)
    pairs = rng.permutation([(a, b) for a in range(8) for b in range(a)])[:16]
    codes = rng.integers(2, size=16)
    types = EdgeTypes(LabelSet.named(["synonym", "hypernym"]), codes)
    edges = {(a, b): types.forward[code] for (a, b), code in zip(pairs.tolist(), codes, strict=True)}
    edges |= {(b, a): types.backward[code] for (a, b), code in zip(pairs.tolist(), codes, strict=True)}
    asked = rng.integers(-1, 8, size=(20, 2))
    for (x, y), row in zip(asked.tolist(), LabelledGraph(types, pairs, codes, 8).evidence(asked), strict=True):
        paths = np.zeros((types.count, types.count))
        for z in (z for z in range(8) if (x, z) in edges and (y, z) in edges):
            paths[edges[x, z], edges[y, z]] += 1
        assert np.allclose(np.expm1(row[3 * types.count :]), paths.ravel(), atol=1e-5)
