import tracemalloc

import numpy as np
import pytest

from keras_lexsem.training.best.graph import DirectedGraph, SignedGraph

PARTNERS = 6000


@pytest.mark.parametrize("graph", [DirectedGraph, SignedGraph])
@pytest.mark.parametrize("hub_first", [True, False])
def test_memory_is_not_quadratic_in_a_words_partners(graph, hub_first):
    pairs = np.stack([np.zeros(PARTNERS, int), np.arange(1, PARTNERS + 1)], axis=1)[:, :: 1 if hub_first else -1]
    tracemalloc.start()
    found = graph(pairs, np.ones(PARTNERS, np.int8), PARTNERS + 1).evidence(pairs[:2048])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80_000_000
    assert (found == found[0]).all() and found[0, 0] > 0
