"""`--profile paper`, `--vectors paper` and `--corpus paper`, on made-up files in the real ones' layouts."""

import bz2
import csv
import gzip
import io
import random
import subprocess
import sys
import zipfile
from itertools import chain, product
from pathlib import Path

import pytest
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model

from keras_lexsem.data.download import sources
from keras_lexsem.experiments.catalogue import declarations

WORDS = ["".join(letters) + "o" for letters in product("bdfgklmn", "aeiu", "prstv", "aei")]
RANDOM = random.Random(0)


def text(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def sentence():
    return " ".join(RANDOM.sample(WORDS, 8))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def pairs(name, labels=("0", "1")):
    """The parts of a data set have no word in common."""
    start = 160 * next(n for n, part in enumerate(("train", "val", "test")) if part in name.lower())
    return text("\t".join([*RANDOM.sample(WORDS[start : start + 160], 2), labels[n % 2]]) for n in range(32))


def synset(number, part):
    """Each has two lemmas, and an antonym or a hypernym beside it."""
    pointer = f"! {number ^ 1:08} {part} 0101" if part == "a" else f"@ {number - number % 4:08} {part} 0000"
    return f"{number:08} 00 {part} 02 {WORDS[2 * number]} 0 {WORDS[2 * number + 1]} 0 001 {pointer} | {sentence()}"


def wordnets():
    numbers = {"a": range(120), "n": range(120, 200), "v": range(200, 240), "r": ()}
    names = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}
    data = {names[part]: text(synset(n, part) for n in found) for part, found in numbers.items()}
    counts = text(f"{word}%1:00:00:: 1 5" for word in WORDS)
    return {
        "nltk_data/corpora/wordnet.zip": zipped(
            {f"wordnet/{k}": v for k, v in (data | {"cntlist.rev": counts}).items()}
        ),
        "spanish_wordnet/mcr2016/data.adj": data["data.adj"],
        "spanish_wordnet/mcr2016/data.verb": data["data.verb"],
        "spanish_wordnet/mcr2016/index.noun": text(f"{WORDS[2 * n]} n 1 0 1 0 {n:08}" for n in numbers["n"]),
        "spanish_wordnet/mcr2016/ili.csv": text(
            f"{part}#{rank:06},{part}{n:08}" for part, found in numbers.items() for rank, n in enumerate(found)
        ),
        "spanish_wordnet/omw/wn-data-spa.tab": text(f"{n:08}-n\tspa:lemma\t{WORDS[2 * n]}" for n in numbers["n"]),
        "spanish_thesaurus/th_es_v2.dat": text(["UTF-8", f"{WORDS[0]}|1", f"-|{WORDS[4]}"]),
        "spanish_frequencies/frequency.csv": text(["count,spanish,pos,flags", f"9,{WORDS[0]},adj,,usage"]),
        "spanish_frequencies/es_50k.txt": text(f"{word} 300" for word in WORDS),
    }


def li_materials():
    news = text(f'"{n % 4 + 1}","{sentence()}","{sentence()}"' for n in range(64))
    return {
        "ppdb/ppdb-xl.txt": text(" ".join([word, *RANDOM.sample(WORDS, 3)]) for word in WORDS),
        "wetd_thesaurus/antonym.txt": text("\t".join(RANDOM.sample(WORDS, 2)) for _ in range(20)),
        "wordsim_analogy/questions-words.txt": text(
            [": family", *(" ".join(RANDOM.sample(WORDS, 4)) for _ in range(9))]
        ),
        **{
            f"wordsim_analogy/EN-{name}.txt": text(f"{WORDS[n]}\t{WORDS[n + 9]}\t{n}" for n in range(9))
            for name in ("SIMLEX-999", "SimVerb-3500", "WS-353-ALL")
        },
        "snli/s1.train": text(premise for _ in range(9) for premise in [sentence()] * 2),
        "snli/s2.train": text(sentence() for _ in range(18)),
        "snli/labels.train": text(["entailment", "contradiction"] * 9),
        "ag_news/train.csv": news,
        "ag_news/test.csv": text(f'"{n % 4 + 1}","{sentence()}","{sentence()}"' for n in range(8)),
    }


