"""Validation data for `specialise`, made from its own lexicon. Its items have no pair of any test set, and no rating.

Similarity is judged on three groups of pairs:

    known   WordNet's, which stay in the lexicon.
    pairs   Fallows's, which are taken out of his part of the lexicon. Another part may have them too.
    words   Those between 1,800 words that are taken out of the lexicon altogether.

In each, a synonym ranks above an unlisted word that is as near in the original vectors, and that above an antonym or a
random word. Three further scores say what is lost: `relatedness`; `analogy`, on the forms of words that stay in the
lexicon; and `unseen-analogy`, on the forms of those that are taken out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from scipy.stats import spearmanr

from keras_lexsem.data.building import princeton
from keras_lexsem.evaluations.analogy import answer_ranks
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.lexicons.english import english_parts, irregular_forms
from keras_lexsem.lexicons.lexicon import Lexicon, Link, merged
from keras_lexsem.lexicons.tokens import words_in
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.scaling import rescaled

VOCABULARY, COMMON_RANKS, HELD_OUT_WORDS = 60_000, range(100, 12_000), 1800
SYNONYMS, ANTONYMS, RELATED, QUESTIONS = 1200, 500, 4000, 5000
# A word class, how a form is made, how many of the first words are used, and that kind's share of Google's questions.
FORMS = [
    ("n", "{}s", 3000, 0.07),
    ("v", "{}ing", 3000, 0.05),
    ("v", "{}ed", 3000, 0.04),
    ("v", "{}s", 3000, 0.04),
    ("a", "{}ly", 4000, 0.05),
    ("a", "{}er", 8000, 0.07),
    ("a", "{}est", 8000, 0.06),
    ("a", "un{}", 4000, 0.07),  # also for `man` and `woman`, which the lexicon has as antonyms too
]
IRREGULAR_SHARE, PLACES_SHARE = 0.04, 0.51


class Validation:
    """GloVe's first `words` and their `directions`, the `parts` of the lexicon to train on, and the items."""

    def __init__(self) -> None:
        words, matrix = open_source("spacy:en_core_web_lg").head(VOCABULARY)
        self.words, self.directions = [word.lower() for word in words], rescaled(matrix, 1.0)
        self._rows, self._rng = {word: row for row, word in enumerate(self.words)}, np.random.default_rng(0)
        self._synsets = {synset.name: synset for synset in princeton.synsets(princeton.read_files())}
        senses: dict[str, Counter[str]] = defaultdict(Counter)
        for synset in self._synsets.values():
            for lemma in synset.lemmas:
                senses[lemma][synset.name[0]] += 1
        self._classes = {word: senses[word].most_common(1)[0][0] for word in self.words if word in senses}

        rated = [pair[:2] for pairs in Materials().similarities().values() for pair in pairs]
        asked = [(question[n], question[n + 1]) for question in Materials().analogies() for n in (0, 2)]
        self._tested = set(map(frozenset, rated + asked))
        common = [word for word in self._classes if self._rows[word] in COMMON_RANKS and len(word) > 2]
        untested = sorted(set(common) - {word for pair in rated for word in pair})
        held_out = set(self._rng.choice(untested, HELD_OUT_WORDS, replace=False).tolist())
        kept = set(common) - held_out

        parts = english_parts()
        gold = merged([parts["wordnet"], parts["fallows"]])
        self._listed = {frozenset(link) for part in (*gold, parts["hypernyms"].synonyms) for link in part}
        drawn = {"known": self._drawn(parts["wordnet"], kept), "pairs": self._drawn(parts["fallows"], kept)}
        self.rated = {name: self._ranked(pairs, kept) for name, pairs in drawn.items()}
        self.rated["words"] = self._ranked(self._drawn(gold, held_out), held_out)
        self.rated["relatedness"] = self._related({word for word in common if self._classes[word] == "n"})
        self.questions = {
            "analogy": self._analogies(set(self.words) - held_out),
            "unseen-analogy": self._analogies(held_out),
        }
        parts["fallows"] = parts["fallows"].without([*drawn["pairs"].synonyms, *drawn["pairs"].antonyms])
        self.parts = {name: part.without_words(held_out) for name, part in parts.items()}

    def scores(self, vectors: np.ndarray) -> dict[str, float]:
        """Return Spearman's correlation for each group, and the accuracy on the analogies."""
        directions, scores = rescaled(vectors, 1.0), {}
        for name, (pairs, ranks) in self.rated.items():
            scores[name] = float(spearmanr(directions[pairs].prod(axis=1).sum(axis=1), ranks).statistic)
        for name, questions in self.questions.items():
            scores[name] = float((answer_ranks(directions, questions) == 1).mean())
        return scores

    def _sample(self, links: Iterable[Link], most: int) -> list[Link]:
        usable = {link for link in links if link[0] != link[1] and all(word in self._rows for word in link)}
        pairs = sorted(link for link in usable if frozenset(link) not in self._tested)
        return [pairs[n] for n in self._rng.permutation(len(pairs))[:most]]

    def _drawn(self, lexicon: Lexicon, words: set[str]) -> Lexicon:
        among = ([link for link in part if words.issuperset(link)] for part in lexicon)
        return Lexicon(*map(self._sample, among, (SYNONYMS, ANTONYMS), strict=True))

    def _numbered(self, links: Iterable[Link]) -> np.ndarray:
        return np.array([(self._rows[a], self._rows[b]) for a, b in links])

    def _shuffled(self, pairs: np.ndarray) -> np.ndarray:
        return np.stack([pairs[:, 0], self._rng.permutation(pairs[:, 1])], axis=1)

    def _ranked(self, lexicon: Lexicon, words: set[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return synonyms, as many associates, and a quarter as many antonyms and random pairs; and their ranks."""
        pool = np.array(sorted(self._rows[word] for word in words))
        classes, directions = np.array([self._classes[self.words[row]] for row in pool]), self.directions[pool]
        synonyms, associates = self._numbered(lexicon.synonyms), []
        for (word, synonym), (first, second) in zip(lexicon.synonyms, self.directions[synonyms], strict=True):
            unlike = np.abs(directions @ first - second @ first) + (classes != self._classes[synonym])
            rivals = (self.words[row] for row in pool[np.argsort(unlike)])
            associates.append(next((word, w) for w in rivals if w != word and frozenset((word, w)) not in self._listed))
        few = len(synonyms) // 4
        lowest = np.concatenate([self._numbered(lexicon.antonyms)[:few], self._shuffled(synonyms)[:few]])
        ranks = np.repeat([2, 1, 0], [len(synonyms), len(associates), len(lowest)])
        return np.concatenate([synonyms, self._numbered(associates), lowest]), ranks

    def _related(self, nouns: set[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return nouns with the nouns that define them, but are not their synonyms or hypernyms; and random pairs."""
        defined = [synset for synset in self._synsets.values() if synset.name[0] == "n" and synset.lemmas[0] in nouns]
        links = [(synset.lemmas[0], word) for synset in defined for word in words_in(synset.definition)]
        pairs = self._numbered(
            self._sample((n for n in links if n[1] in nouns and frozenset(n) not in self._listed), RELATED)
        )
        return np.concatenate([pairs, self._shuffled(pairs)]), np.repeat([1, 0], len(pairs))

    def _analogies(self, stems: set[str]) -> np.ndarray:
        """Return questions of Google's kinds and in their shares, on the forms of some words, and on places."""

        def form(word: str, pattern: str) -> str:
            return pattern.format(word.removesuffix("e") if pattern.startswith(("{}e", "{}i")) else word)

        kinds = []
        for part, pattern, first, share in FORMS:
            words = [word for word in self.words[100:first] if self._classes.get(word) == part and len(word) > 3]
            kinds.append((self._sample(((word, form(word, pattern)) for word in words if word in stems), 100), share))
        frequent = set(self.words[:8000])
        # Most of the other exceptions only double a letter.
        irregular = [(base, word) for word, base in irregular_forms().items() if word in frequent and base in stems]
        irregular = [link for link in irregular if not link[1].endswith(("ed", "g", "s", "n", "er", "est"))]
        cities = [synset for synset in self._synsets.values() if "city" in synset.definition]
        wholes = ((city, self._synsets[to]) for city in cities for symbol, to, *_ in city.pointers if symbol == "#p")
        places = [(city.lemmas[0], whole.lemmas[0]) for city, whole in wholes if city.lemmas[0] not in frequent]
        kinds += [
            (self._sample(irregular, 100), IRREGULAR_SHARE),
            (self._sample(places, 200), PLACES_SHARE),
        ]
        drawn = [self._rng.choice(self._numbered(pairs), (round(QUESTIONS * share), 2)) for pairs, share in kinds]
        return np.array([question for question in np.concatenate(drawn).reshape(-1, 4) if len(set(question)) == 4])
