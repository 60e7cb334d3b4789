import numpy as np
import pytest

import keras_lexsem as lexsem
from keras_lexsem.storage import cache_path
from keras_lexsem.training.finetuning import checkpoints, fine_tuning

pytest.importorskip("keras_hub")
SMALL = {"members": 1, "max_epochs": 1, "hidden": [8], "output": 8, "encoder_epochs": 6, "encoder_learning_rate": 0.01}
# The label shows in the words' last letters, and the toy vectors do not know them.
ROWS = [(f"{n:03}a", f"{n:03}{'ab'[n % 2]}b", ("synonym", "antonym")[n % 2]) for n in range(200)]


def test_a_killed_fine_tuning_resumes_to_the_same_model_which_then_loads(tiny_bert, tmp_path, monkeypatch, capsys):
    def train(out=None):
        options = {"model": "finetuned", "encoder": f"hf:{tiny_bert}", "vectors": "ngrams:4", "config": SMALL}
        return lexsem.train("antonymy", ROWS, out, **options)

    def save_and_stop(checkpoint, done):
        save(checkpoint, done)
        if done == 7:
            raise KeyboardInterrupt

    pairs, save = [row[:2] for row in ROWS], checkpoints.Checkpoint.save_if_due
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fine_tuning.Checkpoint, "save_if_due", save_and_stop)
        train()
    resumed = train(tmp_path / "model")
    assert "Resuming" in capsys.readouterr().err and not list(cache_path("checkpoints").iterdir())
    for own, whole in zip(resumed.learned.weights["transformer"], train().learned.weights["transformer"], strict=True):
        assert (own == whole).all()
    assert lexsem.evaluate(resumed, ROWS)["f1"] > 0.9
    loaded = lexsem.load_model(tmp_path / "model")
    np.testing.assert_allclose(loaded.probabilities(pairs), resumed.probabilities(pairs), atol=1e-6)


def test_an_encoder_is_refused_for_another_model(tiny_bert):
    with pytest.raises(lexsem.LexsemError, match="--model finetuned"):
        lexsem.train("antonymy", ROWS, encoder=f"hf:{tiny_bert}")
