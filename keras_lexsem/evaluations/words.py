"""The evaluations that compare two words' cosine."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keras_lexsem.errors import LexsemError
from keras_lexsem.evaluations.analogy import analogy, candidates
from keras_lexsem.evaluations.materials import Materials
from keras_lexsem.evaluations.rated_pairs import RatedPair
from keras_lexsem.evaluations.result import Result, looked_up, require
from keras_lexsem.vectors.source import Source
from keras_lexsem.vectors.whole_terms import plain_terms, whole_terms


def triples(source: Source, materials: Materials, **choices: bool) -> Result:
    """Score how often a word is nearer to its synonym than to its antonym: the paper's RSA.

    `choices` are those of `Materials.triples`.
    """
    directions, rows = looked_up(source, materials.triples(**choices))
    rows = [row for row in rows if len(row) == 3]
    require(len(rows), source)
    word, synonym, antonym = directions[np.array(rows).T]
    return Result.of({"rsa": (word * (synonym - antonym)).sum(axis=1) > 0}, {"items": len(rows)})


def similarity(source: Source, materials: Materials) -> Result:
    """Score Spearman's correlation of the cosine with people's ratings."""
    scores: dict[str, float] = {}
    for name, rated in materials.similarities().items():
        scores[name], scores[f"{name}-items"] = _correlation(source, rated)
    return Result(scores)


def own_similarity(source: Source, rated: Sequence[RatedPair]) -> Result:
    """Score the same on a user's pairs. Tags such as `-n` go, and a term needs a vector for each of its words."""
    if len({rating for _, _, rating in rated}) < 2:
        raise LexsemError("all the pairs have one rating, so nothing can correlate with it")
    plain = plain_terms(source, {term for pair in rated for term in pair[:2]})
    spearman, items = _correlation(whole_terms(source), [(plain.get(a, a), plain.get(b, b), r) for a, b, r in rated])
    return Result({"spearman": spearman, "items": items, "left-out": len(rated) - items})


def _correlation(source: Source, rated: Sequence[RatedPair]) -> tuple[float, int]:
    """Return Spearman's correlation over the pairs that have vectors, and their number."""
    from scipy.stats import spearmanr

    directions, rows = looked_up(source, [pair[:2] for pair in rated])
    found = [(directions[r[0]] @ directions[r[1]], pair[2]) for r, pair in zip(rows, rated, strict=True) if r[1:]]
    require(min((len(set(column)) for column in zip(*found, strict=True)), default=0), source)
    return float(spearmanr(*zip(*found, strict=True)).statistic), len(found)


def similarity_and_analogy(source: Source, materials: Materials) -> Result:
    """Score what specialising should raise together with what it should keep, for vectors that are not stored."""
    answered = analogy(source, materials)
    return replace(answered, scores=similarity(source, materials).scores | answered.scores)


def nearest(
    source: Source, materials: Materials, words: Sequence[str], antonyms: Sequence[str], top: int = 6
) -> Result:
    """List some words' nearest neighbours, and count the `antonyms` among them."""
    index, directions = candidates(source, words)
    found = {
        word: index[np.argsort(-directions @ directions[index.get_loc(word)])[1 : top + 1]].tolist()
        for word in words
        if word in index
    }
    count = sum(word in antonyms for neighbours in found.values() for word in neighbours)
    return Result({"antonyms": count}, rows=[[word, ", ".join(neighbours)] for word, neighbours in found.items()])
