import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from keras_lexsem.data.named.wordnet import BUNDLED
from keras_lexsem.data.reading.pair_files import read_pairs

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_tutorial(command):
    pytest.importorskip("en_core_web_lg")
    shutil.copytree(ROOT / "docs" / "examples", ".", dirs_exist_ok=True)
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL))
    environment = {**os.environ, "PATH": f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr
    assert json.loads(re.search(r'\{"precision.*\}', result.stdout)[0])["f1"] > 0.6
    assert "word1\tword2\trelation\tscore\nhot\tcold\tantonym\t" in result.stdout
    assert "hot\tqzxqzx\tunknown\t" in result.stdout and "1 of 4 pairs have a word without a vector" in result.stderr
    assert "\nsimple\tcomplicated\t" in result.stdout
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")


def test_a_searchs_result_feeds_train_and_reproduce(lexsem):
    Path("small.yaml").write_text("{model: triplet, hidden: [8], max_epochs: 3}")
    data = ["antonymy", "wordnet_antonymy-random", "--vectors", "ngrams:16"]
    assert (
        lexsem("search", *data, "--config", "small.yaml", "--trials", 4, "--workers", 1).stdout == "search/best.yaml\n"
    )
    best = Path("search/best.yaml").read_text()
    assert len(Path("search/trials.csv").read_text().splitlines()) == 5 and Path("search/search.pdf").exists()
    lexsem("train", *data, "--config", "search/best.yaml", "--out", "model")
    saved = json.loads(Path("model/model.json").read_text())
    config = yaml.safe_load(best)
    assert config.keys() == {"model", "hidden", "max_epochs", "batch_size", "threshold", "tune_threshold"}
    assert {name: saved["recipe"][name] for name in config} == config
    lexsem("reproduce", "thesis-12", "--profile", "smoke", "--config", "search/best.yaml", "--workers", 1)
    assert "thesis-12,triplet,wordnet_antonymy-random,noun,config,f1" in Path("results/smoke/scores.csv").read_text()


def test_no_command_on_a_model_imports_tensorflow(lexsem):
    Path("small.yaml").write_text("{model: triplet-htwin, hidden: [8], max_epochs: 1}")
    pairs = "wordnet_antonymy-random"
    data = ["antonymy", pairs, "--vectors", "ngrams:16", "--config", "small.yaml"]
    for arguments in (["train", *data, "--out", "m"], ["evaluate", "m", pairs], ["search", *data, "--trials", 1]):
        imported = lexsem(*arguments, list_imports=True).stderr.split()
        assert "jax" in imported and not [name for name in imported if name.startswith("tensorflow.")]


def test_split_then_audit(lexsem):
    lexsem("split", BUNDLED / "wordnet-hypernymy.tsv", "--method", "graph", "--out", "parts")
    rows = json.loads(lexsem("audit", "parts", "--json").stdout)
    assert [row["shared_words"] for row in rows if row["part"] != row["against"]] == [0, 0, 0]
    lexsem("split", "parts/train.tsv", "--out", "parts", fails="exists")


def test_build_from_a_wordnet_and_a_corpus(lexsem, mirror):
    Path("text.txt").write_text("Sabemos que el tiburón es el único animal que nunca duerme.")
    options = ["--wordnet", "spanish-omw", "--k", 1, "--corpus", "text.txt", "--negatives", "random,inverted"]
    lexsem("build", "hypernymy", *options, "--out", "built.tsv")
    assert "tiburón\tanimal\t1\tpattern" in Path("built.tsv").read_text()
    assert read_pairs(Path("built.tsv")).label.mean() == 0.25


def test_mistakes_get_one_line(lexsem):
    Path("bad.csv").write_text("hot,cold,1\nbig,large,perhaps\n")
    Path("one.csv").write_text("hot,cold,1\n")
    lexsem("train", "antonymy", "bad.csv", "--out", "m", fails="bad.csv, line 2: unknown label")
    lexsem("train", "antonymy", "one.csv", "--out", "m", fails="one.csv has one class only")
    lexsem("train", "antonymy", "absent.csv", "--out", "m", fails="absent.csv is neither a file nor a data set")
    lexsem("train", "meronymy", "one.csv", "--out", "m", fails="unknown relation")
    lexsem("train", "hypernymy", "one.csv", "--out", "m", "--model", "triplet", fails="a model of antonymy")
    lexsem("train", "antonymy", "one.csv", "--out", ".", "--force", fails="something other than a model")
    lexsem("predict", "m", "one.csv", fails="not a model's folder")
    assert not Path("m").exists()


def test_the_wheel_works_outside_the_checkout(tmp_path, monkeypatch):
    """The wheel goes into an empty environment, which borrows only the libraries of this one."""
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def run(*command):
        return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout

    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        "venv/bin/python",
        "install",
        "--no-deps",
        "--no-index",
        *Path().glob("*.whl"),
    )
    (next(Path("venv").glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert run("venv/bin/python", "-c", "import keras_lexsem; print(keras_lexsem.__file__)").startswith(str(tmp_path))
    run("venv/bin/lexsem", "reproduce", "thesis-4", "--profile", "smoke")
    assert "wordnet_hypernymy-lexical" in Path("results/smoke/REPORT.md").read_text()
    Path("small.yaml").write_text("{model: order-relu, hidden: [8], max_epochs: 1}")
    pairs = "wordnet_hypernymy-random"
    run(
        "venv/bin/lexsem", "train", "hypernymy", pairs, "--vectors", "ngrams:16", "--config", "small.yaml", "--out", "m"
    )
    assert json.loads(run("venv/bin/lexsem", "evaluate", "m", pairs, "--json"))["pairs"] > 2000
