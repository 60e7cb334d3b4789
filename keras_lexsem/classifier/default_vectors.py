"""The ready-made vectors that suit a user's words, where the user names none."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from keras_lexsem.data.words import untagged
from keras_lexsem.errors import LexsemError, UnavailableError
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.source import Source

_GLOVE = "spacy:en_core_web_lg"
_MINILM = "int8:sentence-transformers/all-MiniLM-L6-v2"
_MPNET = "int8:sentence-transformers/all-mpnet-base-v2"
_MULTILINGUAL = "int8:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# By the name that a family of models gives its use. The first that can be had is taken.
_ENGLISH = {
    "best-antonymy-en": (f"{_GLOVE}+{_MPNET}", _MPNET, _GLOVE),
    "best-relations-en": (f"{_GLOVE}+{_MPNET}", _MPNET, _GLOVE),
    "best-hypernymy-en": (f"{_GLOVE}+{_MINILM}", _MINILM, _GLOVE),
    "antonymy-en": (_GLOVE, _MINILM),
    "hypernymy-en": (_MINILM, _GLOVE),
}
# The languages that the multilingual encoder was trained on, from its model card.
_MULTILINGUAL_LANGUAGES = frozenset(
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nl no pl pt "  # noqa: SIM905
    "ro ru sk sl sq sr sv th tr uk ur vi zh".split()
)
_WORDS_SAMPLED = 2000
# A few words can look like a rare language by chance. Among fewer than this many, only the encoder's are considered.
_WORDS_TO_TELL_ANY_LANGUAGE = 100


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def language_of(words: Collection[str]) -> str:
    """Return the ISO 639 code of the language that some words are most likely in."""
    sample = sorted(words)[:: len(words) // _WORDS_SAMPLED + 1]
    text = " ".join(untagged(word).replace("_", " ").lower() for word in sample)
    ranked = [language for language, _ in _identifier().rank(text)]
    if len(words) < _WORDS_TO_TELL_ANY_LANGUAGE:
        ranked = [language for language in ranked if language in _MULTILINGUAL_LANGUAGES]
    return str(ranked[0])


def _specs(use: str, language: str) -> list[str]:
    if language == "en":
        return list(_ENGLISH[use])
    static = [f"spacy:{language}_core_{genre}_{size}" for size in ("lg", "md") for genre in ("news", "web")]
    if language not in _MULTILINGUAL_LANGUAGES:
        return static
    return [*(f"{spec}+{_MULTILINGUAL}" for spec in static), _MULTILINGUAL, *static]


def default_sources(use: str, language: str) -> Iterator[Source]:
    """Yield the sources for a language that are installed or can be downloaded, the most suitable first."""
    for spec in _specs(use, language):
        try:
            yield open_source(spec)
        except UnavailableError:
            continue


def no_default_error(language: str) -> LexsemError:
    """Return the error that says how to get vectors for a language."""
    own = f"name your own with --vectors, such as fastText's cc.{language}.300.bin"
    if language not in _MULTILINGUAL_LANGUAGES:
        return LexsemError(f"the words look like the language `{language}`, which has no ready-made vectors; {own}")
    return LexsemError(f"no word vectors for the language `{language}` can be had without huggingface.co; {own}")
