"""The internal form of a graph, and the one function that makes it from what users bring."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse

from ._checks import Ints, array


def _sort_key(label: Any) -> tuple[int, Any]:
    if isinstance(label, tuple):
        return 2, tuple(map(_sort_key, label))
    if isinstance(label, frozenset):
        return 3, tuple(sorted(map(_sort_key, label)))
    if isinstance(label, Real):
        return 0, label
    return (1, label) if isinstance(label, str) else (4, repr(label))


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A simple undirected graph on 0..n-1, with the caller's labels in `nodes`.

    The neighbours of i are `indices[indptr[i]:indptr[i + 1]]`, sorted. Both arrays are int64.
    """

    nodes: Sequence[Hashable]
    indptr: Ints
    indices: Ints

    @classmethod
    def from_pairs(cls, nodes: Sequence[Hashable], first: Ints, second: Ints) -> "Graph":
        """Build from pairs of positions in `nodes`, dropping loops, direction and repeats."""
        n = len(nodes)
        keep = first != second
        pairs = np.ones(np.count_nonzero(keep), dtype=bool), (first[keep], second[keep])
        matrix = sparse.csr_array(pairs, shape=(n, n))
        matrix = matrix + matrix.T
        matrix.sort_indices()
        return cls(nodes, matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64))

    @classmethod
    def without_edges(cls, nodes: Sequence[Hashable]) -> "Graph":
        return cls.from_pairs(nodes, np.arange(0), np.arange(0))

    @property
    def n(self) -> int:
        return len(self.nodes)

    @cached_property
    def degrees(self) -> Ints:
        return np.diff(self.indptr)

    @cached_property
    def edges(self) -> Ints:
        """Each edge once, as a row (i, j) with i < j."""
        rows = np.repeat(np.arange(self.n), self.degrees)
        return np.column_stack([rows, self.indices])[rows < self.indices]

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        ones = np.ones(len(self.indices))
        return sparse.csr_array((ones, self.indices, self.indptr), shape=(self.n, self.n))

    def to_networkx(self) -> nx.Graph:
        graph = nx.empty_graph(self.nodes)
        graph.add_edges_from(zip(*map(self.labels, self.edges.T), strict=True))
        return graph

    def __repr__(self) -> str:
        return f"Graph({self.n:,} nodes, {len(self.indices) // 2:,} edges)"

    @cached_property
    def _position(self) -> dict[Hashable, int]:
        return {label: i for i, label in enumerate(self.nodes)}

    @cached_property
    def label_rank(self) -> Ints:
        """Each node's place when the labels are sorted, whatever order they came in."""
        if isinstance(self.nodes, range):
            return np.arange(self.n)
        keys: Any = self.nodes
        if len(set(map(type, keys))) > 1 or not isinstance(next(iter(keys), 0), int | str):
            keys = [_sort_key(label) for label in keys]
        return np.argsort(np.array(sorted(range(self.n), key=keys.__getitem__), dtype=np.int64))

    def in_label_order(self) -> "Graph":
        """The same graph with its nodes sorted by label."""
        rank = self.label_rank
        if (rank == np.arange(self.n)).all():
            return self
        return Graph.from_pairs(self.labels(np.argsort(rank)), *rank[self.edges.T])

    def positions(self, labels: Iterable[Hashable]) -> Ints:
        """Return the position of each label."""
        try:
            return np.array([self._position[label] for label in labels], dtype=np.int64)
        except KeyError as error:
            hint = f", whose nodes look like {self.nodes[0]!r}" if self.n else ""
            raise ValueError(f"node {error.args[0]!r} is not in the graph{hint}") from None

    def labels(self, positions: Ints) -> tuple[Hashable, ...]:
        """Return the label at each position."""
        return tuple(map(self.nodes.__getitem__, positions.tolist()))


def as_graph(graph: Any) -> Graph:
    """Convert a networkx graph, a square matrix or a generator's record.

    Weights, direction, repeats and loops are dropped. A record has `.nodes` and an (m, 2)
    array `.edges` of positions in `.nodes`. The result has those, `.degrees`, a sparse
    `.adjacency` and `.to_networkx()`. Convert once when many calls share a large graph.

    Examples
    --------
    >>> sc.as_graph(nx.MultiDiGraph([("a", "b"), ("b", "a"), ("a", "a")]))
    Graph(2 nodes, 1 edges)
    """
    if isinstance(graph, Graph):
        return graph
    if isinstance(graph, nx.Graph):
        position = {label: i for i, label in enumerate(graph)}
        neighbours = [row for _, row in graph.adjacency()]
        sources = np.array([position[label] for label, _ in graph.adjacency()], dtype=np.int64)
        first = np.repeat(sources, np.fromiter(map(len, neighbours), np.int64))
        second = np.fromiter(map(position.__getitem__, chain.from_iterable(neighbours)), np.int64)
        return Graph.from_pairs(tuple(position), first, second)
    if isinstance(getattr(graph, "edges", None), np.ndarray):
        return Graph.from_pairs(graph.nodes, graph.edges[:, 0], graph.edges[:, 1])
    if not (sparse.issparse(graph) or isinstance(graph, np.ndarray | list | tuple)):
        raise ValueError(
            "graph must be a networkx graph, a square matrix or a generated network, got "
            f"{type(graph).__name__}; read a file with read_graph(path)"
        )
    matrix: Any = graph if sparse.issparse(graph) else np.asarray(graph)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"graph must be a square matrix, got shape {matrix.shape}; "
            "for a list of edges pass networkx.from_edgelist(edges)"
        )
    if matrix.dtype.kind not in "biuf":
        matrix = array("graph", matrix, ndim=2)
    first, second = matrix.nonzero()
    values = matrix.tocoo().data if sparse.issparse(matrix) else matrix[first, second]
    if not np.isfinite(values).all():
        raise ValueError("graph holds NaN or infinity; write 0 where there is no edge")
    return Graph.from_pairs(range(matrix.shape[0]), first, second)
