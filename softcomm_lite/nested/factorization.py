"""min ‖A - thr(B ⊠ Bᵀ)‖: a graph as a union of nested layers."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._checks import Floats, Ints, Seed, fits_in_memory, number, whole
from .._counting import bernoulli, log_multinomial
from .._graph import Graph, as_graph
from .._progress import progress
from .anneal import Layers, count_errors
from .search import Search


@dataclass(frozen=True, eq=False, repr=False)
class Factorization:
    """B as `factors`, with a row for each of `nodes`, and how well thr(B ⊠ Bᵀ) matches the graph.

    `layers[c]` holds the nodes of column c, ranked; the layer that covers most comes first, and one
    that is not needed is empty. `error` is `missed` edges plus `false` pairs, each unordered pair
    counted once. `description_length` is the cost, in nats, of the layers and their errors.

    Examples
    --------
    >>> sc.nested_factorization(nx.star_graph(["hub", "a", "b"]), 2, rng=0).layers
    (('hub', 'a', 'b'), ())
    """

    nodes: Sequence[Hashable]
    factors: Floats
    layers: tuple[tuple[Hashable, ...], ...]
    missed: int
    false: int
    description_length: float

    @property
    def error(self) -> int:
        return self.missed + self.false

    def __repr__(self) -> str:
        return (
            f"Factorization({len(self.nodes):,} nodes, k={len(self.layers)}, "
            f"error={self.error:,}: {self.missed:,} missed, {self.false:,} false)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class FactorizationPath:
    """`factorizations[k - 1]` has k layers. `best_k` has the shortest description.

    `best_k` is 0 when no layer pays for itself, as in a random graph.

    Examples
    --------
    >>> sc.nested_path(nx.disjoint_union(nx.complete_graph(9), nx.complete_graph(8)), 3, rng=0)
    FactorizationPath(errors=[28, 0, 0], best_k=2)
    """

    factorizations: tuple[Factorization, ...]
    best_k: int

    @property
    def errors(self) -> Ints:
        """The error at k = 1, 2, ... It never rises."""
        return np.array([factorization.error for factorization in self.factorizations])

    def __repr__(self) -> str:
        return f"FactorizationPath(errors={self.errors.tolist()}, best_k={self.best_k})"


def _record(graph: Graph, layers: Layers, k: int) -> Factorization:
    n, used = layers.weight.shape
    scratch = np.zeros(n, np.int64), np.zeros(used, np.int64)
    missed, false = count_errors(graph.indptr, graph.indices, layers, *scratch)
    columns = []
    for c, size in enumerate(layers.size):
        members, weight = layers.members[c, :size], layers.sorted_weight[c, :size]
        partners = np.searchsorted(-weight, weight) - (weight > 0)
        active = partners > 0
        members, weight, partners = members[active], weight[active], partners[active]
        ranked = members[np.lexsort((graph.label_rank[members], -partners))]
        columns.append((int(partners.sum()), members, weight, ranked, np.bincount(partners)))
    columns.sort(key=lambda column: -column[0])

    factors, covered = np.zeros((n, k)), len(graph.indices) // 2 - missed + false
    length = -bernoulli(false, covered) - bernoulli(missed, n * (n - 1) // 2 - covered)
    for c, (_, members, weight, _, classes) in enumerate(columns):
        # Weights are distinct whole numbers, so no product is within rounding of ½.
        factors[members, c] = math.sqrt(0.5) * 2 ** (4 * weight / np.abs(weight).max(initial=1))
        # A nested layer is known once its nodes are sorted into classes of equal degree.
        length += log_multinomial(n, classes) + np.count_nonzero(classes) * math.log(n + 1)
    ranked_labels = [graph.labels(column[3]) for column in columns] + [()] * (k - used)
    return Factorization(graph.nodes, factors, tuple(ranked_labels), missed, false, length)


def _checked(
    graph: Any, name: str, k: int, effort: float, copies: float
) -> tuple[Graph, int, float]:
    k, effort = whole(name, k, least=1, most=10**6), number("effort", effort, above=0)
    graph = as_graph(graph)
    fits_in_memory(
        f"{name} = {k:,} on {graph.n:,} nodes", (60 + 8 * copies) * graph.n * k, f"lower {name}"
    )
    return graph, k, effort


def nested_factorization(
    graph: Any, k: int, *, effort: float = 1, rng: Seed = None
) -> Factorization:
    """Find a nonnegative B with k columns for which thr(B ⊠ Bᵀ) is close to the adjacency matrix.

    The search is simulated annealing, so the error is low but not certain to be the least. It
    needs no n × n array. The diagonal is ignored, and weights, direction and repeats are dropped.

    Parameters
    ----------
    effort
        Time is proportional to it. At 1, a run takes seconds on graphs of up to 100,000 edges.

    Examples
    --------
    >>> found = sc.nested_factorization(nx.barbell_graph(4, 0), 3, rng=0)
    >>> found
    Factorization(8 nodes, k=3, error=0: 0 missed, 0 false)
    >>> found.factors.shape
    (8, 3)
    """
    graph, k, effort = _checked(graph, "k", k, effort, 1)
    used = min(k, graph.n)
    layers = Search(graph, used, rng).run(Layers.empty(graph.n, used), effort)
    return _record(graph, layers, k)


def nested_path(
    graph: Any, max_k: int, *, effort: float = 0.2, rng: Seed = None
) -> FactorizationPath:
    """Factorize with 1 to `max_k` layers, and choose k by minimum description length.

    Each k gets `effort`, as in `nested_factorization`, and may start from the result before it,
    so the error never rises.

    Examples
    --------
    >>> sc.nested_path(nx.path_graph(5), 2, rng=0).errors
    array([2, 0])
    """
    graph, max_k, effort = _checked(
        graph, "max_k", max_k, effort, whole("max_k", max_k, least=1) / 2
    )
    generator, layers, found = np.random.default_rng(rng), Layers.empty(graph.n, 0), []
    for k in progress(range(1, max_k + 1), "Adding layers"):
        more = Layers.empty(graph.n, 1)
        weight = np.hstack([layers.weight, more.weight])
        start = Layers._make([weight, *map(np.concatenate, zip(layers[1:], more[1:], strict=True))])
        layers = Search(graph, k, generator).run(start, effort)
        found.append(_record(graph, layers, k))
    no_layers = _record(graph, Layers.empty(graph.n, 0), 0)
    lengths = [factorization.description_length for factorization in (no_layers, *found)]
    return FactorizationPath(tuple(found), int(np.argmin(lengths)))
