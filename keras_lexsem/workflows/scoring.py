"""`lexsem score`."""

from collections.abc import Sequence
from pathlib import Path

from keras_lexsem.console import say, status
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.errors import LexsemError, NoVectorsError, UnavailableError
from keras_lexsem.evaluations import TASKS
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.evaluations.rated_pairs import read_rated_pairs
from keras_lexsem.evaluations.words import own_similarity
from keras_lexsem.vectors import open_source


def score(
    vectors: str | Path, tasks: Sequence[str] = (), *, pairs: str | Path | None = None, columns: Columns = None
) -> dict[str, dict[str, float]]:
    """Return the scores of any vectors, by task. One of the English tasks that cannot be run is left out.

    Args:
        vectors: A vector file or spec.
        tasks: Some of `analogy`, `similarity`, `triples`, `matching`, `lr` and `cnn`; without `pairs`, by default all.
        pairs: A file of rated word pairs in any language, which is scored as the task `pairs`.
        columns: That file's columns: the two words' and perhaps the rating's.
    """
    tasks = [task.lower() for task in ([tasks] if isinstance(tasks, str) else tasks)]
    if unknown := set(tasks) - set(TASKS):
        raise LexsemError(f"unknown task {min(unknown)!r}; the tasks are {', '.join(TASKS)}")
    if columns and not pairs:
        raise LexsemError("--columns names the columns of --pairs, and there are none")
    source, scores, faults = open_source(vectors), {}, {}
    if pairs:
        scores["pairs"] = own_similarity(source, read_rated_pairs(Path(pairs), columns)).scores
    for task in tasks if tasks or pairs else TASKS:
        try:
            with status(f"Scoring {task}"):
                scores[task] = TASKS[task](source, Materials()).scores
        except (UnavailableError, NoVectorsError) as error:
            faults[task] = f"{task} is not scored: {error}"
    if not scores:
        raise LexsemError(next(iter(faults.values())))
    for fault in faults.values():
        say(fault)
    return scores
