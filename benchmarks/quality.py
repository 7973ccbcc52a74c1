"""The errors of the nested factorization at default settings. It needs the real networks."""

from collections.abc import Iterator

import networkx as nx
import numpy as np

import softcomm_lite as sc
from tests import naive

from .harness import Score
from .inputs import SEED

# Errors at k = 5 and 10 of a dense annealer, the best of three runs of 2,000 sweeps.
DENSE_ANNEALER = {
    "karate": (8, 0),
    "dolphins": (68, 31),
    "Les Misérables": (37, 11),
    "polbooks": (206, 123),
    "football": (411, 231),
    "jazz": (847, 507),
}


def error(graph: object, k: int) -> int:
    return sc.nested_factorization(graph, k, rng=SEED).error


def benchmarks() -> Iterator[Score]:
    layers = naive.nested_graphs(6)
    tiny = [(nx.to_numpy_array(graph), k) for graph in nx.graph_atlas_g()[53:209] for k in (1, 2)]
    misses = sum(error(a, k) > naive.least_factorization_error(a, k, layers) for a, k in tiny)
    yield Score("all 156 six-node graphs, k = 1 and 2: runs above the optimum", misses, 0)

    rng, counts = np.random.default_rng(SEED), (2, 3, 4, 5, 5, 5, 5, 5, 5, 5)
    misses = sum(error(naive.planted_layers(300, k, rng)[0], k) > 0 for k in counts)
    yield Score("2 to 5 planted layers, 300 nodes: runs of ten with any error", misses, 1)
    noisy = [(k, *naive.planted_layers(300, k, rng, noise=0.02)) for k in counts]
    worst = max(error(a, k) / naive.factorization_error(a, planted) for k, a, planted in noisy)
    yield Score("the same with 2% of pairs flipped: worst errors / the planted B's", worst, 1)

    total = 0
    for name, listed in DENSE_ANNEALER.items():
        graph = nx.les_miserables_graph() if name == "Les Misérables" else sc.datasets.load(name)
        for k, count in zip((5, 10), listed, strict=True):
            total += (found := error(graph, k))
            yield Score(f"{name}, k = {k}: errors", found, max(int(1.02 * count), count + 1))
    yield Score("those twelve together", total, sum(map(sum, DENSE_ANNEALER.values())) - 1)
