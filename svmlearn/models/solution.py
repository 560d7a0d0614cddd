"""What a fit returns."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Labels, Samples, Vector, read_only
from svmlearn.errors import InputError
from svmlearn.kernels import Gram, Kernel, LinearGram, gram_of
from svmlearn.reference.certificate import (
    BOUNDED,
    FREE,
    ZERO,
    Certificate,
    certify,
    evaluate,
    row_status,
)
from svmlearn.reference.offsets import Interval
from svmlearn.reference.problem import TOLERANCE, Answer, Candidate, Problem
from svmlearn.tables import Table, Tabular, shown

CRUMB = 1e-12  # relative to the largest multiplier: all that round-off can leave of a zero


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Tabular):
    """A fitted model. `objective` is the optimal value, signed as the primal's."""

    objective: float
    method: str

    @abstractmethod
    def decision_function(self, X: Any) -> Vector:
        """f(x) for each row of X."""

    @abstractmethod
    def predict(self, X: Any) -> Labels:
        """The label or target for each row of X."""

    @abstractmethod
    def certificate(self, *, tol: float = TOLERANCE, **replaced: Any) -> Certificate:
        """Check the KKT conditions. Keywords replace values, to test someone else's answer."""


@dataclass(frozen=True, repr=False, eq=False)
class KernelSolution(Solution):
    """f(x) = Σ dual_coef_i k(x_i, x) + b."""

    problem: Problem
    answer: Answer  # with the linear kernel, its b and the next field go with the problem's origin
    centred_b_interval: Interval

    # The attributes that a certificate can be asked to replace.
    _multipliers: ClassVar[tuple[str, ...]] = ("alpha",)
    _offsets: ClassVar[tuple[str, ...]] = ("b", "rho")

    @cached_property
    def at(self) -> Candidate:
        """The slacks and whatever else the answer implies, as the certificate works them out."""
        return evaluate(self.problem, self.answer)

    @cached_property
    def gram(self) -> Gram:
        return gram_for(self.problem)

    @property
    def X(self) -> Samples:
        """The training samples."""
        return self.problem.X

    @property
    def kernel(self) -> Kernel:
        return self.problem.kernel

    @cached_property
    def dual_coef(self) -> Vector:
        """y·α, or α⁺ − α⁻: one per training row."""
        return read_only(self.problem.dual_coef(self.answer.alpha))

    @property
    def w(self) -> Vector:
        """The normal vector. Only the linear kernel has one in the space of the data."""
        if not isinstance(self.gram, LinearGram):
            raise AttributeError(
                f"With the kernel {self.kernel}, w lives in feature space. Use dual_coef or "
                "decision_function."
            )
        own = self.answer.w
        return read_only(self.gram.normal(self.dual_coef) if own is None else own).T

    @property
    def b(self) -> Any:
        """The offset: a number, or one for each class of a joint model."""
        return _plain(self.answer.b - self._shift())

    @property
    def b_interval(self) -> Interval:
        """The lowest and highest optimal b. Either may be infinite."""
        low, high = self.centred_b_interval
        return _plain(low - self._shift()), _plain(high - self._shift())

    @property
    def slack(self) -> Vector:
        """ξ for each training row; ξ⁺ + ξ⁻ in a regression."""
        return read_only(np.bincount(self.problem.rows, self.at.slack))

    @property
    def support(self) -> Indices:
        """The rows with a non-zero multiplier."""
        return np.flatnonzero(self._status != ZERO)

    @property
    def free(self) -> Indices:
        """The support vectors whose multiplier is strictly inside its box."""
        return np.flatnonzero(self._status == FREE)

    @property
    def bounded(self) -> Indices:
        """The support vectors whose multiplier is at the top of its box."""
        return np.flatnonzero(self._status == BOUNDED)

    def decision_function(self, X: Any) -> Vector:
        points = self.gram.new_points(X)
        if isinstance(self.gram, LinearGram):
            return points @ self.w.T + self.answer.b
        return self.gram.times(self.dual_coef, points) + self.answer.b

    def certificate(self, *, tol: float = TOLERANCE, **replaced: Any) -> Certificate:
        if unknown := replaced.keys() - {*self._multipliers, *self._offsets}:
            raise InputError(
                f"{self.problem.name} has no {min(unknown)} to replace: give "
                f"{' or '.join([*self._multipliers, *self._offsets])}."
            )
        tol = validation.positive("tol", tol)
        if not replaced:
            return certify(self.problem, self.answer, tol, self.at)
        alpha, b, edge = self.answer.alpha, self.answer.b, self.answer.edge
        new = {k: validation.shaped_like(k, v, getattr(self, k)) for k, v in replaced.items()}
        if new.keys() & self._multipliers:
            alpha = self._joined([new.get(name, getattr(self, name)) for name in self._multipliers])
        if self._offsets:
            coef = self.problem.dual_coef(alpha) if new.keys() & self._multipliers else None
            b = new.get("b", self.b) + self._shift(coef)
        edge = new.get("rho", new.get("epsilon", edge))
        return certify(self.problem, Answer(alpha, b, edge), tol)

    def table(self) -> Table:
        low, high = self.b_interval
        choice = f" (any in [{shown(low)}, {shown(high)}])" if np.any(low < high) else ""
        support = f"{len(self.free)} free, {len(self.bounded)} at the bound"
        rows = [
            ("objective", f"{self.objective:.8g}"),
            *([("w", shown(self.w))] if hasattr(self, "w") else []),
            ("b", shown(self.b) + choice),
            *((name, shown(value)) for name, value in self._summary().items()),
            ("support vectors", f"{len(self.support)} of {len(self.dual_coef)} ({support})"),
        ]
        return Table(f"{self.problem} by {self.method}", None, rows)

    def _joined(self, multipliers: list[Vector]) -> Vector:
        """One multiplier a constraint, from the public arrays."""
        return np.concatenate(multipliers, axis=None)

    def _fitted_values(self) -> Vector:
        """f at the training rows that count."""
        return self.decision_function(self.X[self.gram.rows])

    def _summary(self) -> dict[str, float]:
        return {}

    @cached_property
    def _status(self) -> Labels:
        status = row_status(self.problem, self.at)
        if self.method in ("smo", "textbook"):  # Exact zeros: a fit stopped early needs the rest.
            size = abs(self.dual_coef)
            status[(status == ZERO) & (size > CRUMB * size.max())] = FREE
        return status

    def _shift(self, coef: Vector | None = None) -> Any:
        """What centring the data adds to b, for this w or for that of other coefficients."""
        if self.problem.origin is None or not isinstance(gram := self.gram, LinearGram):
            return 0.0
        return gram.centre @ (self.w.T if coef is None else gram.normal(coef))


