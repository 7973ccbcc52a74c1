"""Planting communities, and finding them again."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import softcomm_lite as sc

from . import naive


def test_sampler_gives_each_pair_its_owners_density(rng):
    communities = [
        sc.Community(rng.permutation(14)[:9].tolist(), shape, density)
        for shape, density in [
            (sc.CoreTail(9, 4, 1), 0.8),
            (sc.HyCom(9, -1, 0.05), 0.3),
            (sc.CoreTail.clique(9), 0.55),
        ]
    ]
    model = sc.CommunityModel(range(14), communities, 0.1, order=[1, 0, 2])
    upper = np.triu_indices(14, 1)
    counts = sum(model.sample(rng=rng).adjacency.toarray() for _ in range(2000))[upper]

    def pvalue(densities):
        p = np.array(densities)[naive.owners(model)[upper]]
        return stats.chi2.sf(np.sum((counts - 2000 * p) ** 2 / (2000 * p * (1 - p))), len(p))

    assert pvalue([0.8, 0.3, 0.55, 0.1]) > 1e-3 > pvalue([0.8, 0.33, 0.55, 0.1])


def test_sampler_is_sparse():
    graph = sc.CommunityModel(range(10**6), [], 2e-7).sample(rng=0)
    assert len(graph.edges) == pytest.approx(10**5, rel=0.02)


@pytest.mark.parametrize("k", [7, 20])
def test_planted_communities_are_found_twice_as_well_as_by_louvain(k):
    shortfall = np.zeros(2)
    for seed in range(10):
        truth = sc.plant_communities(k, rng=seed)
        graph, planted = truth.sample(rng=seed), [c.nodes for c in truth.communities]
        memberships = np.bincount(np.concatenate(planted))
        assert 0.08 < np.mean(memberships > 1) < 0.11
        ours = [c.nodes for c in sc.find_communities(graph, rng=seed).communities]
        louvain = nx.community.louvain_communities(graph.to_networkx(), seed=seed)
        shortfall += [1 - naive.best_match_f1(planted, found) for found in (ours, louvain)]
    assert shortfall[0] <= shortfall[1] / 2


@pytest.mark.parametrize(
    ("n", "p"), [(20, 0.3), (60, 0.5), (200, 0.05), (500, 0.002), (1000, 0.01), (150, 0.9)]
)
def test_nothing_is_found_in_a_random_graph(n, p):
    assert sc.find_communities(nx.gnp_random_graph(n, p, seed=n), rng=0).communities == ()


@pytest.mark.parametrize("model", ["hyperbolic", "hycom", "block"])
def test_given_k_the_result_is_the_fit_of_its_own_communities(model):
    graph = nx.les_miserables_graph()
    found = sc.find_communities(graph, 4, model=model, rng=0)
    assert len(found.communities) == 4
    assert (
        sc.fit_communities(graph, found.communities, model=model).communities == found.communities
    )


@pytest.mark.parametrize("name", ["email", "erdos", "jazz", "polbooks"])
def test_likelihood_beats_louvains_at_the_same_k(name, real_data):
    graph = sc.datasets.load(name)
    louvain = nx.community.louvain_communities(graph, weight=None, seed=0)
    ours = sc.find_communities(graph, len(louvain), rng=0)
    assert ours.log_likelihood > sc.fit_communities(graph, louvain).log_likelihood
