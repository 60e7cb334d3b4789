"""What some experiments would run and download, worked out without doing any of it."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from keras_lexsem.data.building import princeton
from keras_lexsem.data.corpora import ENWIKI_SHARDS, shard_name
from keras_lexsem.data.datasets import DATASETS, Dataset, dataset_named
from keras_lexsem.data.download import local_copy, sources
from keras_lexsem.experiments import cost
from keras_lexsem.experiments.declaration import Declaration, Row, Settings
from keras_lexsem.experiments.overrides import Overrides, trains_on_pairs
from keras_lexsem.experiments.runs.embeddings import embedding_runs
from keras_lexsem.experiments.runs.specialising import specialises, specialising_runs
from keras_lexsem.experiments.searches import RowSearch
from keras_lexsem.lexicons import english
from keras_lexsem.storage import digest
from keras_lexsem.training.recipe import Recipe
from keras_lexsem.vectors.thesis_vectors import CC_FILES, PartialCommonCrawl


class _Work(NamedTuple):
    """Some fits, and their seconds of one core. Rows that share work give it the same `key`."""

    key: str
    fits: int
    seconds: float


def estimate(chosen: Sequence[Declaration], profile: str, overrides: Overrides, workers: int) -> list[str]:
    """Return a line for each experiment that trains, for each download, and for the whole."""
    lines, slowness = [], cost.machine_slowness()
    counted: dict[str, _Work] = {}
    needed: dict[str, None] = {}
    for declaration in chosen:
        rows = [
            _RowEstimate(profile, overrides, row, settings, overrides.find_search(declaration, profile, row, settings))
            for row, settings in overrides.rows(declaration, profile)
            if settings.run and not overrides.excludes(settings)
        ]
        new = {work.key: work for row in rows for work in row.work() if work.key not in counted}
        counted |= new
        needed |= dict.fromkeys(item for row in rows for item in row.downloads())
        if new:
            lines.append(f"{declaration.id}: {_total(list(new.values()), slowness)} of one core")
    lines += [f"download: {item}" for item in needed] or ["There is nothing to download."]
    whole = _total(list(counted.values()), slowness / workers)
    return [*lines, f"In all: {whole} on {workers} of this machine's cores, with an empty cache and downloads aside"]


def _total(work: Sequence[_Work], factor: float) -> str:
    seconds = round(factor * sum(item.seconds for item in work))
    return f"{sum(item.fits for item in work)} fits, roughly {timedelta(seconds=seconds)}"


def first_dataset(settings: Settings) -> Dataset:
    """Return the data set that a row runs on if everything can be had."""
    about = dataset_named(settings.dataset)
    while settings.bundled and about.stand_in:
        about = dataset_named(about.stand_in)
    return about


def lacking_files(folders: Sequence[str]) -> list[str]:
    """Return the files in some folders of the mirror that neither it nor the cache has."""
    files = [path for path in sources() if path.partition("/")[0] in folders]
    files += [shard_name(shard) for shard in ENWIKI_SHARDS if any(name.startswith("enwiki2015") for name in folders)]
    files += [princeton.ARCHIVE] if {"spanish_wordnet", "nltk_data"} & set(folders) else []
    return [path for path in files if local_copy(path) is None]


class _RowEstimate:
    def __init__(
        self, profile: str, overrides: Overrides, row: Row, settings: Settings, search: RowSearch | None = None
    ) -> None:
        self._row, self._settings, self._text = row, settings, overrides.texts(profile)[0]
        self._search = search
        self._searched_row = search and _RowEstimate(profile, overrides, search.row, search.settings)
        self._specs: list[str] = []
        if trains_on_pairs(settings):
            spec = overrides.vector_specs(profile, row, settings, settings.dataset)[0]
            self._specs = [spec] if Path(spec).is_file() else spec.split("+")

    def work(self) -> Iterator[_Work]:
        settings = self._settings
        if specialises(self._row.model, settings):
            for moved in specialising_runs(self._text, self._row.model, settings, spec=""):
                yield _Work(digest(self._row.model, settings.model_dump(), moved.seed), 1, moved.cost)
            return
        for run in embedding_runs(self._text, self._row.model, settings) if settings.task else []:
            training = digest(run.text.model_dump(), run.method.identity(), run.held_out, run.seed)
            yield _Work(training, 1, cost.embedding_seconds(run.text, run.method))
            yield _Work(digest(training, run.task, run.options), 0, cost.evaluation_seconds(run.task, run.options))
        if trains_on_pairs(settings):
            yield from (_Work(spec, 0, cost.fasttext_seconds(spec)) for spec in self._specs)
            yield from self._fits()

    def _fits(self) -> Iterator[_Work]:
        settings, recipe, search_key = self._settings, self._row.recipe(self._settings), None
        if self._search and self._searched_row:
            search, searched_recipe = self._search.search, self._search.recipe
            inputs, seconds = self._searched_row._estimate_fit(searched_recipe)
            search_key = digest(inputs, searched_recipe.identity(), search.trials, search.fast)
            yield _Work(search_key, search.trials, cost.equivalent_runs(search) * seconds)
        inputs, seconds = self._estimate_fit(recipe)
        for seed in range(settings.seeds):
            yield _Work(digest(inputs, recipe.identity(), search_key, settings.train_curve, seed), 1, seconds)

    def _estimate_fit(self, recipe: Recipe) -> tuple[list[object], float]:
        """Return the values that identify the row's data and vectors, and the seconds of one fit of `recipe`."""
        settings = self._settings
        inputs: list[object] = [settings.dataset, settings.subset, settings.train_share, settings.keep_lexical]
        pair_count = round(first_dataset(settings).pairs * settings.train_share)
        return [*inputs, self._specs], cost.fit_seconds(recipe, pair_count)

    def downloads(self) -> Iterator[str]:
        """Yield the files that neither mirror nor cache has, and the models from huggingface.co."""
        settings, files, folders = self._settings, [], []
        if settings.task:
            files = self._text.files()
            files += english.FILES if files and specialises(self._row.model, settings) else []
            folders = [self._text.corpus] + ["nltk_data"] * bool(files)
        elif settings.dataset.partition(":")[0] in DATASETS:
            folders = list(first_dataset(settings).folders)
        elif settings.dataset == "spanish_wordnet":
            folders = [settings.dataset, "spanish_frequencies"]
        for spec in self._specs or [f"hf:{settings.options.get('model', '')}"]:
            kind, name, *_ = f"{spec}:".split(":")
            if kind == "hf" and name and not Path(name).is_dir():
                yield f"huggingface.co/{name}, unless it is cached"
            elif kind == "fasttext":
                files += [path for path in sources() if path.startswith(f"fasttext/{name}")]
                folders.append(name)
            elif spec == PartialCommonCrawl.spec:
                files += CC_FILES
        yield from (path for path in files if local_copy(path) is None)
        yield from lacking_files(folders)
