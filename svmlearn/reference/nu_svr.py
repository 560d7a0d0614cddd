"""ν-SVR: the tube finds its own width, so that at most a fraction ν of the samples lie outside."""

from svmlearn.arrays import Matrix, Vector
from svmlearn.lazy import cp
from svmlearn.reference import epsilon_svr
from svmlearn.reference.offsets import Offsets, best_b, quantile_interval
from svmlearn.reference.problem import NOISE, Candidate, Formulation, Posed, Problem, Regression
from svmlearn.reference.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float, nu: float) -> Posed:
    """ε is a variable: a wider tube costs ν, and saves the slack of each sample outside it."""
    n, d = X.shape
    w, b, epsilon = cp.Variable(d), cp.Variable(), cp.Variable()
    above, below = cp.Variable(n), cp.Variable(n)
    tube = [y - (X @ w + b) <= epsilon + above, (X @ w + b) - y <= epsilon + below]
    cost = cp.sum_squares(w) / 2 + C * (nu * epsilon + s @ (above + below) / s.sum())
    constraints = [*tube, above >= 0, below >= 0, epsilon >= 0]
    return Posed(cp.Problem(cp.Minimize(cost), constraints), tube, w, b, epsilon)


def dual(X: Matrix, y: Vector, s: Vector, C: float, nu: float) -> Posed:
    """ε-SVR's dual, with a budget of Cν on the multipliers in place of the term ε Σα."""
    plus, minus, cap = cp.Variable(len(y)), cp.Variable(len(y)), C * s / s.sum()
    beta, box = plus - minus, [plus >= 0, minus >= 0, plus <= cap, minus <= cap]
    value = y @ beta - cp.sum_squares(X.T @ beta) / 2
    constraints = [*box, cp.sum(beta) == 0, cp.sum(plus + minus) <= C * nu]
    return Posed(cp.Problem(cp.Maximize(value), constraints), [plus, minus])


def primal_value(problem: Regression, at: Candidate) -> float:
    # Where the tube closes on the data, round-off in ε is all that C would magnify.
    closed = abs(at.edge) <= NOISE * at.round_off[at.alpha != 0].max(initial=0)
    width = 0 if closed else problem["C"] * problem["nu"] * at.edge
    return at.norm2 / 2 + width + float(problem.cap() @ at.slack)


def conditions(problem: Regression, at: Candidate) -> dict[str, float]:
    """Those of the constraint ε ≥ 0, whose multiplier is what is left of the budget."""
    epsilon = at.edge / problem.unit(at.edge)
    unspent = 1 - at.alpha.sum() / (problem["C"] * problem["nu"])
    return {
        "primal feasibility: epsilon >= 0": max(-epsilon, 0),
        "dual feasibility: sum(alpha) <= C nu": max(-unspent, 0),
        "complementarity: epsilon (C nu - sum(alpha)) = 0": epsilon * unspent,
    }


def offsets(problem: Problem, scores: Vector) -> Offsets:
    """A fraction ν/2 of the residuals lies beyond each edge."""
    if problem["nu"] > 1:  # Width costs more than it could save, so the tube closes.
        return best_b(problem, scores)
    (a, b), (c, d) = (
        quantile_interval(side * (problem.y - scores), problem.s, problem["nu"] * problem.n / 2)
        for side in (-1, 1)
    )
    return Offsets.from_sides(plus=(-b, -a), minus=(-d, -c))


def box_qp(problem: Regression) -> BoxQP:
    """Adding the same amount to α⁺ and α⁻ leaves β alone, so the budget may be spent in full."""
    closed_tube, half = epsilon_svr.box_qp(problem), problem["C"] * problem["nu"] / 2
    if problem["nu"] >= 1:
        return closed_tube
    return BoxQP.two_sided(closed_tube.t, problem.sign, problem.cap(), mass=half)


NU_SVR = Formulation(
    "nu_svr",
    primal,
    dual,
    primal_value,
    dual_value=lambda problem, at: (problem.y - problem.level) @ at.dual_coef - at.norm2 / 2,
    conditions=conditions,
    cap=lambda problem: problem["C"] / problem.n,
    offsets=offsets,
    box_qp=box_qp,
    kind=Regression,
    weighted=True,
)
