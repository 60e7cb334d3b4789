"""Opening a model that a user names: a folder, or one of the ready-made ones."""

from pathlib import Path

from keras_lexsem.classifier.base import Classifier
from keras_lexsem.errors import LexsemError
from keras_lexsem.ready import READY_MODELS


def is_ready_made(name: str | Path) -> bool:
    """Tell whether a name means a ready-made model. A model's folder of that name comes first."""
    return str(name) in READY_MODELS and not Path(name, "model.json").exists()


def load_model(folder: str | Path, vectors: str | Path | None = None) -> Classifier:
    """Read a model, and check that the vectors are the ones it was trained on.

    Args:
        folder: The model's folder, or `english` or `multilingual`.
        vectors: Where its vectors are now. By default, a file is looked for in its old place
            relative to the folder, then at its old path, and then beside the folder.
    """
    # Each kind imports only its own libraries, which keeps a ready-made model's commands short.
    if not is_ready_made(folder):
        from keras_lexsem.classifier.saving import load_with_labels

        return load_with_labels(Path(folder), vectors)[0]
    if vectors:
        raise LexsemError(f"{folder} has its own vectors, and takes no --vectors")
    from keras_lexsem.classifier.ready_made import ReadyModel

    return ReadyModel(str(folder))