def wikipedia():
    cases = " ".join(chain(*declarations()["li-6"].settings["options"]["cases"]))
    pages = "".join(
        f'<page><title>Page {n}</title><ns>0</ns><id>{n}</id><revision><text xml:space="preserve">'
        f"'''{sentence()}''' [[link|{sentence()}]] {{{{cite}}}} &lt;ref&gt;note&lt;/ref&gt; "
        f"{cases * (n < 9)}"
        "</text></revision></page>"
        for n in range(400)
    )
    dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{pages}</mediawiki>'.encode()
    # enwik9 is a dump's first gigabyte, and so ends in the middle of a page.
    return {
        "enwik9/enwik9.zip": zipped({"enwik9": dump[:-80]}),
        "enwiki/enwiki-latest-pages-articles.xml.bz2": bz2.compress(dump),
    }


@pytest.fixture(scope="module")
def files():
    model = io.BytesIO()
    save_facebook_model(FastText([WORDS], vector_size=8, min_count=1, bucket=100, epochs=1, workers=1), model)
    found = dict.fromkeys(sources(), b"")
    found |= {name: pairs(name) for name in found if name.startswith(("nguyen2017", "xie2021"))}
    found |= {name: pairs(name, ("False", "True")) for name in found if name.startswith("spanish_hypernymy")}
    found |= {name: gzip.compress(model.getvalue()) for name in found if name.startswith("fasttext")}
    found["fasttext/wiki.es.zip"] = zipped({"wiki.es.vec": b"", "wiki.es.bin": model.getvalue()})
    # Nothing free writes RAR. libarchive, which reads it, tells a zip by its content.
    parts = (f"dataset_{split}/{part}.tsv" for split in ("rnd", "lex") for part in ("train", "val", "test"))
    found["hypenet/datasets.rar"] = zipped({name: pairs(name, ("False", "True")) for name in parts})
    return found | wordnets() | li_materials() | wikipedia()


@pytest.fixture
def rehearse(server, files, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "no-models"))
    server.files |= files

    def run(*arguments):
        script = [sys.executable, Path(__file__).with_name("rehearsal.py"), server.url]
        return subprocess.run([*script, "reproduce", *arguments, "--out", tmp_path], capture_output=True, text=True)

    return run


def measured(out, profile):
    with (out / "results" / profile / "scores.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["measured"]]


def test_the_whole_paper_profile_runs_through_failing_downloads(rehearse, server, tmp_path):
    server.faults |= {
        "fasttext/cc.en.300.bin.gz": [(503,), 5000],
        "enwik9/enwik9.zip": [1000],
        "enwiki/enwiki-latest-pages-articles.xml.bz2": [(429, {"Retry-After": 0})],
    }
    result = rehearse("antonymy", "hypernymy", "spanish", "li", "--profile", "paper")
    assert result.returncode == 0, result.stderr
    assert "HTTP 429" in result.stderr and not any(server.faults.values())
    rows = measured(tmp_path, "paper")
    expected = {item.id for item in declarations().values() if item.metrics and item.part != "best"}
    assert {row["table"] for row in rows} == expected - {"thesis-c"}  # its models are on huggingface.co
    for row in rows:
        published_vectors = declarations()[row["table"]].published_vectors
        assert "stand-in" not in row["setup"] or row["dataset"].startswith("spanish_antonymy")
        if row["table"].startswith("li"):
            assert "corpus enwiki (" in row["setup"]
        elif published_vectors and "elmo" not in row["model"]:
            vectors = "fasttext:enwik9:5" if row["model"] == "parasiamese" and "nguyen" in row["dataset"] else None
            assert f"vectors {vectors or published_vectors};" in row["setup"]


def test_the_papers_vectors_and_corpus_work_in_another_profile_and_nothing_stands_in(rehearse, server, tmp_path):
    arguments = ["thesis-4", "li-5", "--vectors", "paper", "--corpus", "paper"]
    for name in ("enwik9/enwik9.zip", "enwiki/enwiki-latest-pages-articles.xml.bz2"):
        server.faults[name] = [(404,)]
        result = rehearse(*arguments)
        assert result.returncode == 1 and name in result.stderr.splitlines()[-1] and "HTTP 404" in result.stderr
        assert "stand-in is" not in result.stderr
        server.faults[name] = []
    assert rehearse(*arguments).returncode == 0
    setups = {row["setup"].partition(";")[0] for row in measured(tmp_path, "quick")}
    assert setups == {"vectors fasttext:enwik9:5", "corpus enwiki (not the paper's)"}
