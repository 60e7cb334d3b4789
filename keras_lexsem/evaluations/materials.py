"""The public lexicons and test sets that word vectors are trained and scored with, as plain lists of cleaned words."""

import csv
import html
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from keras_lexsem.data.building import princeton
from keras_lexsem.data.download import fetch
from keras_lexsem.data.reading.files import read_lines
from keras_lexsem.lexicons.english import PPDB, WETD_ANTONYMS, english_lexicon, listed_links
from keras_lexsem.lexicons.lexicon import Lexicon, Link
from keras_lexsem.lexicons.tokens import words_in

Words = list[str]
Matching = list[tuple[Words, list[tuple[Words, bool]]]]
"""Sentences, each with its candidates and whether they follow from it."""
Documents = list[tuple[Words, int]]

WORDNET_METHODS = ("wetd", "dict2vec")
"""The methods whose lexicon is made from WordNet."""

SIMILARITIES = {
    "simlex": "wordsim_analogy/EN-SIMLEX-999.txt",
    "simverb": "wordsim_analogy/EN-SimVerb-3500.txt",
    "wordsim": "wordsim_analogy/EN-WS-353-ALL.txt",
}

_SAMPLE_LABELS = {"1": "neutral", "2": "contradiction", "3": "entailment"}
# A story's last words identify it, whether or not a sample has kept its title.
_ENDING = 60


def _lines(name: str) -> Iterator[str]:
    return (line.rstrip("\n") for line in read_lines(fetch(name)))


def _partners(links: Iterable[Link]) -> dict[str, set[str]]:
    """Return the words that each word is linked to, either way round."""
    partners: dict[str, set[str]] = defaultdict(set)
    for a, b in links:
        partners[a].add(b)
        partners[b].add(a)
    return partners


def _story(text: str) -> Words:
    # The scraper left out the `&` of numbered entities.
    return words_in(re.sub(r"<[^>]*>", " ", html.unescape(re.sub(r" ?&?(#\d+;|quot;|amp;)", r"&\1", text))))


