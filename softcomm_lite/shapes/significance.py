"""Is a community's shape more than chance?"""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._checks import Floats, Ints, Seed, whole
from .._compiled import new_state
from .._counting import bernoulli
from .._graph import Graph, as_graph
from .._progress import progress
from .cells import random_cells
from .fit import best_shape, free_counts, member_positions, rank_members


def _gain(graph: Graph, members: Ints, floor: float) -> tuple[float, int]:
    """The statistic, or 0 if it is below `floor`; and the number of edges."""
    listed = rank_members(graph, members, np.zeros(graph.n, np.int32))[1]
    totals = free_counts(len(members), listed)
    block = bernoulli(*totals)
    best = best_shape(len(members), listed, totals, "hyperbolic", block + floor / 2)
    return 2 * (best.score - block), totals[0]


def _simulate(n: int, edges: int, replicates: int, seed: int, *, floor: float) -> Floats:
    generator, gains = np.random.default_rng(seed), np.empty(replicates)
    for k in progress(range(replicates), "Simulating the null"):
        random = Graph.from_pairs(range(n), *random_cells(np.full(n, n), edges, generator))
        gains[k] = _gain(random, np.arange(n), floor)[0]
    return gains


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
    _recipe: tuple[int, int, int, int]

    @cached_property
    def null(self) -> Floats:
        """The statistic of each random graph. It is computed on first use, and takes longer."""
        return _simulate(*self._recipe, floor=-math.inf)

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
    statistic, edges = _gain(graph, members, -math.inf)
    recipe = len(members), edges, replicates, int(new_state(rng))
    # The p-value needs only whether a random graph reaches the statistic, which is quick to refute.
    reached = np.sum(_simulate(*recipe, floor=statistic - 1e-6) >= statistic - 1e-9)
    return ShapeTest(statistic, (1 + int(reached)) / (1 + replicates), recipe)
