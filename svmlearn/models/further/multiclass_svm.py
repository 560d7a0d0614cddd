"""The joint multi-class SVM of Weston and Watkins: each sample's own class must win by 2."""

from functools import cached_property
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Labels, Matrix, Vector
from svmlearn.errors import TooLargeError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.lazy import cp
from svmlearn.models.fitting import Model, checked
from svmlearn.models.further.class_offsets import class_offsets
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.problem import Formulation, Posed, Problem

MOST_CONSTRAINTS = 4000  # rows times classes


def primal(X: Matrix, own: Matrix, s: Vector, C: float) -> Posed:
    """`own` has a column for each class, and marks each sample's with a 1."""
    w, b = cp.Variable((X.shape[1], own.shape[1])), cp.Variable(own.shape[1])
    xi, f = cp.Variable(own.shape, nonneg=True), X @ w + b[None, :]
    margins = cp.sum(cp.multiply(own, f), axis=1, keepdims=True) - f >= 2 * (1 - own) - xi
    cost = cp.sum_squares(w) / 2 + C * cp.sum(s @ xi)
    return Posed(cp.Problem(cp.Minimize(cost), [margins, cp.sum(b) == 0]), margins, w, b)


def dual(X: Matrix, own: Matrix, s: Vector, C: float) -> Posed:
    """A sample's β is −α for each other class, and the sum of those α for its own."""
    alpha = cp.Variable(own.shape, nonneg=True)
    beta = cp.multiply(own, cp.sum(alpha, axis=1, keepdims=True)) - alpha
    # An α against the sample's own class cancels in β, so any cost makes it zero. Demanding
    # that instead would leave the box without an interior, and the solver stalls there.
    value = 2 * cp.sum(cp.multiply(1 - 2 * own, alpha)) - cp.sum_squares(X.T @ beta) / 2
    constraints = [alpha <= C * s[:, None], cp.sum(beta, axis=0) == 0]
    return Posed(cp.Problem(cp.Maximize(value), constraints), alpha)


class Rivals(Problem):
    """A constraint for each row and class, row by row. y is `own`."""

    notation = "sum(beta)", "lead - 2 + xi"

    @cached_property
    def rows(self) -> Indices:
        return np.arange(len(self.y)).repeat(self.y.shape[1])

    def surplus(self, f: Matrix, edge: float) -> Vector:
        return ((self.y * f).sum(axis=1, keepdims=True) - f - edge * (1 - self.y)).ravel()

    def unit(self, edge: float) -> float:
        return 1.0

    def dual_coef(self, alpha: Vector) -> Matrix:
        alpha = alpha.reshape(self.y.shape)
        return self.y * alpha.sum(axis=1, keepdims=True) - alpha


class MulticlassSolution(KernelSolution):
    """A function for each class. `dual_coef`, `alpha` and `slack` have a column for each, `w` a
    row, and the `b` add up to zero."""

    _offsets = ("b",)

    @property
    def classes(self) -> Any:
        return self.problem.classes

    @property
    def alpha(self) -> Matrix:
        return self.answer.alpha.reshape(self.dual_coef.shape)

    @property
    def slack(self) -> Matrix:
        return self.at.slack.reshape(self.dual_coef.shape).copy()

    def predict(self, X: Any) -> Labels:
        """The class with the largest f, and the larger class in a tie."""
        return self.classes[::-1][self.decision_function(X)[:, ::-1].argmax(axis=1)]


FORMULATION = Formulation(
    "multiclass_svm",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2 + problem.cap() @ at.slack,
    dual_value=lambda problem, at: 2 * at.alpha.sum() - at.norm2 / 2,
    cap=lambda problem: problem["C"] * (1 - problem.y.ravel()),
    offsets=class_offsets,
    kind=Rivals,
    weighted=True,
)
WAY_OUT = "Use SVC, which has no such limit, or"
MODEL = Model(FORMULATION, MulticlassSolution, ("alpha",), beyond_cvxpy=WAY_OUT)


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
    data, parameters = checked(X, kernel, sample_weight), {"C": validation.positive("C", C)}
    labels, classes = validation.class_labels(y, s := data["s"])
    if np.count_nonzero(s) * len(classes) > MOST_CONSTRAINTS:
        raise TooLargeError(
            f"multiclass_svm takes at most {MOST_CONSTRAINTS} rows times classes, and this is "
            f"{np.count_nonzero(s)} times {len(classes)}. Use SVC, or a sample of the rows."
        )
    own = np.eye(len(classes))[np.where(s > 0, np.searchsorted(classes, labels), 0)]
    return MODEL.fit(Rivals(FORMULATION, parameters, y=own, classes=classes, **data), method)
