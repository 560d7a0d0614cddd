"""The potential SVM of Hochreiter and Obermayer: no column of K may explain much of the residual.

It is an ε-SVR without an offset, whose samples are K's columns and whose targets are Kᵀy. So its
support vectors are columns, and K need not be square, symmetric or definite.
"""

import math
from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Matrix, Vector
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import LINEAR, gram_of
from svmlearn.models.fitting import fit
from svmlearn.models.offsets import Interval, Offsets
from svmlearn.models.problem import Candidate, Regression
from svmlearn.models.solution import KernelSolution

MOST_ENTRIES = 1_000_000


def primal(columns: Matrix, y: Vector, epsilon: float, C: float, s: Any = None) -> cp.Problem:
    """The shortest fitted vector u whose residual is nearly orthogonal to every column."""
    u = cp.Variable(columns.shape[1], name="w")
    xi = cp.Variable((2, len(y)), nonneg=True) if math.isfinite(C) else np.zeros((2, len(y)))
    cost = cp.sum_squares(u) / 2 + (C * cp.sum(xi) if math.isfinite(C) else 0)
    overlap = y - columns @ u  # Kᵀ(y − u), since y is Kᵀy here
    return cp.Problem(cp.Minimize(cost), [overlap <= epsilon + xi[0], -overlap <= epsilon + xi[1]])


def dual(columns: Matrix, y: Vector, epsilon: float, C: float, s: Any = None) -> cp.Problem:
    """Least squares with the penalty ε‖α‖₁: the lasso, if C is infinite."""
    alpha = cp.Variable(len(y), name="alpha")
    value = y @ alpha - cp.sum_squares(columns.T @ alpha) / 2 - epsilon * cp.norm1(alpha)
    return cp.Problem(cp.Maximize(value), [alpha <= C, alpha >= -C] if math.isfinite(C) else [])


@dataclass(frozen=True, eq=False)
class Columns:
    """What was taken off the data, so that new rows can be treated alike."""

    K: Matrix
    mean_y: float
    classes: Labels | None

    def normalised(self, K: Matrix) -> Matrix:
        centre, varies = self.K.mean(axis=0), np.ptp(self.K, axis=0) > 0
        length = np.linalg.norm(self.K - centre, axis=0)
        return np.divide(K - centre, length, out=np.zeros(K.shape), where=varies)


@dataclass(frozen=True, eq=False)
class PotentialSVM(Regression):
    columns: Columns
    C: float
    epsilon: float

    name, libsvm_type = "potential_svm", ""
    primal, dual = staticmethod(primal), staticmethod(dual)
    methods, has_offset, beyond_cvxpy = ("primal", "dual"), False, ""
    notation = "", "epsilon + xi -/+ overlap"

    @property
    def level(self) -> float:
        return 0.0

    def cap(self, alpha: Vector | None = None) -> Vector:
        return np.full(2 * len(self.y), self.C)

    def unit(self, edge: float) -> float:
        return float(abs(self.y).max()) or 1.0

    def offsets(self, scores: Vector) -> Offsets:
        return Offsets.with_fixed_edge((0, 0), self.epsilon)

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return self.y @ at.dual_coef - self.epsilon * at.alpha.sum() - at.norm2 / 2

    def from_cvxpy(self, multipliers: list[Vector]) -> Vector:
        signed = multipliers[0] - sum(multipliers[1:])
        return self.multipliers(np.where(self.gram.diagonal() > 0, signed, 0))

    def __str__(self) -> str:
        return f"{self.name}(C={self.C:g}, epsilon={self.epsilon:g})"


class FeatureSelection(PotentialSVM):
    """C = ∞."""

    has_slack = False

    def price_of_slack(self, at: Candidate) -> float:
        return 0.0

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        return {"primal feasibility: |overlap| <= epsilon": at.slack.max() / self.unit(at.edge)}


class PotentialSolution(KernelSolution):
    """f = Kα + mean(y), with K's columns normalised. `support` lists the columns in use."""

    problem: PotentialSVM
    _offsets = ()

    @property
    def X(self) -> Matrix:
        return self.problem.columns.K

    @property
    def alpha(self) -> Vector:
        """One for each column, of either sign."""
        return self.dual_coef

    @property
    def w(self) -> Vector:
        raise AttributeError("potential_svm has no w. Its coefficients are alpha.")

    @property
    def b(self) -> float:
        return self.problem.columns.mean_y

    @property
    def b_interval(self) -> Interval:
        return self.b, self.b

    def decision_function(self, X: Any) -> Vector:
        K = validation.matrix("K", X)
        if K.shape[1] != len(self.alpha):
            raise InputError(f"K has {K.shape[1]} columns, but the model has {len(self.alpha)}.")
        return self.problem.columns.normalised(K) @ self.alpha + self.b

    def predict(self, X: Any) -> Labels:
        f, classes = self.decision_function(X), self.problem.columns.classes
        return f if classes is None else classes[(f >= 0).astype(int)]

    def _joined(self, multipliers: list[Vector]) -> Vector:
        return self.problem.multipliers(multipliers[0])

    def _fitted_values(self) -> Vector:
        return self.decision_function(self.X) if self.primal_w is None else self.primal_w + self.b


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
    y, ones = validation.vector("y", y, len(K)), np.ones(K.shape[1])
    columns, hard = Columns(K, float(y.mean()), classes), isinstance(C, float) and math.inf == C
    samples = columns.normalised(K).T
    problem = (FeatureSelection if hard else PotentialSVM)(
        gram_of(LINEAR, samples, ones, centred=False),
        samples @ (y - y.mean()),
        ones,
        columns,
        C if hard else validation.positive("C", C),
        validation.non_negative("epsilon", epsilon),
    )
    return fit(problem, method, PotentialSolution)
