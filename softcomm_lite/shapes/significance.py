"""Is a community's shape more than chance?"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._checks import Floats, Seed, whole
from .._counting import bernoulli
from .._graph import Graph, as_graph
from .._progress import progress
from .cells import random_cells
from .fit import best_shape, free_counts, member_positions, rank_members


@dataclass(frozen=True, eq=False, repr=False)
class ShapeTest:
    """The `statistic`, its `pvalue`, and the statistics of the simulated `null` graphs.

    Examples
    --------
    >>> sc.shape_test(nx.complete_graph(5), rng=0)
    ShapeTest(statistic=0.0, pvalue=1)
    """

    statistic: float
    pvalue: float
    null: Floats

    def __repr__(self) -> str:
        return f"ShapeTest(statistic={self.statistic:.1f}, pvalue={self.pvalue:.3g})"


def shape_test(
    graph: Any, nodes: Iterable[Hashable] | None = None, *, replicates: int = 199, rng: Seed = None
) -> ShapeTest:
    """Test a community's hyperbolic shape against one uniform block.

    The statistic is twice the gain in log-likelihood. It does not follow χ², because the ranking
    is fitted too. So random graphs with as many nodes and edges are ranked and fitted in the same
    way, and the p-value, never below 1 / (replicates + 1), is the share that gain as much.
    Any uneven degrees can beat this null: it is no evidence for a hyperbola in particular.

    Examples
    --------
    >>> sc.shape_test(nx.karate_club_graph(), rng=0).pvalue
    0.005
    """
    graph, replicates = as_graph(graph), whole("replicates", replicates, least=1, most=10**7)
    members = np.arange(graph.n) if nodes is None else member_positions(graph, nodes)
    generator, n, slot = np.random.default_rng(rng), len(members), np.zeros(graph.n, np.int32)

    def gain(graph: Graph, members: Any) -> tuple[float, int]:
        listed = rank_members(graph, members, slot)[1]
        totals = free_counts(n, listed)
        return 2 * (best_shape(n, listed, totals, "hyperbolic").score - bernoulli(*totals)), totals[
            0
        ]

    statistic, edges = gain(graph, members)
    null = np.empty(replicates)
    for k in progress(range(replicates), "Simulating the null"):
        random = Graph.from_pairs(range(n), *random_cells(np.full(n, n), edges, generator))
        null[k] = gain(random, np.arange(n))[0]
    pvalue = (1 + int(np.sum(null >= statistic - 1e-9))) / (1 + replicates)
    return ShapeTest(statistic, pvalue, null)
