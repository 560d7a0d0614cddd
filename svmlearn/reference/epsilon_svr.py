"""ε-SVR: the flattest function whose tube of half-width ε ≥ 0 holds the data; a miss costs C."""

from svmlearn.arrays import Matrix, Vector
from svmlearn.lazy import cp
from svmlearn.reference.offsets import best_b
from svmlearn.reference.problem import Candidate, Formulation, Posed, Regression
from svmlearn.reference.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float, epsilon: float) -> Posed:
    """Keep f flat while paying for how far each sample lies above or below the tube."""
    n, d = X.shape
    w, b, above, below = cp.Variable(d), cp.Variable(), cp.Variable(n), cp.Variable(n)
    tube = [y - (X @ w + b) <= epsilon + above, (X @ w + b) - y <= epsilon + below]
    cost = cp.sum_squares(w) / 2 + C * s @ (above + below)
    return Posed(cp.Problem(cp.Minimize(cost), [*tube, above >= 0, below >= 0]), tube, w, b)


def dual(X: Matrix, y: Vector, s: Vector, C: float, epsilon: float) -> Posed:
    """α⁺ belongs to the tube's upper edge and α⁻ to its lower one; w = Σ β_i x_i."""
    plus, minus = cp.Variable(len(y)), cp.Variable(len(y))
    beta, box = plus - minus, [plus >= 0, minus >= 0, plus <= C * s, minus <= C * s]
    value = y @ beta - epsilon * cp.sum(plus + minus) - cp.sum_squares(X.T @ beta) / 2
    return Posed(cp.Problem(cp.Maximize(value), [*box, cp.sum(beta) == 0]), [plus, minus])


def dual_value(problem: Regression, at: Candidate) -> float:
    gain = (problem.y - problem.level) @ at.dual_coef
    return gain - problem["epsilon"] * at.alpha.sum() - at.norm2 / 2


def box_qp(problem: Regression) -> BoxQP:
    """SMO's variables are α⁺, with the linear term y − ε, and then −α⁻, with y + ε."""
    t = (problem.y - problem.level)[problem.rows] - problem.sign * problem.fixed_edge
    return BoxQP.balanced(t, problem.sign, problem.cap())


EPSILON_SVR = Formulation(
    "epsilon_svr",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2 + problem.cap() @ at.slack,
    dual_value=dual_value,
    cap=lambda problem: problem["C"],
    offsets=best_b,
    box_qp=box_qp,
    kind=Regression,
    weighted=True,
)
