"""The maximal margin classifier, for data that a hyperplane separates."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import fit, labelled
from svmlearn.models.overlap import classes_overlap
from svmlearn.models.problem import Candidate, Classification, Solver
from svmlearn.models.solution import ClassifierSolution, KernelSolution
from svmlearn.smo import BoxQP


def primal(X: Matrix, y: Vector) -> cp.Problem:
    """Widen the margin 2/‖w‖ while keeping every sample out of it."""
    w, b = cp.Variable(X.shape[1], name="w"), cp.Variable(name="b")
    margins = cp.multiply(y, X @ w + b) >= 1
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [margins])


def dual(X: Matrix, y: Vector) -> cp.Problem:
    """The Lagrangian, after w = Σα_i y_i x_i is put in. Q = (yX)(yX)ᵀ, so αᵀQα is a square."""
    alpha = cp.Variable(len(y), name="alpha", nonneg=True)
    alpha_Q_alpha = cp.sum_squares(X.T @ cp.multiply(y, alpha))
    return cp.Problem(cp.Maximize(cp.sum(alpha) - alpha_Q_alpha / 2), [y @ alpha == 0])


@dataclass(frozen=True, eq=False)
class HardMargin(Classification):
    name = "hard_margin"
    primal, dual = staticmethod(primal), staticmethod(dual)
    notation = "sum(y alpha)", "y f - 1"
    has_slack = False

    def cap(self, alpha: Vector | None = None) -> Vector:
        return np.full(len(self.y), np.inf)

    def box_qp(self) -> BoxQP:
        # The closest points of the two convex hulls. Unlike the dual, this is never unbounded.
        return BoxQP.two_sided(np.zeros(len(self.y)), self.sign, self.s, mass=1)

    def smo(self, solve: Solver) -> Vector:
        weights = solve(self)
        scores, round_off = self.scores(weights)
        self.require_usable(scores, round_off)
        distance2 = (self.y * weights) @ scores
        return 2 * weights / distance2

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2

    def dual_value(self, at: Candidate) -> float:
        return at.alpha.sum() - at.norm2 / 2

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        return {"primal feasibility: y f >= 1": at.slack.max()}

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        return {"C": np.inf}, 1.0

    def require_usable(self, scores: Vector, round_off: Vector) -> None:
        worst = self.y * scores - 4 * round_off
        if worst[self.y > 0].min() + worst[self.y < 0].min() <= 0:
            raise self._not_separable()

    def explain_failure(self) -> None:
        if classes_overlap(self):
            raise self._not_separable()

    def _not_separable(self) -> NoSolutionError:
        return NoSolutionError(
            f"The classes are not separable to working precision with the kernel "
            f"{self.gram.kernel}: their convex hulls meet, so no hard margin exists. "
            "Allow slack with c_svm or nu_svm, or use a richer kernel."
        )


def hard_margin(
    X: Any,
    y: Any,
    *,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² subject to y f ≥ 1. Raises if the classes are not separable.

    X has a row per sample; y holds any two labels, of which the larger is +1.
    `method` is "smo", "primal" or "dual".
    """
    problem = HardMargin(*labelled(X, y, kernel, None))
    return fit(problem, method, ClassifierSolution, Driver(warm_start, progress))
