import keras
import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from keras_lexsem import layers, losses, models
from keras_lexsem.metrics import PairAccuracy, PairF1Score

RNG = np.random.default_rng(0)
LABELS = RNG.integers(2, size=120)
OUTPUTS = (RNG.uniform(0, 3, (120, 2)) + np.stack([1 - LABELS, LABELS], axis=1)).round(1).astype(np.float32)
WEIGHTS = RNG.uniform(0, 2, 120)
PREDICTORS = {
    "distance": lambda threshold: OUTPUTS[:, 0] < threshold,
    "logit": lambda threshold: OUTPUTS[:, 0] > threshold,
    "distance_gap": lambda threshold: OUTPUTS[:, 1] - OUTPUTS[:, 0] > threshold,
    "second_distance": lambda threshold: OUTPUTS[:, 1] > threshold,
}


def evaluate_in_batches(metric, weights):
    for batch in np.split(np.arange(120), [50, 100]):
        metric.update_state(LABELS[batch], OUTPUTS[batch], None if weights is None else weights[batch])
    return float(metric.result())


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize("output_type", PREDICTORS)
def test_scores_equal_scikit_learns(output_type, weights):
    predict = PREDICTORS[output_type]
    for metric_class, reference in ((PairF1Score, f1_score), (PairAccuracy, accuracy_score)):
        expected = reference(LABELS, predict(1.5), sample_weight=weights)
        assert evaluate_in_batches(metric_class(1.5, output_type), weights) == pytest.approx(expected, abs=1e-5)
    best = max(f1_score(LABELS, predict(value), sample_weight=weights) for value in np.arange(-4.05, 4.1, 0.1))
    assert evaluate_in_batches(PairF1Score(None, output_type), weights) == pytest.approx(best, abs=1e-5)


def test_several_output_types_give_the_best_f1_of_those_with_enough_columns():
    metric = PairF1Score([0.0, 2.0, 0.0], ["logit", "distance", "distance_gap"])
    assert float(metric([[1], [0], [1], [0]], [1.0, 3.0, 1.5, 1.0])) == pytest.approx(0.8)
    metric.reset_state()
    assert float(metric.result()) == 0


@pytest.mark.parametrize("threshold", [None, 1.0])
def test_a_nan_output_is_predicted_negative(threshold):
    assert float(PairF1Score(threshold)([1, 1, 0], [0.0, np.nan, np.inf])) == pytest.approx(2 / 3)


def test_invalid_arguments_are_named():
    with pytest.raises(ValueError, match="output_type='cosine'"):
        PairF1Score(output_type="cosine")
    with pytest.raises(ValueError, match="`threshold` must have one value"):
        PairF1Score([1.0, 2.0])
    with pytest.raises(ValueError, match="two columns"):
        PairF1Score(output_type="distance_gap")([1], [[1.0]])


def test_the_metric_works_in_fit_and_survives_saving(tmp_path):
    inputs = list(RNG.normal(size=(2, 120, 4)).astype(np.float32))
    model = models.Parasiamese(layers.Encoder([4]))
    model.compile("sgd", losses.Contrastive(), metrics=[PairF1Score(1.0)])
    history = model.fit(inputs, LABELS, validation_data=(inputs, LABELS), verbose=0).history
    expected = f1_score(LABELS, model.predict(inputs, verbose=0)[:, 0] < 1.0)
    assert history["val_f1"] == [pytest.approx(expected)] and expected > 0
    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    assert loaded.evaluate(inputs, LABELS, verbose=0, return_dict=True)["f1"] == pytest.approx(expected)
