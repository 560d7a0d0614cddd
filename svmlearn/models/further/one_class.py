"""The one-class SVM: separate the samples from the origin, but for at most a fraction ν."""

from functools import cached_property
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Matrix, Vector
from svmlearn.errors import InputError, NoSolutionError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.lazy import cp
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import Model, checked
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.certificate import Certificate
from svmlearn.reference.offsets import Offsets, quantile_interval, representative
from svmlearn.reference.problem import NOISE, TOLERANCE, Formulation, Posed, Problem
from svmlearn.reference.smo import BoxQP

BATCH_ERROR = 1e-10  # relative to ρ: f at one point may vary this much with the size of its batch


def primal(X: Matrix, y: Vector, s: Vector, nu: float) -> Posed:
    """Raise the level ρ that w·x has to reach, and pay for the mean shortfall from it."""
    w, rho, xi = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(s), nonneg=True)
    reached, cost = X @ w >= rho - xi, cp.sum_squares(w) / 2 - rho + s @ xi / (nu * s.sum())
    return Posed(cp.Problem(cp.Minimize(cost), [reached]), reached, w, -rho, rho)


def dual(X: Matrix, y: Vector, s: Vector, nu: float) -> Posed:
    """w is the point of the samples' reduced hull that is closest to the origin."""
    alpha = cp.Variable(len(s), nonneg=True)
    constraints = [alpha <= s / (nu * s.sum()), cp.sum(alpha) == 1]
    return Posed(cp.Problem(cp.Maximize(-cp.sum_squares(X.T @ alpha) / 2), constraints), alpha)


class OneClass(Problem):
    """Constraints f ≥ −ξ, where f = w·Φ − ρ. So b is −ρ, and every y is 1."""

    notation, balance = ("sum(alpha) - 1", "f + xi"), 1

    def surplus(self, f: Vector, edge: float) -> Vector:
        return f


def offsets(problem: Problem, scores: Vector) -> Offsets:
    low, high = quantile_interval(scores, problem.cap(), 1)
    rho = representative((low, high))
    return Offsets(-rho, rho, (-high, -low))


def earns(problem: Problem, scores: Vector, round_off: Vector) -> bool:
    """As in the ν-SVM, w must earn more from ρ than it pays in slack."""
    rho = offsets(problem, worst := scores - NOISE / 2 * round_off).edge
    return bool(rho > problem.cap() @ np.maximum(rho - worst, 0))


def surrounded(problem: Problem) -> NoSolutionError:
    return NoSolutionError(
        f"nu={problem['nu']:g} gives w = 0, to working precision, with the kernel "
        f"{problem.kernel}: the samples surround the origin, or their columns differ too much in "
        "scale, so no plane was found that cuts them off from it. Use an RBF kernel.",
        reason="No region was found: in feature space the points surround the origin, so no plane "
        "cuts them off from it.",
    )


class OneClassSolution(KernelSolution):
    """A region f ≥ 0 that holds most of the samples."""

    @property
    def alpha(self) -> Vector:
        return self.answer.alpha

    @property
    def rho(self) -> float:
        return -self.b

    @cached_property
    def boundary_width(self) -> float:
        """How far below zero f can be at a sample that belongs on the boundary."""
        on_or_inside = np.setdiff1d(self.gram.rows, self.bounded)
        shortfall = -self.at.surplus[on_or_inside].min(initial=0)
        return float(shortfall + NOISE * self.at.round_off.max() + BATCH_ERROR * abs(self.rho))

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


FORMULATION = Formulation(
    "one_class",
    primal,
    dual,
    primal_value=lambda problem, at: at.norm2 / 2 + at.b + problem.cap() @ at.slack,
    dual_value=lambda problem, at: -at.norm2 / 2,
    cap=lambda problem: 1 / (problem["nu"] * problem.n),
    offsets=offsets,
    box_qp=lambda problem: BoxQP.one_sided(0 * problem.y, problem.cap(), mass=1),
    kind=OneClass,
    weighted=True,
)
MODEL = Model(FORMULATION, OneClassSolution, ("f",), usable=earns, refusal=surrounded)


def unlabelled(X: Any, kernel: KernelLike, sample_weight: Any, nu: float) -> OneClass:
    """The origin matters to this model, so the samples are not centred."""
    data = checked(X, kernel, sample_weight, centred=False)
    return OneClass(FORMULATION, {"nu": validation.share("nu", nu)}, y=data["s"] * 0 + 1, **data)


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
    linear one can only cut the samples off from the origin. `method` is as in `c_svm`.
    """
    return MODEL.fit(unlabelled(X, kernel, sample_weight, nu), method, Driver(warm_start, progress))
