"""Pictures of adjacency matrices, with a shape or a factorization laid over them."""

from collections.abc import Hashable, Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .._checks import Floats, Ints
from .._graph import Graph, as_graph
from .page import COLORS

MAX_PIXELS = 500
MAX_COVERAGE_NODES = 2000
INK = LinearSegmentedColormap.from_list("ink", ["white", COLORS[0]])


def _frame(ax: Axes, image: Floats, n: int, **style: Any) -> Axes:
    edge = max(n, 1) - 0.5
    smoothing = "nearest" if n <= 150 else "antialiased"
    ax.imshow(image, extent=(-0.5, edge, edge, -0.5), interpolation=smoothing, **style)
    ax.set(xlabel="rank $j$", ylabel="rank $i$")
    ax.spines[:].set(visible=True, color="0.6")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(5, integer=True))
    return ax


def _edges_by_rank(graph: Graph, order: Ints) -> Ints:
    rank = np.full(graph.n, -1)
    rank[order] = np.arange(len(order))
    ends = rank[graph.edges]
    ends = ends[ends.min(axis=1, initial=0) >= 0]
    return np.concatenate([ends, ends[:, ::-1]]).T


def _outline(ax: Axes, shape: Any) -> Axes:
    steps = np.repeat(np.arange(shape.n + 1), 2)[1:-1]
    ax.plot(np.repeat(shape.row_lengths(), 2) - 0.5, steps - 0.5, color=COLORS[1], lw=1.6)
    return ax


def matrix(
    graph: Any,
    nodes: Iterable[Hashable] | None = None,
    *,
    shape: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the adjacency matrix of `nodes`, in their order, and the outline of a `shape`.

    `nodes` may be a fitted `Community`, which brings its ranking and its shape. Past 500 nodes a
    pixel stands for a block of pairs, and is darker for more edges.

    Examples
    --------
    >>> graph = nx.karate_club_graph()
    >>> int(sc.plots.matrix(graph, sc.fit_community(graph)).images[-1].get_array().sum())
    156
    """
    graph, shape = as_graph(graph), shape or getattr(nodes, "shape", None)
    order = np.arange(graph.n) if nodes is None else graph.positions(getattr(nodes, "nodes", nodes))
    pixels = min(max(len(order), 1), MAX_PIXELS)
    i, j = _edges_by_rank(graph, order) * pixels // max(len(order), 1)
    image = np.sqrt(np.bincount(i * pixels + j, minlength=pixels**2).reshape(pixels, pixels))
    darkest = np.quantile(image[image > 0], 0.9) if image.any() else 1
    ax = _frame(ax or plt.gca(), image, len(order), cmap=INK, vmin=0, vmax=darkest)
    return _outline(ax, shape) if hasattr(shape, "row_lengths") else ax


def shape(shape: Any, *, ax: Axes | None = None) -> Axes:
    """Draw a shape's cells, with its curve over them.

    Examples
    --------
    >>> sc.plots.shape(sc.CoreTail(20, 5, 1)).images[-1].get_array().shape
    (20, 20)
    """
    n, mixture = shape.n, shape.to_mixture()
    ranks = np.linspace(0, n - 1, min(n, MAX_PIXELS)).round().astype(int)
    image = ranks < shape.row_lengths()[ranks, None]
    ax = _frame(ax or plt.gca(), image, n, cmap=INK, vmin=0, vmax=2.2)
    # One half of the curve, from the core to the last column, and its mirror image.
    weight, level = float(mixture.weight), float(mixture.level)
    j = np.linspace(float(shape.to_core_tail().core) + 1e-9, n - 0.5, 200)
    i = (level - weight * j) / ((1 - abs(weight)) * j + weight)
    curve = np.concatenate([j[::-1], i]), np.concatenate([i[::-1], j])
    ax.plot(*curve, color=COLORS[1], lw=1.8, scalex=False, scaley=False)
    return ax


def coverage(
    graph: Any, factorization: Any, *, layers: int | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the edges that the first `layers` layers cover and miss, and the pairs they add falsely.

    Nodes are grouped by the layer in which they have most partners. The limit is 2,000 nodes.

    Examples
    --------
    >>> graph = nx.barbell_graph(4, 0)
    >>> ax = sc.plots.coverage(graph, sc.nested_factorization(graph, 2, rng=0), layers=0)
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['covered: 0', 'missed: 13', 'false: 0']
    """
    graph = as_graph(graph)
    if graph.n > MAX_COVERAGE_NODES:
        raise ValueError(f"coverage draws up to {MAX_COVERAGE_NODES:,} nodes, got {graph.n:,}")
    masks = [np.outer(column, column) >= 0.5 for column in factorization.factors.T]
    partners = np.array([mask.sum(axis=1) - mask.diagonal() for mask in masks])
    home = np.where(partners.any(axis=0), partners.argmax(axis=0), len(masks))
    order = np.lexsort((-partners.max(axis=0), home))
    covered = sum(masks[:layers], np.zeros((graph.n, graph.n), dtype=bool))[np.ix_(order, order)]
    state = 2 * (covered & ~np.eye(graph.n, dtype=bool))
    state[tuple(_edges_by_rank(graph, graph.positions(factorization.nodes)[order]))] += 1
    colors = np.array([to_rgb(color) for color in ("white", "0.62", COLORS[1], COLORS[0])])
    ax = _frame(ax or plt.gca(), colors[state], graph.n)
    ax.set(xlabel="nodes, grouped by layer", ylabel="")
    key = [
        Patch(color=colors[code], label=f"{name}: {np.sum(state == code) // 2:,}")
        for code, name in ((3, "covered"), (1, "missed"), (2, "false"))
    ]
    ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    return ax
