"""Solve "expected degree = target" for the strengths a = β log(reach).

The equations say that the gradient of the convex Σ log(1 + y_ij) - Σ k_i a_i is zero.
"""

import math

import numpy as np

from .._checks import Floats
from .._progress import progress
from .model import TAU, angular_distance
from .pair_sums import pair_sums

MAX_SWEEPS = 3000
PATIENCE = 300  # sweeps without a new best error
MEMORY = 6  # past steps that Anderson mixing combines
# Stiff problems, such as a huge β or a graph on the edge of the feasible set, can stall the
# sweeps. Up to this size the full Hessian is affordable, and Newton's method takes over.
NEWTON_NODES, NEWTON_AFTER = 2000, 100
ROUGH = 0.1
TINY = 1e-300


def _first_guess(angle: Floats, target: Floats, beta: float, unit: float) -> Floats:
    """Strengths for κ = k, lowered where nodes are crowded."""
    mean = target.mean()
    strength = beta * math.log(mean * unit) + max(beta, 1) * np.log(target / mean)
    if beta > 1:
        n, half = len(angle), min(6, len(angle) // 2)
        around = np.concatenate([angle[n - half :] - TAU, angle, angle[:half] + TAU])
        spacing = (around[2 * half :] - around[:n]) * (n / (2 * half * TAU))
        strength += 0.5 * beta * np.log(spacing.clip(1e-12))
    return strength


def _newton_step(angle: Floats, strength: Floats, target: Floats, beta: float) -> Floats:
    """One step of Newton's method, damped until it lowers the convex objective."""
    with np.errstate(divide="ignore"):
        log_distance = np.log(angular_distance(angle[:, None], angle))
    log_y = (strength[:, None] + strength - beta * log_distance).clip(-300, 300)
    np.fill_diagonal(log_y, -300)
    p, miss = 1 / (1 + np.exp(-log_y)), 1 / (1 + np.exp(log_y))
    gradient, hessian = p.sum(axis=1) - target, p * miss
    diagonal = hessian.sum(axis=1) * (1 + 1e-13)
    damping = np.abs(gradient).max() / (30 * max(beta, 1))
    for _ in range(40):
        np.fill_diagonal(hessian, diagonal + damping)
        step = -np.linalg.solve(hessian, gradient).clip(-100, 100)
        # The change of the objective, as its linear part and a remainder that does not cancel.
        pair_step = step[:, None] + step
        remainder = np.log1p(p * np.expm1(pair_step).clip(-1 + 1e-16)) - p * pair_step
        if remainder.sum() / 2 < -0.9 * gradient @ step:
            return step
        damping *= 5
    return np.zeros(len(angle))


def solve(
    angle: Floats, target: Floats, beta: float, tol: float, unit: float
) -> tuple[Floats | None, list[float]]:
    """Return the strengths, or None on failure, and the largest relative error at each sweep."""
    # Of the tolerance, 0.7 goes to the residual, 0.22 to the tree and 0.05 to pairs left out.
    tree_tol, negligible = min(0.22 * tol, 0.02), 0.05 * tol * target.min()
    strength = _first_guess(angle, target, beta, unit)
    limit = 1.5 * max(beta, 1.0)
    history: list[float] = []
    moves, changes = np.zeros((2, MEMORY, len(angle)))
    gram, last_step, last_plain = np.zeros((MEMORY, MEMORY)), strength, strength
    for sweep in progress(iter(range(MAX_SWEEPS)), "Fitting hidden degrees"):
        # Far from the answer a rough tree will do. Its real error is far below its guarantee.
        rough = (
            sweep < 20 and min(history, default=1) > max(2 * tol, ROUGH / 5) and len(angle) > 500
        )
        accuracy = (ROUGH, ROUGH * target.min() / 10) if rough else (tree_tol, negligible)
        degree, slope = pair_sums(angle, strength, beta, *accuracy)
        degree += TINY
        ratio = degree / target
        history.append(float(max(ratio.max() - 1, 1 - ratio.min())))
        if history[-1] < 0.7 * tol and not rough:
            return strength, history
        newton = len(angle) <= NEWTON_NODES and sweep >= NEWTON_AFTER
        if sweep - np.argmin(history) > PATIENCE or (newton and sweep > NEWTON_AFTER + PATIENCE):
            break
        if newton:
            strength = strength + _newton_step(angle, strength, target, beta)
            continue
        # Each node's own Newton step for log degree, shortened because its partners move too.
        # In place: for a million nodes, fresh memory costs more than the arithmetic.
        slope += TINY
        step = np.log(ratio, out=ratio)
        step *= np.divide(degree, slope, out=degree)
        step *= -0.75
        step.clip(-limit, limit, out=step)
        strength = plain = strength + step
        if sweep:
            # Anderson mixing: the blend of recent iterates whose steps best cancel.
            row, used = (sweep - 1) % MEMORY, min(sweep, MEMORY)
            np.subtract(step, last_step, out=changes[row])
            np.subtract(plain, last_plain, out=moves[row])
            # einsum, not BLAS, whose sums depend on the number of threads.
            gram[row, :used] = gram[:used, row] = np.einsum("mn,n", changes[:used], changes[row])
            overlap = np.einsum("mn,n", changes[:used], step)
            mix = np.linalg.lstsq(gram[:used, :used], overlap, rcond=1e-10)[0]
            strength = np.einsum("m,mn", -mix, moves[:used])
            strength.clip(-limit, limit, out=strength)
            strength += plain
        last_step, last_plain = step, plain
    return None, history
