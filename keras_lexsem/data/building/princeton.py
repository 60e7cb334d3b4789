"""Princeton WordNet 3.0's database files, in the format of its `wndb` manual page.

NLTK's reader gives the same synsets, but takes ten times as long to go through them all.
"""

import hashlib
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from keras_lexsem.data.download import check, download, local_copy
from keras_lexsem.errors import LexsemError
from keras_lexsem.storage import cache_dir

ARCHIVE = "nltk_data/corpora/wordnet.zip"
_ARCHIVE_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
# The checksum of the concatenated noun, verb and adjective data files. Copies of the archive are zipped differently, so
# the archive itself has no stable checksum.
_CONTENT_SHA256 = "b1f48c62671aa2a087ff72e597951b8ad52f228ea8cbc18bddf1a0fa238bbd17"
_DATA_FILES = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}
_COUNTS = "cntlist.rev"
INDEX_FILES = {part: name.replace("data", "index") for part, name in _DATA_FILES.items()}
# Matches a pointer to an antonym, a hypernym (also of an instance), a holonym, or a similar adjective or verb. It
# captures the pointer symbol, the target synset's offset and word class, and the source and target lemma numbers.
_POINTER = re.compile(r" (!|@i?|#[mps]|&|\$) (\d{8}) ([nvar]) (\w\w)(\w\w)")
# From a satellite adjective to the head of its cluster.
_SATELLITE = re.compile(rb"^(\d{8}) \d\d s .*? & (\d{8}) a ", re.MULTILINE)
# A sense key's number for each word class. 5 is a satellite adjective.
_CLASS_OF_NUMBER = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_EXAMPLE = re.compile(r'".*?"')


class Synset(NamedTuple):
    """A WordNet synset. `lemmas` are in lower case. A pointer's lemma indices are -1 if it links whole synsets."""

    name: str
    lemmas: list[str]
    pointers: list[tuple[str, str, int, int]]
    gloss: str

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return _EXAMPLE.sub("", self.gloss).strip("; ")


def read_files(more: Iterable[str] = ()) -> dict[str, bytes]:
    """Return the data files, the counts and any `more` from NLTK's archive of them, downloading it if need be."""
    path = local_copy(ARCHIVE)
    if path is None:
        path = cache_dir("data") / ARCHIVE
        download(_ARCHIVE_URL, path)
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(f"wordnet/{name}") for name in (*_DATA_FILES.values(), _COUNTS, *more)}
    except (zipfile.BadZipFile, KeyError) as error:
        raise LexsemError(f"{path} is not NLTK's WordNet archive") from error
    check(path, hashlib.sha256(b"".join(files[_DATA_FILES[part]] for part in "nva")).hexdigest(), _CONTENT_SHA256)
    return files


def synsets(files: Mapping[str, bytes], parts: Iterable[str] = tuple(_DATA_FILES)) -> Iterator[Synset]:
    """Yield the synsets of some word classes, given by their letters."""
    for part in parts:
        for line in files[_DATA_FILES[part]].decode().splitlines():
            if line[0] != " ":  # lines that start with a space are the licence header
                fields, _, gloss = line.partition("|")
                offset, _, _, size, *rest = fields.lower().split()
                # An adjective may end in a mark of where it can stand, such as `(p)`.
                lemmas = [word.partition("(")[0] for word in rest[: 2 * int(size, 16) : 2]]
                found = _POINTER.findall(fields)
                pointers = [(kind, to + place, int(a, 16) - 1, int(b, 16) - 1) for kind, place, to, a, b in found]
                yield Synset(part + offset, lemmas, pointers, gloss)


def counts(files: Mapping[str, bytes]) -> dict[str, int]:
    """Return how often each lemma is tagged with a sense."""
    found: Counter[str] = Counter()
    for line in files[_COUNTS].decode().splitlines():
        found[line.partition("%")[0]] += int(line.split()[-1])
    return dict(found)


def satellites(files: Mapping[str, bytes]) -> list[tuple[str, str]]:
    """Return each satellite adjective's synset with its head's, to which it is `similar`: scorching with hot."""
    return [(f"a{own.decode()}", f"a{head.decode()}") for own, head in _SATELLITE.findall(files[_DATA_FILES["a"]])]


def senses(files: Mapping[str, bytes]) -> Iterator[tuple[str, str, int, int]]:
    """Yield each sense's lemma, its synset, its number within the word class, and how often it is tagged.

    It needs the `INDEX_FILES`, which list a lemma's commonest sense first.
    """
    tagged = {}
    for key, sense, count in map(str.split, files[_COUNTS].decode().splitlines()):
        lemma, _, position = key.partition("%")
        tagged[lemma, _CLASS_OF_NUMBER[position[0]], int(sense)] = int(count)
    for part, name in INDEX_FILES.items():
        for line in files[name].decode().splitlines():
            if line[0] != " ":
                lemma, _, size, *rest = line.split()
                for number, offset in enumerate(rest[-int(size) :], 1):
                    yield lemma, part + offset, number, tagged.get((lemma, part, number), 0)
