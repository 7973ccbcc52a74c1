"""Live explorers, which recompute as their controls move. They need a running kernel."""

from functools import cache
from typing import Any

import ipywidgets
import networkx as nx
import numpy as np
from matplotlib.figure import Figure

from .. import plots
from .._graph import as_graph
from .._triangles import local_clustering
from ..embedding import embed_s1
from ..geometry import (
    S1Network,
    fit_hidden_degrees,
    gap_communities,
    sample_s1,
    soft_community_graph,
)
from ..nested import nested_factorization
from ..shapes import CoreTail, fit_community
from .sliders import explore

BETAS = [0.5, 1, 1.2, 1.5, 2, 2.5, 3, 4, 6, 10]


def _draw_network(figure: Figure, network: S1Network, labels: Any) -> str:
    left, right = figure.subplots(1, 2)
    plots.disk(network, ax=left, labels=labels)
    plots.degree_ccdf(network.degrees, ax=right)
    clustering = local_clustering(network).sum() / max(int(np.sum(network.degrees > 1)), 1)
    return f"{len(network.edges):,} edges, mean clustering {clustering:.2f}."


def network_explorer(graph: Any = None) -> ipywidgets.VBox:
    """Explore the S¹ model: generated networks, or look-alikes of `graph` drawn on its map.

    Examples
    --------
    >>> [slider.description for slider in sc.widgets.network_explorer().children[:-1]]
    ['nodes', 'γ', 'β', 'Λ', 'mean degree', 'seed']
    """
    alt = "A network in the hyperbolic disk, beside its degree distribution"
    if graph is None:

        def generated(
            figure: Figure, n: int, gamma: float, beta: float, initial: float, mean: int, seed: int
        ) -> str:
            network = soft_community_graph(
                n,
                gamma=gamma,
                beta=beta,
                initial_attractiveness=initial,
                mean_degree=mean,
                rng=seed,
            )
            return _draw_network(figure, network, gap_communities(network.theta))

        sliders: dict[str, Any] = {
            "nodes": [100, 300, 1000, 3000, 10_000],
            "γ": np.arange(21, 41) / 10,
            "β": BETAS,
            "Λ": [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100],
            "mean degree": range(2, 31),
            "seed": range(100),
        }
        start = {"γ": 2.5, "β": 2.5, "Λ": 0.1, "mean degree": 10, "seed": 0}
        return explore(generated, sliders, alt=alt, start=start, live=True)

    found = embed_s1(graph, rng=0)
    labels = found.gap_communities()

    def look_alike(figure: Figure, beta: float, seed: int) -> str:
        fit = fit_hidden_degrees(found.theta, found.target_degrees, beta)
        edges = sample_s1(found.theta, fit.kappa, beta, fit.mu, rng=seed)
        network = S1Network(
            edges, found.theta, fit.kappa, beta, fit.mu, found.target_degrees, found.nodes
        )
        return f"{_draw_network(figure, network, labels)} The graph's own β is {found.beta:.2f}."

    nearest = min(BETAS, key=lambda beta: abs(beta - found.beta))
    sliders = {"β": BETAS, "seed": range(100)}
    return explore(look_alike, sliders, alt=alt, start={"β": nearest, "seed": 0}, live=True)


def shape_explorer(graph: Any = None, nodes: Any = None) -> ipywidgets.VBox:
    """Move core and tail: over an empty matrix, or over the community `nodes` of `graph`.

    Examples
    --------
    >>> [slider.description for slider in sc.widgets.shape_explorer().children[:-1]]
    ['core', 'tail']
    """
    graph = None if graph is None else as_graph(graph)
    fit = None if graph is None else fit_community(graph, nodes)
    first = CoreTail(60, 14, 3) if fit is None else fit.shape.to_core_tail()
    if not first.n:
        raise ValueError("nodes is empty; a shape needs at least one node")

    def draw(figure: Figure, core: int, tail: int) -> str:
        tail = max(min(tail, core), 2 * core - first.n + 1)  # the nearest tail that is valid
        shape = CoreTail(first.n, core, tail)
        text = f"{shape!r} = {shape.to_hyperbola()!r} = {shape.to_mixture()!r}."
        if graph is None or fit is None:
            plots.shape(shape, ax=figure.subplots())
            return text
        plots.matrix(graph, fit.nodes, shape=shape, ax=figure.subplots())
        order = graph.positions(fit.nodes)
        i, j = graph.adjacency[order][:, order].nonzero()
        inside = np.sum(j < shape.row_lengths()[i]) // 2
        return f"{text} Its {shape.pairs:,} pairs hold {inside:,} of the {len(i) // 2:,} edges."

    start = {"core": round(first.core), "tail": round(first.tail)}
    ranks = np.linspace(0, first.n - 1, min(first.n, 200)).round().astype(int).tolist()
    sliders = {name: sorted({*ranks, value}) for name, value in start.items()}
    return explore(
        draw,
        sliders,
        alt="A matrix with a community's shape",
        start=start,
        figsize=(5, 4),
        live=True,
    )


def factorization_explorer(graph: Any = None) -> ipywidgets.VBox:
    """Factorize `graph`, by default Les Misérables, with more or fewer layers.

    Examples
    --------
    >>> [slider.description for slider in sc.widgets.factorization_explorer().children[:-1]]
    ['layers', 'effort', 'seed']
    """
    graph = as_graph(nx.les_miserables_graph() if graph is None else graph)

    @cache
    def solved(k: int, effort: float, seed: int) -> Any:
        return nested_factorization(graph, k, effort=effort, rng=seed)

    def draw(figure: Figure, k: int, effort: float, seed: int) -> str:
        plots.coverage(graph, solved(k, effort, seed), ax=figure.subplots())
        return repr(solved(k, effort, seed))

    sliders: dict[str, Any] = {
        "layers": range(1, 21),
        "effort": [0.03, 0.1, 0.3, 1],
        "seed": range(20),
    }
    start = {"layers": 3, "effort": 0.03, "seed": 0}
    alt = "An adjacency matrix coloured by covered, missed and false edges"
    return explore(draw, sliders, alt=alt, start=start, figsize=(6, 4.2), live=True)