@dataclass(frozen=True)
class Materials:
    """With `whole`, SNLI's and AG News's whole training sets replace the samples of them."""

    whole: bool = False

    def lexicon(self, method: str) -> Lexicon:
        """Return PPDB XL, or what stands for WE-TD's thesaurus or dict2vec's dictionaries."""
        if method not in WORDNET_METHODS:
            return Lexicon(listed_links(PPDB, " "))
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        synsets = [(synset.lemmas, synset.definition) for synset in princeton.synsets(princeton.read_files())]
        synonyms = {(a, b) for lemmas, _ in synsets for a in lemmas for b in lemmas}
        if method == "wetd":
            return Lexicon(synonyms, listed_links(WETD_ANTONYMS, "\t"))
        glosses = ((lemmas, set(words_in(gloss)) - ENGLISH_STOP_WORDS) for lemmas, gloss in synsets)
        defining = {(lemma, word) for lemmas, words in glosses for lemma in lemmas for word in words}
        strong = synonyms | {(a, b) for a, b in defining if (b, a) in defining}
        return Lexicon(strong, defining - strong)

    def specialising_lexicon(self, held_out: bool = False) -> Lexicon:
        """Return the English lexicon. With `held_out`, it has no word of SimLex-999 or SimVerb-3500."""
        rated = [pairs for name, pairs in self.similarities().items() if held_out and name != "wordsim"]
        return english_lexicon().without_words({word for pairs in rated for pair in pairs for word in pair[:2]})

    def antonyms(self, indirect: bool = False) -> list[Link]:
        """Return WordNet's direct antonyms or, with `indirect`, Mrkšić et al.'s wider list."""
        if indirect:
            return listed_links("ppdb/wordnet_antonyms.txt", " ")
        synsets = {synset.name: synset for synset in princeton.synsets(princeton.read_files())}
        return [
            (synset.lemmas[source], synsets[other].lemmas[target])
            for synset in synsets.values()
            for symbol, other, source, target in synset.pointers
            if symbol == "!" and (synset.lemmas[source] + synsets[other].lemmas[target]).isalpha()
        ]

    def triples(self, indirect: bool = False, random_synonym: bool = False) -> list[Words]:
        """Return each word that has both, with one of its synonyms and one of its antonyms, the same at every call.

        The antonym is drawn at random. The synonym is the one that paraphrases most words, unless it is drawn too.
        """
        synonyms, antonyms = _partners(self.lexicon("ums").synonyms), _partners(self.antonyms(indirect))
        draw, triples = random.Random(0).choice, []
        for word in sorted(antonyms):
            same, opposite = sorted(synonyms[word] - antonyms[word] - {word}), sorted(antonyms[word] - {word})
            if same and opposite:
                drawn, commonest = draw(same), max(same, key=lambda synonym: len(synonyms[synonym]))
                triples.append([word, drawn if random_synonym else commonest, draw(opposite)])
        return triples

    def analogies(self) -> list[Words]:
        """Return Google's questions: a is to b as c is to d."""
        return [line.lower().split() for line in _lines("wordsim_analogy/questions-words.txt") if line[0] != ":"]

    def similarities(self) -> dict[str, list[tuple[str, str, float]]]:
        """Return the rated pairs of SimLex-999, SimVerb-3500 and WordSim-353."""
        rows = {name: map(str.split, _lines(file)) for name, file in SIMILARITIES.items()}
        return {name: [(a.lower(), b.lower(), float(score)) for a, b, score in found] for name, found in rows.items()}

    def matching(self) -> Matching:
        """Return the SNLI premises that have both an entailed and a contradicted hypothesis."""
        rows: list[tuple[str, ...]] = []
        for part in ["train"] if self.whole else ["dev", "test"]:
            rows += zip(*(_lines(f"snli/{column}.{part}") for column in ("s1", "s2", "labels")), strict=True)
        for part in [] if self.whole else ["train", "test"]:
            cells = (line.split("\t") for line in _lines(f"snli/train_sample/{part}.csv"))
            rows += ((premise, hypothesis, _SAMPLE_LABELS[label]) for label, _, premise, hypothesis in cells)
        groups = defaultdict(list)
        for premise, hypothesis, label in rows:
            if label.strip() != "neutral":
                groups[premise].append((hypothesis, label.strip() == "entailment"))
        return [
            (words_in(premise), [(words_in(text), label) for text, label in candidates])
            for premise, candidates in groups.items()
            if len({label for _, label in candidates}) == 2
        ]

    def news(self) -> tuple[Documents, Documents]:
        """Return AG News's training stories, shuffled and without repeats or test stories, and its test stories."""
        test = list(_official_news("test"))
        seen = {"".join(words)[-_ENDING:] for words, _ in test}
        train = []
        for words, label in _official_news("train") if self.whole else _sampled_news():
            if (ending := "".join(words)[-_ENDING:]) not in seen:
                seen.add(ending)
                train.append((words, label))
        random.Random(0).shuffle(train)
        return train, test


def _official_news(part: str) -> Iterator[tuple[Words, int]]:
    for label, title, text in csv.reader(_lines(f"ag_news/{part}.csv")):
        yield _story(f"{title} {text}"), int(label) - 1


def _sampled_news() -> Iterator[tuple[Words, int]]:
    for name, header in (("train", 0), ("ag_news_train", 1)):
        for text, label in list(csv.reader(_lines(f"ag_news/title_desc/{name}.csv")))[header:]:
            yield _story(text), int(float(label))
    for label, text in list(csv.reader(_lines("ag_news/jointmatch/dev.csv")))[1:]:
        yield _story(text), int(label) - 1
    for name in ("train", "dev"):
        for text, _, label in (line.rpartition("\t") for line in list(_lines(f"ag_news/styleattack/{name}.tsv"))[1:]):
            yield _story(text), int(label)
