"""The potential SVM of Hochreiter and Obermayer: no column of K may explain much of the residual.

It is an ε-SVR without an offset, whose samples are K's columns and whose targets are Kᵀy. So its
support vectors are columns, and K need not be square, symmetric or definite.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Matrix, Vector
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import LINEAR
from svmlearn.lazy import cp
from svmlearn.models.fitting import Model, checked
from svmlearn.models.solution import KernelSolution
from svmlearn.reference import epsilon_svr
from svmlearn.reference.offsets import Interval, Offsets
from svmlearn.reference.problem import Candidate, Formulation, Posed, Regression

MOST_ENTRIES = 1_000_000


def primal(columns: Matrix, y: Vector, epsilon: float, C: float) -> Posed:
    """The shortest fitted vector u whose residual is nearly orthogonal to every column."""
    u = cp.Variable(columns.shape[1])
    xi = cp.Variable((2, len(y)), nonneg=True) if math.isfinite(C) else np.zeros((2, len(y)))
    cost = cp.sum_squares(u) / 2 + (C * cp.sum(xi) if math.isfinite(C) else 0)
    overlap = y - columns @ u  # Kᵀ(y − u), since y is Kᵀy here
    tube = [overlap <= epsilon + xi[0], -overlap <= epsilon + xi[1]]
    return Posed(cp.Problem(cp.Minimize(cost), tube), tube, u)


def dual(columns: Matrix, y: Vector, epsilon: float, C: float) -> Posed:
    """Least squares with the penalty ε‖α‖₁: the lasso, if C is infinite."""
    alpha = cp.Variable(len(y))
    value = y @ alpha - cp.sum_squares(columns.T @ alpha) / 2 - epsilon * cp.norm1(alpha)
    box = [alpha <= C, alpha >= -C] if math.isfinite(C) else []
    return Posed(cp.Problem(cp.Maximize(value), box), [cp.pos(alpha), cp.neg(alpha)])


def normalised(K: Matrix, trained: Matrix) -> Matrix:
    """K, shifted and scaled by what gives the training columns the mean 0 and the length 1."""
    centre, varies = trained.mean(axis=0), np.ptp(trained, axis=0) > 0
    length = np.linalg.norm(trained - centre, axis=0)
    return np.divide(K - centre, length, out=np.zeros(K.shape), where=varies)


@dataclass(frozen=True, eq=False)
class Overlaps(Regression):
    K: Any = None
    mean_y: float = 0
    notation, level = ("", "epsilon + xi -/+ overlap"), 0.0

    def unit(self, edge: float) -> float:
        return float(abs(self.y).max()) or 1.0

    def multipliers(self, dual_coef: Vector) -> Vector:
        return super().multipliers(dual_coef * self.X.any(axis=1))  # A constant column has none.

    def __str__(self) -> str:
        return f"{self.name}(C={self['C']:g}, epsilon={self['epsilon']:g})"


def conditions(problem: Overlaps, at: Candidate) -> dict[str, float]:
    shortfall = {"primal feasibility: |overlap| <= epsilon": at.slack.max() / problem.unit(0)}
    return shortfall if math.isinf(problem["C"]) else {}


class PotentialSolution(KernelSolution):
    """f = Kα + mean(y), with K's columns normalised. `support` lists the columns in use."""

    problem: Overlaps
    _offsets = ()

    @property
    def X(self) -> Matrix:
        return self.problem.K

    @property
    def alpha(self) -> Vector:
        """One for each column, of either sign."""
        return self.dual_coef

    @property
    def w(self) -> Vector:
        raise AttributeError("potential_svm has no w. Its coefficients are alpha.")

    @property
    def b(self) -> float:
        return self.problem.mean_y

    @property
    def b_interval(self) -> Interval:
        return self.b, self.b

    def decision_function(self, X: Any) -> Vector:
        K = validation.matrix("K", X)
        if K.shape[1] != len(self.alpha):
            raise InputError(f"K has {K.shape[1]} columns, but the model has {len(self.alpha)}.")
        return normalised(K, self.X) @ self.alpha + self.b

    def predict(self, X: Any) -> Labels:
        f, classes = self.decision_function(X), self.problem.classes
        return f if classes is None else classes[(f >= 0).astype(int)]

    def _joined(self, multipliers: list[Vector]) -> Vector:
        return self.problem.multipliers(multipliers[0])

    def _fitted_values(self) -> Vector:
        own = self.answer.w
        return self.decision_function(self.X) if own is None else own + self.b


FORMULATION = Formulation(
    "potential_svm",
    primal,
    dual,
    primal_value=lambda p, at: at.norm2 / 2 + (p["C"] if p["C"] < np.inf else 0) * at.slack.sum(),
    dual_value=epsilon_svr.dual_value,
    conditions=conditions,
    cap=lambda p: p["C"],
    offsets=lambda p, scores: Offsets.with_fixed_edge((0, 0), p["epsilon"]),
    kind=Overlaps,
)
MODEL = Model(FORMULATION, PotentialSolution, ("f", "alpha"), beyond_cvxpy="")


def potential_svm(
    K: Any, y: Any, C: float, epsilon: float, *, method: str = "dual"
) -> PotentialSolution:
    """Minimise ½‖u‖² + CΣξ subject to |Kᵀ(u − y)| ≤ ε + ξ, column by column.

    K is any table with a row for each sample. Its columns are centred and given length 1, here
    and at prediction. y holds numbers, or two labels. With `C=np.inf` this selects features, as
    the lasso does. `method` is "dual" or "primal".
    """
    K, classes = validation.matrix("K", K), None
    if K.size > MOST_ENTRIES:
        raise TooLargeError(f"potential_svm takes a K of {MOST_ENTRIES:,} entries, not {K.size:,}.")
    if np.asarray(y).dtype.kind in "UO" or len(np.unique(y)) == 2:
        y, classes = validation.two_classes(y, np.ones(len(K)))
    y, samples = validation.vector("y", y, len(K)), normalised(K, K).T
    C = C if isinstance(C, float) and math.inf == C else validation.positive("C", C)
    parameters = {"C": C, "epsilon": validation.non_negative("epsilon", epsilon)}
    data = checked(samples, LINEAR, None, centred=False)
    data.update(y=samples @ (y - y.mean()), classes=classes, K=K, mean_y=float(y.mean()))
    return MODEL.fit(Overlaps(FORMULATION, parameters, **data), method)
