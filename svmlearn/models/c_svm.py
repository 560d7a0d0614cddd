"""The C-SVM: a wide margin, and a price C for each unit of slack."""

import math
from dataclasses import dataclass
from typing import Any

import cvxpy as cp

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import fit, labelled
from svmlearn.models.problem import Candidate, Classification
from svmlearn.models.solution import ClassifierSolution, KernelSolution
from svmlearn.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float) -> cp.Problem:
    """Widen the margin 2/‖w‖ while paying for how far each sample falls short of it."""
    n, d = X.shape
    w, b = cp.Variable(d, name="w"), cp.Variable(name="b")
    xi = cp.Variable(n, name="xi", nonneg=True)
    margins = cp.multiply(y, X @ w + b) >= 1 - xi
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * s @ xi), [margins])


def dual(X: Matrix, y: Vector, s: Vector, C: float) -> cp.Problem:
    """The hard margin's dual, with every multiplier capped at C."""
    alpha = cp.Variable(len(y), name="alpha", nonneg=True)
    alpha_Q_alpha = cp.sum_squares(X.T @ cp.multiply(y, alpha))
    constraints = [alpha <= C * s, y @ alpha == 0]
    return cp.Problem(cp.Maximize(cp.sum(alpha) - alpha_Q_alpha / 2), constraints)


@dataclass(frozen=True, eq=False)
class CSVM(Classification):
    C: float

    name = "c_svm"
    primal, dual = staticmethod(primal), staticmethod(dual)

    def cap(self, alpha: Vector | None = None) -> Vector:
        return self.C * self.s

    def box_qp(self) -> BoxQP:
        # With β = yα, Σα is yᵀβ.
        return BoxQP.balanced(self.y, self.sign, self.cap())

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return at.alpha.sum() - at.norm2 / 2


def c_svm(
    X: Any,
    y: Any,
    *,
    C: float = 1,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² + CΣξ subject to y f ≥ 1 − ξ.

    X has a row per sample; y holds any two labels, of which the larger is +1. A larger C gives a
    narrower margin with fewer violations. `method` is "smo", "primal" or "dual".
    """
    if isinstance(C, float) and math.inf == C:
        raise InputError("C is infinite, which forbids slack: use hard_margin.")
    problem = CSVM(*labelled(X, y, kernel, sample_weight), validation.positive("C", C))
    return fit(problem, method, ClassifierSolution, Driver(warm_start, progress))
