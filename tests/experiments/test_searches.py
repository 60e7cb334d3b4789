import json
import operator

import numpy as np
import pandas as pd
import pytest

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.experiments.declaration import Declaration
from keras_lexsem.experiments.estimate import estimate
from keras_lexsem.experiments.manifest import read_manifests
from keras_lexsem.experiments.overrides import Overrides
from keras_lexsem.experiments.records import read_record, unpack, write_record
from keras_lexsem.experiments.runner import Runner
from keras_lexsem.report.searches import write_searches
from keras_lexsem.training.job import Fitted
from keras_lexsem.training.parallel.executor import Executor

SEARCH = {"trials": 200, "fast": False, "model": "parasiamese"}
SHARED = {"part": "antonymy", "title": "A table", "settings": {"dataset": "nguyen2017", "adapted": {"length": 6}}}
TABLE = Declaration(
    id="table",
    **SHARED,
    profiles={"paper": {"search": SEARCH}},
    rows=[
        {"model": "concat", "profiles": {"paper": {"search": None}}},
        {"model": "other-vectors", "settings": {"vectors": "ngrams:8", "recipe": {"model": "parasiamese"}}},
        {"model": "no-relax", "settings": {"recipe": {"model": "parasiamese", "relaxation": 0}}},
        {"model": "parasiamese"},
    ],
    controls=[
        {
            "variant": "rate",
            "about": "A fixed learning rate.",
            "settings": {"recipe": {"learning_rate": 0.02}},
            "models": ["parasiamese"],
            "only": ["smoke"],
        }
    ],
)
REPEAT = Declaration(
    id="repeat",
    **SHARED,
    profiles={"paper": {"search": {"trials": 200, "fast": False}}},
    rows=[{"model": "parasiamese"}],
)
OVERRIDES = Overrides(search_trials=3)


class RandomExecutor:
    """Returns different random outputs for every fit, as a nondeterministic device would, and trains nothing."""

    def __init__(self):
        self.fits, self._rng = [], np.random.default_rng(0)

    def start(self, jobs):
        pass

    def run(self, jobs, function):
        assert function is operator.call
        for key, work in jobs:
            (job,) = work.args
            pairs = {"val": job.val.pairs, **job.score}
            outputs = {name: self._rng.uniform(0, 3, (len(rows), 2)) for name, rows in pairs.items()}
            rule = job.recipe.family.rules(job.recipe)[0]
            self.fits.append((job, Fitted(rule, self._rng.uniform(), 1, [{"loss": 1.0}], outputs, None)))
            yield key, self.fits[-1][1]


def run_experiment(declaration, results, keep_records=False):
    executor = RandomExecutor()
    Runner("smoke", results, executor, keep_records, OVERRIDES).run(declaration)
    (manifest,) = (manifest for manifest in read_manifests(results) if manifest.id == declaration.id)
    return {row.name: row for row in manifest.rows}, executor.fits


def get_record(results, key):
    return read_record(results / "records" / f"{key}.json")


def test_ablations_and_controls_share_one_search_and_keep_their_own_fields(tmp_path):
    rows, fits = run_experiment(TABLE, tmp_path)
    assert len(fits) == 3 + 5
    assert all((job.vectors.shape[1], job.recipe.relaxation, job.recipe.length) == (32, 0.5, 6) for job, _ in fits[:3])
    (search_key,) = {row.sources[0] for name, row in rows.items() if name != "concat"}
    search = get_record(tmp_path, search_key)
    assert search["revision"] >= 1 and [trial["number"] for trial in search["trials"]] == [0, 1, 2]
    recipes = {name: get_record(tmp_path, row.records[0])["recipe"] for name, row in rows.items()}
    best = recipes["parasiamese"]
    assert best == best | search["best"] == recipes["other-vectors"] == recipes["parasiamese:winning-trial"]
    assert recipes["no-relax"] == best | {"relaxation": 0}
    assert recipes["parasiamese:rate"] == best | {"learning_rate": 0.02}
    assert (rows["other-vectors"].setup.vectors, rows["no-relax"].setup.search_trials) == ("ngrams:8", 3)
    assert not rows["concat"].sources and sum("winning-trial" in name for name in rows) == 1


def test_the_winning_trial_is_scored_from_its_own_fit(tmp_path):
    rows, fits = run_experiment(REPEAT, tmp_path)
    best = max((fitted for _, fitted in fits[:3]), key=lambda fitted: fitted.val_f1)
    winner, retrained = (get_record(tmp_path, rows[name].records[0]) for name in sorted(rows, reverse=True))
    assert winner["val_f1"] == best.val_f1 != retrained["val_f1"]
    predicted = unpack(winner["test"]["predicted"][""], winner["test"]["pairs"])
    np.testing.assert_array_equal(predicted, best.rule.scores(best.outputs["test"]) > 0)


