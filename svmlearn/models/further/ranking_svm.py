"""The ranking SVM: f must be larger by 1 at the preferred sample of each pair."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Matrix, Samples, Vector, read_only
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.lazy import cp, sparse
from svmlearn.models.convex import MOST_ROWS
from svmlearn.models.fitting import Model, checked
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.offsets import Interval, Offsets
from svmlearn.reference.problem import Formulation, Posed, Problem

MOST_PAIRS = 20_000


def primal(X: Matrix, D: Samples, C: float) -> Posed:
    """Each column of D takes one score from another. A score is a variable, to keep that sparse."""
    w, f, xi = cp.Variable(X.shape[1]), cp.Variable(X.shape[0]), cp.Variable(D.shape[1])
    margins, cost = D.T @ f >= 1 - xi, cp.sum_squares(w) / 2 + C * cp.sum(xi)
    return Posed(cp.Problem(cp.Minimize(cost), [margins, xi >= 0, f == X @ w]), margins, w)


def dual(X: Matrix, D: Samples, C: float) -> Posed:
    """The C-SVM's dual on the differences. With no offset, nothing has to balance."""
    alpha, beta = cp.Variable(D.shape[1], nonneg=True), cp.Variable(D.shape[0])
    value = cp.sum(alpha) - cp.sum_squares(X.T @ beta) / 2
    return Posed(cp.Problem(cp.Maximize(value), [alpha <= C, beta == D @ alpha]), alpha)


@dataclass(frozen=True, eq=False)
class Preferences(Problem):
    """A constraint for each pair (preferred, other)."""

    pairs: Any = None
    notation = "", "f_i - f_j - 1 + xi"

    @cached_property
    def rows(self) -> Indices:
        return self.pairs[:, 0]

    @property
    def targets(self) -> Samples:
        identity = sparse.eye_array(len(self.y), format="csr")
        return identity[:, self.pairs[:, 0]] - identity[:, self.pairs[:, 1]]

    def surplus(self, f: Vector, edge: float) -> Vector:
        return f[self.pairs[:, 0]] - f[self.pairs[:, 1]] - edge

    def dual_coef(self, alpha: Vector) -> Vector:
        up, down = (np.bincount(side, alpha, len(self.y)) for side in self.pairs.T)
        return np.subtract(up, down, dtype=float)


class RankingSolution(KernelSolution):
    """An f = w·Φ(x) to sort by. `alpha` and `slack` have an entry for each of the `pairs`."""

    problem: Preferences
    _offsets = ()

    @property
    def pairs(self) -> Indices:
        """Rows (i, j), where i is preferred to j."""
        return self.problem.pairs

    @property
    def alpha(self) -> Vector:
        return self.answer.alpha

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
        """The decision values. Only their order has a meaning."""
        return self.decision_function(X)


FORMULATION = Formulation(
    "ranking_svm",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2 + problem["C"] * at.slack.sum(),
    dual_value=lambda problem, at: at.alpha.sum() - at.norm2 / 2,
    cap=lambda problem: problem["C"],
    offsets=lambda problem, scores: Offsets.with_fixed_edge((0, 0), 1.0),
    kind=Preferences,
)
MODEL = Model(FORMULATION, RankingSolution, ("alpha",))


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
    data, parameters = checked(X, kernel, None), {"C": validation.positive("C", C)}
    pairs = _preferences(y := validation.vector("y", y, len(data["s"])), groups)
    return MODEL.fit(Preferences(FORMULATION, parameters, y=y, pairs=pairs, **data), method)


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
