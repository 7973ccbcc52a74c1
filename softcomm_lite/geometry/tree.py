"""Trees over the circle whose cells summarise their nodes, for the sums of `pair_sums`.

A node has an angle and a strength a = β log(reach), so that a pair's odds are
y = exp(a_i + a_j) / distance^β. Nodes of similar strength form a layer, and each layer has a tree.
"""

from typing import NamedTuple

import numpy as np

from .._checks import Floats, Ints
from .._compiled import kernel, vector_kernel
from .._vector_math import exp

ORDER = 8  # terms of the expansion in angle, and one vector register of floats
SPAN = 6
# Rows of `Forest.nodes`, and columns of `Forest.cells` and `Forest.links`.
ANGLE, STRENGTH, WEIGHT, DEGREE, SLOPE, ENERGY, FORCE = range(7)
CENTRE, RADIUS, TOP = range(3)
START, STOP, CHILD = range(3)


class Forest(NamedTuple):
    """The trees of one arc. Cells 0 to `roots - 1` are roots; children are CHILD and CHILD + 1.

    With u = (angle - CENTRE) / RADIUS and w = exp(strength - TOP), `moments[c, k, m]` sums
    w^(k+1) u^m over cell c. `field[c, k]` is a polynomial in u: times w^(k+1), it is the sum of
    y^(k+1) over the distant nodes that the cell has met.
    """

    nodes: Floats
    rank: Ints
    cells: Floats
    links: Ints
    moments: Floats
    field: Floats
    roots: int


@kernel
def _split(nodes: Floats, rank: Ints, leaf: int, roots: int, cells: Floats, links: Ints) -> int:
    """Halve cells by angle until they are small, and return the number of cells."""
    c, count = 0, roots
    while c < count:
        start, stop = links[c, START], links[c, STOP]
        left, right = nodes[ANGLE, start], nodes[ANGLE, stop - 1]
        centre = (left + right) / 2
        cells[c, CENTRE], cells[c, RADIUS] = centre, (right - left) / 2 + 1e-15
        links[c, CHILD] = 0
        # A leaf of a sparse layer must be narrow too, or it would be near everything it spans.
        if stop - start > leaf or rank[stop - 1] - rank[start] > SPAN * leaf:
            low, high = start + 1, stop - 1
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if nodes[ANGLE, middle] < centre else (low, middle)
            cut = low if left < centre else (start + stop) >> 1
            links[c, CHILD] = count
            links[count, START], links[count, STOP] = start, cut
            links[count + 1, START], links[count + 1, STOP] = cut, stop
            count += 2
        c += 1
    return count


@vector_kernel
def _shift(cells: Floats, parent: int, child: int, matrix: Floats) -> float:
    """Fill matrix[m, l], the coefficient of the child's u^l in the parent's u^m.

    Return the factor from the child's w to the parent's.
    """
    offset = (cells[child, CENTRE] - cells[parent, CENTRE]) / cells[parent, RADIUS]
    ratio = cells[child, RADIUS] / cells[parent, RADIUS]
    matrix[0, 0] = 1.0
    for m in range(1, ORDER):
        matrix[m, 0] = offset * matrix[m - 1, 0]
        for n in range(1, ORDER):
            matrix[m, n] = offset * matrix[m - 1, n] + ratio * matrix[m - 1, n - 1]
    return exp(cells[child, TOP] - cells[parent, TOP])


