"""ε-SVR: the flattest function whose tube of half-width ε holds the data; a miss costs C."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import fit, measured
from svmlearn.models.offsets import Offsets, quantile_interval
from svmlearn.models.problem import Candidate, Regression
from svmlearn.models.solution import KernelSolution, RegressionSolution
from svmlearn.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, C: float, epsilon: float) -> cp.Problem:
    """Keep f flat while paying for how far each sample lies above or below the tube."""
    n, d = X.shape
    w, b = cp.Variable(d, name="w"), cp.Variable(name="b")
    xi_plus, xi_minus = cp.Variable(n, nonneg=True), cp.Variable(n, nonneg=True)
    f = X @ w + b
    tube = [y - f <= epsilon + xi_plus, f - y <= epsilon + xi_minus]
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * s @ (xi_plus + xi_minus)), tube)


def dual(X: Matrix, y: Vector, s: Vector, C: float, epsilon: float) -> cp.Problem:
    """α⁺ pulls f up and α⁻ pulls it down; each unit of either costs ε."""
    plus = cp.Variable(len(y), name="alpha_plus", nonneg=True)
    minus = cp.Variable(len(y), name="alpha_minus", nonneg=True)
    mu = plus - minus
    value = y @ mu - epsilon * cp.sum(plus + minus) - cp.sum_squares(X.T @ mu) / 2
    return cp.Problem(cp.Maximize(value), [plus <= C * s, minus <= C * s, cp.sum(mu) == 0])


@dataclass(frozen=True, eq=False)
class EpsilonSVR(Regression):
    C: float
    epsilon: float

    name = "epsilon_svr"
    primal, dual = staticmethod(primal), staticmethod(dual)

    def cap(self, alpha: Vector | None = None) -> Vector:
        return self.C * self.s[self.rows]

    def box_qp(self) -> BoxQP:
        return BoxQP.balanced(self._edges(self.y - self.level), self.sign, self.cap())

    def offsets(self, scores: Vector) -> Offsets:
        kinks = self._edges(self.y - scores)
        b_interval = quantile_interval(kinks, self.s[self.rows], self.n)
        return Offsets.with_fixed_edge(b_interval, self.epsilon)

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return (self.y - self.level) @ at.dual_coef - self.epsilon * at.alpha.sum() - at.norm2 / 2

    def _edges(self, values: Vector) -> Vector:
        """values − ε for each α⁺, then values + ε for each α⁻."""
        return values[self.rows] - self.sign * self.epsilon


def epsilon_svr(
    X: Any,
    y: Any,
    *,
    C: float = 1,
    epsilon: float = 0.1,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> RegressionSolution:
    """Minimise ½‖w‖² + CΣ(ξ⁺ + ξ⁻) subject to y − f ≤ ε + ξ⁺ and f − y ≤ ε + ξ⁻.

    X has a row per sample and y a number per row; ε is in y's units.
    `method` is "smo", "primal" or "dual".
    """
    C, epsilon = validation.positive("C", C), validation.non_negative("epsilon", epsilon)
    problem = EpsilonSVR(*measured(X, y, kernel, sample_weight), C, epsilon)
    return fit(problem, method, RegressionSolution, Driver(warm_start, progress))
