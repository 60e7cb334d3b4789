import csv
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import pytest

import keras_lexsem
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.experiments.records import unpack
from keras_lexsem.training.metrics import binary_scores

ROOT = Path(__file__).parents[2]


def scores(out, profile="smoke"):
    with (out / "results" / profile / "scores.csv").open() as file:
        return list(csv.DictReader(file))


def runs():
    return {path.name: path.stat().st_mtime_ns for path in Path(os.environ["LEXSEM_CACHE"]).glob("runs/*.json")}


def test_smoke_survives_a_kill_and_gives_every_table_and_figure(lexsem, command, tmp_path):
    arguments = ["reproduce", "--profile", "smoke", "--out", str(tmp_path)]
    first = subprocess.Popen([command, *arguments], stderr=subprocess.DEVNULL)
    while len(runs()) < 2 and first.poll() is None:
        time.sleep(0.02)
    workers = psutil.Process(first.pid).children()
    first.kill()
    first.wait()
    finished = runs()
    result = lexsem(*arguments)
    assert finished.items() < runs().items()
    assert all(not worker.is_running() or worker.status() == "zombie" for worker in workers)
    summary = re.findall(
        r"^(\w+).*, (\d+) claims: 0 reproduced, 0 contradicted, 0 not replicated, 0 und", result.stdout, re.M
    )
    assert [paper for paper, _ in summary] == ["Etcheverry", "Li"]
    assert result.stdout.endswith(f"\n{tmp_path}/results/smoke/REPORT.md\n")
    header, *claims = (tmp_path / "results/smoke/claims.csv").read_text().splitlines()
    assert header == "table,claim,verdict,published,measured,low,high,reference,agrees"
    assert all(line.endswith(",") for line in claims)
    assert len(claims) == sum(int(count) for _, count in summary)

    rows = scores(tmp_path)
    assert ",".join(rows[0]) == "table,model,dataset,subset,variant,metric,published,measured,sd,runs,setup"
    assert len({tuple(row.values())[:6] for row in rows}) == len(rows)
    need_encoders = {"best-ready", "best-finetuned-unrelated"}
    with_scores = {item.id for item in declarations().values() if item.metrics}
    assert {row["table"] for row in rows} == with_scores - need_encoders
    assert not any(row["published"] and row["measured"] for row in rows)
    assert all("stand-in" in row["setup"] if row["measured"] else "quoted" in row["setup"] for row in rows)
    for name in ("fig2", "fig19", "fig20", "fig24", "fig27", "12"):
        assert (tmp_path / f"figures/smoke/thesis-{name}.pdf").read_bytes().startswith(b"%PDF")
        assert f"thesis-{name}.png" in (tmp_path / "results/smoke/REPORT.md").read_text()
    for picture in tmp_path.glob("figures/smoke/*.png"):
        assert len(picture.with_suffix(".csv").read_text().splitlines()) > 1
        assert picture.with_suffix(".txt").read_text().strip()
    for name in ("results/smoke/tables/thesis-12.tex", "figures/smoke/thesis-12.txt", "figures/smoke/li-fig3.tex"):
        assert "stand-in data" in (tmp_path / name).read_text()
    floats = re.findall(r"\\input\{(.*)\}", (tmp_path / "results/smoke/REPORT.tex").read_text())
    written = {path for path in tmp_path.rglob("*.tex") if path.name != "REPORT.tex"}
    assert {(tmp_path / "results/smoke" / name).resolve() for name in floats} == written
    page = (tmp_path / "results/smoke/REPORT.html").read_text()
    assert page.count("<img") == page.count('src="data:image/png') == len(list(tmp_path.glob("figures/smoke/*.png")))
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
    assert page.count("○ not comparable") >= len(claims) and "(the committed full run, not this one)" in page
    assert "(not run)</td>" not in page
    records = [json.loads(path.read_text()) for path in tmp_path.glob("results/smoke/records/*.json")]
    record = next(record for record in records if record.get("dataset") == "wordnet_hypernymy-random")
    labels, predicted = (
        unpack(text, record["test"]["pairs"]) for text in (record["test"]["labels"], record["test"]["predicted"][""])
    )
    assert binary_scores(labels, predicted)["f1"] == record["scores"][0]["f1"]


def test_a_run_starts_with_its_duration_and_ends_with_a_line_for_each_table(lexsem, tmp_path):
    result = lexsem("reproduce", "thesis-4", "--profile", "smoke", "--workers", 1, "--out", tmp_path)
    assert re.match(r"In all: .* on 1 of this machine's cores", result.stderr) and "In all" not in result.stdout
    table_line, path = result.stdout.splitlines()
    assert table_line.startswith("thesis-4: a small run (at most 2 epochs); ") and "not compared" in table_line
    assert path.endswith("REPORT.md")


def test_records_that_came_with_a_clone_count_only_when_asked(lexsem, tmp_path, monkeypatch):
    arguments = ["reproduce", "thesis-4", "--profile", "smoke", "--out", tmp_path]
    lexsem(*arguments)
    reference = scores(tmp_path)
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "another-machine"))
    lexsem(*arguments, "--keep-records")
    assert not runs()
    lexsem(*arguments)
    assert len(runs()) == 1 and scores(tmp_path) == reference


