"""How much a wide margin restricts a classifier: shattering, and two bounds."""

import math
from itertools import product
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError, NoSolutionError, TooLargeError
from svmlearn.kernels import LINEAR, KernelLike, gram_of
from svmlearn.models.functions import hard_margin
from svmlearn.smo import BoxQP, Run, solve

MOST_POINTS = 12  # l points have 2^l labellings, and each is a fit
SLACK = 1e-9  # a distance that is met exactly must not be lost to round-off


def enclosing_ball(X: Any) -> tuple[Vector, float]:
    """The centre and radius of the smallest ball that holds the samples."""
    X = validation.matrix("X", X)
    weights, radius = _smallest_ball(X, LINEAR)
    return weights @ X, radius


def enclosing_radius(X: Any, *, kernel: KernelLike = LINEAR) -> float:
    """R, the radius of the smallest ball in feature space that holds the samples."""
    return _smallest_ball(validation.matrix("X", X), kernel)[1]


def _smallest_ball(X: Matrix, kernel: KernelLike) -> tuple[Vector, float]:
    """R² is the largest variance Σβ_i K_ii − βᵀKβ that any weights β on the samples can have."""
    n, gram = len(X), gram_of(kernel, X, np.ones(len(X)))
    gram.require_definite()
    start = (np.arange(n) == 0).astype(float)
    simplex = BoxQP(gram.diagonal() / 2, np.zeros(n), np.ones(n), np.zeros(n, np.intp), start)
    beta = solve(simplex, gram, np.arange(n), Run()).beta
    variance = beta @ (gram.diagonal() - gram.times(beta, gram.points))
    return beta, math.sqrt(max(float(variance), 0))


def labelling_distances(X: Any, *, kernel: KernelLike = LINEAR) -> tuple[Matrix, Vector]:
    """Every labelling of the samples, and the distance that its best hyperplane keeps from them.

    The distance is 0 if no hyperplane gives that labelling, and infinite if all labels are equal.
    """
    X = validation.matrix("X", X)
    if len(X) > MOST_POINTS:
        raise TooLargeError(
            f"{len(X)} points have too many labellings to try. Use at most {MOST_POINTS}."
        )
    labellings = np.array(list(product([1.0, -1.0], repeat=len(X))))
    distances = [np.inf]
    for y in labellings[1 : len(labellings) // 2]:
        try:
            distances.append(hard_margin(X, y, kernel=kernel).margin / 2)
        except NoSolutionError:
            distances.append(0.0)
    # The second half of the labellings is the first half negated, in reverse order.
    return labellings, np.array(distances + distances[::-1])


def shatters(X: Any, distance: float, *, kernel: KernelLike = LINEAR) -> bool:
    """Whether hyperplanes that keep `distance` from every sample can give every labelling."""
    distance = validation.non_negative("distance", distance)
    return bool(survives(labelling_distances(X, kernel=kernel)[1], distance).all())


def survives(distances: Vector, required: float) -> Any:
    """Which labellings can be given at the required distance."""
    return (distances > 0) & (distances >= required * (1 - SLACK))


def shatter_bound(radius: float, distance: float, dimension: float = math.inf) -> int:
    """min(⌈R²/Δ²⌉, d) + 1: the most points in a ball of radius R shattered at distance Δ."""
    ratio = validation.non_negative("radius", radius) / validation.positive("distance", distance)
    if dimension != math.inf:
        validation.whole("dimension", dimension)
    return int(min(math.ceil(ratio**2 * (1 - SLACK)), dimension)) + 1


def margin_bound(
    margin_errors: float, n: int, radius: float, distance: float, *, c: float, delta: float = 0.05
) -> float:
    """ν + √((c/l)(R² ln²l/distance² + ln(1/δ))), a bound on the test error with probability 1 − δ.

    `margin_errors` is ν, the fraction of the n samples that are not beyond `distance` (ρ/‖w‖) on
    their own side. The theorem leaves the constant c open, so only the bound's shape has meaning.
    """
    if not 0 < validation.number("delta", delta) < 1:
        raise InputError(f"delta is a probability between 0 and 1, not {delta:g}.")
    ratio = validation.non_negative("radius", radius) / validation.positive("distance", distance)
    complexity = (ratio * math.log(validation.whole("n", n))) ** 2 + math.log(1 / delta)
    spread = math.sqrt(validation.positive("c", c) * complexity / n)
    return validation.non_negative("margin_errors", margin_errors) + spread
