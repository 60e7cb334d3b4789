"""Hypernym pairs and their negatives from a wordnet and from text (section 8.1.1)."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product

import networkx as nx
import pandas as pd

from keras_lexsem.data.building.antonymy import antonym_words
from keras_lexsem.data.building.wordnets import Link, Wordnet
from keras_lexsem.data.pairs import normal_form, pair_frame
from keras_lexsem.errors import LexsemError

SPANISH_PATTERNS = ("el {hyponym} es el único {hypernym}", "de {hyponym} y otras {hypernym}")
NEGATIVES = ("random", "cohyponym", "inverted", "antonym", "meronym")
# The thesis's conditions on the nouns of random pairs.
_SHORTEST, _RAREST = 4, 200


def _word_pairs(net: Wordnet, links: Iterable[Link], counts: Mapping[str, int], k: int) -> list[Link]:
    def frequent(synset: str) -> list[str]:
        known = (word for word in net.lemmas.get(synset, ()) if counts.get(word))
        return sorted(known, key=lambda word: -counts[word])[:k]

    pairs = {pair for a, b in links if a[0] == "n" for pair in product(frequent(a), frequent(b))}
    return sorted((a, b) for a, b in pairs if a != b)


def wordnet_hypernyms(net: Wordnet, counts: Mapping[str, int], k: int = 3, filtered: bool = True) -> list[Link]:
    """Pair the `k` most frequent lemmas of each noun synset with those of its direct hypernyms.

    A lemma without a count is not used. With `filtered`, no hyponym is more frequent than its hypernym.
    """
    pairs = _word_pairs(net, net.hypernyms, counts, k)
    return [(a, b) for a, b in pairs if not filtered or counts[a] <= counts[b]]


def without_cycles(pairs: Sequence[Link]) -> list[Link]:
    """Return the pairs that lie on no cycle. Cycles come from words with several senses."""
    components = nx.strongly_connected_components(nx.DiGraph(list(pairs)))
    component = {word: number for number, words in enumerate(components) for word in words}
    return [(a, b) for a, b in pairs if component[a] != component[b]]


def pattern_hypernyms(lines: Iterable[str], net: Wordnet, patterns: Sequence[str] = SPANISH_PATTERNS) -> list[Link]:
    """Return the pairs that patterns find in a text, if both words have the same main word class.

    A word's main class is the one with most senses in the wordnet, where a plural in -s or -es
    stands for its singular.
    """
    senses = defaultdict(list)
    for synset, words in net.lemmas.items():
        for word in words:
            senses[word].append(synset[0])

    def lemma(word: str) -> str:
        return next((form for form in (word, word.removesuffix("s"), word.removesuffix("es")) if form in senses), "")

    expressions = [_expression(pattern) for pattern in patterns]
    found = set()
    for line in lines:
        text = normal_form(line).lower()
        for match in (match for expression in expressions for match in expression.finditer(text)):
            a, b = lemma(match["hyponym"]), lemma(match["hypernym"])
            if a and b and a != b and len({max("nva", key=senses[word].count) for word in (a, b)}) == 1:
                found.add((a, b))
    return sorted(found)


def _expression(pattern: str) -> re.Pattern[str]:
    if pattern.count("{hyponym}") != 1 or pattern.count("{hypernym}") != 1:
        raise LexsemError(f"a pattern holds {{hyponym}} and {{hypernym}} once each, unlike {pattern!r}")
    text = r"\s+".join(map(re.escape, normal_form(pattern).lower().split()))
    return re.compile(r"\b" + re.sub(r"\\\{(hyponym|hypernym)\\\}", r"(?P<\1>\\w+)", text) + r"(?!\w)")


def _negatives(
    net: Wordnet, counts: Mapping[str, int], k: int, positives: Sequence[Link], rng: random.Random, most: int
) -> dict[str, Callable[[], Iterable[Link]]]:
    def shuffled(pairs: Iterable[Link]) -> list[Link]:
        listed = sorted(set(pairs))
        return rng.sample(listed, len(listed))

    def drawn(groups: Sequence[Sequence[str]]) -> Iterator[Link]:
        # Pairs are sampled, since listing all the pairs of a group would take time quadratic in its size.
        for _ in range(20 * most if groups else 0):
            group = rng.choice(groups)
            yield rng.choice(group), rng.choice(group)

    nouns = {word for synset, words in net.lemmas.items() if synset[0] == "n" for word in words}
    common = {word for word in nouns if len(word) >= _SHORTEST and counts.get(word, 0) > _RAREST}
    siblings = defaultdict(list)
    for hyponym, hypernym in positives:
        siblings[hypernym].append(hyponym)
    return {
        "random": lambda: drawn([sorted(common.union(*positives))]),
        "cohyponym": lambda: drawn([siblings[hypernym] for _, hypernym in positives]),
        "inverted": lambda: shuffled((b, a) for a, b in positives),
        "antonym": lambda: shuffled((a, b) for part, a, b in antonym_words(net) if part == "n"),
        "meronym": lambda: shuffled(_word_pairs(net, net.meronyms, counts, k)),
    }


def build_hypernymy(
    net: Wordnet,
    counts: Mapping[str, int],
    k: int = 3,
    filtered: bool = True,
    more: Mapping[Link, str] | None = None,
    negatives: Sequence[str] = ("random",),
    ratio: float = 3.0,
    seed: int = 0,
) -> pd.DataFrame:
    """Return hypernym pairs and `ratio` negatives for each, with where each came from in `source`.

    Each kind of negative gets an equal share; random pairs, if asked for, make up what the others
    lack. No negative is a positive or follows from the positives by transitivity.

    Args:
        net: The wordnet.
        counts: Word frequencies.
        k: As in `wordnet_hypernyms`.
        filtered: As in `wordnet_hypernyms`.
        more: Further positives, such as `pattern_hypernyms` or translated pairs, each with its source.
        negatives: Any of `NEGATIVES`.
        ratio: Negatives per positive.
        seed: Decides the negatives and the order.
    """
    if unknown := set(negatives) - set(NEGATIVES):
        raise LexsemError(f"unknown kind of negative {unknown.pop()!r}; the kinds are {', '.join(NEGATIVES)}")
    sources = dict(more or {}) | dict.fromkeys(wordnet_hypernyms(net, counts, k, filtered), "wordnet")
    positives = without_cycles(sorted(sources))
    if not positives:
        raise LexsemError("no hypernym pair has both its words in the frequency list")
    graph = nx.DiGraph(list(sources))
    rows = {pair: (1, sources[pair]) for pair in positives}
    rng, wanted = random.Random(seed), round(ratio * len(positives))
    draws = _negatives(net, counts, k, positives, rng, wanted)

    def is_new_negative(pair: Link) -> bool:
        a, b = pair
        return a != b and pair not in rows and not (a in graph and b in graph and nx.has_path(graph, a, b))

    kinds = sorted(set(negatives), key=lambda kind: (kind == "random", kind))
    for kind in kinds:
        quota = wanted + len(positives) - len(rows) if kind == "random" else wanted // len(kinds)
        for pair in islice(filter(is_new_negative, draws[kind]()), quota):
            rows[pair] = (0, kind)
    order = rng.sample(list(rows), len(rows))
    return pair_frame((*pair, rows[pair][0]) for pair in order).assign(source=[rows[pair][1] for pair in order])
