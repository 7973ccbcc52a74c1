"""GPA angles against the literal rule, and gap communities against their null law."""

import numpy as np
import pytest
from scipy import stats

import softcomm_lite as sc

from . import naive

RUNS = 8000


def least_pvalue(first, second):
    """Compare two samples of runs on several summaries, with Bonferroni's correction."""

    def summaries(theta):
        last = sc.angular_distance(theta[:, -1:], theta[:, :-1])
        spread = sc.angular_distance(theta[:, :, None], theta[:, None, :])
        nearest = np.sort(spread, axis=2)[:, :, 1].mean(axis=1)
        return theta[:, -1], last[:, 0], last.min(axis=1), spread.mean(axis=(1, 2)), nearest

    pairs = zip(summaries(first), summaries(second), strict=True)
    return 5 * min(stats.ks_2samp(a, b).pvalue for a, b in pairs)


def fast(n, gamma, initial, rng):
    return np.array([sc.gpa_angles(n, gamma, initial, rng=rng) for _ in range(RUNS)])


@pytest.mark.parametrize(
    ("n", "gamma", "initial"),
    [(2, 2.5, 0), (4, 2.1, 0.1), (4, 8, 0), (12, 2.5, 0), (12, 3, 1), (30, 2.5, 0.1)],
)
def test_law_is_the_literal_rule(n, gamma, initial, rng):
    literal = naive.gpa_angles(n, gamma, initial, RUNS, rng)
    assert least_pvalue(fast(n, gamma, initial, rng), literal) > 1e-3


@pytest.mark.parametrize(
    "wrong",
    [
        {"gamma": 2.5, "initial": 0.1, "candidates": lambda i: 2 * i},
        {"gamma": 2.5, "initial": 0.13},
        {"gamma": 2.8, "initial": 0.1},
    ],
)
def test_the_comparison_catches_a_slightly_wrong_rule(wrong, rng):
    other = naive.gpa_angles(12, runs=RUNS, rng=rng, **wrong)
    assert least_pvalue(fast(12, 2.5, 0.1, rng), other) < 1e-3


@pytest.mark.parametrize(("gamma", "initial"), [(2.0001, 0), (2.5, 0), (50, 0), (3, 1e300)])
def test_range_and_seed(gamma, initial):
    theta = sc.gpa_angles(50_000, gamma, initial, rng=1)
    assert theta.min() >= 0 and theta.max() < 2 * np.pi
    assert np.array_equal(theta, sc.gpa_angles(50_000, gamma, initial, rng=1))


@pytest.mark.parametrize(
    ("n", "level"), [(2, 0.05), (7, 0.05), (300, 0.05), (300, 0.5), (60, 0.01)]
)
def test_uniform_angles_split_at_the_stated_rate(n, level, rng):
    draws = rng.uniform(0, 2 * np.pi, (5000, n))
    split = sum(int(sc.gap_communities(theta, level=level).any()) for theta in draws)
    assert stats.binomtest(split, len(draws), level).pvalue > 1e-3
    assert stats.binomtest(split, len(draws), 1.9 * level).pvalue < 1e-3


def test_gap_communities_are_the_planted_arcs(rng):
    truth = rng.integers(3, size=300)
    theta = 2 * truth + rng.uniform(-0.3, 0.3, 300)  # one arc straddles angle 0
    for labels in sc.gap_communities(theta), sc.gap_communities(theta, count=3):
        assert set(labels) == {0, 1, 2}
        assert len(set(zip(truth, labels, strict=True))) == 3
    assert sc.gap_communities([1, 1, 1]).tolist() == [0, 0, 0]
    assert sc.gap_communities([]).shape == (0,)
