"""The maximal margin classifier, for data that a hyperplane separates."""

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.lazy import cp
from svmlearn.reference.offsets import best_b
from svmlearn.reference.problem import Formulation, Posed
from svmlearn.reference.smo import BoxQP


def primal(X: Matrix, y: Vector) -> Posed:
    """Widen the margin 2/‖w‖ while keeping every sample out of it."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    margins = cp.multiply(y, X @ w + b) >= 1
    return Posed(cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [margins]), margins, w, b)


def dual(X: Matrix, y: Vector) -> Posed:
    """The C-SVM's dual, with no upper bound on the multipliers."""
    alpha = cp.Variable(len(y))
    value = cp.sum(alpha) - cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2
    return Posed(cp.Problem(cp.Maximize(value), [alpha >= 0, y @ alpha == 0]), alpha)


def stretch(distance2: float) -> float:
    """The closest points c₊ and c₋ of the two convex hulls give w = 2(c₊ − c₋)/‖c₊ − c₋‖²."""
    if distance2 <= 0:
        raise NoSolutionError("SMO found no distance between the convex hulls of the classes.")
    return 2 / distance2


HARD_MARGIN = Formulation(
    "hard_margin",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2,
    dual_value=lambda problem, at: at.alpha.sum() - at.norm2 / 2,
    conditions=lambda problem, at: {"primal feasibility: y f >= 1": max(at.slack[problem.s > 0])},
    offsets=best_b,
    # SMO finds those closest points. Unlike the dual, that problem is never unbounded.
    box_qp=lambda problem: BoxQP.two_sided(0 * problem.y, problem.sign, problem.s, mass=1),
    stretch=stretch,
    constraint="y f - 1",
)
