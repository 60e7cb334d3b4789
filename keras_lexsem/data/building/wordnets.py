"""A wordnet in any language: Princeton WordNet 3.0's relations, with that language's lemmas."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from keras_lexsem.data.building import princeton
from keras_lexsem.data.download import fetch
from keras_lexsem.data.pairs import WORD_CLASSES, normal_form
from keras_lexsem.data.reading.files import read_lines
from keras_lexsem.data.reading.tables import LONGEST_LINE
from keras_lexsem.errors import LexsemError

Link = tuple[str, str]


@dataclass(frozen=True)
class Wordnet:
    """Synsets are named by word class and Princeton offset, as in `n02084071`.

    `hypernyms` run from hyponym to hypernym, and `meronyms` from part to whole. Antonymy holds
    between words, which `antonym_words` gives as `(class, word, word)` where they are known: only
    in English. In other languages, all lemmas of two antonymous synsets are paired as antonyms.
    """

    lemmas: dict[str, list[str]]
    hypernyms: list[Link]
    meronyms: list[Link]
    antonyms: list[Link]
    antonym_words: list[tuple[str, str, str]] | None
    counts: dict[str, int]


def wordnet_term(lemma: str) -> str:
    """Return a term as the builders write it: in lower case, with `_` between its words."""
    return "_".join(normal_form(lemma).lower().split())


@cache
def english() -> Wordnet:
    """Return Princeton WordNet. Its counts are those of the sense-tagged corpus that comes with it."""
    files = princeton.read_files()
    synsets = {synset.name: synset for synset in princeton.synsets(files, WORD_CLASSES)}
    words: list[tuple[str, str, str]] = []
    net = Wordnet({}, [], [], [], words, princeton.counts(files))
    for name, synset in synsets.items():
        net.lemmas[name] = list(dict.fromkeys(synset.lemmas))
        for symbol, other, source, target in synset.pointers:
            if symbol == "!":
                net.antonyms.append((name, other))
                words.append((name[0], synset.lemmas[source], synsets[other].lemmas[target]))
            elif symbol[0] in "@#":
                (net.hypernyms if symbol[0] == "@" else net.meronyms).append((name, other))
    return net


def _translated(lemmas: dict[str, list[str]]) -> Wordnet:
    terms = {
        name: list(dict.fromkeys(map(wordnet_term, words))) for name, words in lemmas.items() if name[0] in WORD_CLASSES
    }
    return replace(english(), lemmas=terms, antonym_words=None, counts={})


def read_omw(path: Path) -> Wordnet:
    """Read a file of the Open Multilingual Wordnet, whose rows are `offset-pos`, `lemma` and a word."""
    lemmas = defaultdict(list)
    for line in read_lines(path, LONGEST_LINE):
        cells = line.rstrip().split("\t")
        if len(cells) == 3 and cells[1].endswith("lemma"):
            offset, _, part = cells[0].partition("-")
            lemmas[part.replace("s", "a") + offset].append(cells[2])
    if not lemmas:
        raise LexsemError(f"{path} has no row of the form 02084071-n<TAB>lemma<TAB>word")
    return _translated(lemmas)


def spanish() -> Wordnet:
    """Return the 2016 Spanish wordnet of the Multilingual Central Repository."""

    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in read_lines(fetch(f"spanish_wordnet/mcr2016/{name}")) if line[0] != " "]

    # Its offsets are its own. `ili.csv` maps their rank within a word class to Princeton's.
    offsets = dict(row[0].split(",") for row in rows("ili.csv"))
    by_offset: dict[str, dict[str, list[str]]] = {"n": defaultdict(list)}
    for row in rows("index.noun"):
        for offset in row[-int(row[2]) :]:
            by_offset["n"][offset].append(row[0])
    for part, name in (("v", "data.verb"), ("a", "data.adj")):
        by_offset[part] = {row[0]: row[4 : 4 + 2 * int(row[3], 16) : 2] for row in rows(name)}
    lemmas = {}
    for part, synsets in by_offset.items():
        for rank, offset in enumerate(sorted(synsets)):
            if f"{part}#{rank:06}" in offsets:
                # A backtick marks an English placeholder.
                lemmas[offsets[f"{part}#{rank:06}"]] = [word for word in synsets[offset] if word[0] != "`"]
    return _translated(lemmas)


def load_wordnet(name: str) -> Wordnet:
    """Return `english`, `spanish`, `spanish-omw` (the thesis's), or the wordnet in an OMW file."""
    if name == "spanish-omw":
        return read_omw(fetch("spanish_wordnet/omw/wn-data-spa.tab"))
    if name == "spanish":
        return spanish()
    return english() if name == "english" else read_omw(Path(name))
