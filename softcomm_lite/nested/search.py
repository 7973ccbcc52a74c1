"""The search around the sweeps: anneal from scratch, then rebuild one layer at a time."""

import math

import numpy as np

from .._checks import Floats, Ints, Seed
from .._compiled import new_state
from .._graph import Graph
from .._progress import progress
from .anneal import ABSENT, Layers, count_errors, respace, sweep

# At effort 1 the search gets about this many steps of work, within these many sweeps.
# Work, not time, so that a seed gives the same result however busy the machine is.
WORK, FEWEST_SWEEPS, MOST_SWEEPS = 2.5e9, 250, 20_000
WORK_PER_CALL = 2e7  # a kernel cannot be interrupted, so each call is short
COLD = 0.18
QUENCH = [0.12, 0.12, 0.01, 0.01]


class Search:
    def __init__(self, graph: Graph, k: int, rng: Seed) -> None:
        self.graph, self.k, self.generator = graph, k, np.random.default_rng(rng)
        self.missed, self.lone = np.zeros(graph.n, np.int64), np.zeros(k, np.int64)
        self.sweep_work = float((2 * len(graph.indices) + 20 * graph.n) * k)
        self.sweeps_done = 0
        self.prize = np.ones(len(graph.indices), np.int8)

    def error(self, layers: Layers) -> int:
        """Count the wrong pairs, and bring `missed` and `lone` up to date."""
        return sum(
            count_errors(self.graph.indptr, self.graph.indices, layers, self.missed, self.lone)
        )

    def anneal(self, layers: Layers, hot: float, sweeps: int) -> None:
        temperatures: Floats = np.concatenate([np.geomspace(hot, COLD, sweeps), QUENCH])
        calls = math.ceil(self.sweep_work * len(temperatures) / WORK_PER_CALL)
        for some in np.array_split(temperatures, min(calls, len(temperatures))):
            nodes = self.generator.permutation(self.graph.n)
            for part in np.array_split(nodes, math.ceil(calls / len(temperatures))):
                sweep(
                    self.graph.indptr,
                    self.graph.indices,
                    self.prize,
                    layers,
                    part,
                    some,
                    new_state(self.generator),
                )
            respace(layers)
            self.sweeps_done += len(some)
            self.bar.update(min(self.sweeps_done, self.bar.total) - self.bar.n)

    def make_star(self, layers: Layers, c: int, hub: int) -> Ints:
        """Make layer c a hub and its neighbours, and return the neighbours."""
        leaves = self.graph.indices[self.graph.indptr[hub] : self.graph.indptr[hub + 1]]
        self.clear(layers, c)
        layers.size[c] = size = len(leaves) + 1
        layers.members[c, :size] = members = np.append(hub, leaves)
        layers.sorted_weight[c, :size] = layers.weight[members, c] = np.append(
            size, -np.arange(1, size)
        )
        return leaves

    def clear(self, layers: Layers, c: int) -> None:
        layers.weight[layers.members[c, : layers.size[c]], c] = ABSENT
        layers.size[c] = 0

    def fill_with_stars(self, layers: Layers) -> None:
        """Give each empty layer the node that misses most edges. n - 1 stars cover any graph."""
        self.error(layers)
        for c in np.flatnonzero(layers.size == 0).tolist():
            hub = int(self.missed.argmax())
            if self.missed[hub] <= 0:
                break
            self.missed[self.make_star(layers, c, hub)] -= 1
            self.missed[hub] = 0

    def rebuild(self, layers: Layers) -> None:
        """Swap a layer, most often one that does little, for a star where edges are missed."""
        self.error(layers)
        weakest = np.argsort(self.lone, kind="stable")
        c = weakest[int(self.k * self.generator.random() ** 3)]
        if self.generator.random() < 0.5 or not self.missed.any():
            self.clear(layers, c)
            self.error(layers)
        if self.missed.any():
            chance = self.missed**2.0
            self.make_star(layers, c, self.generator.choice(self.graph.n, p=chance / chance.sum()))

    def insist(self, layers: Layers) -> None:
        """Raise the price of one missed edge for a while, which forces others to make room."""
        self.error(layers)
        if self.missed.any():
            indptr, indices = self.graph.indptr, self.graph.indices
            i = self.generator.choice(np.flatnonzero(self.missed))
            row = indices[indptr[i] : indptr[i + 1]]
            j = self.generator.choice(row[(layers.weight[i] + layers.weight[row]).max(axis=1) <= 0])
            for a, b in (i, j), (j, i):
                self.prize[indptr[a] + np.searchsorted(indices[indptr[a] : indptr[a + 1]], b)] = 20

    def run(self, start: Layers, effort: float) -> Layers:
        """Return the best layers found, whose error is no more than that of `start`."""
        budget = effort * min(max(WORK / max(self.sweep_work, 1), FEWEST_SWEEPS), MOST_SWEEPS)
        self.bar = progress(None, "Factorizing", total=int(budget))
        best = start.copy()
        self.fill_with_stars(best)
        if self.error(best):
            self.anneal(best, 0.01, 0)
        least = self.error(best)
        # Hot enough to melt a layer: a node's errors vary like the root of its degree.
        hottest = 0.3 + 0.45 * math.sqrt(len(self.graph.indices) / max(self.graph.n, 1))
        while least and self.sweeps_done < budget:
            if self.sweeps_done < 0.3 * budget:
                trial = Layers.empty(self.graph.n, self.k)
                self.fill_with_stars(trial)
                hot, sweeps = (
                    hottest * self.generator.uniform(0.6, 1.3),
                    max(budget * 0.08, min(60, budget / 4)),
                )
            else:
                trial = best.copy()
                # With only a few errors left, the layers are right and a detail is stuck.
                if self.generator.random() < (0.25 if least < 10 else 0.7):
                    self.rebuild(trial)
                elif least < 10:
                    self.insist(trial)
                hot = 0.22 * (hottest / 0.22) ** self.generator.random()
                sweeps = max(budget * 0.06 * self.generator.random(), 12)
            self.anneal(trial, hot, int(min(sweeps, MOST_SWEEPS)))
            self.prize[:] = 1
            if (error := self.error(trial)) <= least:
                best, least = trial, error
        self.bar.close()
        return best