class ClassifierSolution(KernelSolution):
    """A two-class model: the larger label is predicted where f ≥ 0."""

    @property
    def alpha(self) -> Vector:
        return self.answer.alpha

    @property
    def rho(self) -> float:
        """The value of y f on the margin boundaries: 1, except in the ν-SVM."""
        return self.answer.edge

    @property
    def margin(self) -> float:
        """The full width 2ρ/‖w‖, measured in feature space."""
        return 2 * self.rho / self.at.norm2**0.5 if self.at.norm2 > 0 else np.inf

    def predict(self, X: Any) -> Labels:
        assert self.problem.classes is not None
        return self.problem.classes[(self.decision_function(X) >= 0).astype(int)]

    def _summary(self) -> dict[str, float]:
        return ({} if self.rho == 1 else {"rho": self.rho}) | {"margin": self.margin}


class RegressionSolution(KernelSolution):
    """A function with a tube of half-width ε around it."""

    _multipliers, _offsets = ("alpha_plus", "alpha_minus"), ("b", "epsilon")

    @property
    def alpha_plus(self) -> Vector:
        """The multipliers of the samples on or above the tube's upper edge."""
        return self.answer.alpha[: len(self.dual_coef)]

    @property
    def alpha_minus(self) -> Vector:
        """The multipliers of the samples on or below its lower edge."""
        return self.answer.alpha[len(self.dual_coef) :]

    @property
    def epsilon(self) -> float:
        return self.answer.edge

    def predict(self, X: Any) -> Vector:
        return self.decision_function(X)

    def _summary(self) -> dict[str, float]:
        return {"epsilon": self.epsilon}


def gram_for(problem: Problem) -> Gram:
    """The solvers' own view of the problem's Gram matrix."""
    return gram_of(problem.kernel, problem.X, problem.s, centred=problem.origin)


def _plain(value: Any) -> Any:
    return read_only(value) if np.ndim(value) else float(value)
