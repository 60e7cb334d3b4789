import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import keras_lexsem as lexsem
from keras_lexsem.classifier import saving
from keras_lexsem.storage import sha256_of
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.fasttext_training import model_path
from keras_lexsem.vectors.word2vec_file import write_word2vec

FILES = ["model.json", "weights.npz", "weights.pairs.json", "words.json"]


@pytest.fixture
def saved(toy, tmp_path):
    pairs, labels, options = toy
    classifier = lexsem.RelationClassifier(**options).fit(pairs, labels)
    classifier.save(tmp_path / "model")
    return classifier


def edit(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_model_moves_with_its_vectors_or_is_told_where_they_are(saved, toy, tmp_path, monkeypatch):
    expected, there = saved.predict_proba(toy[0]), tmp_path / "there"
    there.mkdir()
    for name in ("model", "toy.txt"):
        shutil.move(tmp_path / name, there / name)
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "other-cache"))
    np.testing.assert_array_equal(lexsem.RelationClassifier.load(there / "model").predict_proba(toy[0]), expected)
    (there / "toy.txt").rename(there / "renamed.txt")
    with pytest.raises(lexsem.LexsemError, match="--vectors"):
        lexsem.load_model(there / "model")
    assert lexsem.load_model(there / "model", there / "renamed.txt").width == 8


def test_converted_vectors_pass_and_changed_ones_do_not(saved, tmp_path):
    table = load_vectors(tmp_path / "toy.txt", saved.model_.words)
    write_word2vec(tmp_path / "converted.bin", list(table.words), table.matrix)
    assert lexsem.load_model(tmp_path / "model", tmp_path / "converted.bin").source.name == "converted.bin"
    table.matrix[57, 3] += 1
    write_word2vec(tmp_path / "toy.txt", list(table.words), table.matrix)
    for vectors in (None, "ngrams:8", "ngrams:9"):
        with pytest.raises(lexsem.LexsemError, match="does not hold the vectors"):
            lexsem.load_model(tmp_path / "model", vectors)


def test_saving_destroys_nothing_unasked(saved, tmp_path):
    with pytest.raises(lexsem.LexsemError, match="holds a model already"):
        saved.save(tmp_path / "model")
    saved.save(tmp_path / "model", overwrite=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "toy.txt"]
    (tmp_path / "model" / "notes.txt").write_text("mine")
    for target in ("model", "toy.txt", "."):
        with pytest.raises(lexsem.LexsemError, match="something other than a model"):
            saved.save(tmp_path / target, overwrite=True)


def test_a_failed_save_leaves_the_earlier_model_whole(saved, tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(saving, "write_text", full_disk)
    with pytest.raises(OSError, match="No space"):
        saved.save(tmp_path / "model", overwrite=True)
    assert lexsem.load_model(tmp_path / "model").val_f1 == saved.model_.val_f1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "toy.txt"]


def test_damaged_pickled_and_later_models_are_refused(saved, tmp_path):
    folder = tmp_path / "model"
    np.savez(folder / "weights.npz", **{"F.0": np.array([{}], object)})
    with pytest.raises(lexsem.LexsemError, match="not the file that was saved"):
        lexsem.load_model(folder)
    edit(folder, checksums={name: sha256_of(folder / name) for name in FILES[1:]})
    with pytest.raises(lexsem.LexsemError, match="allow_pickle"):
        lexsem.load_model(folder)
    edit(folder, format=3)
    with pytest.raises(lexsem.LexsemError, match="format 3"):
        lexsem.load_model(folder)


@pytest.mark.parametrize("name", ["thesis", "best-antonymy", "best-hypernymy"])
def test_a_model_of_format_1_still_gives_its_answers(name):
    folder = Path(__file__).with_name("format1") / name
    expected = json.loads((folder / "expected.json").read_text())
    assert lexsem.predict(folder / "model", expected["pairs"]).score.tolist() == pytest.approx(
        expected["scores"], abs=1e-4
    )


def test_a_model_on_joined_files_moves_with_them(toy, rows, tmp_path):
    (tmp_path / "old/data").mkdir(parents=True)
    files = [shutil.copy(toy[2]["vectors"], tmp_path / "old/data" / name) for name in ("a+b.txt", "c.txt")]
    spec = f"ngrams:4+{files[0]}+{files[1]}"
    trained = lexsem.train("antonymy", rows, tmp_path / "old/model", vectors=spec, config={"max_epochs": 1})
    expected = trained.scores(toy[0])
    (tmp_path / "old").rename(tmp_path / "new")
    np.testing.assert_array_equal(lexsem.load_model(tmp_path / "new/model").scores(toy[0]), expected)


def as_format_1(folder, source):
    """Rewrite a model's description as format 1 had it, with one spec for all its vectors."""
    relative = os.path.relpath(source.spec, folder) if Path(source.spec).is_absolute() else None
    vectors = json.loads((folder / "model.json").read_text())["vectors"]
    kept = {name: vectors[name] for name in ("name", "fingerprint", "width")}
    edit(folder, format=1, vectors=kept | {"spec": source.spec, "relative": relative})


def test_a_joined_model_of_format_1_moves_and_still_averages_known_parts(toy, rows, tmp_path):
    (tmp_path / "old").mkdir()
    files = [shutil.copy(toy[2]["vectors"], tmp_path / "old" / name) for name in ("a.txt", "b.txt")]
    options = {"vectors": "+".join(map(str, files)), "model": "siamese", "config": {"max_epochs": 1}}
    trained = lexsem.train("antonymy", rows, tmp_path / "old/model", **options)
    expected = trained.scores([("w0", "w1")])
    as_format_1(tmp_path / "old/model", trained.source)
    (tmp_path / "old").rename(tmp_path / "new")
    lexsem.RelationClassifier.load(tmp_path / "new/model").save(tmp_path / "new/again")
    for name in ("model", "again"):
        assert lexsem.load_model(tmp_path / "new" / name).scores([("w0_absent", "w1")]) == pytest.approx(expected)


@pytest.mark.parametrize("first_format", [1, 2])
def test_a_model_keeps_trained_fasttext_vectors_and_outlives_the_cache(fasttext_model, rows, tmp_path, first_format):
    cached, folder = model_path("enwiki2015-1"), tmp_path / "model"
    cached.parent.mkdir()
    shutil.copy(fasttext_model[1], cached)
    trained = lexsem.train("antonymy", rows, folder, vectors="fasttext:enwiki2015:1", config={"max_epochs": 1})
    expected = trained.scores([("pan", "unseen")])
    if first_format == 1:
        as_format_1(folder, trained.source)
        (folder / "vectors-1.bin").unlink()
    lexsem.RelationClassifier.load(folder).save(folder, overwrite=True)
    shutil.rmtree(os.environ["LEXSEM_CACHE"])
    lexsem.RelationClassifier.load(folder).save(tmp_path / "copy")
    shutil.rmtree(folder)
    assert lexsem.load_model(tmp_path / "copy").scores([("pan", "unseen")]) == pytest.approx(expected)
    with pytest.raises(lexsem.LexsemError, match="one of the inputs"):
        lexsem.export(tmp_path / "copy", tmp_path / "copy/vectors-1.bin", force=True)


def test_saving_into_the_current_folder_leaves_the_shell_in_it(saved, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for _ in range(2):
        saved.save(".", overwrite=True)
        assert sorted(path.name for path in Path().iterdir()) == FILES
