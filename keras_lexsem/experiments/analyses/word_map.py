"""Words before and after the encoder, in two dimensions: Figures 2 and 24."""

from collections import defaultdict, deque
from collections.abc import Mapping

import numpy as np
import pandas as pd

from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record

_TITLES = {"": "original", "F": "F(x)", "FF": "F(F(x))"}


def word_map(subject: Subject, chains: list[str], synonyms: bool, words: int = 24) -> Record:
    """Project the words around the validation antonyms that have the most links, and assign each to one of two poles.

    The sample grows breadth first along training and validation pairs. A word's antonym gets the opposite pole. With
    `synonyms`, those links are followed too, and a synonym gets the same pole. The model's outputs play no part in
    choosing the words or their poles.
    """
    train, val, _ = subject.splits
    known = pd.concat([val, train])
    links: dict[str, dict[str, int]] = defaultdict(dict)
    for (a, b), label in zip(keys_of(known), known.label.tolist(), strict=True):
        if label or synonyms:
            links[a][b] = links[b][a] = label
    starts = sorted(keys_of(val[val.label == 1]), key=lambda pair: -min(len(links[word]) for word in pair))
    poles: dict[str, int] = {}
    for a, b in starts:
        queue = deque([(a, 0), (b, 1)])
        while queue and len(poles) < words:
            word, pole = queue.popleft()
            if word not in poles:
                poles[word] = pole
                queue.extend((other, pole ^ label) for other, label in list(links[word].items())[: words // 4])
    table = subject.vectors(list(poles))
    spaces = {chain: subject.scorer.transform(table.matrix, chain) for chain in chains}
    return {"scores": [], "data": projected(list(table.words), [poles[word] for word in table.words], spaces)}


def projected(words: list[str], poles: list[int], spaces: Mapping[str, np.ndarray]) -> Record:
    """Return the data of a word map: t-SNE coordinates of the words after each chain of encoders."""
    from sklearn.manifold import TSNE

    tsne = TSNE(perplexity=min(30, (len(words) - 1) / 3), random_state=0)
    panels = {
        _TITLES[chain]: tsne.fit_transform(matrix).astype(float).round(3).tolist() for chain, matrix in spaces.items()
    }
    return {"words": words, "poles": poles, "panels": panels}
