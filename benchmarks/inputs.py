"""Inputs that several suites share."""

from functools import partial
from typing import Any

import networkx as nx
import numpy as np

import softcomm_lite as sc

from .harness import Call

SEED = 2027
ORDINARY = {"gamma": 2.5, "beta": 2.5, "initial_attractiveness": 0.1, "mean_degree": 10}


def network(n: int, **changes: float) -> sc.S1Network:
    return sc.soft_community_graph(n, **(ORDINARY | changes), rng=SEED)


def uniform_model(n: int) -> tuple[Any, ...]:
    """The arguments of `sample_s1` for uniform angles, in random order."""
    rng = np.random.default_rng(SEED)
    kappa = rng.permutation(sc.power_law_degrees(n, 2.5, 10, rng=rng))
    return rng.uniform(0, 2 * np.pi, n), kappa, 2.5, sc.uniform_mu(n, 2.5, 10)


def plain(graph: Any) -> nx.Graph:
    return sc.as_graph(graph).to_networkx()


def louvain(graph: nx.Graph) -> Call:
    return partial(nx.community.louvain_communities, graph, weight=None, seed=0)


def planted_shape(n: int, core: int, tail: int, background: float) -> Any:
    nodes = np.random.default_rng(SEED).permutation(n).tolist()
    community = sc.Community(nodes, sc.CoreTail(n, core, tail), 0.7)
    return sc.CommunityModel(range(n), [community], background).sample(rng=SEED)


def compile_everything() -> None:
    graph = network(600)
    sc.embed_s1(graph, effort=0.2)
    sc.find_communities(graph, 2).sample()
    sc.nested_factorization(graph, 2, effort=0.01)
