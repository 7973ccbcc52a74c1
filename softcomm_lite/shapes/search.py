"""The exact maximum-likelihood shape, by branch and bound.

Shapes grow with core and with tail. So in a box of (core, tail), no shape has more edges than the
largest, or fewer non-edges than the smallest. While the inside is the denser part, the likelihood
rises with its edges and falls with its non-edges, so those two counts bound the whole box.
"""

import math

import numpy as np

from .._checks import Ints
from .._compiled import inlined, kernel, vector_kernel
from .._counting import bernoulli
from .curve import Curve, contains, through

# Up to here n³ is exact in a float, which `_area` relies on.
MAX_MEMBERS = 200_000
# A listed pair is an edge, or a pair that another community owns and this one must not count.
EDGE, TAKEN = range(2)


@inlined
def _score(edges: int, pairs: int, totals: tuple[int, int]) -> float:
    """The log-likelihood of a dense inside and a sparse rest; of one block if it is not denser."""
    all_edges, all_pairs = totals
    if float(edges) * all_pairs <= float(all_edges) * pairs:
        return bernoulli(all_edges, all_pairs)
    return bernoulli(edges, pairs) + bernoulli(all_edges - edges, all_pairs - pairs)


@vector_kernel
def _area(curve: Curve, n: int, core: int) -> int:
    """The number of pairs i < j in a shape. They lie in the rows up to its core."""
    a, b, c = float(curve[0]), float(curve[1]), float(curve[2])
    total = 0.0
    for row in range(np.int32(core + 1)):
        slope = a * row + b
        last = np.floor((c - b * row) / slope) if slope > 0 else n - 1.0
        total += (last if last < n - 1.0 else n - 1.0) - row
    return int(total)


@inlined
def _corner(n: int, first: int, second: int, hycom: bool) -> tuple[Curve, int]:
    """The curve and the area of (core, tail), or of HyCom's (i + 1)(j + 1) ≤ first."""
    curve = (1, 1, first - 1) if hycom else through(n, first, second)
    return curve, _area(curve, n, int(math.sqrt(first)) - 1 if hycom else first)


@kernel
def pack(listed: Ints) -> Ints:
    """Make one integer of each row (i, j, kind), so that a pair moves in one step."""
    packed = np.empty(len(listed), np.int64)
    for row in range(len(listed)):
        packed[row] = np.int64(listed[row, 0]) << 32 | listed[row, 1] << 1 | listed[row, 2]
    return packed


@inlined
def _holds(curve: Curve, pair: int) -> bool:
    return contains(curve, pair >> 32, (pair & 0xFFFFFFFF) >> 1)


@vector_kernel
def _tally(pairs: Ints, small: Curve, large: Curve) -> tuple[int, int, int, int]:
    """Count the edges and the taken pairs in the small shape, and then in the large one."""
    in_small, small_taken, in_large, large_taken = 0, 0, 0, 0
    for row in range(len(pairs)):
        sure, possible = _holds(small, pairs[row]), _holds(large, pairs[row])
        in_small += sure
        in_large += possible
        small_taken += sure & pairs[row] & TAKEN
        large_taken += possible & pairs[row] & TAKEN
    return in_small - small_taken, small_taken, in_large - large_taken, large_taken


@vector_kernel
def _gather_undecided(pairs: Ints, small: Curve, large: Curve) -> None:
    """Move the pairs between the two shapes to the front."""
    front = np.uint64(0)
    for row in range(len(pairs)):
        pair = pairs[row]
        pairs[row], pairs[front] = pairs[front], pair
        front += np.uint64(_holds(large, pair) ^ _holds(small, pair))


@kernel
def search(
    n: int,
    listed: Ints,
    totals: tuple[int, int],
    box: tuple[int, int, int, int],
    hycom: bool,
    best: float,
) -> tuple[float, int, int, int, int]:
    """Find the shape in a box that scores highest, if above `best`; else its first number is -1.

    `listed` holds packed pairs i < j, and is reordered. Returns the score, the shape's two
    numbers, and its edges and pairs.
    """
    found = (best, -1, 0, 0, 0)
    # A box; how many pairs at the front of `listed` are still undecided for it; and how many edges
    # and taken pairs are decided to be in. Work within a box only reorders that front.
    stack = [(box[0], box[1], box[2], box[3], len(listed), 0, 0)]
    while stack:
        low, high, thin, thick, front, sure_edges, sure_taken = stack.pop()
        if not hycom:  # shrink the box until both its corners are valid shapes
            low, thick = max(low, thin), min(thick, high)
            high, thin = min(high, (n - 1 + thick) // 2), max(thin, 2 * low - n + 1)
        if low > high or thin > thick:
            continue
        small, small_area = _corner(n, low, thin, hycom)
        large, large_area = _corner(n, high, thick, hycom)
        counts = _tally(listed[:front], small, large)
        edges, taken = sure_edges + counts[0], sure_taken + counts[1]
        most_edges, small_pairs = sure_edges + counts[2], small_area - taken
        large_pairs = large_area - sure_taken - counts[3]
        if _score(most_edges, most_edges + small_pairs - edges, totals) <= found[0] + 1e-9:
            continue
        small_score = _score(edges, small_pairs, totals)
        large_score = _score(most_edges, large_pairs, totals)
        if small_score > found[0] + 1e-9:
            found = (small_score, low, thin, edges, small_pairs)
        if large_score > found[0] + 1e-9:
            found = (large_score, high, thick, most_edges, large_pairs)
        if high - low + thick - thin <= 1:
            continue
        undecided = counts[2] + counts[3] - counts[0] - counts[1]
        if 3 * undecided < front:  # reordering costs several tallies, so wait until it pays
            _gather_undecided(listed[:front], small, large)
            front, sure_edges, sure_taken = undecided, edges, taken
        if high - low >= thick - thin:
            lower, upper = (
                (low, (low + high) // 2, thin, thick),
                ((low + high) // 2 + 1, high, thin, thick),
            )
        else:
            lower, upper = (
                (low, high, thin, (thin + thick) // 2),
                (low, high, (thin + thick) // 2 + 1, thick),
            )
        for half in (lower, upper) if large_score > small_score else (upper, lower):
            stack.append((half[0], half[1], half[2], half[3], front, sure_edges, sure_taken))
    return found
