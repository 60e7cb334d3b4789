"""Readers for the lists that the builders draw on: word frequencies and thesauri."""

import re
from collections import Counter
from pathlib import Path

from keras_lexsem.data.building.wordnets import wordnet_term
from keras_lexsem.data.download import fetch
from keras_lexsem.data.reading.files import opened, read_lines
from keras_lexsem.data.reading.tables import LONGEST_LINE
from keras_lexsem.errors import LexsemError

_WORD_AND_COUNT = re.compile(r'"?(.+?)"?\s*[\s,;]\s*"?(\d+)"?[\s,;]*')
_NOTE = re.compile(r"\(.*?\)")


def read_frequencies(path: Path) -> dict[str, int]:
    """Read rows of a word and its count. Lines above the first such row are a title or a header."""
    counts: Counter[str] = Counter()
    for number, line in enumerate(read_lines(path, LONGEST_LINE), 1):
        if row := _WORD_AND_COUNT.fullmatch(line.strip()):
            counts[wordnet_term(row[1])] += int(row[2])
        elif counts and line.strip(" \t\r\n,;"):
            raise LexsemError(f"{path}, line {number}: expected a word and its count")
    if not counts:
        raise LexsemError(f"{path} has no row of a word and its count")
    return dict(counts)


def spanish_frequencies() -> dict[str, int]:
    """Return OpenSubtitles counts: for a known lemma, the total over its forms; for other words, their own count."""
    lemmas: Counter[str] = Counter()
    for line in list(read_lines(fetch("spanish_frequencies/frequency.csv")))[1:]:
        count, lemma, _, flags = line.split(",")[:4]
        if flags != "DUPLICATE":
            lemmas[lemma] += int(count)
    return read_frequencies(fetch("spanish_frequencies/es_50k.txt")) | dict(lemmas)


def read_thesaurus(path: Path) -> list[tuple[str, str, int]]:
    """Read a LibreOffice (MyThes) thesaurus as pairs, with label 1 for the entries marked as antonyms.

    Entries marked as broader, narrower or merely related terms are left out.
    """
    with opened(path) as file:
        encoding, _, body = file.read().partition(b"\n")
    try:
        text = body.decode(encoding.decode("utf-8-sig").strip())
    except (LookupError, ValueError) as error:
        raise LexsemError(f"{path} is not a MyThes thesaurus in the encoding that its first line names") from error
    pairs, head = [], ""
    for line in text.split("\n"):
        first, *entries = line.split("|")
        if len(entries) == 1 and entries[0].strip().isdigit():
            head = _bare(first)
            continue
        for entry in entries:
            if head and _bare(entry) and " term)" not in entry:
                pairs.append((head, _bare(entry), int("(ant" in entry.lower())))
    return pairs


def _bare(entry: str) -> str:
    return wordnet_term(_NOTE.sub("", entry))