@vector_kernel
def _gather(nodes: Floats, cells: Floats, links: Ints, moments: Floats, matrix: Floats) -> None:
    """Compute moments, from the leaves up."""
    for c in range(len(cells) - 1, -1, -1):
        child = links[c, CHILD]
        if child:
            cells[c, TOP] = max(cells[child, TOP], cells[child + 1, TOP])
            for part in range(child, child + 2):
                w, factor = _shift(cells, c, part, matrix), 1.0
                for k in range(moments.shape[1]):
                    factor *= w
                    for m in range(ORDER):
                        total = 0.0
                        for n in range(ORDER):
                            total += matrix[m, n] * moments[part, k, n]
                        moments[c, k, m] += factor * total
            continue
        top = -np.inf
        for i in range(links[c, START], links[c, STOP]):
            top = max(top, nodes[STRENGTH, i])
        cells[c, TOP] = top
        for i in range(links[c, START], links[c, STOP]):
            u, factor = (nodes[ANGLE, i] - cells[c, CENTRE]) / cells[c, RADIUS], 1.0
            w = nodes[WEIGHT, i] = exp(nodes[STRENGTH, i] - top)
            for k in range(moments.shape[1]):
                factor *= w
                term = factor
                for m in range(ORDER):
                    moments[c, k, m] += term
                    term *= u


@vector_kernel
def _scatter(nodes: Floats, cells: Floats, links: Ints, field: Floats, matrix: Floats) -> None:
    """Pass the far field down to the nodes, where p = y - y² + … and log(1 + y) = y - y²/2 + …"""
    for c in range(len(cells)):
        child = links[c, CHILD]
        if child:
            for part in range(child, child + 2):
                w, factor = _shift(cells, c, part, matrix), 1.0
                for k in range(field.shape[1]):
                    factor *= w
                    for m in range(ORDER):
                        term = factor * field[c, k, m]
                        for n in range(ORDER):
                            field[part, k, n] += term * matrix[m, n]
            continue
        for i in range(links[c, START], links[c, STOP]):
            u, factor = (nodes[ANGLE, i] - cells[c, CENTRE]) / cells[c, RADIUS], -1.0
            for k in range(field.shape[1]):
                factor *= -nodes[WEIGHT, i]
                value, derivative = 0.0, 0.0
                for m in range(ORDER - 1, -1, -1):
                    derivative = derivative * u + value
                    value = value * u + field[c, k, m]
                nodes[DEGREE, i] += factor * value
                nodes[SLOPE, i] += factor * value * (k + 1)
                if len(nodes) > FORCE:
                    nodes[ENERGY, i] += factor * value / (k + 1)
                    nodes[FORCE, i] += factor * derivative / ((k + 1) * cells[c, RADIUS])


def plant(
    angle: Floats, strength: Floats, layer_width: float, leaf: int, powers: int, rows: int
) -> Forest:
    """Build the trees over sorted angles, with `rows` rows for each node."""
    n = len(angle)
    layer = np.minimum((strength - strength.min()) / layer_width, 255).astype(np.uint8)
    rank = np.argsort(layer, kind="stable")
    sizes = np.bincount(layer)
    stops = np.cumsum(sizes[sizes > 0])
    roots = len(stops)
    nodes = np.zeros((rows, n + ORDER))  # padded, so that loops can run in whole vectors
    nodes[ANGLE, :n], nodes[STRENGTH, :n] = angle.take(rank), strength.take(rank)
    cells, links = np.empty((2 * n, 3)), np.empty((2 * n, 3), dtype=np.int32)
    links[:roots, START], links[:roots, STOP] = stops - sizes[sizes > 0], stops
    count = _split(nodes, rank, leaf, roots, cells, links)
    cells, links = cells[:count].copy(), links[:count].copy()
    moments, field = np.zeros((2, count, powers, ORDER))
    _gather(nodes, cells, links, moments, np.zeros((ORDER, ORDER)))
    return Forest(nodes, rank, cells, links, moments, field, roots)


def harvest(forest: Forest, sums: Floats) -> None:
    """Finish the sums of each node, and write them to `sums` in order of angle."""
    _scatter(forest.nodes, forest.cells, forest.links, forest.field, np.zeros((ORDER, ORDER)))
    for row, values in zip(sums, forest.nodes[DEGREE:, :-ORDER], strict=True):
        row[forest.rank] = values
