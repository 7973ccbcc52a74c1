"""The whole pipeline: target degrees, angles, hidden degrees, edges."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._checks import Floats, Ints, Seed, fits_in_memory, number, whole
from .degrees import power_law_degrees
from .gpa import gpa_angles
from .hidden import fit_hidden_degrees
from .model import MAX_NODES, disk_radii
from .sampling import BYTES_PER_EDGE, sample_s1

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, eq=False, repr=False)
class S1Network:
    """A network with its coordinates. `edges` holds positions in `nodes`, each edge once.

    `theta`, `kappa` and `target_degrees` have one value for each node, and `beta` and `mu` are
    the parameters of Eq. 1. Any function that takes a graph takes this record.

    Examples
    --------
    >>> network = sc.soft_community_graph(
    ...     50, gamma=2.5, beta=2.5, initial_attractiveness=1, mean_degree=4, rng=0)
    >>> sorted(network.to_networkx().nodes[0])
    ['kappa', 'radius', 'target_degree', 'theta']
    """

    edges: Ints
    theta: Floats
    kappa: Floats
    beta: float
    mu: float
    target_degrees: Floats
    nodes: Sequence[Hashable]

    @property
    def degrees(self) -> Ints:
        """The degree that each node came out with."""
        return np.bincount(self.edges.ravel(), minlength=len(self.theta))

    @property
    def radii(self) -> Floats:
        """Each node's radius in the hyperbolic disk, from its hidden degree."""
        return disk_radii(self.kappa, self.mu)

    def to_networkx(self) -> "nx.Graph":
        """A networkx graph with the coordinates as node attributes."""
        from .._graph import as_graph

        graph = as_graph(self).to_networkx()
        graph.graph.update(beta=self.beta, mu=self.mu)
        rows = np.column_stack([self.theta, self.kappa, self.radii, self.target_degrees]).tolist()
        for (_, attributes), row in zip(graph.nodes(data=True), rows, strict=True):
            attributes.update(zip(("theta", "kappa", "radius", "target_degree"), row, strict=True))
        return graph

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({len(self.theta):,} nodes, {len(self.edges):,} edges, "
            f"beta={self.beta:.4g}, mu={self.mu:.4g})"
        )


def soft_community_graph(
    n: int,
    *,
    gamma: float,
    beta: float,
    initial_attractiveness: float,
    mean_degree: float,
    rng: Seed = None,
) -> S1Network:
    """Generate a scale-free, clustered network with soft communities.

    Power-law target degrees and GPA angles are drawn, the oldest node getting the largest target.
    Hidden degrees are fitted to within 1%, and the edges are drawn from Eq. 1.

    Parameters
    ----------
    gamma
        The exponent of the degree distribution, above 2.
    beta
        Above 0. The larger it is, the more triangles.
    initial_attractiveness
        Λ ≥ 0. Communities are strong at 0.1 and faint at 10.

    Examples
    --------
    >>> network = sc.soft_community_graph(
    ...     1000, gamma=2.5, beta=2.5, initial_attractiveness=0.1, mean_degree=10, rng=0)
    >>> round(network.degrees.mean())
    10
    """
    n = whole("n", n, least=2, most=MAX_NODES)
    beta = number("beta", beta, above=0)
    mean_degree = number("mean_degree", mean_degree, above=0, most=n - 1)
    size = n * (300 + BYTES_PER_EDGE * mean_degree / 2)
    fits_in_memory(f"n = {n:,} with mean_degree = {mean_degree:g}", size, "lower either")
    generator = np.random.default_rng(rng)
    theta = gpa_angles(n, gamma, initial_attractiveness, rng=generator)
    targets = power_law_degrees(n, gamma, mean_degree, rng=generator)
    fit = fit_hidden_degrees(theta, targets, beta)
    edges = sample_s1(theta, fit.kappa, beta, fit.mu, rng=generator)
    return S1Network(edges, theta, fit.kappa, beta, fit.mu, targets, range(n))
