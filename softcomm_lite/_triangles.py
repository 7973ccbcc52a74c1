"""Triangle counts."""

from typing import Any

import numpy as np

from ._checks import Floats, Ints
from ._compiled import kernel
from ._graph import as_graph


@kernel
def shared_neighbours(indptr: Ints, indices: Ints) -> Ints:
    """For each entry of `indices`, the number of triangles on that edge."""
    n = len(indptr) - 1
    shared, slot = np.zeros(len(indices), np.int64), np.zeros(n, np.int64)
    for i in range(n):
        for e in range(indptr[i], indptr[i + 1]):
            slot[indices[e]] = i + 1
        for e in range(indptr[i], indptr[i + 1]):
            j = indices[e]
            # Scan only the shorter list of the two, so that hubs stay cheap.
            if (indptr[j + 1] - indptr[j], j) < (indptr[i + 1] - indptr[i], i):
                count, back = 0, 0
                for f in range(indptr[j], indptr[j + 1]):
                    count += slot[indices[f]] == i + 1
                    back = f if indices[f] == i else back
                shared[e] = shared[back] = count
    return shared


def local_clustering(graph: Any) -> Floats:
    """For each node, the share of pairs of its neighbours that are linked; 0 below degree 2.

    Examples
    --------
    >>> sc.local_clustering(nx.Graph([(0, 1), (1, 2), (0, 2), (2, 3)])).round(2)
    array([1.  , 1.  , 0.33, 0.  ])
    """
    graph = as_graph(graph)
    running = np.concatenate([[0], np.cumsum(shared_neighbours(graph.indptr, graph.indices))])
    return np.diff(running[graph.indptr]) / np.maximum(graph.degrees * (graph.degrees - 1), 1)
