"""The ν-SVM: ν bounds the fraction of margin errors above, and of support vectors below."""

from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn import validation
from svmlearn.arrays import EPS, Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import fit, labelled
from svmlearn.models.offsets import Offsets, quantile_interval
from svmlearn.models.overlap import MOST_ROWS, nu_max, nu_min, round_down, round_up
from svmlearn.models.problem import Candidate, Classification
from svmlearn.models.solution import ClassifierSolution, KernelSolution
from svmlearn.smo import BoxQP


def primal(X: Matrix, y: Vector, s: Vector, nu: float) -> cp.Problem:
    """Earn ν for each unit of ρ, the margin's height, and pay for the mean shortfall from it."""
    n, d = X.shape
    w, b = cp.Variable(d, name="w"), cp.Variable(name="b")
    rho, xi = cp.Variable(name="rho", nonneg=True), cp.Variable(n, name="xi", nonneg=True)
    margins = cp.multiply(y, X @ w + b) >= rho - xi
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 - nu * rho + s @ xi / s.sum()), [margins])


def dual(X: Matrix, y: Vector, s: Vector, nu: float) -> cp.Problem:
    """Spread a mass of ν over the samples, at most 1/l each, so that w is as short as possible."""
    alpha = cp.Variable(len(y), name="alpha", nonneg=True)
    alpha_Q_alpha = cp.sum_squares(X.T @ cp.multiply(y, alpha))
    constraints = [alpha <= s / s.sum(), y @ alpha == 0, cp.sum(alpha) >= nu]
    return cp.Problem(cp.Maximize(-alpha_Q_alpha / 2), constraints)


@dataclass(frozen=True, eq=False)
class NuSVM(Classification):
    nu: float

    name, libsvm_type = "nu_svm", "nu_svc"
    primal, dual = staticmethod(primal), staticmethod(dual)
    notation = "sum(y alpha)", "y f - rho + xi"

    def __post_init__(self) -> None:
        if self.nu > nu_max(self) * (1 + 4 * EPS):
            # nu_min needs the kernel, and this refusal should be immediate on large data.
            low = nu_min(self) if len(self.y) <= MOST_ROWS else None
            raise NoSolutionError(
                f"nu={self.nu:g} is too large for {self.s[self.y > 0].sum():g} positives in "
                f"{self.n:g} rows: the largest is {round_down(nu_max(self))}, twice the smaller "
                f"class's share. The usable range is {self._range(low)}."
            )

    def cap(self, alpha: Vector | None = None) -> Vector:
        return self.s / self.n

    def box_qp(self) -> BoxQP:
        # Shrinking α shortens w, so Σα ≥ ν may be taken as an equality: ν/2 for each class.
        return BoxQP.two_sided(np.zeros(len(self.y)), self.sign, self.cap(), mass=self.nu / 2)

    def offsets(self, scores: Vector) -> Offsets:
        # Each class's edge has a mass ν/2 of that class on its wrong side.
        plus, minus = (
            quantile_interval(side * scores, self.cap() * (self.y == side), self.nu / 2)
            for side in (-1, 1)
        )
        return Offsets.from_sides(plus, minus)

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 - self.nu * at.edge + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return -at.norm2 / 2

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        rho, excess = at.edge / self.unit(at.edge), at.alpha.sum() / self.nu - 1
        return {
            "primal feasibility: rho >= 0": max(-rho, 0),
            "dual feasibility: sum(alpha) >= nu": max(-excess, 0),
            "complementarity: rho (sum(alpha) - nu) = 0": abs(rho * excess),
        }

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        return self.parameters, 1 / at.edge

    def from_libsvm(self, dual_coef: Vector, b: float) -> tuple[float, float | None]:
        rho = self.nu / abs(dual_coef).sum()
        return 1 / rho, rho

    def first_units(self) -> tuple[float, float]:
        return self.gram.largest, 1.0

    def better_units(self, at: Candidate) -> tuple[float, float]:
        return self.unit(at.edge), 1.0

    def require_usable(self, scores: Vector, round_off: Vector) -> None:
        # w is a classifier only if it earns more from ρ than it pays in slack; w = 0 breaks even.
        worst = scores - 4 * self.y * round_off
        best = self.offsets(worst)
        slack = np.maximum(-self.surplus(worst + best.b, best.edge), 0)
        if self.nu * best.edge <= self.cap() @ slack:
            raise self._too_small()

    def _range(self, low: float | None) -> str:
        return f"{'nu_min' if low is None else round_up(low)} < nu <= {round_down(nu_max(self))}"

    def _too_small(self) -> NoSolutionError:
        low, high = nu_min(self), nu_max(self)
        if low is not None and low >= high * (1 - 1e-9):
            return NoSolutionError(
                f"No nu gives a classifier with the kernel {self.gram.kernel}: the classes "
                f"overlap so fully that w = 0 right up to the largest, {round_down(high)}. "
                "Use a richer kernel."
            )
        usable = self._range(low)
        if low is not None and self.nu <= low * (1 + 1e-9):
            return NoSolutionError(
                f"nu={self.nu:g} is too small for classes that overlap this much: the optimum is "
                f"w = 0, which is no classifier. The usable range is {usable}."
            )
        return NoSolutionError(
            f"nu={self.nu:g} is too small for the kernel {self.gram.kernel}: the margin rho "
            f"cannot be told from zero at this method's precision. In exact arithmetic the range "
            f"is {usable}. Raise nu, or use a kernel that separates the classes more easily."
        )


def nu_svm(
    X: Any,
    y: Any,
    *,
    nu: float = 0.5,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> ClassifierSolution:
    """Minimise ½‖w‖² − νρ + Σξ/l subject to y f ≥ ρ − ξ and ρ ≥ 0.

    X has a row per sample; y holds any two labels, of which the larger is +1. A larger ν gives a
    softer margin; outside its usable range the error names that range. scikit-learn's decision
    values are these divided by ρ. `method` is "smo", "primal" or "dual".
    """
    problem = NuSVM(*labelled(X, y, kernel, sample_weight), validation.positive("nu", nu))
    return fit(problem, method, ClassifierSolution, Driver(warm_start, progress))
