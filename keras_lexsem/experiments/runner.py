"""Carries out declarations, leaving records and a manifest for each."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from keras_lexsem.console import say
from keras_lexsem.errors import UnavailableError
from keras_lexsem.experiments.analyses import ANALYSES, Subject
from keras_lexsem.experiments.declaration import Declaration
from keras_lexsem.experiments.manifest import Manifest, write_manifest
from keras_lexsem.experiments.overrides import Overrides
from keras_lexsem.experiments.planner import Plan, Planner
from keras_lexsem.experiments.records import RecordStore
from keras_lexsem.experiments.runs.pairs import Run
from keras_lexsem.experiments.searches import SearchRun
from keras_lexsem.experiments.work_queue import AnyRun, WorkQueue
from keras_lexsem.storage import digest
from keras_lexsem.training.parallel.executor import Executor


class Runner:
    """Runs one profile's experiments into a results folder.

    Args:
        profile: The profile's name.
        results: Its results folder.
        executor: Where to train.
        keep_records: Whether the records already in `results` count as done.
        overrides: What the user chose in place of the profile's.
    """

    def __init__(
        self,
        profile: str,
        results: Path,
        executor: Executor,
        keep_records: bool = False,
        overrides: Overrides | None = None,
    ) -> None:
        self._results, self._executor = results, executor
        self._store = RecordStore(results, keep_records)
        self._planner = Planner(profile, self._store, overrides or Overrides())

    def run(self, declaration: Declaration) -> None:
        """Do what an experiment still lacks, then write its manifest."""
        plans = self._planner.plan(declaration)
        self._train(declaration.id, plans)
        for plan in plans:
            plan.entry.records += [run.key for run in plan.runs] + [run.key for run in plan.embeddings]
            if plan.embeddings:
                plan.entry.setup.not_run = (self._store.get(plan.embeddings[0].key) or {}).get("not_scored", "")
            if plan.settings.run and plan.settings.analysis:
                self._analyse(plan)
        variants = {variant for plan in plans for variant in plan.entry.variant.split("+")}
        manifest = Manifest(
            **declaration.model_dump(include=set(Manifest.model_fields) - {"rows", "controls"}),
            controls={
                control.variant: control.about for control in declaration.controls if control.variant in variants
            },
            rows=[entry for plan in plans for entry in (plan.entry, plan.winning_trial) if entry],
            groupings={plan.entry.dataset: plan.grouping for plan in plans if plan.grouping},
        )
        self._store.prune(write_manifest(self._results, manifest))

    def _lacks(self, plan: Plan, run: Run) -> bool:
        if self._store.get(run.key) is None:
            return True
        analysed = plan.settings.analysis is None or self._store.get(self._analysis_key(plan)) is not None
        return run.keep_model and not analysed and not self._store.weights_path(run.key).exists()

    def _find_missing_runs(self, plans: Iterable[Plan]) -> list[AnyRun]:
        """Return the runs that have no record, except those that wait for a search."""
        missing: list[AnyRun] = []
        for plan in (plan for plan in plans if plan.pending_search is None):
            missing += [run for run in plan.runs if self._lacks(plan, run)]
            missing += [run for run in plan.embeddings if self._store.get(run.key) is None]
        return missing

    def _train(self, title: str, plans: Sequence[Plan]) -> None:
        """Run all searches and missing runs on one queue. A row's runs are queued as soon as its search ends."""
        searches = {plan.pending_search.key: plan.pending_search for plan in plans if plan.pending_search}
        waiting = {run.key: run.cost for plan in plans if plan.pending_search for run in plan.runs}

        def finish_search(search: SearchRun) -> list[AnyRun]:
            released = [plan for plan in plans if plan.pending_search and plan.pending_search.key == search.key]
            for plan in released:
                self._planner.apply_search(plan)
            return self._find_missing_runs(released)

        queue = WorkQueue(self._store, self._executor, finish_search)
        queue.add_runs(self._find_missing_runs(plans))
        queue.add_searches(searches.values())
        queue.run_all(title, later_cost=sum(waiting.values()))

    def _analysis_key(self, plan: Plan) -> str:
        settings, subject = plan.settings, _subject(plan)
        revision = ANALYSES[str(settings.analysis)].revision
        return digest(settings.analysis, revision, settings.options, subject.identity(), [run.key for run in plan.runs])

    def _analyse(self, plan: Plan) -> None:
        analysis, key = ANALYSES[str(plan.settings.analysis)], self._analysis_key(plan)
        plan.entry.sources += plan.entry.records
        plan.entry.records = []
        if analysis.needs == "model" and not plan.runs:
            return
        record = self._store.get(key)
        if record is None:
            subject = _subject(plan)
            if plan.runs:
                records = [self._store.get(run.key) or {} for run in plan.runs]
                subject.trained(plan.runs[0], records, self._store.weights_path(plan.runs[0].key))
            try:
                record = {"analysis": plan.settings.analysis, **analysis.function(subject, **plan.settings.options)}
            except UnavailableError as error:
                say(f"The row {plan.entry.model} is not run: {error}")
                plan.entry.setup.not_run = str(error)
                return
            self._store.put(key, record)
        plan.entry.records = [key]
        plan.entry.setup.remarks += record.get("setup", [])


def _subject(plan: Plan) -> Subject:
    return Subject(plan.entry.dataset, plan.splits, list(plan.entry.published))
