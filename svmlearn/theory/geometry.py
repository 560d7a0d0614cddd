"""Hyperplanes and convex hulls."""

from contextlib import suppress
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import EPS, Matrix, Vector
from svmlearn.errors import InputError, NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.functions import HARD_MARGIN, hard_margin, nu_svm
from svmlearn.models.limits import known_nu_min, separates
from svmlearn.models.solution import gram_for


def is_separable(X: Any, y: Any, *, kernel: KernelLike = LINEAR) -> bool:
    """Whether a hyperplane in feature space separates the classes, to working precision."""
    problem = HARD_MARGIN.problem(X, y, kernel, None)
    with suppress(NoSolutionError):
        alpha, _ = Driver().solve(problem, gram := gram_for(problem))
        if separates(problem, *gram.times_with_round_off(problem.dual_coef(alpha))):
            return True
    return known_nu_min(problem) == 0  # The margin may only be too thin for SMO.


def canonical_form(w: Any, b: float, X: Any) -> tuple[Vector, float]:
    """The same hyperplane, scaled so that the nearest sample has |w·x + b| = 1."""
    X, b = validation.matrix("X", X), validation.number("b", b)
    if np.shape(w) != X.shape[1:]:
        raise InputError(f"w has shape {np.shape(w)}, but X has {X.shape[1]} features.")
    w = validation.vector("w", w, X.shape[1])
    height = abs(X @ w + b)
    if not w.any() or (height <= 4 * EPS * (abs(X) @ abs(w) + abs(b))).any():
        raise NoSolutionError(
            "There is no canonical form: w is zero, or a sample lies on the hyperplane."
        )
    return w / height.min(), b / float(height.min())


def closest_points(X: Any, y: Any, *, nu: float | None = None) -> tuple[Vector, Vector]:
    """The nearest points c₊ and c₋ of the classes' convex hulls. Raises if the hulls meet.

    With ν the hulls are reduced: no sample may weigh more than 2/(νl).
    """
    fit = hard_margin(X, y) if nu is None else nu_svm(X, y, nu=nu)
    plus, minus = (np.average(fit.X, 0, fit.alpha * (fit.problem.y == side)) for side in (1, -1))
    return plus, minus


def reduced_hull(X: Any, cap: float = 1) -> Matrix:
    """The corners, anticlockwise, of all averages of the 2-D points X with weights up to `cap`."""
    X = validation.matrix("X", X)
    if X.shape[1] != 2:
        raise InputError(f"reduced_hull takes points in the plane, but X has {X.shape[1]} columns.")
    if validation.positive("cap", cap) * len(X) < 1 - 1e-12:
        raise NoSolutionError(
            f"cap={cap:g} is too small for the weights of {len(X)} points to sum to 1."
        )
    weights = np.clip(1 - cap * np.arange(len(X)), 0, cap)

    def farthest(direction: Vector) -> Vector:
        return weights @ X[np.argsort(-X @ direction)]

    def corners_between(start: Vector, end: Vector) -> list[Vector]:
        outward = np.array([end[1] - start[1], start[0] - end[0]])
        corner = farthest(outward)
        if (corner - start) @ outward <= 1e-12 * abs(X).max() * abs(outward).max():
            return [start]
        return corners_between(start, corner) + corners_between(corner, end)

    spread = X[np.linalg.norm(X - X[0], axis=1).argmax()] - X[0]
    one, other = farthest(spread), farthest(-spread)
    return np.array(corners_between(one, other) + corners_between(other, one))
