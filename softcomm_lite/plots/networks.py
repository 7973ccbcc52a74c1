"""Pictures of a network: the hyperbolic disk, the degree distribution, the clustering spectrum."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from .._checks import array
from .._graph import as_graph
from .._triangles import local_clustering
from ..geometry import disk_radii
from .page import COLORS

MAX_EDGES_DRAWN = 20_000
MAX_NODES_DRAWN = 50_000


def disk(
    network: Any,
    *,
    ax: Axes | None = None,
    labels: ArrayLike | None = None,
    radii: ArrayLike | None = None,
) -> Axes:
    """Draw a generated or an embedded network in the hyperbolic disk, hubs near the centre.

    Nodes are coloured by `labels`, with six colours in turn. Unless `radii` are given they come
    from κ, and the few smallest go on the rim. Of a large network an even sample of 50,000
    nodes and 20,000 edges is drawn.

    Examples
    --------
    >>> network = sc.soft_community_graph(
    ...     100, gamma=2.5, beta=2.5, initial_attractiveness=0.1, mean_degree=6, rng=0)
    >>> len(sc.plots.disk(network).collections[0].get_offsets())
    100
    """
    ax = ax or plt.gca()
    theta = network.theta
    if radii is None:
        # A map can give a few leaves a tiny κ, which would squeeze all others into a thin ring.
        floor = np.quantile(network.kappa[network.kappa > 0], 0.1) / 2 if network.kappa.any() else 0
        radii = disk_radii(network.kappa.clip(floor), network.mu)
    radius = array("radii", radii, least=0)
    groups = None if labels is None else np.unique(np.asarray(labels), return_inverse=True)[1]
    for name, values in ("radii", radius), ("labels", groups):
        if values is not None and values.shape != theta.shape:
            raise ValueError(
                f"{name} has shape {values.shape}; give one for each of {len(theta)} nodes"
            )
    rim = radius.max(initial=0) or 1.0
    points = (radius / rim)[:, None] * np.column_stack([np.cos(theta), np.sin(theta)])

    edges = network.edges[:: 1 + len(network.edges) // MAX_EDGES_DRAWN]
    # A few long broken lines draw much faster than a line for each edge, and still add up
    # to darker grey where edges crowd.
    strokes = np.full((len(edges), 3, 2), np.nan)
    strokes[:, :2] = points[edges]
    opacity = min(0.6, 12 / np.sqrt(len(edges) + 1))
    for part in range(6):
        ax.plot(*strokes[part::6].reshape(-1, 2).T, color="0.4", lw=0.3, alpha=opacity, zorder=1)

    shown = np.arange(0, len(theta), 1 + len(theta) // MAX_NODES_DRAWN)
    colors = to_rgba_array(COLORS[:6])[[0] if groups is None else groups[shown] % 6]
    degrees = np.bincount(network.edges.ravel(), minlength=len(theta))[shown]
    size = (1 + 1.5 * np.sqrt(degrees)) * min(4, np.sqrt(1000 / max(len(theta), 1)))
    ax.scatter(points[shown, 0], points[shown, 1], s=size, c=colors, linewidths=0, zorder=2)
    ax.add_artist(Circle((0, 0), 1, fill=False, color="0.8", lw=0.6))
    ax.set(xlim=(-1.04, 1.04), ylim=(-1.04, 1.04), aspect="equal")
    ax.set_axis_off()
    return ax


def degree_ccdf(graph: Any, *, ax: Axes | None = None, **style: Any) -> Axes:
    """Plot the share of nodes with degree at least k, on logarithmic axes.

    `graph` may also be a one-dimensional array of degrees. `style` goes to `Axes.plot`.

    Examples
    --------
    >>> sc.plots.degree_ccdf(nx.star_graph(3)).lines[-1].get_ydata()
    array([1.  , 0.25])
    """
    ax = ax or plt.gca()
    listed = isinstance(graph, np.ndarray | list | tuple) and np.ndim(graph) == 1
    degrees = array("degrees", graph, least=0) if listed else as_graph(graph).degrees
    values, counts = np.unique(degrees[degrees > 0], return_counts=True)
    ax.plot(values, np.cumsum(counts[::-1])[::-1] / max(len(degrees), 1), **style)
    return _log_axes(ax, "degree $k$", "share with degree $\\geq k$")


def clustering_spectrum(
    graph: Any, *, ax: Axes | None = None, bins: int = 14, **style: Any
) -> Axes:
    """Plot mean local clustering against degree, in logarithmic bins from degree 2 up.

    Examples
    --------
    >>> sc.plots.clustering_spectrum(nx.complete_graph(5)).lines[-1].get_ydata()
    array([1.])
    """
    ax = ax or plt.gca()
    graph = as_graph(graph)
    counted = graph.degrees >= 2
    degrees, clustering = graph.degrees[counted], local_clustering(graph)[counted]
    group = np.digitize(degrees, np.geomspace(2, degrees.max(initial=2) + 1, bins + 1))
    sizes = np.bincount(group)
    x, y = (np.bincount(group, v)[sizes > 0] / sizes[sizes > 0] for v in (degrees, clustering))
    style.setdefault("marker", "o")
    ax.plot(x[y > 0], y[y > 0], **style)
    return _log_axes(ax, "degree $k$", "mean clustering $\\bar c(k)$")


def _log_axes(ax: Axes, xlabel: str, ylabel: str) -> Axes:
    ax.set(xlabel=xlabel, ylabel=ylabel)
    if any(np.size(line.get_xdata()) for line in ax.lines):
        ax.set(xscale="log", yscale="log")
    return ax
