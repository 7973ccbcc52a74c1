"""Heat-bath sweeps over the entries of B, touching only edges and covered pairs.

A layer gives some nodes a weight, the logarithm of their entry, and covers the pairs whose
weights sum to more than 0. So a node covers a prefix of the layer's other nodes, sorted by weight.
With all else fixed, one pass down that list gives the error of every prefix. The pass stops once
the node's remaining edges could no longer pay for the non-edges on the way.
"""

import math
from typing import NamedTuple

import numpy as np

from .._checks import Floats, Ints
from .._compiled import inlined, kernel, uniform

ABSENT = -np.inf
# A move shifts the nodes that it passes. Past this rank that is too slow to spend on chance, so
# those nodes move only when it lowers the error.
ANNEALED_RANKS = 1024


class Layers(NamedTuple):
    """`weight[i, c]` of node i in layer c; each layer's nodes and their weights, heaviest first."""

    weight: Floats
    members: Ints
    sorted_weight: Floats
    size: Ints

    @classmethod
    def empty(cls, n: int, k: int) -> "Layers":
        return cls(
            np.full((n, k), ABSENT),
            np.zeros((k, n), np.int32),
            np.zeros((k, n)),
            np.zeros(k, np.int64),
        )

    def copy(self) -> "Layers":
        return Layers._make(part.copy() for part in self)


@inlined
def _heavier(sorted_weight: Floats, c: int, size: int, bound: float) -> int:
    """How many of a layer's nodes weigh more than `bound`."""
    low, high = 0, size
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if sorted_weight[c, middle] > bound else (low, middle)
    return low


@kernel
def place(layers: Layers, node: int, c: int, new: float) -> None:
    """Set one weight, and keep its layer sorted."""
    weight, members, sorted_weight, size = layers
    at = size[c]
    if weight[node, c] == ABSENT:
        size[c] += 1
    else:
        at = _heavier(sorted_weight, c, size[c], weight[node, c])
        while members[c, at] != node:
            at += 1
    while at > 0 and sorted_weight[c, at - 1] < new:
        members[c, at], sorted_weight[c, at] = members[c, at - 1], sorted_weight[c, at - 1]
        at -= 1
    while at + 1 < size[c] and sorted_weight[c, at + 1] > new:
        members[c, at], sorted_weight[c, at] = members[c, at + 1], sorted_weight[c, at + 1]
        at += 1
    members[c, at], sorted_weight[c, at], weight[node, c] = node, new, new
    size[c] -= new == ABSENT


@kernel
def respace(layers: Layers) -> None:
    """Replace weights by ±1, ±2, ... in order of size. No pair changes, and none is near a tie."""
    weight, members, sorted_weight, size = layers
    for c in range(len(size)):
        top, bottom = 0, size[c] - 1
        for level in range(size[c], 0, -1):
            if sorted_weight[c, top] + sorted_weight[c, bottom] > 0:
                weight[members[c, top], c] = sorted_weight[c, top] = level
                top += 1
            else:
                weight[members[c, bottom], c] = sorted_weight[c, bottom] = -level
                bottom -= 1


@kernel
def count_errors(
    indptr: Ints, indices: Ints, layers: Layers, missed: Ints, lone: Ints
) -> tuple[int, int]:
    """Return the missed edges and the false pairs.

    Also fill in each node's `missed` edges, and for each layer the errors that it `lone`ly spares.
    """
    weight, members, sorted_weight, size = layers
    n = len(weight)
    seen, linked, owner = np.zeros(n, np.int32), np.zeros(n, np.int32), np.zeros(n, np.int32)
    false, lone[:] = 0, 0
    for i in range(n):
        missed[i] = indptr[i + 1] - indptr[i]
        for e in range(indptr[i], indptr[i + 1]):
            linked[indices[e]] = i + 1
        for c in range(len(size)):
            for rank in range(size[c]):
                if sorted_weight[c, rank] + weight[i, c] <= 0:
                    break
                j = members[c, rank]
                if j == i:
                    continue
                worth = 1 if linked[j] == i + 1 else -1
                if seen[j] != i + 1:
                    seen[j], owner[j] = i + 1, c
                    missed[i] -= worth > 0
                    false += worth < 0
                    lone[c] += worth
                elif owner[j] >= 0:
                    lone[owner[j]] -= worth
                    owner[j] = -1
    return int(missed.sum()) // 2, false // 2


