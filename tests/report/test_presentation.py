"""Tables and figures, from stored results to the files and the `Figure` that a user gets."""

import re
import shutil
from pathlib import Path

import pytest
import yaml
from matplotlib.text import Text

import keras_lexsem
from keras_lexsem import LexsemError
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.experiments.manifest import Manifest, ManifestRow, read_manifests, write_manifest
from keras_lexsem.experiments.records import write_record
from keras_lexsem.report import names
from keras_lexsem.report.section import read_sections
from keras_lexsem.report.tables import tables_of

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def committed():
    """The committed tables, by their names."""
    return {table.name: table for section in read_sections(ROOT / "results/full") for table in tables_of(section)}


def lines(grid):
    """Return each row as one text, with `*` after a bold entry."""
    return [" | ".join(entry.text + "*" * entry.best for entry in row.entries) for row in grid.rows]


def store(out, rows, metrics, **fields):
    """Store an experiment as a run would. A row is a model, a data set, its published values and its runs' scores."""
    results, stored = out / "results/quick", []
    for model, dataset, published, runs, *more in rows:
        keys = [f"{model}-{dataset}-{len(stored)}-{number}" for number in range(len(runs))]
        for key, by_variant in zip(keys, runs, strict=True):
            scores = [{"subset": "all", "variant": variant, **values} for variant, values in by_variant.items()]
            write_record(results / "records" / f"{key}.json", {"scores": scores})
        row = {"model": model, "variant": "", "dataset": dataset, "published_on": dataset, "cause": "", "best_of": None}
        stored.append(ManifestRow(**row | dict(*more), published=published, records=keys))
    about = {
        "id": "mine",
        "also": [],
        "title": "Mine",
        "tolerance": None,
        "figure": None,
        "choices": [],
        "controls": {},
    }
    write_manifest(results, Manifest(**about | fields, metrics=metrics, rows=stored))
    return {table.name: table for table in tables_of(read_sections(results)[0])}


def test_table_12_has_the_thesis_layout_and_bold(committed):
    (grid,) = committed["thesis-12"].panels
    classes = [(name, metric) for name in ("Adjective", "Verb", "Noun") for metric in ("P", "R", "F1")]
    assert [column.headings for column in grid.columns[2:]] == classes
    assert [row.block for row in grid.shown_rows() if row.block] == ["Nguyen (random split)", "Xie (lexical split)"]
    rows = lines(grid)
    assert rows[0] == "MoE-ASD | Publ. | .878 | .907 | .892 | .895 | .920 | .908 | .841 | .900* | .869"
    best = rows.index(
        "Contrastive Parasiamese HTwin Sym | Publ. | .898 | .906 | .902* | .890 | .945* | .917* | .880 | .874 | .877*"
    )
    assert rows[best + 1].startswith("Contrastive Parasiamese HTwin Sym | Ours | ")
    assert not any(row.startswith("MoE-ASD | Ours") for row in rows) and len(rows) == 25
    assert "Vectors (not the paper's): GloVe." in committed["thesis-12"].caption
    assert {"thesis-12-controls", "thesis-12-leak-free"} <= committed.keys()


def test_every_published_and_measured_headline_number_is_in_its_main_table(committed):
    for section in read_sections(ROOT / "results/full"):
        if section.manifest.id in ("thesis-2", "thesis-8", "thesis-16", "best-antonymy"):
            shown = sorted(e.text for row in committed[section.manifest.id].panels[0].rows for e in row.entries)
            cells = [
                c
                for c in section.cells
                if c.variant in ("", "cohypo-test") and c.metric in ("precision", "recall", "f1")
            ]
            numbers = [f"{value:.3f}" for c in cells for value in (c.published, c.measured) if value is not None]
            assert [text for text in shown if text.startswith("0.")] == sorted(numbers)


def test_a_lower_rank_is_better_and_accuracies_are_percentages(committed):
    (grid,) = committed["li-2"].panels
    published = [number for number, column in enumerate(grid.columns) if column.headings[-1] == "Publ."]
    bold = [(row.entries[0].text, row.entries[n].text) for row in grid.rows for n in published if row.entries[n].best]
    assert bold == [("UMT", "66.78"), ("BMTS", "556")]


def test_scores_on_stand_in_data_are_apart_from_the_published_ones(committed):
    theirs, ours = committed["thesis-18"].panels
    assert all(entry.published for row in theirs.rows for entry in row.entries[1:])
    assert not any(entry.published for row in ours.rows for entry in row.entries)
    assert "stand-in" in ours.title and "stand-in" in committed["thesis-18"].caption


def test_the_papers_models_data_sets_and_metrics_have_distinct_display_names():
    declared = yaml.safe_load(Path(names.__file__).with_suffix(".yaml").read_text())
    for kind in ("models", "datasets"):
        assert len(set(declared[kind].values())) == len(declared[kind])
    for manifest in read_manifests(ROOT / "results/full"):
        used = {"models": {row.model for row in manifest.rows}, "metrics": set(manifest.metrics)}
        used["datasets"] = {name for row in manifest.rows for name in (row.dataset, row.published_on)}
        for kind, keys in used.items():
            assert not keys - declared[kind].keys() - declarations()[manifest.id].names.keys()


