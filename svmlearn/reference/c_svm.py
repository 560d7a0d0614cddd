"""The C-SVM: a wide margin against little slack, which has the weight C > 0."""

from svmlearn.arrays import Matrix, Vector
from svmlearn.lazy import cp
from svmlearn.reference.offsets import best_b
from svmlearn.reference.problem import Formulation, Posed
from svmlearn.reference.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float) -> Posed:
    """Widen the margin 2/‖w‖ while paying for how far each sample falls short of it."""
    n, d = X.shape
    w, b, xi = cp.Variable(d), cp.Variable(), cp.Variable(n)
    margins = cp.multiply(y, X @ w + b) >= 1 - xi
    cost = cp.sum_squares(w) / 2 + C * s @ xi
    return Posed(cp.Problem(cp.Minimize(cost), [margins, xi >= 0]), margins, w, b)


def dual(X: Matrix, y: Vector, s: Vector, C: float) -> Posed:
    """The Lagrangian, after w = Σα_i y_i x_i is put in. Q = (yX)(yX)ᵀ, so αᵀQα is a square."""
    alpha = cp.Variable(len(y))
    value = cp.sum(alpha) - cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2
    constraints = [alpha >= 0, alpha <= C * s, y @ alpha == 0]
    return Posed(cp.Problem(cp.Maximize(value), constraints), alpha)


C_SVM = Formulation(
    "c_svm",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2 + problem["C"] * (problem.s @ at.slack),
    dual_value=lambda problem, at: at.alpha.sum() - at.norm2 / 2,
    cap=lambda problem: problem["C"],
    offsets=best_b,
    # With β = yα, Σα is yᵀβ.
    box_qp=lambda problem: BoxQP.balanced(problem.y, problem.sign, problem.cap()),
    weighted=True,
)
