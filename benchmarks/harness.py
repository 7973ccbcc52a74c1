"""How a benchmark is declared and timed."""

import time
from collections.abc import Callable
from dataclasses import dataclass

Call = Callable[[], object]


@dataclass(frozen=True)
class Race:
    """One row of the Performance page: our call beside a peer's, on the same input.

    `target` is the least acceptable peer time / our time: 100 for "100× faster", 0.1 for
    "within 10×". A peer's time is taken once for each distinct `peer` object.
    """

    name: str
    ours: Call
    peer_name: str
    peer: Call
    target: float | None = None


def best_time(call: Call, budget: float = 1.0) -> float:
    """Return the least wall time over repeats that last about `budget` seconds in all."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 200:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)