def test_without_a_layout_each_data_set_gets_columns_for_its_own_metrics(tmp_path):
    rescored = {"unseen-words": {"weighted-f1": 0.7}, "reversed": {"accepted": 0.1, "both-ways": 0.05}}
    rows = [
        ("relbert", "bless", {"all": [0.92, None, None, None]}, []),
        ("best", "bless", {}, [{"": {"weighted-f1": f1}} | rescored for f1 in (0.9, 0.91)]),
        ("best", "hyperlex-random", {}, [{"": {"spearman": 0.8}}]),
        ("my_net", "hyperlex-random", {}, [{"": {"spearman": 0.85}}]),
    ]
    tables = store(tmp_path, rows, ["weighted-f1", "spearman", "accepted", "both-ways"], figure="comparison")
    assert list(tables) == ["mine", "mine-unseen-words", "mine-reversed"]
    (grid,) = tables["mine"].panels
    assert [c.headings for c in grid.columns[2:]] == [("BLESS", "Weighted F1"), ("HyperLex (random split)", "Spearman")]
    assert [row.replace("\N{EN DASH}", "-") for row in lines(grid)] == [
        "RelBERT | Publ. | 0.920* | -",
        "LexSem best | Ours | 0.905 | 0.800",
        "my_net | Ours | - | 0.850*",
    ]
    assert lines(tables["mine-unseen-words"].panels[0]) == ["LexSem best | 0.905 | 0.700"]
    figure = keras_lexsem.draw_figure("mine", out=tmp_path)
    assert [axes.get_xlabel() for axes in figure.axes] == ["Weighted F1", "Spearman"]
    assert [text.get_text() for text in figure.axes[0].get_yticklabels()] == ["RelBERT", "LexSem best"]


def test_a_declared_layout_and_names_are_followed(tmp_path):
    rows = [("net", name, {"all": [0.5, None]}, [{"": {"f1": 0.61234, "accuracy": 0.7}}]) for name in ("a", "b")]
    layout = {
        "rows": ["dataset", "model"],
        "metrics": ["f1"],
        "percent": ["f1"],
        "published_as": "Rival",
        "note": "Hi.",
    }
    tables = store(tmp_path, rows, ["f1", "accuracy"], layout=layout, names={"net": "My net", "a": "Set A"})
    assert lines(tables["mine"].panels[0])[:2] == ["Set A | Rival | Publ. | 50.00", "Set A | My net | Ours | 61.23*"]
    assert "Hi." in tables["mine"].caption and lines(tables["mine-metrics"].panels[0]) == ["Set A | 0.700", "b | 0.700"]


def test_a_caption_says_which_rows_ran_on_what(tmp_path):
    def row(model, vectors, variant="", **setup):
        setup |= {"vectors": vectors, "unlike_the_paper": [] if vectors == "theirs" else ["vectors"]}
        return model, "a", {}, [{"": {"f1": 0.5}}], {"setup": setup, "variant": variant}

    rows = [row("x", "theirs"), row("y", "theirs", epoch_cap=4), row("z", "mine.vec"), row("x", "other.vec", "swap")]
    tables = store(tmp_path, rows, ["f1"], controls={"swap": "Other vectors."})
    assert tables["mine"].caption.endswith(
        "Vectors: theirs; mine.vec (not the paper's) for z. Epochs: at most 4 for y."
    )
    assert tables["mine-controls"].caption.endswith("Vectors: theirs; in some controls, other.vec (not the paper's).")


def test_a_second_report_drops_old_tables_and_redraws_only_what_changed(tmp_path):
    def report(scores):
        store(tmp_path, [("net", "a", {}, [scores])], ["f1"], figure="comparison")
        keras_lexsem.write_report(out=tmp_path, redraw=[])
        return (tmp_path / "figures/quick/mine.png").stat().st_ino, sorted(
            p.stem for p in tmp_path.rglob("tables/*.tex")
        )

    scores = {"": {"f1": 0.5}, "leak-free": {"f1": 0.4}}
    first = report(scores)
    assert report(scores) == first and first[1] == ["mine", "mine-leak-free"]
    picture, tables = report({"": {"f1": 0.6}})
    assert picture != first[0] and tables == ["mine"]


def test_an_id_may_not_be_the_name_of_another_experiments_table(tmp_path):
    for name in ("mine", "mine-controls"):
        store(tmp_path, [("net", "a", {}, [{"": {"f1": 0.5}}])], ["f1"], id=name)
    with pytest.raises(LexsemError, match="mine-controls is the name of another"):
        keras_lexsem.write_report(out=tmp_path)


def test_the_manuals_restyled_figure(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/cli/format1", tmp_path / "results/full")
    monkeypatch.chdir(tmp_path)
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/tables-and-figures.md").read_text(), re.DOTALL)[1], namespace)
    figure = namespace["figure"]
    texts = [text for text in figure.findobj(Text) if text.get_text()]
    assert figure.get_figwidth() == 3 and {text.get_fontname() for text in texts} == {"DejaVu Sans"}
    assert max(text.get_fontsize() for text in texts) == 8
    assert {"AntSynNet", "Parasiamese (no pre)", "Published"} <= {text.get_text() for text in texts}
    assert not any("spacy" in text.get_text() for text in texts)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["results", "table-8.pdf"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("thesis-99", {}, "their figures are: claims, .*thesis-12"),
        ("thesis-9", {}, "no figure 'thesis-9'"),
        ("claims", {"font": "No Such Font"}, "no font named"),
        ("claims", {"width": 0}, "above zero"),
    ],
)
def test_a_figure_that_cannot_be_drawn_is_refused(name, options, message):
    with pytest.raises(LexsemError, match=message):
        keras_lexsem.draw_figure(name, "full", ROOT, **options)
