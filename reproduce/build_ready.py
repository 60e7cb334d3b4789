"""Rebuild the ready-made models that the package ships: `python reproduce/build_ready.py [english] [multilingual]`.

It needs spaCy's `en_core_web_lg`, and downloads WordNet, Fallows's dictionary, the Spanish wordnet and the encoders.
"""

import sys

from keras_lexsem.backend import prefer_jax
from keras_lexsem.ready import READY_MODELS
from keras_lexsem.ready.building.calibration import calibration_of
from keras_lexsem.ready.building.materials import Materials, gather
from keras_lexsem.ready.building.questions import questions
from keras_lexsem.ready.building.recipes import RECIPES
from keras_lexsem.ready.contents import Contents, with_calibration
from keras_lexsem.ready.held_out import VALIDATION
from keras_lexsem.ready.predictor import model_file
from keras_lexsem.storage import replacing


def calibrate_and_write(trained: bytes, materials: Materials) -> None:
    """Calibrate a trained model as its file has it, with the weights rounded, and put it into the package."""
    contents = Contents.from_bytes(trained)
    languages = zip(contents.about.languages, materials.in_language, strict=True)
    asked = [questions(language, materials.vocabulary, own, VALIDATION) for language, own in languages]
    with replacing(model_file(contents.about.name)) as scratch:
        scratch.write_bytes(with_calibration(trained, calibration_of(contents, materials.relations, asked)))


if __name__ == "__main__":
    prefer_jax()
    from keras_lexsem.ready.building.training import train

    for name in sys.argv[1:] or READY_MODELS:
        gathered = gather(RECIPES[name])
        calibrate_and_write(train(RECIPES[name], gathered).to_bytes(), gathered)
