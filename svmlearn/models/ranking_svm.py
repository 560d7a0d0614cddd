"""The ranking SVM: a preferred sample must score 1 more than the one that it is preferred to."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np
from scipy.sparse import csr_array, eye_array

from svmlearn import validation
from svmlearn.arrays import Indices, Mask, Matrix, Vector, read_only
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.convex import MOST_ROWS
from svmlearn.models.fitting import fit, measured
from svmlearn.models.offsets import Interval, Offsets
from svmlearn.models.problem import Candidate, Problem
from svmlearn.models.solution import KernelSolution

MOST_PAIRS = 20_000


def primal(X: Matrix, D: csr_array, s: Vector, C: float) -> cp.Problem:
    """Each row of D takes one score from another. A score is a variable, to keep that sparse."""
    (n, d), pairs = X.shape, D.shape[0]
    w, f = cp.Variable(d, name="w"), cp.Variable(n, name="f")
    xi = cp.Variable(pairs, name="xi", nonneg=True)
    cost = cp.sum_squares(w) / 2 + C * cp.sum(xi)
    return cp.Problem(cp.Minimize(cost), [D @ f >= 1 - xi, f == X @ w])


def dual(X: Matrix, D: csr_array, s: Vector, C: float) -> cp.Problem:
    """The C-SVM's dual on the differences. With no offset, nothing has to balance."""
    alpha, beta = cp.Variable(D.shape[0], name="alpha", nonneg=True), cp.Variable(len(s))
    value = cp.sum(alpha) - cp.sum_squares(X.T @ beta) / 2
    return cp.Problem(cp.Maximize(value), [alpha <= C, beta == D.T @ alpha])


@dataclass(frozen=True, eq=False)
class RankingSVM(Problem):
    """A constraint for each pair (preferred, other)."""

    pairs: Indices
    C: float

    name = "ranking_svm"
    primal, dual = staticmethod(primal), staticmethod(dual)
    methods, has_offset = ("primal", "dual"), False
    notation = "", "f_i - f_j - 1 + xi"

    @property
    def differences(self) -> csr_array:
        identity = eye_array(len(self.y), format="csr")
        return identity[self.pairs[:, 0]] - identity[self.pairs[:, 1]]

    @property
    def rows(self) -> Indices:
        return self.pairs[:, 0]

    @property
    def sign(self) -> Vector:
        return np.ones(len(self.pairs))

    def rows_of(self, constraints: Mask) -> Indices:
        return self.pairs[constraints].ravel()

    def cap(self, alpha: Vector | None = None) -> Vector:
        return np.full(len(self.pairs), self.C)

    def surplus(self, f: Vector, edge: float) -> Vector:
        return f[self.pairs[:, 0]] - f[self.pairs[:, 1]] - edge

    def unit(self, edge: float) -> float:
        return 1.0

    def offsets(self, scores: Vector) -> Offsets:
        return Offsets.with_fixed_edge((0, 0), 1.0)

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return at.alpha.sum() - at.norm2 / 2

    def dual_coef(self, alpha: Vector) -> Vector:
        return self.differences.T @ alpha

    def cvxpy_targets(self, f_unit: float) -> tuple[dict[str, Any], float]:
        return {"D": self.differences}, 0

    def from_cvxpy(self, multipliers: list[Vector]) -> Vector:
        return multipliers[0]


class RankingSolution(KernelSolution):
    """A score f = w·Φ(x) to sort by. `alpha` and `slack` have an entry for each of the `pairs`."""

    problem: RankingSVM
    _offsets = ()

    @property
    def pairs(self) -> Indices:
        """Rows (i, j), where i is preferred to j."""
        return self.problem.pairs

    @property
    def alpha(self) -> Vector:
        return self.at.alpha

    @property
    def slack(self) -> Vector:
        return self.at.slack.copy()

    @property
    def b(self) -> float:
        return 0.0

    @property
    def b_interval(self) -> Interval:
        return 0.0, 0.0

    def decision_function(self, X: Any) -> Vector:
        return super().decision_function(X) + self._shift()

    def predict(self, X: Any) -> Vector:
        """The scores. Only their order has a meaning."""
        return self.decision_function(X)


def ranking_svm(
    X: Any,
    y: Any,
    groups: Any = None,
    *,
    C: float = 1,
    kernel: KernelLike = LINEAR,
    method: str = "dual",
) -> RankingSolution:
    """Minimise ½‖w‖² + CΣξ_ij subject to f(x_i) − f(x_j) ≥ 1 − ξ_ij.

    i is preferred to j if y_i > y_j and they are in the same group, such as the results of one
    query. `method` is "dual" or "primal".
    """
    gram, y, s = measured(X, y, kernel, None)
    problem = RankingSVM(gram, y, s, _preferences(y, groups), validation.positive("C", C))
    return fit(problem, method, RankingSolution)


def _preferences(y: Vector, groups: Any) -> Indices:
    if len(y) > MOST_ROWS:
        raise TooLargeError(f"ranking_svm takes at most {MOST_ROWS} rows, and X has {len(y)}.")
    group = validation.one_per_row(
        "groups", np.asarray(0 * y if groups is None else groups), len(y)
    )
    if len(unknown := [row for row, one in enumerate(group) if one is None or one != one]):
        raise InputError(f"groups has no value in row {unknown[0]}. Fill it in or drop that row.")
    pairs = np.argwhere((y[:, None] > y) & (group[:, None] == group))
    if len(pairs) == 0:
        raise InputError("No sample is preferred to another: y must vary within some group.")
    if len(pairs) > MOST_PAIRS:
        raise TooLargeError(
            f"y gives {len(pairs)} preferred pairs, and ranking_svm takes at most {MOST_PAIRS}. "
            "Use smaller groups, or a sample of the rows."
        )
    return read_only(pairs)
