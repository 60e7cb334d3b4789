"""`lexsem search`."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import yaml

from keras_lexsem.classifier.learning import job_for, user_recipe
from keras_lexsem.classifier.preparing import prepare
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.report.figures.search_plot import write_search_plot
from keras_lexsem.storage import check_new, digest, staging, write_text
from keras_lexsem.training.job import Job
from keras_lexsem.training.parallel.executor import Executor
from keras_lexsem.training.recipe import Recipe, read_config
from keras_lexsem.tuning.spaces import get_search_space
from keras_lexsem.tuning.trials import check_trial_count, tabulate_trials
from keras_lexsem.workflows.inputs import Pairs, training_pairs

_DEFAULT_MODELS = {"antonymy": "contrastive-htwin-sym", "hypernymy": "order-relu"}
_FILES = ("best.yaml", "trials.csv", "search.pdf", "search.png")
_MARK = "# The best trial of `lexsem search`"
_IDENTITY = re.compile(r"^# Search (\w+), of (\d+) trials, with the result (\w+)\.$", re.MULTILINE)


class SearchResult(NamedTuple):
    """`config` has the model and the best trial's searched and user-set fields, as `train` and `reproduce` take it."""

    config: dict[str, Any]
    val_f1: float
    trials: pd.DataFrame


@remembering_interrupts()
def search(
    relation: str,
    pairs: Pairs,
    out: str | Path | None = None,
    *,
    val: Pairs | None = None,
    columns: Columns = None,
    vectors: str | Path | None = None,
    model: str | None = None,
    config: str | Path | Mapping[str, Any] | None = None,
    trials: int = 40,
    fast: bool = True,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
) -> SearchResult:
    """Search a model's space of hyperparameters. Run again, it resumes.

    Args:
        relation: As in `train`.
        pairs: As in `train`.
        out: A folder for `best.yaml`, `trials.csv` and the plot. Those of the same search with
            no more trials are replaced.
        val: Validation pairs. Without them a tenth is held out.
        columns: As in `train`.
        vectors: As in `train`.
        model: One of the thesis's networks, or `file.py:function`; by default, the thesis's best for the relation.
        config: Values for the hyperparameters that the space does not vary.
        trials: How many configurations to draw.
        fast: Drop hopeless trials early and sweep the threshold. Without it, the search is the thesis's.
        seed: Decides the trials, the held-out pairs and the training.
        workers: How many local processes train; by default, one per core.
        scheduler: The address of a dask.distributed scheduler to train on instead.
        force: Whether to replace another search's files.

    Returns:
        The best configuration, its validation F1, and a table of all trials.

    Raises:
        LexsemError: An argument is invalid, `out` has another search's result, or no trial completed.
    """
    check_trial_count(trials)
    changes = read_config(config)
    recipe = user_recipe(relation, model or changes.get("model") or _DEFAULT_MODELS.get(relation), changes)
    get_search_space(recipe.family)  # raises for a model that is not searchable, before any data is read
    if "tune_threshold" not in changes:
        # A faithful search keeps to the model's published rule.
        recipe = recipe.replace(tune_threshold=fast or recipe.family.recipe(recipe.model).tune_threshold)
    paths = [] if out is None else [Path(out, name) for name in _FILES]
    earlier = paths[0].read_text(encoding="utf-8", errors="replace") if paths and paths[0].is_file() else ""
    check_new(paths, earlier.startswith(_MARK), "name another folder", inputs=[pairs, val, vectors, config])
    prepared = prepare(relation, recipe, training_pairs(relation, pairs, val, columns), vectors, seed, "search")
    job = job_for(prepared, seed)
    identity, found = _identity(job, fast), _IDENTITY.search(earlier)
    if found and found[3] != digest(earlier[found.end() :].strip()):
        found = None  # it has been edited
    another = LexsemError(f"{out} holds the result of another search; name another folder, or use --force")
    if found and not force and (found[1] != identity or int(found[2]) > trials):
        raise another
    with Executor(workers, scheduler) as executor:
        executor.start(trials)
        # Imported after the workers have started, so that they load the back end at the same time.
        from keras_lexsem.tuning.tuner import ParallelTuner

        tuner = ParallelTuner(job, trials, fast)
        tuner.search(executor)
    best, best_recipe = tuner.get_best_result(), tuner.get_best_recipe()
    # The search sets `tune_threshold`. Any default that was written would override an experiment's own setting.
    fields = {"model", "tune_threshold", *changes, *best.changes}
    table = tabulate_trials(map(asdict, tuner.get_results()))
    result = SearchResult(best_recipe.model_dump(mode="json", include=fields), best.val_f1, table)
    if paths:
        text = yaml.safe_dump(result.config, sort_keys=False, default_flow_style=None)
        heading = f"{_MARK}, with validation F1 {best.val_f1:.4f}.\n"
        heading += f"# Search {identity}, of {trials} trials, with the result {digest(text.strip())}.\n"
        # A result that was edited, or does not name its search, is replaced only by an equal one.
        if earlier and not force and not found and not _holds(paths[0], relation, best_recipe):
            raise another
        with staging(paths) as folder:
            write_text(folder / "best.yaml", heading + text)
            write_text(folder / "trials.csv", result.trials.to_csv(index=False))
            write_search_plot(result.trials, folder / "search")
    return result


def _identity(job: Job, fast: bool) -> str:
    """Return a name for all that decides a search's trials, except their number."""
    data = [hashlib.sha256(array.tobytes()).hexdigest() for array in (job.vectors, *job.train, *job.val)]
    return digest(data, job.recipe.identity(), job.seed, fast)


def _holds(config: Path, relation: str, recipe: Recipe) -> bool:
    try:
        return user_recipe(relation, changes=read_config(config)) == recipe
    except LexsemError:
        return False