def test_records_alone_suffice_on_another_machine_and_for_another_experiment(tmp_path, monkeypatch):
    rows, _ = run_experiment(TABLE, tmp_path / "results")
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "empty-cache"))
    assert run_experiment(TABLE, tmp_path / "results", keep_records=True) == (rows, [])
    repeated, fits = run_experiment(REPEAT, tmp_path / "results", keep_records=True)
    assert not fits and all(row.records == rows[name].records for name, row in repeated.items()) and len(repeated) == 2


def test_a_search_record_of_an_earlier_release_is_reused_and_reported(tmp_path, monkeypatch):
    results = tmp_path / "results"
    rows, _ = run_experiment(REPEAT, results)
    search_key, winner_key = rows["parasiamese"].sources
    record = get_record(results, search_key)
    del record["dataset"]
    for trial in record["trials"]:
        del trial["number"]
    write_record(results / "records" / f"{search_key}.json", record)
    (results / "records" / f"{winner_key}.json").unlink()
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "empty-cache"))
    rows, fits = run_experiment(REPEAT, results, keep_records=True)
    assert (list(rows), fits) == (["parasiamese"], [])
    (path,) = write_searches(results, tmp_path / "figures", read_manifests(results))
    assert pd.read_csv(path).trial.tolist() == [0, 1, 2]


def test_the_report_has_one_table_and_plot_for_each_search(tmp_path):
    results, figures = tmp_path / "results", tmp_path / "figures"
    rows, _ = run_experiment(TABLE, results)
    (path,) = write_searches(results, figures, read_manifests(results))
    assert path == results / "searches" / f"table-parasiamese-{rows['parasiamese'].dataset}.csv"
    trials, table = get_record(results, rows["parasiamese"].sources[0])["trials"], pd.read_csv(path)
    assert table.val_f1.tolist() == pytest.approx([trial["val_f1"] for trial in trials])
    assert table.hidden.map(json.loads).tolist() == [trial["changes"]["hidden"] for trial in trials]
    assert {plot.name for plot in (figures / "searches").iterdir()} == {f"{path.stem}.pdf", f"{path.stem}.png"}

    text = path.read_text()
    path.write_text("a user's file")
    with pytest.raises(LexsemError, match="would be replaced"):
        write_searches(results, figures, read_manifests(results))
    path.write_text(text)
    Runner("smoke", results, RandomExecutor()).run(TABLE)
    assert write_searches(results, figures, read_manifests(results)) == []
    assert not path.exists() and not list((figures / "searches").iterdir())


def test_two_fast_searches_and_their_runs_share_worker_processes(tmp_path):
    settings = {"dataset": "nguyen2017", "search": {"trials": 5}, "epoch_cap": 3}
    rows = [{"model": "triplet"}, {"model": "contrastive"}]
    declaration = Declaration(
        id="two", part="antonymy", title="Two", settings=settings, profiles={"smoke": {"epoch_cap": 3}}, rows=rows
    )
    with Executor(2) as executor:
        Runner("smoke", tmp_path, executor).run(declaration)
    (manifest,) = read_manifests(tmp_path)
    for row, winner in zip(manifest.rows[::2], manifest.rows[1::2], strict=True):
        statuses = sorted(trial["status"] for trial in get_record(tmp_path, row.sources[0])["trials"])
        assert (winner.name, statuses) == (f"{row.model}:winning-trial", ["complete"] * 4 + ["dropped"])
        # On a CPU, retraining with the search's seed repeats the winning trial.
        assert get_record(tmp_path, row.records[0])["scores"] == get_record(tmp_path, winner.records[0])["scores"]


def test_the_estimate_counts_a_shared_search_once():
    assert estimate([TABLE, REPEAT], "smoke", OVERRIDES, 1)[-1].startswith("In all: 8 fits")
    assert estimate([TABLE, REPEAT], "smoke", Overrides(), 1)[-1].startswith("In all: 5 fits")


@pytest.mark.parametrize(
    ("experiment", "trials", "message"),
    [("thesis-8", 0, "search=0"), ("thesis-8", 2001, "between 1 and 2000"), ("thesis-9", 5, "Received: thesis-9")],
)
def test_an_invalid_search_override_is_rejected(experiment, trials, message):
    with pytest.raises(LexsemError, match=message):
        Overrides(search_trials=trials).check([declarations()[experiment]], "smoke")
