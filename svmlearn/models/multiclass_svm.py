"""The joint multi-class SVM of Weston and Watkins: each sample's own class must win by 2."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Labels, Matrix, Vector
from svmlearn.errors import TooLargeError
from svmlearn.kernels import LINEAR, KernelLike, gram_of
from svmlearn.models.class_offsets import class_offsets
from svmlearn.models.fitting import fit, weighted
from svmlearn.models.offsets import Offsets
from svmlearn.models.problem import Candidate, Problem
from svmlearn.models.solution import KernelSolution

MOST_CONSTRAINTS = 4000  # rows times classes


def primal(X: Matrix, own: Matrix, s: Vector, C: float) -> cp.Problem:
    """`own` has a column for each class, and marks each sample's with a 1."""
    (n, d), classes = X.shape, own.shape[1]
    w, b = cp.Variable((d, classes), name="w"), cp.Variable(classes, name="b")
    xi = cp.Variable((n, classes), name="xi", nonneg=True)
    f = X @ w + b[None, :]
    margins = cp.sum(cp.multiply(own, f), axis=1, keepdims=True) - f >= 2 * (1 - own) - xi
    cost = cp.sum_squares(w) / 2 + C * cp.sum(s @ xi)
    return cp.Problem(cp.Minimize(cost), [margins, cp.sum(b) == 0])


def dual(X: Matrix, own: Matrix, s: Vector, C: float) -> cp.Problem:
    """A sample pushes each rival down by α, and its own class up by their sum."""
    alpha = cp.Variable(own.shape, name="alpha", nonneg=True)
    beta = cp.multiply(own, cp.sum(alpha, axis=1, keepdims=True)) - alpha
    # An α against the sample's own class cancels in β, so any price makes it zero. Demanding
    # that instead would leave the box without an interior, and the solver stalls there.
    value = 2 * cp.sum(cp.multiply(1 - 2 * own, alpha)) - cp.sum_squares(X.T @ beta) / 2
    return cp.Problem(cp.Maximize(value), [alpha <= C * s[:, None], cp.sum(beta, axis=0) == 0])


@dataclass(frozen=True, eq=False)
class MulticlassSVM(Problem):
    """A constraint for each row and class, row by row. y is the index of a row's class."""

    classes: Labels
    C: float

    name = "multiclass_svm"
    primal, dual = staticmethod(primal), staticmethod(dual)
    methods = ("primal", "dual")
    notation = "sum(beta)", "lead - 2 + xi"
    beyond_cvxpy = "Use SVC, which has no such limit,"

    @cached_property
    def own(self) -> Matrix:
        return np.eye(len(self.classes))[self.y.astype(int)]

    @property
    def rows(self) -> Indices:
        return np.arange(len(self.y)).repeat(len(self.classes))

    @property
    def sign(self) -> Vector:
        return np.ones(self.own.size)

    def cap(self, alpha: Vector | None = None) -> Vector:
        return (self.C * self.s[:, None] * (1 - self.own)).ravel()

    def surplus(self, f: Matrix, edge: float) -> Vector:
        return ((self.own * f).sum(axis=1, keepdims=True) - f - edge * (1 - self.own)).ravel()

    def unit(self, edge: float) -> float:
        return 1.0

    def offsets(self, scores: Matrix) -> Offsets:
        low, high = class_offsets(self.own, self.surplus(scores, 2), self.cap())
        return Offsets((low + high) / 2, 2.0, (low, high))

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return 2 * at.alpha.sum() - at.norm2 / 2

    def dual_coef(self, alpha: Vector) -> Matrix:
        alpha = alpha.reshape(self.own.shape)
        return self.own * alpha.sum(axis=1, keepdims=True) - alpha

    def scores(self, alpha: Vector) -> tuple[Matrix, Vector]:
        parts = np.array([*map(self.gram.times_with_round_off, self.dual_coef(alpha).T)])
        return parts[:, 0].T, parts[:, 1].max(axis=0)

    def cvxpy_targets(self, f_unit: float) -> tuple[dict[str, Matrix], float]:
        return {"own": self.own[self.gram.rows]}, 0

    def from_cvxpy(self, multipliers: list[Matrix]) -> Vector:
        alpha = np.zeros(self.own.shape)
        alpha[self.gram.rows] = multipliers[0]
        return (alpha * (1 - self.own)).ravel()


class MulticlassSolution(KernelSolution):
    """A function for each class. `dual_coef`, `alpha` and `slack` have a column for each, `w` a
    row, and the `b` add up to zero."""

    problem: MulticlassSVM
    _offsets = ("b",)

    @property
    def classes(self) -> Labels:
        return self.problem.classes

    @property
    def alpha(self) -> Matrix:
        return self.at.alpha.reshape(self.dual_coef.shape)

    @property
    def slack(self) -> Matrix:
        return self.at.slack.reshape(self.dual_coef.shape).copy()

    def predict(self, X: Any) -> Labels:
        """The class with the largest f, and the larger class in a tie."""
        return self.classes[::-1][self.decision_function(X)[:, ::-1].argmax(axis=1)]


def multiclass_svm(
    X: Any,
    y: Any,
    *,
    C: float = 1,
    kernel: KernelLike = LINEAR,
    method: str = "dual",
    sample_weight: Any = None,
) -> MulticlassSolution:
    """Minimise ½Σ‖w_m‖² + CΣξ_im subject to f_y(x_i) ≥ f_m(x_i) + 2 − ξ_im for every rival m.

    With two classes this is `c_svm`, with the objective doubled. `method` is "dual" or "primal".
    """
    X, s = weighted(X, kernel, sample_weight)
    labels, classes = validation.class_labels(y, s)
    if np.count_nonzero(s) * len(classes) > MOST_CONSTRAINTS:
        raise TooLargeError(
            f"multiclass_svm takes at most {MOST_CONSTRAINTS} rows times classes, and this is "
            f"{np.count_nonzero(s)} times {len(classes)}. Use SVC, or a sample of the rows."
        )
    index = np.where(s > 0, np.searchsorted(classes, labels), 0).astype(float)
    problem = MulticlassSVM(gram_of(kernel, X, s), index, s, classes, validation.positive("C", C))
    return fit(problem, method, MulticlassSolution)
