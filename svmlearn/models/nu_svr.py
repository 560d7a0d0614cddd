"""ν-SVR: the tube finds its own width, so that at most a fraction ν of the samples lie outside."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.epsilon_svr import EpsilonSVR
from svmlearn.models.fitting import fit, measured
from svmlearn.models.offsets import Offsets, quantile_interval
from svmlearn.models.problem import TOLERANCE, Candidate, Regression, Solver
from svmlearn.models.solution import KernelSolution, RegressionSolution
from svmlearn.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float, nu: float) -> cp.Problem:
    """ε is a variable: a wider tube costs ν, and saves the slack of each sample outside it."""
    n, d = X.shape
    w, b = cp.Variable(d, name="w"), cp.Variable(name="b")
    epsilon = cp.Variable(name="epsilon", nonneg=True)
    xi_plus, xi_minus = cp.Variable(n, nonneg=True), cp.Variable(n, nonneg=True)
    f = X @ w + b
    tube = [y - f <= epsilon + xi_plus, f - y <= epsilon + xi_minus]
    cost = nu * epsilon + s @ (xi_plus + xi_minus) / s.sum()
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cost), tube)


def dual(X: Matrix, y: Vector, s: Vector, C: float, nu: float) -> cp.Problem:
    """ε-SVR's dual, with a budget of Cν on the multipliers in place of their price ε."""
    plus = cp.Variable(len(y), name="alpha_plus", nonneg=True)
    minus = cp.Variable(len(y), name="alpha_minus", nonneg=True)
    mu, cap = plus - minus, C * s / s.sum()
    constraints = [plus <= cap, minus <= cap, cp.sum(mu) == 0, cp.sum(plus + minus) <= C * nu]
    return cp.Problem(cp.Maximize(y @ mu - cp.sum_squares(X.T @ mu) / 2), constraints)


@dataclass(frozen=True, eq=False)
class NuSVR(Regression):
    C: float
    nu: float

    name = libsvm_type = "nu_svr"
    primal, dual = staticmethod(primal), staticmethod(dual)

    def cap(self, alpha: Vector | None = None) -> Vector:
        return self.C * self.s[self.rows] / self.n

    def box_qp(self) -> BoxQP:
        # Adding the same amount to α⁺ and α⁻ leaves μ alone, so the budget may be spent in full.
        targets = (self.y - self.level)[self.rows]
        return BoxQP.two_sided(targets, self.sign, self.cap(), self.C * self.nu / 2)

    def smo(self, solve: Solver) -> Vector:
        # With ε = 0 this is ε-SVR, which spares μ the digits that padding α⁺ and α⁻ would cost.
        closed_tube = EpsilonSVR(self.gram, self.y, self.s, self.C / self.n, epsilon=0)
        if self.nu >= 1:
            return solve(closed_tube)
        alpha = solve(self)
        if alpha.sum() < (1 - TOLERANCE) * self.C * self.nu:  # Some row was on both edges.
            closed = solve(closed_tube)
            if abs(self.dual_coef(closed)).sum() <= self.C * self.nu:
                return closed
        return alpha

    def offsets(self, scores: Vector) -> Offsets:
        residual = self.y - scores
        if self.nu > 1:  # Width costs more than it could save, so the tube closes.
            return Offsets.with_fixed_edge(quantile_interval(residual, self.s, self.n / 2), 0.0)
        # A fraction ν/2 of the residuals lies beyond each edge.
        (a, b), (c, d) = (
            quantile_interval(side * residual, self.s, self.nu * self.n / 2) for side in (-1, 1)
        )
        return Offsets.from_sides(plus=(-b, -a), minus=(-d, -c))

    def primal_value(self, at: Candidate) -> float:
        # Where the tube closes on the data, round-off in ε is all that C would magnify.
        epsilon = at.edge if abs(at.edge) > 8 * at.round_off.max() else 0
        return at.norm2 / 2 + self.C * self.nu * epsilon + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return (self.y - self.level) @ at.dual_coef - at.norm2 / 2

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        return {"C": self.C / self.n, "nu": min(self.nu, 1)}, 1.0

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        epsilon, unspent = at.edge / self.unit(at.edge), 1 - at.alpha.sum() / (self.C * self.nu)
        return {
            "primal feasibility: epsilon >= 0": max(-epsilon, 0),
            "dual feasibility: sum(alpha) <= C nu": max(-unspent, 0),
            "complementarity: epsilon (C nu - sum(alpha)) = 0": abs(epsilon * unspent),
        }


def nu_svr(
    X: Any,
    y: Any,
    *,
    C: float,
    nu: float = 0.5,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> RegressionSolution:
    """Minimise ½‖w‖² + C(νε + Σ(ξ⁺ + ξ⁻)/l) over w, b and the tube's half-width ε ≥ 0.

    X has a row per sample and y a number per row. C prices the *mean* slack, so it is l times
    scikit-learn's, and C = 1 underfits badly. `method` is "smo", "primal" or "dual".
    """
    C, nu = validation.positive("C", C), validation.positive("nu", nu)
    problem = NuSVR(*measured(X, y, kernel, sample_weight), C, nu)
    return fit(problem, method, RegressionSolution, Driver(warm_start, progress))
