"""`lexsem split`, `audit` and `build`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import pandas as pd

from keras_lexsem.data.audit import audit_parts
from keras_lexsem.data.building import antonymy, hypernymy, word_lists
from keras_lexsem.data.building.wordnets import english, load_wordnet, wordnet_term
from keras_lexsem.data.corpora import CORPORA
from keras_lexsem.data.pairs import Splits, keys_of
from keras_lexsem.data.reading.pair_files import read_pairs
from keras_lexsem.data.reading.pair_layout import Columns
from keras_lexsem.data.reading.text_files import read_text, text_files
from keras_lexsem.data.splitting import split_pairs
from keras_lexsem.data.writing import TABLE_SUFFIXES, check_format, write_tables
from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.storage import check_new
from keras_lexsem.workflows.inputs import Pairs, labelled, named_splits

Paths = Sequence[str | Path]


def _part_files(folder: str | Path) -> list[Path]:
    return [Path(folder, f"{part}.tsv") for part in Splits._fields]


@remembering_interrupts()
def split(
    pairs: Pairs,
    out: str | Path | None = None,
    method: str = "random",
    *,
    shares: Sequence[float] | None = None,
    reverse: bool = False,
    columns: Columns = None,
    seed: int = 0,
    force: bool = False,
) -> Splits:
    """Split labelled pairs, and write `train.tsv`, `val.tsv` and `test.tsv` if there is a folder `out`.

    Labels come out as they went in. `columns` is as in `train`, and `data.splitting.split_pairs` describes the rest.
    """
    paths = [] if out is None else _part_files(out)
    check_new(paths, force, inputs=[pairs])
    splits = split_pairs(labelled(pairs, None, columns), method, shares, reverse, seed)
    for name, frame, share in zip(Splits._fields, splits, shares or (1, 1, 1), strict=True):
        if share and frame.empty:
            raise LexsemError(
                f"the {method} split leaves the {name} part empty: the pairs are too few or too connected"
            )
    if paths:
        write_tables({path: [frame] for path, frame in zip(paths, splits, strict=True)})
    return splits


def audit(*parts: Pairs, columns: Columns = None) -> pd.DataFrame:
    """Count shared words, and duplicate, reversed and contradictory pairs, within and between parts.

    Give the parts, training first, or the folder that `split` wrote, or a data set's name.
    `columns` is as in `train`, and `data.audit.audit_parts` describes the result.
    """
    if len(parts) == 1 and isinstance(parts[0], str | Path):
        if all(path.is_file() for path in _part_files(parts[0])):
            return audit_parts({path.stem: read_pairs(path, columns=columns) for path in _part_files(parts[0])})
        if splits := named_splits(parts[0]):
            return audit_parts(splits._asdict())
    names = (str(part) if isinstance(part, str | Path) else f"part {n}" for n, part in enumerate(parts, 1))
    return audit_parts({name: labelled(part, None, columns) for name, part in zip(names, parts, strict=True)})


def _check_out(out: str | Path | None, force: bool, inputs: Sequence[object]) -> None:
    if out:
        check_format(Path(out), TABLE_SUFFIXES)
        check_new([Path(out)], force, inputs=inputs)


def _listed(paths: Paths, label: int | None, columns: Columns) -> list[tuple[str, str, int]]:
    """Return the pairs of some files as a wordnet writes them, with their own labels or the one given."""
    rows = []
    for frame in (read_pairs(Path(path), "antonymy", label is None, columns) for path in paths):
        for (a, b), own in zip(keys_of(frame), frame.label.tolist(), strict=True):
            rows.append((wordnet_term(a), wordnet_term(b), own if label is None else label))
    return rows


@remembering_interrupts()
def build_antonymy(
    wordnet: str | Path = "english",
    out: str | Path | None = None,
    *,
    thesauri: Paths = (),
    pairs: Paths = (),
    antonyms: Paths = (),
    synonyms: Paths = (),
    antonym_share: float | None = None,
    frequencies: str | Path | None = None,
    columns: Columns = None,
    seed: int = 0,
    force: bool = False,
) -> pd.DataFrame:
    """Build antonym and synonym pairs, and write them if there is a file `out`.

    Args:
        wordnet: `english`, `spanish`, `spanish-omw`, or a file of the Open Multilingual Wordnet.
        out: The file to write.
        thesauri: LibreOffice thesaurus files to merge in.
        pairs: Files of labelled pairs to merge in.
        antonyms: Files of antonym pairs without labels.
        synonyms: Files of synonym pairs without labels.
        antonym_share: The share of antonyms to reach by sampling.
        frequencies: A file of words and counts, which limits the vocabulary to its words.
        columns: The columns of the files of pairs, as in `train`.
        seed: Decides the sample and the order.
        force: Whether to replace `out`.
    """
    _check_out(out, force, [wordnet, frequencies, *thesauri, *pairs, *antonyms, *synonyms])
    more = [row for path in thesauri for row in word_lists.read_thesaurus(Path(path))]
    more += _listed(pairs, None, columns) + _listed(antonyms, 1, columns) + _listed(synonyms, 0, columns)
    vocabulary = word_lists.read_frequencies(Path(frequencies)) if frequencies else None
    frame = antonymy.build_antonymy(load_wordnet(str(wordnet)), more, antonym_share, vocabulary, seed)
    if out:
        write_tables({Path(out): [frame]})
    return frame


@remembering_interrupts()
def build_hypernymy(
    wordnet: str | Path = "english",
    out: str | Path | None = None,
    *,
    frequencies: str | Path | None = None,
    k: int = 3,
    filtered: bool = True,
    corpora: Paths = (),
    patterns: Sequence[str] = (),
    hypernyms: Paths = (),
    negatives: Sequence[str] = ("random",),
    ratio: float = 3.0,
    columns: Columns = None,
    seed: int = 0,
    force: bool = False,
) -> pd.DataFrame:
    """Build hypernym pairs and negatives, and write them if there is a file `out`.

    Args:
        wordnet: As in `build_antonymy`.
        out: The file to write.
        frequencies: A file of words and counts. English and Spanish have their own.
        k: How many of a synset's lemmas to use, the most frequent first.
        filtered: Whether to drop pairs whose hyponym is the more frequent word.
        corpora: Text files to search with the patterns.
        patterns: Texts with `{hyponym}` and `{hypernym}` in them; by default, the thesis's two Spanish ones.
        hypernyms: Files of further hyponym-hypernym pairs without labels, such as translated ones.
        negatives: Any of `random`, `cohyponym`, `inverted`, `antonym` and `meronym`.
        ratio: Negatives per positive.
        columns: The columns of the files of pairs, as in `train`.
        seed: Decides the negatives and the order.
        force: Whether to replace `out`.
    """
    texts = text_files(Path(name) for name in corpora if name not in CORPORA)
    _check_out(out, force, [wordnet, frequencies, *texts, *hypernyms])
    if frequencies:
        counts = word_lists.read_frequencies(Path(frequencies))
    elif wordnet in ("english", "spanish", "spanish-omw"):
        counts = english().counts if wordnet == "english" else word_lists.spanish_frequencies()
    else:
        raise LexsemError("this wordnet needs --frequencies, a file of words and their counts")
    net = load_wordnet(str(wordnet))
    lines = chain(*(CORPORA[str(name)]() for name in corpora if name in CORPORA), read_text(texts, whole_lines=True))
    more = {(a, b): "list" for a, b, _ in _listed(hypernyms, 1, columns)}
    found = hypernymy.pattern_hypernyms(lines, net, patterns or hypernymy.SPANISH_PATTERNS)
    more = dict.fromkeys(found, "pattern") | more
    frame = hypernymy.build_hypernymy(net, counts, k, filtered, more, negatives, ratio, seed)
    if out:
        write_tables({Path(out): [frame]})
    return frame
