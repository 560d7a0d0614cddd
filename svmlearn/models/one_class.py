"""The one-class SVM: push the samples away from the origin, leaving at most a fraction ν behind."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cvxpy as cp
import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Labels, Matrix, Vector
from svmlearn.errors import InputError, NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.certificate import Certificate
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import fit, unlabelled
from svmlearn.models.offsets import Offsets, quantile_interval, representative
from svmlearn.models.problem import TOLERANCE, Candidate, Problem
from svmlearn.models.solution import KernelSolution
from svmlearn.smo import BoxQP

BATCH_ERROR = 1e-10  # relative to ρ: f at one point may vary this much with the size of its batch


def primal(X: Matrix, s: Vector, nu: float) -> cp.Problem:
    """Raise the level ρ that w·x has to reach, and pay for the mean shortfall from it."""
    n, d = X.shape
    w, rho = cp.Variable(d, name="w"), cp.Variable(name="rho")
    xi = cp.Variable(n, name="xi", nonneg=True)
    cost = cp.sum_squares(w) / 2 - rho + s @ xi / (nu * s.sum())
    return cp.Problem(cp.Minimize(cost), [X @ w >= rho - xi])


def dual(X: Matrix, s: Vector, nu: float) -> cp.Problem:
    """w is the point of the samples' reduced hull that is closest to the origin."""
    alpha = cp.Variable(len(s), name="alpha", nonneg=True)
    constraints = [alpha <= s / (nu * s.sum()), cp.sum(alpha) == 1]
    return cp.Problem(cp.Maximize(-cp.sum_squares(X.T @ alpha) / 2), constraints)


@dataclass(frozen=True, eq=False)
class OneClass(Problem):
    """Constraints f ≥ −ξ, where f = w·Φ − ρ. So b is −ρ."""

    nu: float

    name = libsvm_type = "one_class"
    primal, dual = staticmethod(primal), staticmethod(dual)
    notation = "sum(alpha) - 1", "f + xi"
    coefficient_sum = 1

    @property
    def rows(self) -> Indices:
        return np.arange(len(self.y))

    @property
    def sign(self) -> Vector:
        return self.y

    def cap(self, alpha: Vector | None = None) -> Vector:
        return self.s / (self.nu * self.n)

    def surplus(self, f: Vector, edge: float) -> Vector:
        return f

    def unit(self, edge: float) -> float:
        return abs(edge) or self.gram.largest

    def box_qp(self) -> BoxQP:
        return BoxQP.one_sided(np.zeros(len(self.y)), self.cap(), mass=1)

    def offsets(self, scores: Vector) -> Offsets:
        low, high = quantile_interval(scores, self.cap(), 1)
        rho = representative((low, high))
        return Offsets(-rho, rho, (-high, -low))

    def primal_value(self, at: Candidate) -> float:
        return at.norm2 / 2 + at.b + self.price_of_slack(at)

    def dual_value(self, at: Candidate) -> float:
        return -at.norm2 / 2

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        return self.parameters, self.nu * self.n

    def from_libsvm(self, dual_coef: Vector, b: float) -> tuple[float, float | None]:
        return self.nu * self.n, -b / (self.nu * self.n)

    def unit_of_pull(self, levels: Vector) -> float:
        return min(abs(levels[0]), 1 / (self.nu * self.n))

    def cvxpy_targets(self, f_unit: float) -> tuple[dict[str, Vector], float]:
        return {}, 0

    def first_units(self) -> tuple[float, float]:
        return self.gram.largest, 1.0

    def better_units(self, at: Candidate) -> tuple[float, float]:
        return self.unit(at.edge), 1.0

    def require_usable(self, scores: Vector, round_off: Vector) -> None:
        # As in the ν-SVM, w must earn more from ρ than it pays in slack.
        worst = scores - 4 * round_off
        rho = self.offsets(worst).edge
        if rho <= self.cap() @ np.maximum(rho - worst, 0):
            raise NoSolutionError(
                f"nu={self.nu:g} gives w = 0 with the kernel {self.gram.kernel}: the samples "
                "surround the origin, so no plane cuts them off from it. Use an RBF kernel."
            )


class OneClassSolution(KernelSolution):
    """A region f ≥ 0 that holds most of the samples."""

    @property
    def alpha(self) -> Vector:
        return self.at.alpha

    @property
    def rho(self) -> float:
        return -self.b

    @cached_property
    def boundary_width(self) -> float:
        """How far below zero f can be at a sample that belongs on the boundary."""
        on_or_inside = np.setdiff1d(self.problem.gram.rows, self.bounded)
        shortfall = -self.at.surplus[on_or_inside].min(initial=0)
        return float(shortfall + 8 * self.at.round_off.max() + BATCH_ERROR * abs(self.rho))

    def predict(self, X: Any) -> Labels:
        """+1 for an inlier, boundary included, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= -self.boundary_width, 1, -1)

    def certificate(self, *, tol: float = TOLERANCE, **replaced: Any) -> Certificate:
        if {"b", "rho"} <= replaced.keys() and replaced["b"] != -replaced["rho"]:
            raise InputError("In one_class b is -rho, so replace only one of them.")
        for name, other in (("b", "rho"), ("rho", "b")):
            if name in replaced:
                replaced[other] = -validation.number(name, replaced[name])
        return super().certificate(tol=tol, **replaced)

    def _summary(self) -> dict[str, float]:
        return {"rho": self.rho}


def one_class(
    X: Any,
    *,
    nu: float = 0.5,
    kernel: KernelLike = LINEAR,
    method: str = "smo",
    sample_weight: Any = None,
    warm_start: KernelSolution | None = None,
    progress: bool = False,
) -> OneClassSolution:
    """Minimise ½‖w‖² − ρ + Σξ/(νl) subject to w·Φ(x) ≥ ρ − ξ, with 0 < ν ≤ 1.

    At most a fraction ν of the samples are outliers. You will usually want an RBF kernel: the
    linear one can only cut the samples off from the origin. `method` is "smo", "primal" or "dual".
    """
    problem = OneClass(*unlabelled(X, kernel, sample_weight), validation.share("nu", nu))
    return fit(problem, method, OneClassSolution, Driver(warm_start, progress))
