import keras
import keras_tuner
import numpy as np
import pytest
from sklearn.metrics import f1_score

from keras_lexsem.errors import LexsemError
from keras_lexsem.training.families import family_of, model_names
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.training.rules import choose_rule
from keras_lexsem.tuning import PairHyperModel
from keras_lexsem.tuning.early_stopping import PairEarlyStopping

USER_MODEL = """
import keras

def build(width, hp):
    x, y = keras.Input((width,)), keras.Input((width,))
    hidden = keras.layers.Dense(hp.Int("units", 4, 16), "relu")(x * y)
    return keras.Model([x, y], keras.layers.Dense(1)(hidden))
"""


@pytest.fixture
def data(toy_job):
    job = toy_job("siamese")
    return [(list(job.vectors[part.pairs.T]), part.labels) for part in (job.train, job.val)]


def check_best_model(tuner, validation):
    """Check that the best model's F1 under its family's decision rule is the score that the oracle has."""
    (model,), (trial,), (inputs, labels) = tuner.get_best_models(), tuner.oracle.get_best_trials(), validation
    recipe, outputs = tuner.hypermodel.get_recipe(trial.hyperparameters), model.predict(inputs, verbose=0)
    predicted = choose_rule(recipe, outputs, labels, recipe.tune_threshold).scores(outputs) > 0
    assert {trial.status for trial in tuner.oracle.trials.values()} == {"COMPLETED"}
    assert trial.score == pytest.approx(f1_score(labels, predicted), abs=0.01) and trial.score > 0


@pytest.mark.parametrize("model", ["parasiamese", "mine.py:build"])
def test_random_search_infers_the_width_and_reloads(model, data, tmp_path, monkeypatch):
    def create_tuner():
        hypermodel = PairHyperModel(model)
        return keras_tuner.RandomSearch(hypermodel, hypermodel.objective, max_trials=2, seed=1)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(USER_MODEL)
    keras.utils.set_random_seed(0)
    create_tuner().search(*data[0], validation_data=data[1], epochs=2, verbose=0)
    check_best_model(create_tuner(), data[1])


def test_hyperband_continues_from_its_checkpoints(data, tmp_path):
    hypermodel = PairHyperModel("contrastive", config={"hidden": [8], "tune_threshold": True})
    tuner = keras_tuner.Hyperband(hypermodel, hypermodel.objective, max_epochs=2, factor=2, seed=1, directory=tmp_path)
    tuner.search(*data[0], validation_data=data[1], verbose=0)
    assert any("tuner/trial_id" in trial.hyperparameters.values for trial in tuner.oracle.trials.values())
    check_best_model(tuner, data[1])


@pytest.mark.parametrize("name", [name for name in model_names() if family_of(name).searchable])
def test_the_compiled_metric_applies_the_familys_rule(name):
    hypermodel, hp = PairHyperModel(name, width=4), keras_tuner.HyperParameters()
    if name.startswith(("contrastive", "triplet")):
        hypermodel = PairHyperModel(name, width=4, config={"hidden": [4]})
        hp.values |= {"tenths": 5, "tenths_0": 1, "tenths_1": 9, "tenths_2": 30}
    model, rng = hypermodel.build(hp), np.random.default_rng(0)
    outputs, labels = rng.exponential(size=(500, 2)).astype(np.float32) - 0.1, rng.integers(2, size=500)
    expected = choose_rule(hypermodel.get_recipe(hp), outputs, labels, tune=False).judge(outputs, labels)
    logs = model.compute_metrics(None, labels, outputs)
    assert [float(logs[key]) for key in ("f1", "accuracy")] == pytest.approx([expected["f1"], expected["accuracy"]])


def test_fit_pretrains_on_inverted_labels_and_then_trains_on_both_word_orders(data, monkeypatch):
    def record_fit(model, x, y, **options):
        calls.append({"model": model, "x": x, "y": y, "weights": model.get_weights(), **options})

    calls, ((x, y), labels) = [], data[0]
    monkeypatch.setattr(keras.Model, "fit", record_fit)
    hypermodel, hp = PairHyperModel("parasiamese", width=8), keras_tuner.HyperParameters()
    hp.values |= {"batch_size": 128, "patience": 7}
    weights = np.arange(len(labels))
    hypermodel.fit(hp, hypermodel.build(hp), [x, y], labels, sample_weight=weights, validation_split=0.5)
    (pretraining, training), half = calls, len(labels) // 2
    x, y, weights = x[:half], y[:half], weights[:half]
    np.testing.assert_equal([pretraining["x"], pretraining["y"]], [[x, y], 1 - labels[:half]])
    np.testing.assert_equal(training["x"], [np.concatenate([x, y]), np.concatenate([y, x])])
    np.testing.assert_equal([training["y"], training["sample_weight"]], np.tile([labels[:half], weights], 2))
    np.testing.assert_equal([call["validation_data"][1] for call in calls], [1 - labels[half:], labels[half:]])
    np.testing.assert_equal(training["weights"], pretraining["weights"])
    assert [(call["batch_size"], call["callbacks"][0].patience) for call in calls] == [(128, 7)] * 2
    hypermodel.fit(hp, hypermodel.build(hp), *data[0], validation_data=data[1], initial_epoch=1)
    assert len(calls) == 3


def test_a_new_best_accuracy_delays_early_stopping():
    callback, model = PairEarlyStopping(Recipe.named("siamese", patience=2)), keras.Sequential()
    callback.set_model(model)
    callback.on_train_begin()
    model.stop_training, stopped = False, []
    for epoch, accuracy in enumerate([0.5, 0.5, 0.6, 0.6, 0.6]):
        callback.on_epoch_end(epoch, {"val_f1": 0.6, "val_accuracy": accuracy})
        stopped.append(model.stop_training)
    assert stopped == [False] * 4 + [True]


def test_invalid_arguments_are_named(data):
    with pytest.raises(LexsemError, match="no space to search"):
        PairHyperModel("best-antonymy")
    hypermodel, hp = PairHyperModel("siamese", width=4), keras_tuner.HyperParameters()
    with pytest.raises(LexsemError, match="`length` must be None"):
        PairHyperModel("siamese", config={"length": 2}).build(hp)
    model = hypermodel.build(hp)
    with pytest.raises(keras_tuner.errors.FatalValueError, match="requires `validation_data`"):
        hypermodel.fit(hp, model, *data[0])
    with pytest.raises(keras_tuner.errors.FatalValueError, match="must have dimension 4"):
        hypermodel.fit(hp, model, *data[0], validation_data=data[1])
    with pytest.raises(keras_tuner.errors.FatalValueError, match="must be two arrays"):
        hypermodel.fit(hp, model, data[0][0][0], data[0][1], validation_data=data[1])
