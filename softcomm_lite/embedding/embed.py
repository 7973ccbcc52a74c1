"""Infer a network's place in the S¹ model."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._checks import Floats, Ints, Seed, number
from .._graph import Graph, as_graph
from .._progress import progress
from ..geometry import (
    S1Network,
    fit_hidden_degrees,
    gap_communities,
    link_probability,
    sample_s1,
    uniform_mu,
)
from ..geometry.model import TAU, coordinates
from .arcs import move_arcs
from .likelihood import Map, Ordered
from .moves import move_nodes
from .start import first_order

ROUNDS = 24
# Set by simulation: about the weakest prior on gaps that keeps false communities in maps of
# uniform angles below their stated rate.
CAUTIOUS_PRIOR = 0.6


@dataclass(frozen=True, eq=False, repr=False)
class S1Map(S1Network):
    """A graph with inferred `theta`, `kappa`, `beta` and `mu`, and their `log_likelihood`.

    Arrays follow `nodes`, and `target_degrees` are the observed degrees. An isolated node has
    κ = 0 and a random angle. Like any `S1Network` it has `radii` and `to_networkx()`.

    Examples
    --------
    >>> found = sc.embed_s1(nx.karate_club_graph(), rng=0)
    >>> bool(found.link_probability([32], [33])[0] > 0.5)
    True
    """

    log_likelihood: float

    def link_probability(self, first: Iterable[Hashable], second: Iterable[Hashable]) -> Floats:
        """Eq. 1 for each pair of labels (first[i], second[i])."""
        graph = Graph.without_edges(self.nodes)
        i, j = graph.positions(first), graph.positions(second)
        return link_probability(self.theta, self.kappa, self.beta, self.mu, i, j)

    def sample(self, *, rng: Seed = None) -> S1Network:
        """Draw a new network on the same nodes and coordinates."""
        edges = sample_s1(self.theta, self.kappa, self.beta, self.mu, rng=rng)
        return S1Network(
            edges, self.theta, self.kappa, self.beta, self.mu, self.target_degrees, self.nodes
        )

    def gap_communities(self, *, level: float = 0.05) -> Ints:
        """One label for each node, or -1 if it is isolated.

        A best fit exaggerates gaps, so `sc.gap_communities(theta)` would find communities in
        most maps. Here the spacing is first refitted under a prior that favours even gaps, and only
        those that the edges insist on remain. In simulations the error rate is below `level`.
        """
        linked, core = _linked(as_graph(self))
        labels = np.full(len(self.theta), -1)
        labels[linked] = 0
        if len(linked) > 2:
            cautious = Ordered(core, _map_of(linked, self.theta, self.kappa, self.beta, self.mu))
            cautious.stretch(200, prior=CAUTIOUS_PRIOR)
            labels[linked] = gap_communities(cautious.map().theta, level=level)
        return labels


def _linked(graph: Graph) -> tuple[Ints, Graph]:
    """The nodes with an edge, sorted by label, and the graph on them."""
    linked = np.argsort(graph.label_rank)
    linked = linked[graph.degrees[linked] > 0]
    place = np.zeros(graph.n, dtype=np.int64)
    place[linked] = np.arange(len(linked))
    return linked, Graph.from_pairs(range(len(linked)), *place[graph.edges.T])


def _map_of(linked: Ints, theta: Floats, kappa: Floats, beta: float, mu: float) -> Map:
    theta, reach, beta = coordinates(theta, kappa, beta, mu)
    return Map(theta[linked], np.log(reach[linked]), beta)


def _optimise(graph: Graph, rounds: int, generator: np.random.Generator) -> Map:
    n, beta = graph.n, 2.0
    theta = np.linspace(0, TAU, n, endpoint=False)[np.argsort(first_order(graph, generator))]
    unit = math.sqrt(uniform_mu(n, beta, graph.degrees.mean()) * TAU / n)
    current = Map(theta, np.log(graph.degrees * unit), beta)
    arc_counts = [8 * 2**level for level in range(40) if 8 * 2**level <= max(n / 6, min(n / 2, 16))]
    for turn in progress(range(rounds), "Mapping"):
        done = (turn + 1) / rounds
        if done < 0.85:
            for count in arc_counts[:3] + arc_counts[3 + turn % 3 :: 3]:
                current = move_arcs(
                    graph, current, count, (60 if count < 64 else 25) * count, generator
                )
        for _ in range(3):
            current = move_nodes(graph, current, 0.02 + min(1.5, 2.5 * (1 - done)), generator)
        # Spacing waits until the order is roughly right: it would only freeze the mistakes.
        if done > 0.3:
            ordered = Ordered(graph, current)
            ordered.stretch(12 if done < 1 else 60)
            ordered.fit_beta()
            current = ordered.map()
    return current


def embed_s1(graph: Any, *, effort: float = 1, rng: Seed = None) -> S1Map:
    """Infer angles, hidden degrees and β together, by maximum likelihood.

    The search is local, from a spectral start. β is kept between 0.5 and 20, and a weak prior
    keeps nodes with the same neighbours apart. The order of the nodes is recovered well, up to
    rotation and reflection, and their spacing only in part. The graph may be disconnected.
    Weights, direction, repeats and loops are dropped.

    Parameters
    ----------
    effort
        Time is proportional to it.

    Examples
    --------
    >>> found = sc.embed_s1(nx.les_miserables_graph(), rng=0)
    >>> found.nodes[found.kappa.argmax()]
    'Valjean'
    """
    graph, generator = as_graph(graph), np.random.default_rng(rng)
    rounds = math.ceil(ROUNDS * number("effort", effort, above=0, most=1e4))
    linked, core = _linked(graph)
    theta, beta, log_likelihood = generator.uniform(0, TAU, graph.n)[graph.label_rank], 2.0, 0.0
    if core.n:
        best = _optimise(core, rounds, generator)
        theta[linked], beta = best.theta, best.beta
    # Expected degree = degree is the likelihood's own equation for κ, so Part I's solver ends it.
    degrees = graph.degrees.astype(float)
    fit = fit_hidden_degrees(theta, degrees, beta)
    if core.n:
        log_likelihood = -Ordered(core, _map_of(linked, theta, fit.kappa, beta, fit.mu)).loss(1e-5)
    return S1Map(graph.edges, theta, fit.kappa, beta, fit.mu, degrees, graph.nodes, log_likelihood)
