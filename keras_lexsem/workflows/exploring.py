"""`lexsem neighbours`, `export` and `plot`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from keras_lexsem.classifier import VOCABULARY
from keras_lexsem.classifier.base import Classifier
from keras_lexsem.classifier.vocabularies import Vocabulary
from keras_lexsem.console import say
from keras_lexsem.data.pairs import normal_form
from keras_lexsem.data.writing import check_format
from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.storage import check_new, staging
from keras_lexsem.training.probabilities import answers_of
from keras_lexsem.vectors.word2vec_file import VECTOR_SUFFIXES, write_word2vec
from keras_lexsem.workflows.predicting import Model, files_read, opened

FEWEST_TO_PLOT, MOST_TO_PLOT = 4, 200
_OTHER_IMAGES = (".svg", ".jpg", ".jpeg", ".eps", ".tif", ".tiff", ".gif", ".webp", ".html")


def neighbours(
    model: Model,
    words: str | Sequence[str],
    kind: str | None = None,
    top: int = 10,
    *,
    vocabulary: Vocabulary = VOCABULARY,
    vectors: str | Path | None = None,
) -> pd.DataFrame:
    """Return each word's best partners of a kind, such as its antonyms. Where none is probable, it has no row.

    The columns are `query`, `word`, `score`, `similarity` (the cosine) and `in_training`. The score is the model's
    probability of the relation, given that the partner is just any word of the vocabulary.

    Args:
        model: A model, its folder, or `english` or `multilingual`.
        words: One word or several.
        kind: One of the model's labels, or `hyponym`. By default it is `antonym` or `hypernym`.
        top: The most partners to return for each word.
        vocabulary: The candidates: so many of the model's commonest words, a file with one on each line, or a list.
        vectors: Where the model's vectors are, if they have moved.
    """
    return opened(model, vectors).neighbours(words, kind, top, vocabulary)


def _known(model: Classifier, words: Sequence[str], encoded: bool) -> tuple[list[str], np.ndarray]:
    """Return what `word_vectors` does, and say how many words that leaves out."""
    known, matrix = model.word_vectors(words, encoded)
    if (total := len(set(map(normal_form, words)))) > len(known):
        say(f"{total - len(known)} of {total} words have no vector, and are left out.")
    return known, matrix


@remembering_interrupts()
def export(
    model: Model,
    out: str | Path,
    words: Sequence[str] | None = None,
    *,
    vocabulary: int = VOCABULARY,
    vectors: str | Path | None = None,
    force: bool = False,
) -> None:
    """Write the encoder's vectors of some words, or of the vectors' first words, in word2vec's format.

    The file is binary if its name has `.bin`, and compressed if it ends in `.gz`, `.bz2`, `.xz` or `.zip`.
    A space in a term becomes `_`.
    """
    check_format(Path(out), VECTOR_SUFFIXES)
    trained = opened(model, vectors)
    check_new([Path(out)], force, inputs=files_read(model, trained))
    write_word2vec(
        Path(out), *_known(trained, trained.vocabulary(vocabulary) if words is None else words, encoded=True)
    )


@remembering_interrupts()
def plot(
    model: Model, words: Sequence[str], out: str | Path, *, vectors: str | Path | None = None, force: bool = False
) -> list[Path]:
    """Draw words before and after the encoder with t-SNE, and return the paths of the PDF and the PNG.

    The words that the model takes for antonyms or hypernyms of the first one are marked.
    """
    from keras_lexsem.experiments.analyses.word_map import projected
    from keras_lexsem.report.figures.style import drawing, figure_paths
    from keras_lexsem.report.figures.word_maps import draw_word_map

    stem = Path(out).with_suffix("") if Path(out).suffix.lower() in (".pdf", ".png") else Path(out)
    if Path(out).suffix.lower() in _OTHER_IMAGES:
        raise LexsemError(f"cannot write {out}; a figure is written as .pdf and .png")
    trained = opened(model, vectors)
    check_new(figure_paths(stem), force, inputs=files_read(model, trained))
    known, matrix = _known(trained, words, encoded=False)
    if not FEWEST_TO_PLOT <= len(known) <= MOST_TO_PLOT:
        raise LexsemError(f"a plot takes {FEWEST_TO_PLOT} to {MOST_TO_PLOT} words with a vector, not {len(known)}")
    marked = (trained.labels.find(name) for name in ("antonym", "hypernym", trained.classes[-1]))
    column = next(column for column in marked if column is not None)
    poles = (answers_of(trained.probabilities([(known[0], word) for word in known])) == column).astype(int).tolist()
    data = projected(known, poles, {"": matrix, "F": trained.word_vectors(known, encoded=True)[1]})
    with staging(figure_paths(stem)) as folder, drawing(folder / stem.name) as figure:
        draw_word_map(figure, data, ("other words", f"predicted {trained.classes[column]}s of {known[0]}"))
    return figure_paths(stem)
