import re
from pathlib import Path

import pandas as pd
import pytest

from keras_lexsem.experiments.catalogue import paper_of
from keras_lexsem.experiments.declaration import PUBLISHED
from keras_lexsem.experiments.manifest import Manifest, ManifestRow, read_manifests
from keras_lexsem.report.cells import cells_of
from keras_lexsem.report.comparisons import Verdict
from keras_lexsem.report.formats import markdown
from keras_lexsem.report.pages import experiment_page
from keras_lexsem.report.section import Section
from keras_lexsem.report.shortfalls import verdict

RECORDS = {
    name: {"val_f1": val, "scores": [{"subset": "all", "variant": "", "f1": f1}]}
    for name, val, f1 in (("a", 0.9, 0.7), ("b", 0.5, 0.9), ("c", 0.1, 0.86))
}


def manifest(*rows):
    fields = {"model": "net", "variant": "", "dataset": "real", "published_on": "real", "published": {"all": [0.85]}}
    rows = [ManifestRow(**{**fields, "cause": "", "best_of": None, **row}) for row in rows]
    about = {"also": [], "figure": None, "choices": [], "controls": {"other": "Other vectors."}}
    return Manifest(id="t", title="T", metrics=["f1"], tolerance=0.02, rows=rows, **about)


def test_mean_spread_and_the_best_on_validation():
    mean, best = cells_of(manifest({"records": ["a", "b"], "best_of": 2}), RECORDS)
    assert (mean.measured, mean.sd, mean.runs, mean.published) == pytest.approx((0.8, 0.02**0.5, 2, 0.85))
    assert (best.variant, best.measured) == ("best-of-2", 0.7)


def test_a_stand_in_never_shares_a_row_with_a_published_number():
    table = manifest({"records": ["a"], "dataset": "stand-in"})
    ours, theirs = cells = cells_of(table, RECORDS)
    assert (ours.dataset, ours.published, ours.measured) == ("stand-in", None, 0.7)
    assert (theirs.dataset, theirs.published, theirs.measured, theirs.setup) == ("real", 0.85, None, "quoted")
    assert verdict(table, cells).startswith("No verdict")


def test_a_shortfall_is_listed_with_its_control_and_cause():
    row = {"records": ["a"], "cause": "The vectors.", "setup": {"unlike_the_paper": ["vectors"]}}
    table = manifest(row, {"records": ["c"], "variant": "other"})
    text = markdown.page(experiment_page(Section(table, RECORDS), [], None), Path())
    assert "0 of 1 F1 scores" in text and "on other vectors" in text
    assert "ours 0.700, published 0.850. other: 0.860." in text and "The vectors." in text


def test_the_readme_has_the_committed_scores():
    root, classes = Path(__file__).parents[2], ["adjective", "verb", "noun"]
    scores = pd.read_csv(root / "results/full/scores.csv", keep_default_na=False, dtype=str)
    f1 = scores[scores.metric == "f1"].set_index(["table", "model", "dataset", "subset", "variant"]).measured.to_dict()
    network, splits = ("thesis-12", "contrastive-htwin-sym"), ("random", "lexical")
    expected = []
    for dataset, variant in (("nguyen2017", ""), ("nguyen2017", "leak-free"), ("xie2021_lexical", "")):
        expected += [f1[*row, dataset, c, variant] for row in (network, ("best-antonymy", "best")) for c in classes]
    english = zip(("order-relu", "order-selu-relu"), splits, strict=True)
    expected += [f1["thesis-2", model, f"hypenet-{split}", "all", ""] for model, split in english]
    expected += [f1["best-hypernymy", "best", f"hypenet-{split}", "all", ""] for split in splits]
    for variant in ("", "leak-free"):
        for row in (("thesis-16", "order-base"), ("best-hypernymy", "best")):
            expected += [f1[*row, f"spanish_hypernymy-{split}", "all", variant] for split in splits]
    rows = [line.split("|") for line in (root / "README.md").read_text().splitlines() if re.search(r"\| \.\d", line)]
    shown = [float(number) for row in rows for cell in row[3:5] for number in cell.split("/")]
    assert shown == pytest.approx(list(map(float, expected)), abs=0.00051)


def test_the_readme_has_the_committed_verdicts():
    root = Path(__file__).parents[2]
    claims = pd.read_csv(root / "results/full/claims.csv")
    for paper, found in claims.groupby(claims.table.map(paper_of)):
        counts = " | ".join(str((found.verdict == verdict).sum()) for verdict in Verdict)
        assert f"| {paper} | {counts} |" in (root / "README.md").read_text()
    thresholds = {
        (item.id, claim.says): -(item.tolerance or 0) if claim.than == [PUBLISHED] else 0
        for item in read_manifests(root / "results/full")
        for claim in item.claims
    }
    judged = claims[claims.verdict != "not comparable"]
    threshold = [thresholds[key] for key in zip(judged.table, judged.claim, strict=True)]
    assert (judged.verdict == "reproduced").equals(judged.low > threshold)
    assert (judged.verdict == "contradicted").equals(judged.high < threshold)
    excludes_published = (judged.published < judged.low) | (judged.published > judged.high)
    assert (judged.verdict == "not replicated").equals(excludes_published & (judged.low <= 0) & (judged.high >= 0))
    assert claims.reference.isna().all() and claims.agrees.isna().all()