@kernel
def sweep(
    indptr: Ints,
    indices: Ints,
    prize: Ints,
    layers: Layers,
    nodes: Ints,
    temperatures: Floats,
    state: np.uint64,
) -> None:
    """At each temperature, draw every weight of `nodes` afresh. Missing edge e costs `prize[e]`."""
    weight, members, sorted_weight, size = layers
    n, k = weight.shape
    # For the node in hand: what covering j is worth, and how many layers cover it.
    worth, cover = np.full(n, -1, np.int8), np.zeros(n, np.int32)
    gains, length, boltzmann = np.empty(n + 1, np.int32), np.empty(k, np.int64), np.empty(65)
    reachable = np.empty(k, np.int64)
    for temperature in temperatures:
        slack = min(int(6 * temperature), 63)
        for step in range(65):
            boltzmann[step] = math.exp(-step / temperature) if step <= slack else 0.0
        for i in nodes:
            for c in range(k):
                reachable[c] = length[c] = 0
                if weight[i, c] != ABSENT:
                    length[c] = _heavier(sorted_weight, c, size[c], -weight[i, c])
                    for rank in range(length[c]):
                        cover[np.uint32(members[c, rank])] += 1
            for e in range(indptr[i], indptr[i + 1]):
                j = np.uint32(indices[e])
                worth[j] = prize[e]
                for c in range(k):
                    reachable[c] += prize[e] if weight[j, c] != ABSENT else 0
            worth[i] = 0

            for c in range(k):
                if reachable[c] == 0 and weight[i, c] == ABSENT and size[c]:
                    continue
                for rank in range(length[c]):
                    cover[np.uint32(members[c, rank])] -= 1
                # gains[r] is the fall in error from covering the r heaviest nodes.
                gain, best, left, count = 0, 0, reachable[c], 0
                gains[0] = 0
                while count < size[c] and gain + left >= best - slack:
                    j = np.uint32(members[c, count])
                    left -= max(worth[j], 0)
                    gain += worth[j] if cover[j] == 0 else 0
                    best = max(best, gain)
                    count += 1
                    gains[count] = gain
                deep = size[c] > ANNEALED_RANKS and weight[i, c] < sorted_weight[c, ANNEALED_RANKS]
                if deep and length[c] <= count and gains[length[c]] == best:
                    for rank in range(length[c]):
                        cover[np.uint32(members[c, rank])] += 1
                    continue
                total = 0.0
                for r in range(count + 1):
                    total += boltzmann[np.uint64(min(best - gains[r], 64))]
                state, u = uniform(state)
                u *= total
                r = 0
                while r < count:
                    u -= boltzmann[np.uint64(min(best - gains[r], 64))]
                    if gains[r] == best if deep else u < 0:
                        break
                    r += 1

                # Any weight that covers just that prefix will do; a random one keeps ties moving.
                state, u = uniform(state)
                if size[c] == 0:
                    new = 1.0
                elif r == 0:
                    new = ABSENT
                else:
                    low = -sorted_weight[c, r - 1]
                    high = (
                        -sorted_weight[c, r]
                        if r < size[c]
                        else low + 2 * max(sorted_weight[c, 0] - low, 0.0) + 2
                    )
                    new = low + (u / 64 if deep else u) * (high - low)
                if new != weight[i, c]:
                    place(layers, i, c, new)
                length[c] = _heavier(sorted_weight, c, size[c], -new)
                for rank in range(length[c]):
                    cover[np.uint32(members[c, rank])] += 1

            for c in range(k):
                for rank in range(length[c]):
                    cover[np.uint32(members[c, rank])] = 0
            for e in range(indptr[i], indptr[i + 1]):
                worth[indices[e]] = -1
            worth[i] = -1
        if len(temperatures) > 1:
            respace(layers)