def test_check_passes_on_the_same_scores_and_fails_on_others(lexsem, tmp_path):
    arguments, reference = ["reproduce", "thesis-1", "--profile", "smoke", "--out", tmp_path], tmp_path / "theirs.csv"
    lexsem(*arguments, "--check", fails="nothing was checked")
    text = (tmp_path / "results/smoke/scores.csv").read_text()
    reference.write_text(text)
    assert "agree with the reference" in lexsem(*arguments, "--reference", reference).stderr
    reference.write_text(text.replace(",train-positive,,", ",train-positive,,1", 1))
    assert "\ttrain-positive\t" in lexsem(*arguments, "--reference", reference, fails="1 of").stdout


def test_without_mirror_or_network_the_stand_in_is_named_once(lexsem, tmp_path):
    result = lexsem("reproduce", "thesis-1", "thesis-9", "thesis-13", "thesis-14", "--out", tmp_path)
    assert result.stderr.count("Its stand-in is wordnet_antonymy-random") == 1
    assert "stand-in data wordnet_antonymy-random for nguyen2017" in {row["setup"] for row in scores(tmp_path, "quick")}


def test_the_real_data_sets_have_the_published_sizes(lexsem, mirror, tmp_path):
    lexsem("reproduce", "thesis-1", "thesis-9", "thesis-15", "--out", tmp_path)
    rows = scores(tmp_path, "quick")
    assert len(rows) == 33 and all(row["published"] == row["measured"] for row in rows)


def test_the_paper_profile_prints_its_cost(lexsem, tmp_path):
    result = lexsem("reproduce", "thesis-12", "--profile", "paper", "--dry-run", "--out", tmp_path)
    assert "thesis-12: 1330 fits" in result.stdout and not list(tmp_path.iterdir())
    assert "download: fasttext/cc.en.300.bin.gz\n" in result.stdout and "download: nguyen2017/" in result.stdout


@pytest.mark.parametrize("profile", ["smoke", "quick", "full", "paper"])
def test_a_dry_run_covers_every_experiment_and_download(profile):
    lines = keras_lexsem.estimate(profile=profile)
    folders = {line.removeprefix("download: ").partition("/")[0] for line in lines if line.startswith("download: ")}
    needed = {"nguyen2017", "hypenet", "spanish_wordnet", "nltk_data", "ppdb", "huggingface.co"}
    assert not folders if profile == "smoke" else folders >= needed
    assert lines[-1].startswith("In all: ")


def test_the_committed_report_follows_from_the_committed_records(lexsem, tmp_path):
    for folder in ("results/full/records", "results/full/experiments"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    result = lexsem("report", "--profile", "full", "--out", tmp_path, list_imports=True)
    assert not {"keras", "jax", "tensorflow"} & set(result.stderr.split())
    for name in ("results/full/scores.csv", "results/full/claims.csv", "results/full/REPORT.md"):
        assert (tmp_path / name).read_text() == (ROOT / name).read_text()


def test_results_of_the_first_release_are_reported_whole(tmp_path):
    shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "results/full")
    expected = (tmp_path / "results/full/scores.csv").read_text()
    keras_lexsem.write_report("full", tmp_path)
    assert (tmp_path / "results/full/scores.csv").read_text() == expected
    assert "spacy:en\\_core\\_web\\_lg (not the paper's)" in (tmp_path / "results/full/tables/thesis-8.tex").read_text()
    assert keras_lexsem.summary("full", tmp_path)[0].startswith("Etcheverry (2024), 3 claims: 0 reproduced, 0 contr")


def test_results_with_the_seven_column_claims_file_are_reported_again(tmp_path):
    shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "results/full")
    path = tmp_path / "results/full/claims.csv"
    path.write_text("table,claim,verdict,published,measured,low,high\n")
    keras_lexsem.write_report("full", tmp_path)
    header, *claims = path.read_text().splitlines()
    assert header.endswith(",high,reference,agrees") and len(claims) == 3


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["list", "models"], ["train", "--help"]])
def test_light_commands_load_no_back_end(lexsem, arguments):
    result = lexsem(*arguments, list_imports=True)
    assert result.stdout and not {"keras", "jax", "tensorflow"} & set(result.stderr.split())


def test_mistakes_get_one_line(lexsem, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("nguyen2017").mkdir()
    Path("nguyen2017/adjective-pairs.train").write_text("changed")
    lexsem("reproduce", "thesis-99", fails="unknown ID 'thesis-99'")
    lexsem("reproduce", "--profile", "huge", fails="unknown profile")
    lexsem("reproduce", "--colour", fails="--colour")
    lexsem("reproduce", "--out", "nguyen2017/adjective-pairs.train", fails="cannot write")
    lexsem("report", fails="has no results")
    monkeypatch.setenv("LEXSEM_MIRROR", str(tmp_path))
    lexsem("reproduce", "thesis-9", fails="wrong checksum")
