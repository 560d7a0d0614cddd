"""The soft margin with a budget B on the total slack. The C-SVM's C is that budget's multiplier."""

from typing import Any

import numpy as np

from svmlearn.arrays import EPS, Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.lazy import cp
from svmlearn.models.fitting import Model
from svmlearn.models.limits import round_down, round_up
from svmlearn.models.overlap import nu_max, nu_min
from svmlearn.models.solution import ClassifierSolution
from svmlearn.reference.offsets import best_b
from svmlearn.reference.problem import NOISE, Candidate, Formulation, Posed, Problem


def primal(X: Matrix, y: Vector, s: Vector, budget: float) -> Posed:
    """The widest margin whose slacks add up to no more than the budget."""
    w, b, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
    margins, cost = cp.multiply(y, X @ w + b) >= 1 - xi, cp.sum_squares(w) / 2
    return Posed(cp.Problem(cp.Minimize(cost), [margins, s @ xi <= budget]), margins, w, b)


def dual(X: Matrix, y: Vector, s: Vector, budget: float) -> Posed:
    """The C-SVM's dual, in which C is now a variable that costs B a unit."""
    alpha, C = cp.Variable(len(y), nonneg=True), cp.Variable()
    value = cp.sum(alpha) - cp.sum_squares(X.T @ cp.multiply(y, alpha)) / 2 - budget * C
    return Posed(cp.Problem(cp.Maximize(value), [alpha <= C * s, y @ alpha == 0]), alpha)


def cost(problem: Problem, alpha: Vector) -> float:
    """The least C whose box holds α, which is the C that the dual would choose."""
    return float((alpha[problem.s > 0] / problem.s[problem.s > 0]).max())


class Budgeted(Problem):
    def cap(self, alpha: Vector | None = None) -> Vector:
        return np.full(len(self.y), np.inf) if alpha is None else cost(self, alpha) * self.s


def conditions(problem: Problem, at: Candidate) -> dict[str, float]:
    spent, budget = float(problem.s @ at.slack), problem["budget"]
    overspent = (spent - budget) / max(budget, float(problem.s.max()))
    return {
        "primal feasibility: sum(xi) <= B": max(overspent, 0),
        "complementarity: C (B - sum(xi)) = 0": max(-overspent, 0),
    }


def require_range(problem: Problem) -> None:
    if problem["budget"] >= (most := problem.n * nu_max(problem)) * (1 - NOISE * EPS):
        raise NoSolutionError(
            f"budget={problem['budget']:g} is so large that w = 0 fits within it, which is no "
            f"classifier. Keep it below {round_down(most)}, twice the size of the smaller class."
        )


def too_small(problem: Problem) -> NoSolutionError | None:
    least, most = problem.n * (nu_min(problem) or 0), problem.n * nu_max(problem)
    message = (
        f"budget={problem['budget']:g} is too small: no classifier has so little slack on these "
        f"data. The usable range is {round_up(least)} <= budget < {round_down(most)}."
    )
    return NoSolutionError(message) if problem["budget"] < least else None


class BudgetSolution(ClassifierSolution):
    """A classifier that also knows the C that is equivalent to its budget."""

    @property
    def C(self) -> float:
        """The budget's multiplier: `c_svm` with this C has the same w."""
        return cost(self.problem, self.alpha)


FORMULATION = Formulation(
    "budget_svm",
    primal,
    dual,
    primal_value=lambda p, at: at.norm2 / 2,
    dual_value=lambda p, at: at.alpha.sum() - at.norm2 / 2 - p["budget"] * cost(p, at.alpha),
    conditions=conditions,
    offsets=best_b,
    kind=Budgeted,
    weighted=True,
)
WAY_OUT = "Use c_svm with method='smo', which has no such limit, or"
MODEL = Model(FORMULATION, BudgetSolution, ("alpha",), require_range, too_small, WAY_OUT)


def budget_svm(
    X: Any,
    y: Any,
    budget: float,
    *,
    kernel: KernelLike = LINEAR,
    method: str = "dual",
    sample_weight: Any = None,
) -> BudgetSolution:
    """Minimise ½‖w‖² subject to y f ≥ 1 − ξ and Σξ ≤ budget.

    A large budget acts like a small C; the result's `C` is the equivalent cost.
    `method` is "dual" or "primal".
    """
    return MODEL.fit(MODEL.problem(X, y, kernel, sample_weight, budget=budget), method)
