"""From a declaration's rows to the runs that they need on this machine."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from keras_lexsem.console import say
from keras_lexsem.data.datasets import dataset_named, select
from keras_lexsem.data.download import fetch
from keras_lexsem.data.pairs import Splits, words_of
from keras_lexsem.errors import UnavailableError
from keras_lexsem.experiments.analyses import ANALYSES
from keras_lexsem.experiments.declaration import WINNING_TRIAL, Declaration, Row, Settings, join_variants
from keras_lexsem.experiments.grouping import Grouping
from keras_lexsem.experiments.manifest import ManifestRow
from keras_lexsem.experiments.overrides import Overrides, trains_on_pairs
from keras_lexsem.experiments.records import Record, RecordStore
from keras_lexsem.experiments.resources import Resources
from keras_lexsem.experiments.runs.embeddings import EmbeddingRun, embedding_runs
from keras_lexsem.experiments.runs.pairs import Inputs, Run
from keras_lexsem.experiments.runs.predictions import predictions_record
from keras_lexsem.experiments.runs.specialising import TRAINED_BY, SpecialisingRun, specialises, specialising_runs
from keras_lexsem.experiments.searches import RowSearch, SearchRun
from keras_lexsem.lexicons import english
from keras_lexsem.storage import digest
from keras_lexsem.vectors import load_vectors, open_source


@dataclass
class Plan:
    """A row, with the data and the runs that it turns out to need on this machine.

    `splits` is the whole data set, and `grouping` describes the test pairs that the row is scored on. While the
    row's search has no record, `pending_search` is that search, and `runs` lack its result. `winning_trial` is the
    manifest row for the best trial of the row's own search.
    """

    entry: ManifestRow
    settings: Settings
    splits: Splits | None = None
    grouping: Grouping | None = None
    runs: list[Run] = field(default_factory=list)
    embeddings: list[EmbeddingRun | SpecialisingRun] = field(default_factory=list)
    row_search: RowSearch | None = None
    pending_search: SearchRun | None = None
    winning_trial: ManifestRow | None = None


class Planner:
    """Finds each row's data and vectors, and the search that decides its recipe if it has one. It trains nothing.

    Args:
        profile: The profile's name.
        store: Its records.
        overrides: What the user chose in place of the profile's.
    """

    def __init__(self, profile: str, store: RecordStore, overrides: Overrides) -> None:
        self._profile, self._store, self._overrides = profile, store, overrides
        self._resources = Resources(overrides.texts(profile))
        self._open, self._load = lru_cache(maxsize=None)(open_source), lru_cache(maxsize=2)(load_vectors)

    def plan(self, declaration: Declaration) -> list[Plan]:
        """Return a plan for each row."""
        return [self._plan(declaration, *row) for row in self._overrides.rows(declaration, self._profile)]

    def apply_search(self, plan: Plan) -> None:
        """If the pending search of `plan` has a record, give the plan's runs the hyperparameters of the best trial."""
        search = plan.pending_search
        if search is None or (record := self._store.get(search.key)) is None:
            return
        assert plan.row_search is not None
        entry, settings = plan.entry, plan.settings
        plan.runs, plan.pending_search = _with_search_result(plan.runs, plan.row_search, record), None
        entry.sources.append(search.key)
        # Every row that uses the search keeps the best trial's record, which cannot be recomputed from the search's.
        has_winner = self._store.get(search.winner_key) is not None
        entry.sources += [search.winner_key] * has_winner
        if not plan.row_search.is_own or settings.analysis or settings.train_curve:
            return
        if has_winner:
            changes = {"variant": join_variants(entry.variant, WINNING_TRIAL), "best_of": None, "cause": ""}
            keys = {"records": [search.winner_key], "sources": [search.key]}
            plan.winning_trial = entry.model_copy(update={**changes, **keys}, deep=True)
        else:
            say(f"The search record {search.key} of {entry.model} has no run record of its best trial.")

    def _plan(self, declaration: Declaration, row: Row, settings: Settings) -> Plan:
        named = settings.dataset.partition(":")[0]
        shown = row.model_dump(include={"model", "variant", "published", "published_val_f1", "cause"})
        plan = Plan(ManifestRow(**shown, published_on=named, dataset=named, best_of=settings.best_of), settings)
        entry = plan.entry
        entry.setup.not_run = "" if settings.run else settings.not_run
        if not settings.run or (settings.analysis and ANALYSES[settings.analysis].needs == "nothing"):
            return plan
        if specialises(row.model, settings):
            self._plan_specialising(plan, row, str(settings.task))
            return plan
        if settings.task:
            self._plan_embeddings(plan, row, settings.task)
            return plan
        if self._overrides.excludes(settings):
            entry.setup.not_run = "the row is about other vectors than --vectors names"
            return plan
        dataset, plan.splits = self._resources.dataset(settings.dataset, settings.bundled)
        entry.dataset = dataset.partition(":")[0]
        if entry.dataset != named:
            entry.setup.stand_in, entry.setup.stand_in_for = entry.dataset, named
        if settings.predictions:
            self._score_predictions(plan, Path(settings.predictions), dataset, plan.splits)
        elif trains_on_pairs(settings):
            plan.row_search = self._overrides.find_search(declaration, self._profile, row, settings)
            self._plan_on_first_vectors(plan, row, dataset, plan.splits)
            self.apply_search(plan)
        if (entry.records or plan.runs) and not (settings.analysis or settings.subset):
            plan.grouping = Grouping.of_pairs(plan.splits.test, dataset_named(dataset).relation)
        return plan

    def _plan_embeddings(self, plan: Plan, row: Row, task: str) -> None:
        text = self._resources.text
        plan.embeddings += embedding_runs(text, row.model, plan.settings)
        plan.entry.setup = plan.embeddings[0].text.setup(plan.entry.published_on, task)
        plan.entry.dataset = plan.entry.setup.stand_in or plan.entry.dataset

    def _plan_specialising(self, plan: Plan, row: Row, task: str) -> None:
        text, entry = self._resources.text, plan.entry
        entry.setup = text.setup(entry.published_on, task)
        entry.dataset = entry.setup.stand_in or entry.dataset
        try:
            for name in () if text.toy_tests else english.FILES:  # so that no worker downloads anything
                fetch(name)
            spec = ""
            if TRAINED_BY not in plan.settings.options:
                specs = self._overrides.specs_to_specialise(self._profile, plan.settings)
                source = self._resources.on_first_vectors(specs, self._open)
                spec, about = source.spec, {"vectors": source.name, "packages": _packages(source.spec)}
                entry.setup = entry.setup.model_copy(
                    update=about | {"corpus": "", "tokens": None, "unlike_the_paper": []}
                )
        except UnavailableError as error:
            entry.setup.not_run = str(error)
            return
        plan.embeddings += specialising_runs(text, row.model, plan.settings, spec)

    def _score_predictions(self, plan: Plan, path: Path, dataset: str, splits: Splits) -> None:
        record = predictions_record(path, dataset, select(splits, None, dataset_named(dataset).lexical).test)
        plan.entry.records = [digest(record)]
        plan.entry.setup.predictions = path.name
        self._store.put(plan.entry.records[0], record)

    def _plan_on_first_vectors(self, plan: Plan, row: Row, dataset: str, splits: Splits) -> None:
        try:
            search = self._plan_search(plan.row_search) if plan.row_search else None
            plan_runs = partial(self._plan_runs, plan, row, dataset, splits, search)
            self._call_with_vectors(plan_runs, row, plan.settings, dataset)
        except UnavailableError as error:
            if self._overrides.named_vectors(self._profile, plan.settings):
                raise
            plan.entry.setup.not_run = str(error)

    def _call_with_vectors[Result](
        self, function: Callable[[str], Result], row: Row, settings: Settings, dataset: str
    ) -> Result:
        """Call `function` with the spec of the first of a row's vectors that are available."""
        if named := self._overrides.named_vectors(self._profile, settings):
            try:
                return function(named)
            except UnavailableError as error:
                raise UnavailableError(f"{named} cannot be had, and nothing stands in for it: {error}") from error
        specs = self._overrides.vector_specs(self._profile, row, settings, dataset)
        return self._resources.on_first_vectors(specs, function)

    def _plan_search(self, row_search: RowSearch) -> SearchRun:
        """Return a search on the data and vectors of the row that is searched."""
        settings = row_search.settings
        dataset, splits = self._resources.dataset(settings.dataset, settings.bundled)

        def plan_on_vectors(spec: str) -> SearchRun:
            inputs = self._inputs(dataset, splits, settings, spec)
            search = SearchRun(Run(inputs, row_search.recipe, seed=0), row_search.search)
            if self._store.peek(search.key) is None:
                _ = inputs.table  # raises here if the vectors are unavailable, so that a stand-in is tried
            return search

        return self._call_with_vectors(plan_on_vectors, row_search.row, settings, dataset)

    def _inputs(self, dataset: str, splits: Splits, settings: Settings, spec: str) -> Inputs:
        chosen = select(splits, settings.subset, dataset_named(dataset).lexical, settings.keep_lexical)
        if settings.train_share < 1:
            # The same order for every share, so that each larger training set holds the smaller.
            train = chosen.train.sample(frac=1, random_state=0)
            chosen = chosen._replace(train=train.head(max(round(len(train) * settings.train_share), 1)))
        source = self._open(spec)
        return Inputs(dataset, chosen, source, lambda: self._load(source, frozenset(words_of(*splits))))

    def _plan_runs(
        self, plan: Plan, row: Row, dataset: str, splits: Splits, search: SearchRun | None, spec: str
    ) -> None:
        """Plan a row's runs on some vectors. If those cannot be had, the plan is left as it was."""
        settings, entry, config = plan.settings, plan.entry, self._overrides.config
        recipe, configured = row.recipe(settings), config.get("model") == row.model
        if configured:
            recipe = recipe.replace(**{name: value for name, value in config.items() if name != "model"})
        inputs = self._inputs(dataset, splits, settings, spec)
        keep = settings.keep_model or settings.analysis is not None
        runs = [Run(inputs, recipe, seed, settings.train_curve, keep and seed == 0) for seed in range(settings.seeds)]
        record = self._store.peek(search.key) if search else None
        final_runs = _with_search_result(runs, plan.row_search, record) if plan.row_search and record else runs
        entry.setup.missing_words = self._missing_words(final_runs)
        plan.runs, plan.pending_search = runs, search
        entry.variant = join_variants(entry.variant, "config" * configured)
        entry.setup.user_config = configured
        entry.setup.vectors, entry.setup.packages = inputs.source.name, _packages(spec)
        is_published = settings.published_vectors in filter(None, (inputs.source.name, inputs.source.approximates))
        entry.setup.unlike_the_paper, entry.setup.vectors_note = [] if is_published else ["vectors"], inputs.source.note
        if recipe.max_epochs == settings.epoch_cap:
            entry.setup.epoch_cap = settings.epoch_cap
        if search:
            entry.setup.search_trials, entry.setup.fast_search = search.search.trials, search.search.fast

    def _missing_words(self, runs: list[Run]) -> float:
        """Return the share of words without a vector. Finished runs have it, and vectors may take hours to get."""
        known = [(self._store.peek(run.key) or {}).get("missing_words") for run in runs]
        return round(runs[0].inputs.table.missing_share, 4) if None in known else float(known[0] or 0)


def _with_search_result(runs: list[Run], row_search: RowSearch, record: Record) -> list[Run]:
    return [replace(run, recipe=row_search.apply_result(record["best"], run.recipe)) for run in runs]


def _packages(spec: str) -> dict[str, str]:
    """Return the version of each spaCy package that a spec of vectors names."""
    names = [part.removeprefix("spacy:") for part in spec.split("+") if part.startswith("spacy:")]
    try:
        return {name: version(name) for name in names}
    except PackageNotFoundError:  # it is on the path without having been installed
        return {}
