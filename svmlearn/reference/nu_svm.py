"""The ν-SVM: ν bounds the fraction of margin errors above, and of support vectors below.

It needs ν_min < ν ≤ ν_max. Above twice the smaller class's share, the dual has no feasible point.
At or below ν_min, which grows with the overlap of the classes, the optimum is w = 0.
"""

from svmlearn.arrays import Matrix, Vector
from svmlearn.lazy import cp
from svmlearn.reference.offsets import Offsets, quantile_interval
from svmlearn.reference.problem import Candidate, Formulation, Posed, Problem
from svmlearn.reference.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, nu: float) -> Posed:
    """Earn ν for each unit of ρ, the margin's height, and pay for the mean shortfall from it."""
    n, d = X.shape
    w, b, rho, xi = cp.Variable(d), cp.Variable(), cp.Variable(), cp.Variable(n)
    margins = cp.multiply(y, X @ w + b) >= rho - xi
    cost = cp.sum_squares(w) / 2 - nu * rho + s @ xi / s.sum()
    return Posed(cp.Problem(cp.Minimize(cost), [margins, xi >= 0, rho >= 0]), margins, w, b, rho)


def dual(X: Matrix, y: Vector, s: Vector, nu: float) -> Posed:
    """Spread a mass of ν over the samples, at most 1/l each, so that w is as short as possible."""
    alpha = cp.Variable(len(y))
    value = -cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2
    constraints = [alpha >= 0, alpha <= s / s.sum(), y @ alpha == 0, cp.sum(alpha) >= nu]
    return Posed(cp.Problem(cp.Maximize(value), constraints), alpha)


def conditions(problem: Problem, at: Candidate) -> dict[str, float]:
    """Those of the constraint ρ ≥ 0, whose multiplier is Σα − ν."""
    rho, excess = at.edge / problem.unit(at.edge), at.alpha.sum() / problem["nu"] - 1
    return {
        "primal feasibility: rho >= 0": max(-rho, 0),
        "dual feasibility: sum(alpha) >= nu": max(-excess, 0),
        "complementarity: rho (sum(alpha) - nu) = 0": rho * excess,
    }


def offsets(problem: Problem, scores: Vector) -> Offsets:
    """Each class's margin boundary has a mass ν/2 of that class on its wrong side."""
    plus, minus = (
        quantile_interval(side * scores, problem.cap() * (problem.y == side), problem["nu"] / 2)
        for side in (-1, 1)
    )
    return Offsets.from_sides(plus, minus)


NU_SVM = Formulation(
    "nu_svm",
    primal,
    dual,
    primal_value=lambda p, at: at.norm2 / 2 - p["nu"] * at.edge + p.s @ at.slack / p.n,
    dual_value=lambda p, at: -at.norm2 / 2,
    conditions=conditions,
    cap=lambda p: 1 / p.n,
    offsets=offsets,
    # Shrinking α shortens w, so Σα ≥ ν may be taken as an equality: ν/2 for each class.
    box_qp=lambda p: BoxQP.two_sided(0 * p.y, p.sign, p.cap(), mass=p["nu"] / 2),
    weighted=True,
    constraint="y f - rho + xi",
)
