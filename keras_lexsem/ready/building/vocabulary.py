"""Which of the sources' words a ready-made model holds encodings for, the commonest first."""

import re

from keras_lexsem.data.building.fallows import fallows_pairs
from keras_lexsem.ready.building.senses import sense_shares, synset_links
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.int8_transformer import Int8Transformer
from keras_lexsem.vectors.token_batches import text_of

GLOVE = "spacy:en_core_web_lg"
_PLAIN_TERM = re.compile(r"[^\W\d_]{2,}(?:[_-][^\W\d_]+)?")  # one or two words, of letters alone
_ALL = 10**7
# A word in Fallows's lists or with an antonym counts as this many times as common as it is.
_WITH_ANTONYMS = 4
# A term of two words ranks here if WordNet's tagged corpus has it, or if it is the hypernym of so many synsets.
_RANK_OF_COMPOUNDS, _FEWEST_HYPONYMS = 40_000, 5


def source_words(language: str) -> list[str]:
    """Return every word of a language's sources, in alphabetical order."""
    words = set(sense_shares(language).word)
    return sorted(words | set(fallows_pairs()[["word1", "word2"]].to_numpy().ravel()) if language == "en" else words)


def english_vocabulary(size: int) -> list[str]:
    """Return English words by their rank in GloVe's vocabulary."""
    ranks: dict[str, float] = {}
    for rank, token in enumerate(open_source(GLOVE).vocabulary(_ALL)):
        ranks.setdefault(token.lower(), rank)
    senses, links = sense_shares("en"), synset_links()
    broad = senses.synset.isin(links.names[links.hypernyms.sum(axis=0) >= _FEWEST_HYPONYMS])
    for compound in senses.word[(broad | (senses["count"] >= 3)) & senses.word.str.contains("_")]:
        ranks.setdefault(compound, _RANK_OF_COMPOUNDS)
    opposed = {*links.antonyms.word1, *fallows_pairs()[["word1", "word2"]].to_numpy().ravel()}
    words = [word for word in source_words("en") if word in ranks and _PLAIN_TERM.fullmatch(word)]
    chosen = sorted(words, key=lambda word: ranks[word] / (_WITH_ANTONYMS if word in opposed else 1))[:size]
    return sorted(chosen, key=ranks.__getitem__)


def spanish_vocabulary(size: int, encoder: Int8Transformer) -> list[str]:
    """Return Spanish words by a guess at their frequency, since the lists of real counts are share-alike.

    A common word has senses that are common in English, and the encoder's tokenizer cuts it into few pieces.
    """
    counts = sense_shares("es").groupby("word")["count"].sum()
    words = [word for word in counts.index if _PLAIN_TERM.fullmatch(word)]
    encodings = encoder.tokenizer.encode_batch_fast([text_of(word) for word in words], add_special_tokens=False)
    commonness = {
        word: counts[word] / (len(encoding) + 2 * word.count("_")) ** 2
        for word, encoding in zip(words, encodings, strict=True)
    }
    return sorted(words, key=lambda word: -commonness[word])[:size]
