"""The antonymy and synonymy graphs: Figure 27."""

import networkx as nx
import numpy as np
import pandas as pd

from keras_lexsem.data.pairs import keys_of
from keras_lexsem.experiments.analyses.subject import Subject
from keras_lexsem.experiments.records import Record


def relation_graphs(subject: Subject) -> Record:
    """Count each relation's connected components, and lay its graph out."""
    frame = pd.concat(subject.splits)
    scores, data = [], {}
    for label, name in ((1, "antonymy"), (0, "synonymy")):
        graph = nx.Graph(keys_of(frame[frame.label == label]))
        components = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
        counted = {"largest-component": len(components[0]), "other-components": len(components) - 1}
        scores.append({"subset": "all", "variant": f"graph={name}", **counted})
        places = _layout(graph, components)
        index = {word: row for row, word in enumerate(places)}
        data[name] = {
            "points": np.round(list(places.values()), 3).tolist(),
            "edges": [[index[a], index[b]] for a, b in graph.edges],
        }
    return {"scores": scores, "data": data}


def _layout(graph: nx.Graph, components: list[list[str]]) -> dict[str, np.ndarray]:
    """Put the largest component in a disc, as rings of a breadth-first tree, and scatter the others around it.

    A force-directed layout would take minutes at this size.
    """
    rng = np.random.default_rng(0)
    root = max(components[0], key=graph.degree)
    tree = nx.bfs_tree(graph, root)
    depth = nx.shortest_path_length(tree, root)
    walk = list(nx.dfs_preorder_nodes(tree, root))
    # A word's radius follows the rank of its depth in the tree, so that the disc is evenly filled.
    ranks = np.argsort(np.argsort([depth[word] + rng.random() for word in walk]))
    spots = {w: ((ranks[n] / len(walk)) ** 0.5 * np.exp(2j * np.pi * n / len(walk))) for n, w in enumerate(walk)}
    for words in components[1:]:
        centre = rng.uniform(1.15, 1.6) * np.exp(2j * np.pi * rng.random())
        radius = 0.008 * len(words) ** 0.5
        spots |= {word: centre + radius * np.exp(2j * np.pi * n / len(words)) for n, word in enumerate(words)}
    return {word: np.array([spot.real, spot.imag]) for word, spot in spots.items()}
