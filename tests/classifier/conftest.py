import pytest

from keras_lexsem.vectors.word2vec_file import write_word2vec


@pytest.fixture
def toy(toy_job, tmp_path):
    """The toy job as words: its pairs, their labels, and an estimator's arguments."""
    job = toy_job("contrastive")
    write_word2vec(tmp_path / "toy.txt", [f"w{n}" for n in range(len(job.vectors))], job.vectors)
    pairs = [(f"w{a}", f"w{b}") for a, b in job.train.pairs]
    small = {"hidden": [32], "learning_rate": 0.02, "max_epochs": 15}
    return pairs, job.train.labels, {"vectors": str(tmp_path / "toy.txt"), "hyperparameters": small}


@pytest.fixture
def rows(toy):
    return [(*pair, label) for pair, label in zip(*toy[:2], strict=True)]
