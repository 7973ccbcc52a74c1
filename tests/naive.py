"""Slow, obviously right versions of the package's algorithms."""

import itertools
import math
from fractions import Fraction

import numpy as np

TAU = 2 * np.pi


def probabilities(theta, kappa, beta, mu, rows=slice(None)):
    """Eq. 1, as a matrix."""
    theta, kappa = np.asarray(theta, float), np.asarray(kappa, float)
    angle = np.abs(theta[rows, None] - theta) % TAU
    distance = np.minimum(angle, TAU - angle) * len(theta) / TAU
    with np.errstate(all="ignore"):
        p = 1 / (1 + (distance / (mu * np.outer(kappa[rows], kappa))) ** beta)
    p[np.arange(len(p)), np.arange(len(theta))[rows]] = 0
    return np.nan_to_num(p)


def gpa_angles(n, gamma, initial, runs, rng, candidates=lambda i: i):
    """The paper's rule, for many runs at once."""
    theta = np.empty((runs, n))
    for i in range(1, n + 1):
        phi = rng.uniform(0, TAU, (runs, candidates(i)))
        weight = np.full(phi.shape, float(initial))
        for s in range(1, i):
            angle = np.abs(phi - theta[:, [s - 1]])
            limit = 2 / (s ** (1 / (gamma - 1)) * i ** ((gamma - 2) / (gamma - 1)))
            weight += np.minimum(angle, TAU - angle) < limit
        weight[weight.sum(axis=1) == 0] = 1
        running = weight.cumsum(axis=1)
        chosen = (running < rng.random((runs, 1)) * running[:, -1:]).sum(axis=1)
        theta[:, i - 1] = phi[np.arange(runs), chosen]
    return theta


def hidden_degrees(theta, targets, beta, mu, tol, rng):
    """The paper's random update."""
    kappa = np.array(targets, float)
    while np.abs(probabilities(theta, kappa, beta, mu).sum(axis=1) / targets - 1).max() >= tol:
        for i in rng.integers(len(theta), size=len(theta)):
            expected = probabilities(theta, kappa, beta, mu, [i]).sum()
            kappa[i] = abs(kappa[i] + (targets[i] - expected) * rng.uniform(0, 0.1))
    return kappa


def is_feasible(degrees):
    """Erdős and Gallai's inequalities."""
    d = sorted(degrees, reverse=True)
    return all(
        sum(d[:k]) <= k * (k - 1) + sum(min(x, k) for x in d[k:]) + 1e-9
        for k in range(1, len(d) + 1)
    )


def core_tail_mask(n, core, tail):
    """The area under the hyperbola through (core, core) and (n - 1, tail), in whole numbers."""
    scale = math.lcm(Fraction(core).denominator, Fraction(tail).denominator)
    core, tail, last = int(core * scale), int(tail * scale), (n - 1) * scale
    i, j = np.indices((n, n)).astype(object if scale > 1 else int) * scale
    a, b = core**2 - last * tail, last + tail - 2 * core
    return (np.minimum(i, j) <= tail) | (b * (i * j - core**2) + a * (i + j - 2 * core) <= 0)


def bernoulli(values):
    ones, size = int(np.sum(values)), len(values)
    return sum(count * math.log(count / size) for count in (ones, size - ones) if count)


def shape_log_likelihood(adjacency, mask):
    upper = np.triu_indices(len(adjacency), 1)
    values, inside = adjacency[upper], mask[upper]
    if inside.all() or not inside.any() or values[inside].mean() <= values[~inside].mean():
        return bernoulli(values)
    return bernoulli(values[inside]) + bernoulli(values[~inside])


def owners(model):
    """For each pair, the community that it counts for, or -1."""
    position = {label: i for i, label in enumerate(model.nodes)}
    owner = np.full((len(position),) * 2, -1)
    for c in reversed(model.order):
        community = model.communities[c]
        for i, j in np.argwhere(community.shape.mask()):
            owner[position[community.nodes[i]], position[community.nodes[j]]] = c
    return owner


def best_match_f1(truth, found):
    f1 = [[2 * len(set(a) & set(b)) / (len(a) + len(b)) for b in found] for a in truth]
    return (np.max(f1, axis=0).mean() + np.max(f1, axis=1).mean()) / 2


def is_nested(matrix):
    rows = [set(np.flatnonzero(row)) for row in matrix]
    return all(a <= b or b <= a for a, b in itertools.combinations(rows, 2))


def nested_graphs(n):
    """Every thr(x xᵀ) on n nodes, as a bit mask over pairs: add isolated or dominating nodes."""
    bit = {pair: 1 << b for b, pair in enumerate(itertools.combinations(range(n), 2))}
    graphs = set()
    for order in itertools.permutations(range(n)):
        stars = [sum(bit[min(u, v), max(u, v)] for u in order[:i]) for i, v in enumerate(order)]
        for chosen in itertools.product((0, 1), repeat=n - 1):
            graphs.add(sum(itertools.compress(stars[1:], chosen)))
    return np.array(sorted(graphs))


def least_factorization_error(adjacency, k, layers):
    target = sum(int(x) << b for b, x in enumerate(adjacency[np.triu_indices(len(adjacency), 1)]))
    unions = layers
    for _ in range(k - 1):
        unions = np.unique(unions[:, None] | layers)
    return int(np.bitwise_count(unions ^ target).min())


def factorization_error(adjacency, factors):
    covered = (factors[:, None, :] * factors[None, :, :]).max(axis=2) >= 0.5
    return int(np.triu(covered != (adjacency > 0), 1).sum())


def planted_layers(n, k, rng, noise=0.0):
    """A union of k nested layers on random nodes, with a share of pairs flipped; and its B."""
    factors = np.zeros((n, k))
    for column in factors.T:
        members = rng.choice(n, rng.integers(n // 5, n // 2), replace=False)
        column[members] = rng.uniform(0, 1.1, len(members))
    upper = np.triu(
        ((factors[:, None] * factors).max(axis=2) >= 0.5) ^ (rng.random((n, n)) < noise), 1
    )
    return upper | upper.T, factors


def order_score(first, second):
    """The C-score on ranks: the share of pairs whose short way round agrees, up to reflection."""
    n = len(first)
    a, b = (np.argsort(np.argsort(theta)) for theta in (first, second))
    agree = ((a[:, None] - a) % n < n / 2) == ((b[:, None] - b) % n < n / 2)
    share = agree[np.triu_indices(n, 1)].mean()
    return max(share, 1 - share)


def s1_log_likelihood(adjacency, theta, kappa, beta, mu):
    upper = np.triu_indices(len(theta), 1)
    p, linked = probabilities(theta, kappa, beta, mu)[upper], adjacency[upper] > 0
    return np.log(p[linked]).sum() + np.log1p(-p[~linked]).sum()
