"""fastText vectors trained on a corpus, as the thesis did, and kept in the cache."""

import shutil
from pathlib import Path

import loky
from filelock import FileLock

from keras_lexsem.console import say
from keras_lexsem.data.corpora import CORPORA
from keras_lexsem.data.reading.text_files import read_text
from keras_lexsem.lexicons.tokens import cleaner_named
from keras_lexsem.skipgram.methods import Method
from keras_lexsem.storage import cache_dir, cache_path
from keras_lexsem.vectors.fasttext_format import write_fasttext

_THESIS_DIM = 300


def model_path(name: str) -> Path:
    """Return where the cache keeps a fastText model."""
    return cache_path("fasttext", f"{name}.bin")


def trained_model(corpus: str, epochs: int, name: str) -> Path:
    """Return the cached .bin file `name`, training it first if need be.

    The model is a skip-gram, 300 wide, with fastText's other defaults, on lower-cased words. An interrupted training
    resumes from its last epoch.
    """
    path = model_path(name)
    if path.exists():
        return path
    # These import Numba, which reading vectors does not need.
    from keras_lexsem.skipgram.corpus import Corpus, encode
    from keras_lexsem.skipgram.subword_trainer import train_subword_vectors

    method = Method.named("fasttext", dim=_THESIS_DIM, epochs=epochs)
    work_directory = cache_dir(path.parent.name) / name
    with FileLock(f"{work_directory}.lock"):
        if path.exists():
            return path
        say(f"Training fastText on {corpus}; the cache keeps the result")
        if not work_directory.exists():
            pieces = CORPORA[corpus]() if corpus in CORPORA else read_text([Path(corpus)])
            encode(pieces, cleaner_named("words"), work_directory)
        text, checkpoint = Corpus(work_directory, method.min_count), work_directory / "checkpoint"
        write_fasttext(path, train_subword_vectors(text, method, threads=loky.cpu_count(), checkpoint=checkpoint))
        shutil.rmtree(work_directory)
    return path
