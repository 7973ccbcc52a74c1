"""Is a matrix nested, in some order of its rows and columns?"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .._checks import Floats, array
from .._graph import as_graph

Labels = tuple[Hashable, ...]


@dataclass(frozen=True, repr=False)
class Nestedness:
    """True if nested. `rows` and `columns` are then the order, and otherwise None.

    If not nested, `witness` is ((r, s), (c, d)): cells (r, c) and (s, d) are 1, and cells (r, d)
    and (s, c) are 0, which no order can mend.

    Examples
    --------
    >>> sc.nested_order([[1, 0], [0, 1]])
    Nestedness(not nested, witness=((0, 1), (0, 1)))
    """

    rows: Labels | None
    columns: Labels | None
    witness: tuple[Labels, Labels] | None

    def __bool__(self) -> bool:
        return self.witness is None

    def __repr__(self) -> str:
        if self.rows is None or self.columns is None:
            return f"Nestedness(not nested, witness={self.witness})"
        return f"Nestedness(nested, {len(self.rows):,} rows, {len(self.columns):,} columns)"


def _pattern(matrix: Any) -> sparse.csr_array:
    if sparse.issparse(matrix):
        array("matrix", matrix.tocoo().data)
    else:
        matrix = array("matrix", matrix, ndim=2)
    return sparse.csr_array(matrix != 0).astype(np.int8)


def nested_order(matrix: Any, *, as_adjacency: bool = False) -> Nestedness:
    """Find the order in which each row's ones come first and no row outgrows the one above.

    Any entry that is not zero counts as 1. For a graph, or a square matrix with
    `as_adjacency=True`, the diagonal is ignored and the order is in the graph's labels.

    Examples
    --------
    >>> sc.nested_order([[0, 1, 0], [1, 1, 1]]).columns
    (1, 0, 2)
    >>> bool(sc.nested_order(nx.star_graph(4))), bool(sc.nested_order(nx.path_graph(4)))
    (True, False)
    """
    graph = as_graph(matrix) if as_adjacency or hasattr(matrix, "edges") else None
    ones = _pattern(matrix) if graph is None else graph.adjacency
    row_ties, column_ties = map(np.arange, ones.shape) if graph is None else [graph.label_rank] * 2
    rows = np.lexsort((row_ties, -np.diff(ones.indptr)))
    columns = np.lexsort((column_ties, -np.bincount(ones.indices, minlength=ones.shape[1])))

    def named(positions: Any) -> Labels:
        return tuple(positions.tolist()) if graph is None else graph.labels(positions)

    # Containment is transitive, so each row need only lie within the one above it.
    change = (ones[rows[1:]] - ones[rows[:-1]]).tocoo()
    step, column = change.row, change.col
    counted = (graph is None) | ((column != rows[step]) & (column != rows[step + 1]))
    gained = np.flatnonzero(counted & (change.data > 0))
    if not len(gained):
        return Nestedness(named(rows), named(columns), None)
    at = step[gained[0]]
    # The upper row is no shorter, so it has a one that the lower row lacks, too.
    lost = np.flatnonzero(counted & (change.data < 0) & (step == at))
    return Nestedness(None, None, (named(rows[at : at + 2]), named(column[[lost[0], gained[0]]])))


def nested_factors(matrix: Any) -> tuple[Floats, Floats]:
    """Nonnegative x and y with thr(x yᵀ) equal to a nested matrix, in the order it came in.

    x is the row sums, and y is 1 / (2 j + 1) for the column of rank j, so nothing can overflow.

    Examples
    --------
    >>> x, y = sc.nested_factors([[0, 1], [1, 1]])
    >>> sc.thr(np.outer(x, y))
    array([[0, 1],
           [1, 1]])
    """
    ones = _pattern(matrix)
    found = nested_order(ones)
    if found.columns is None:
        raise ValueError(f"matrix is not nested: see the rows and columns {found.witness}")
    return np.diff(ones.indptr).astype(float), 1 / (2.0 * np.argsort(np.array(found.columns)) + 1)
