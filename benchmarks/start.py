"""What the first network costs in a new process."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from .harness import Race, Score, best_time
from .inputs import ORDINARY

FIRST = f"import softcomm_lite as sc; sc.soft_community_graph(1000, **{ORDINARY})"


def python(program: str, **environment: str) -> None:
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | environment)


def benchmarks() -> Iterator[Race | Score]:
    imports = partial(python, "import numba, networkx")
    yield Race(
        "first network, kernels cached",
        partial(python, FIRST),
        "importing numba and networkx",
        imports,
        0.5,
    )
    with tempfile.TemporaryDirectory() as empty:
        seconds = best_time(partial(python, FIRST, NUMBA_CACHE_DIR=empty), budget=1e-9)
    yield Score("seconds to the first network, compiling Part I", seconds, 15)
