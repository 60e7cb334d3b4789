"""The English lexicon that `specialise` uses by default, from public resources."""

from collections.abc import Collection, Iterable, Mapping

from keras_lexsem.data.building import fallows, princeton
from keras_lexsem.data.download import fetch
from keras_lexsem.data.pairs import keys_of
from keras_lexsem.data.reading.files import read_lines
from keras_lexsem.lexicons.lexicon import Lexicon, Link, merged

PPDB, WETD_ANTONYMS = "ppdb/ppdb-xl.txt", "wetd_thesaurus/antonym.txt"
FILES = (PPDB, WETD_ANTONYMS, fallows.FILE)
"""What is read besides WordNet, by its path in a mirror."""

_EXCEPTIONS = ("noun.exc", "adj.exc", "verb.exc")
# WordNet's symbols for its pointers.
_ANTONYM, _HYPERNYM, _INSTANCE_OF, _PART_OF, _SIMILAR = "!", "@", "@i", "#p", ("&", "$")


def english_lexicon() -> Lexicon:
    """Return the pairs of all `english_parts`."""
    return merged(english_parts().values())


def english_parts() -> dict[str, Lexicon]:
    """Return the pairs of single words that each resource gives."""
    synsets = {synset.name: synset for synset in princeton.synsets(princeton.read_files())}
    # Names have aliases rather than synonyms.
    common = [synset for synset in synsets.values() if _INSTANCE_OF not in _symbols(synset)]
    pairs = fallows.fallows_pairs()
    dictionary = Lexicon(*(_of_words(keys_of(pairs[pairs.label == label])) for label in ("synonym", "antonym")))
    thesaurus = Lexicon([], listed_links(WETD_ANTONYMS, "\t"))
    # PPDB also pairs names, misspellings and inflections, so it counts only between words that these two list.
    listed = dictionary.terms() | thesaurus.terms()
    # The vector of `china` or `morocco` is the place's, and should not move towards porcelain or leather.
    places = {synset.lemmas[0] for synset in synsets.values() if {_INSTANCE_OF, _PART_OF} <= _symbols(synset)} - listed
    parts = {
        "wordnet": Lexicon(
            _of_words((a, b) for synset in common for a in synset.lemmas for b in synset.lemmas if a < b)
            + _pointed(common, synsets, _SIMILAR),
            _pointed(common, synsets, [_ANTONYM]),
        ),
        "hypernyms": Lexicon(_pointed(common, synsets, [_HYPERNYM])),
        "fallows": dictionary,
        "wetd": thesaurus,
        "ppdb": Lexicon([(a, b) for a, b in listed_links(PPDB, " ") if a in listed and b in listed]),
    }
    return {name: part.without_words(places) for name, part in parts.items()}


def irregular_forms() -> dict[str, str]:
    """Return the base of each form in WordNet's lists of exceptions: `go` for `went`."""
    files = princeton.read_files(_EXCEPTIONS)
    rows = (line.split() for name in _EXCEPTIONS for line in files[name].decode().splitlines())
    return {form: base for form, base, *_ in rows}


def listed_links(name: str, separator: str) -> list[Link]:
    """Return the pairs of a public file that has a word and its partners on each line. Only a to z is kept."""
    rows = (line.rstrip("\n").lower().split(separator) for line in read_lines(fetch(name)))
    return [
        (row[0], word) for row in rows for word in row[1:] if (row[0] + word).isascii() and (row[0] + word).isalpha()
    ]


def _symbols(synset: princeton.Synset) -> set[str]:
    return {symbol for symbol, *_ in synset.pointers}


def _pointed(
    sources: Iterable[princeton.Synset], synsets: Mapping[str, princeton.Synset], symbols: Collection[str]
) -> list[Link]:
    """Return each lemma of some synsets with each lemma of those that they point to with these symbols."""
    return _of_words(
        (a, b)
        for synset in sources
        for symbol, other, _, _ in synset.pointers
        if symbol in symbols
        for a in synset.lemmas
        for b in synsets[other].lemmas
    )


def _of_words(links: Iterable[Link]) -> list[Link]:
    return [(a, b) for a, b in links if (a + b).isalpha()]
