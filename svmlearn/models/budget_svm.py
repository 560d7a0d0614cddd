"""The soft margin with a budget B on the total slack. The C-SVM's C is that budget's multiplier."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn import validation
from svmlearn.arrays import EPS, Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.fitting import fit, labelled
from svmlearn.models.overlap import nu_max, nu_min, round_down, round_up
from svmlearn.models.problem import Candidate, Classification
from svmlearn.models.solution import ClassifierSolution


def primal(X: Matrix, y: Vector, s: Vector, budget: float) -> cp.Problem:
    """The widest margin whose slacks add up to no more than the budget."""
    n, d = X.shape
    w, b = cp.Variable(d, name="w"), cp.Variable(name="b")
    xi = cp.Variable(n, name="xi", nonneg=True)
    margins = cp.multiply(y, X @ w + b) >= 1 - xi
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [margins, s @ xi <= budget])


def dual(X: Matrix, y: Vector, s: Vector, budget: float) -> cp.Problem:
    """The C-SVM's dual, in which C is now a variable that costs B a unit."""
    alpha, C = cp.Variable(len(y), name="alpha", nonneg=True), cp.Variable(name="C")
    alpha_Q_alpha = cp.sum_squares(X.T @ cp.multiply(y, alpha))
    value = cp.sum(alpha) - alpha_Q_alpha / 2 - budget * C
    return cp.Problem(cp.Maximize(value), [alpha <= C * s, y @ alpha == 0])


@dataclass(frozen=True, eq=False)
class BudgetSVM(Classification):
    budget: float

    name = "budget_svm"
    primal, dual = staticmethod(primal), staticmethod(dual)
    methods = ("primal", "dual")
    beyond_cvxpy = "Use c_svm with method='smo', which has no such limit,"

    def __post_init__(self) -> None:
        if self.budget >= self.n * nu_max(self) * (1 - 4 * EPS):
            raise NoSolutionError(
                f"budget={self.budget:g} is so large that w = 0 fits within it, which is no "
                f"classifier. Keep it below {round_down(self.n * nu_max(self))}, twice the size "
                "of the smaller class."
            )

    def cost(self, alpha: Vector) -> float:
        """The least C whose box holds α, which is the C that the dual would choose."""
        return float((alpha[self.gram.rows] / self.s[self.gram.rows]).max())

    def cap(self, alpha: Vector | None = None) -> Vector:
        return np.full(len(self.y), np.inf) if alpha is None else self.cost(alpha) * self.s

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2

    def dual_value(self, at: Candidate) -> float:
        return at.alpha.sum() - at.norm2 / 2 - self.budget * self.cost(at.alpha)

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        overspent = (float(self.s @ at.slack) - self.budget) / max(self.budget, self.s.max())
        return {
            "primal feasibility: sum(xi) <= B": max(overspent, 0),
            "complementarity: C (B - sum(xi)) = 0": max(-overspent, 0),
        }

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        return {"C": self.cost(at.alpha)}, 1.0

    def explain_failure(self) -> None:
        least = self.n * (nu_min(self) or 0)
        if self.budget < least:
            raise NoSolutionError(
                f"budget={self.budget:g} is too small: no classifier has so little slack on "
                f"these data. The usable range is {round_up(least)} <= budget < "
                f"{round_down(self.n * nu_max(self))}."
            )


class BudgetSolution(ClassifierSolution):
    """A classifier that also knows the price of its slack."""

    problem: BudgetSVM

    @property
    def C(self) -> float:
        """The budget's multiplier: `c_svm` with this C has the same w."""
        return self.problem.cost(self.alpha)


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
    budget = validation.non_negative("budget", budget)
    return fit(BudgetSVM(*labelled(X, y, kernel, sample_weight), budget), method, BudgetSolution)
