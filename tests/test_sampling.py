"""The sampler against Eq. 1, and the whole pipeline."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

import softcomm_lite as sc

from . import naive
from .test_degrees import ANGLE_LAWS


def pvalue(counts, p, runs):
    """χ² over groups of pairs: by probability, and then by node. Bonferroni joins the two."""
    i, j = np.triu_indices(len(p), 1)
    p, surplus = p[i, j], counts[i, j] - runs * p[i, j]
    assert not surplus[(p == 0) | (p == 1)].any()
    level = np.floor(np.log2((p + 1e-12) / (1 - p + 1e-12))).astype(int) + 50
    pvalues = []
    for group in level, i:
        variance = np.bincount(group, runs * p * (1 - p))
        z = np.bincount(group, surplus)[variance > 10] / np.sqrt(variance[variance > 10])
        pvalues.append(stats.chi2.sf(np.sum(z**2), len(z)))
    return 2 * min(pvalues)


def tally(theta, kappa, beta, mu, runs, rng):
    counts = np.zeros((len(theta),) * 2)
    for _ in range(runs):
        i, j = sc.sample_s1(theta, kappa, beta, mu, rng=rng).T
        assert (i < j).all() and len(np.unique(i * len(theta) + j)) == len(i)
        counts[i, j] += 1
    return counts


@pytest.mark.parametrize("law", ANGLE_LAWS)
@pytest.mark.parametrize("beta", [0.2, 0.5, 1, 2.5, 10])
def test_probabilities_are_eq_1(law, beta, rng):
    theta, kappa = ANGLE_LAWS[law](500, rng), sc.power_law_degrees(500, 2.2, 6, rng=rng)
    theta[-4:], kappa[7] = theta[:4], 0
    mu = (
        sc.fit_hidden_degrees(theta, np.full(500, 6), beta).kappa.mean() ** 2
        / 36
        * sc.uniform_mu(500, beta, 6)
    )
    p = naive.probabilities(theta, kappa, beta, mu)
    assert pvalue(tally(theta, kappa, beta, mu, 150, rng), p, 150) > 1e-4


@pytest.mark.parametrize("n", [2, 3, 6])
@pytest.mark.parametrize("spread", [1, 8])
def test_tiny_networks_with_opposite_nodes(n, spread, rng):
    theta, kappa = np.arange(n) * 2 * np.pi / n, np.geomspace(1, spread, n)
    for mu in 0.25 / spread, 1.5 / spread:
        p = naive.probabilities(theta, kappa, 2, mu)
        assert pvalue(tally(theta, kappa, 2, mu, 2000, rng), p, 2000) > 1e-4


@pytest.mark.parametrize(("beta", "mu"), [(2.55, 0.05), (2.5, 0.0508)])
def test_the_comparison_catches_a_slightly_wrong_sampler(beta, mu, rng):
    theta, kappa = rng.uniform(0, 7, 500), sc.power_law_degrees(500, 2.2, 6, rng=rng)
    p = naive.probabilities(theta, kappa, 2.5, 0.05)
    assert pvalue(tally(theta, kappa, beta, mu, 400, rng), p, 400) < 1e-4


def test_edges_are_independent(rng):
    theta, kappa = rng.uniform(0, 7, 100), sc.power_law_degrees(100, 2.5, 6, rng=rng)
    p = naive.probabilities(theta, kappa, 1.5, 0.03)
    sizes = [len(sc.sample_s1(theta, kappa, 1.5, 0.03, rng=rng)) for _ in range(4000)]
    assert np.var(sizes) == pytest.approx((p * (1 - p)).sum() / 2, rel=0.08)


@pytest.mark.parametrize("beta", [0.7, 2.5])
def test_large_network_on_any_number_of_threads(beta, on_one_and_two_threads):
    one, two = on_one_and_two_threads(
        lambda: sc.soft_community_graph(
            80_000, gamma=2.2, beta=beta, initial_attractiveness=0.1, mean_degree=8, rng=1
        )
    )
    assert np.array_equal(one.edges, two.edges)
    assert len(sc.as_graph(one).edges) == len(one.edges)
    expected = sc.expected_degrees(one.theta, one.kappa, beta, one.mu, tol=1e-4)
    for order in np.arange(80_000), np.argsort(one.theta):
        surplus, mean = (
            x[order].reshape(100, -1).sum(axis=1) for x in (one.degrees - expected, expected)
        )
        assert np.abs(surplus / np.sqrt(2 * mean)).max() < 4.5


def test_a_hub_that_the_estimate_misses_is_drawn_whole(rng):
    kappa = np.full(70_000, 1e-3)
    kappa[123] = 1e15
    edges = sc.sample_s1(rng.uniform(0, 7, 70_000), kappa, 3, 1e-3, rng=0)
    assert np.sum(edges == 123) == 69_999


def test_the_record_and_its_networkx_graph():
    network = sc.soft_community_graph(
        300, gamma=2.5, beta=2.5, initial_attractiveness=0, mean_degree=1.5, rng=0
    )
    graph = network.to_networkx()
    assert [degree for _, degree in graph.degree()] == network.degrees.tolist()
    assert graph.nodes[5]["theta"] == network.theta[5] and 0 in network.degrees
    np.testing.assert_allclose(
        naive.probabilities(network.theta, network.kappa, 2.5, network.mu).sum(axis=1),
        network.target_degrees,
        rtol=0.01,
    )
    pair = sc.soft_community_graph(
        2, gamma=2.5, beta=2.5, initial_attractiveness=1, mean_degree=1, rng=0
    )
    assert pair.target_degrees.tolist() == [1, 1]


def test_drawing_a_network_loads_no_plotting_library():
    program = (
        "import sys, softcomm_lite as sc; sc.sample_s1([0, 1], [1, 1], 2, 1);"
        "assert not {'matplotlib', 'ipywidgets', 'networkx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
