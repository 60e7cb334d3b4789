"""Normalise words: remove language and part-of-speech tags, and convert to lower case."""

import re

_TAGS = "ADJ|ADV|NOUN|VERB|PROPN|NUM|NN[PS]{0,2}|JJ[RS]?|VB[DGNPZ]?|RB[RS]?"
_LANGUAGES = "ar|bg|ca|cs|da|de|el|en|es|fa|fi|fr|he|hr|hu|it|ja|ko|nl|pl|pt|ro|ru|sv|tr|zh"
_TAGGED = re.compile(
    rf"""
    (?: /c/[a-z]{{2,3}}/ | (?:{_LANGUAGES})[_:] )?     # /c/en/hot, en_hot
    (?P<word> .+? )
    (?: [-_/|.\#:] (?: {_TAGS} | [njvar] | adj | adv | noun | verb | nn | jj | vb )  # hot-j, hot_ADJ, hot/JJ
      | [_/|.\#:] [NJVR] | \.[njvars]\.\d+ | \#[njvar]\#\d+ | %\d:[\w:]+             # dog_N, and WordNet's senses
    )?
    """,
    re.VERBOSE | re.DOTALL,
)
_TURKISH_LETTER = re.compile("[ıİğĞ]")


def untagged(term: str) -> str:
    """Return a term without its tags for language and word class: `hot` for `hot-j`, `hot_ADJ` or `en_hot`."""
    match = None if term.isalpha() else _TAGGED.fullmatch(term)
    return match["word"] if match else term


def lower_case(word: str) -> str:
    """Return a word in lower case. If it has a letter specific to Turkic languages, `I` becomes a dotless i."""
    if _TURKISH_LETTER.search(word):
        word = word.replace("I", "\N{LATIN SMALL LETTER DOTLESS I}").replace("İ", "i")
    return word.lower()
