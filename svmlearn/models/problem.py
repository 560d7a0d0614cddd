"""What every formulation has in common.

Each is a list of constraints "f is on the right side of an edge at row i, or pays for its slack".
A classifier has one per row and a regression two. Constraint j has a sign ±1 and a multiplier
0 ≤ α_j ≤ cap_j, and w = Σ sign_j α_j Φ(x_j). The *edge* is ρ for a classifier, ε for a regression.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import cvxpy as cp
import numpy as np

from svmlearn.arrays import Indices, Labels, Mask, Vector, sum_by_row
from svmlearn.kernels import Gram
from svmlearn.models.offsets import Offsets, quantile_interval
from svmlearn.smo import BoxQP

Solver = Callable[["Problem"], Vector]  # finds the multipliers of a problem's `box_qp`

TOLERANCE = 1e-6  # of every certificate: well above round-off, well below anything visible


@dataclass(frozen=True)
class Candidate:
    """A proposed answer, with the quantities that the KKT conditions speak of."""

    alpha: Vector  # one per constraint, like the next three
    surplus: Vector  # how far f is past the constraint's edge; negative where it falls short
    slack: Vector  # ξ, the least that makes the constraint hold
    round_off: Vector  # the error in `surplus` that float64 cannot avoid
    dual_coef: Vector
    norm2: float  # ‖w‖²
    b: Any  # a number, or one for each class
    edge: float


@dataclass(frozen=True, eq=False)
class Problem(ABC):
    """A formulation with its data. Subclasses add their parameters as fields of type float."""

    gram: Gram
    y: Vector
    s: Vector  # sample weights: row i counts as s_i copies

    name: ClassVar[str]
    libsvm_type: ClassVar[str] = ""  # what a model file calls it, if LIBSVM has it
    primal: ClassVar[Callable[..., cp.Problem]]
    dual: ClassVar[Callable[..., cp.Problem]]
    notation: ClassVar[tuple[str, str]]  # how a certificate writes Σ dual_coef and a constraint
    methods: ClassVar[tuple[str, ...]] = ("primal", "dual", "smo")
    has_slack: ClassVar[bool] = True
    has_offset: ClassVar[bool] = True
    # The way out for too many rows. It is empty if the model sets a limit of its own.
    beyond_cvxpy: ClassVar[str] = "Use method='smo', which has no such limit,"
    coefficient_sum: ClassVar[float] = 0  # what stationarity in the offset asks of Σ dual_coef

    @property
    def parameters(self) -> dict[str, float]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.type is float}

    @property
    def n(self) -> float:
        """l, the number of samples: the sum of the weights."""
        return float(self.s.sum())

    @property
    @abstractmethod
    def rows(self) -> Indices:
        """The row of X that each constraint is about."""

    @property
    @abstractmethod
    def sign(self) -> Vector:
        """+1 for a constraint that holds f up, −1 for one that holds it down."""

    @abstractmethod
    def cap(self, alpha: Vector | None = None) -> Vector:
        """The top of each multiplier's box. Only the budget form needs α to know it."""

    @abstractmethod
    def surplus(self, f: Vector, edge: float) -> Vector:
        """How far f, given at the rows, is past each constraint's edge."""

    @abstractmethod
    def unit(self, edge: float) -> float:
        """The natural size of f, against which errors in f are judged."""

    @abstractmethod
    def offsets(self, scores: Vector) -> Offsets:
        """The best b and edge for the scores w·Φ(x_i)."""

    @abstractmethod
    def primal_value(self, at: Candidate) -> float: ...

    @abstractmethod
    def dual_value(self, at: Candidate) -> float: ...

    def box_qp(self) -> BoxQP:
        """The dual in the form that SMO solves."""
        raise NotImplementedError(f"{self.name} has no SMO route")

    def smo(self, solve: Solver) -> Vector:
        """The optimal multipliers, by SMO."""
        return solve(self)

    def unit_of_pull(self, levels: Vector) -> float:
        """What a tolerance on SMO's violation is relative to: never more than LIBSVM's 1."""
        return min(self.unit(1.0), 1.0)

    def own_conditions(self, at: Candidate) -> dict[str, float]:
        """Scaled residuals of the KKT conditions that only this formulation has."""
        return {}

    def in_libsvm_terms(self, at: Candidate) -> tuple[dict[str, float], float]:
        """The parameters that pose this problem to LIBSVM, and its f divided by ours."""
        return self.parameters, 1.0

    def from_libsvm(self, dual_coef: Vector, b: float) -> tuple[float, float | None]:
        """For an answer of LIBSVM's: its f divided by ours, and its edge if that is known."""
        return 1.0, None

    def cvxpy_targets(self, f_unit: float) -> tuple[dict[str, Vector], float]:
        """y as the argument of `primal` and `dual`, and what was taken off it."""
        return {"y": self.y[self.gram.rows]}, 0

    def first_units(self) -> tuple[float, float]:
        """A guess at the sizes of f and of α, by which the problem is scaled for cvxpy."""
        f_unit = self.unit(1.0)
        return f_unit, self.least_alpha_unit(f_unit)

    def better_units(self, at: Candidate) -> tuple[float, float]:
        """The same sizes, read off a first answer."""
        f_unit = self.unit(at.edge)
        return f_unit, max(float(at.alpha.mean()), self.least_alpha_unit(f_unit) / len(at.alpha))

    def least_alpha_unit(self, f_unit: float) -> float:
        """The smallest multiplier that can fill its box or move f by a unit."""
        return min(float(self.cap().max()), f_unit / self.gram.largest)

    def require_usable(self, scores: Vector, round_off: Vector) -> None:  # noqa: B027
        """Raise if the solver's w shows that the problem has no usable optimum."""

    def explain_failure(self) -> None:  # noqa: B027
        """cvxpy gave up: raise the reason, if it is that the problem has no solution."""

    def price_of_slack(self, at: Candidate) -> float:
        """Σ cap·ξ: the top of a multiplier's box is what the primal pays for a unit of slack."""
        return float(self.cap() @ at.slack)

    def dual_coef(self, alpha: Vector) -> Vector:
        """The coefficient of each row in w."""
        return sum_by_row(self.rows, self.sign * alpha)

    def rows_of(self, constraints: Mask) -> Indices:
        """The rows that these constraints are about."""
        return self.rows[constraints]

    def from_cvxpy(self, multipliers: list[Vector]) -> Vector:
        """One multiplier a constraint, from cvxpy's arrays, which cover the weighted rows."""
        alpha = np.zeros((len(multipliers), len(self.y)))
        alpha[:, self.gram.rows] = multipliers
        return self.multipliers(self.dual_coef(alpha.ravel()))

    def multipliers(self, dual_coef: Vector) -> Vector:
        """The multipliers that give these coefficients."""
        return self.sign * dual_coef

    def scores(self, alpha: Vector) -> tuple[Vector, Vector]:
        """w·Φ(x) at each row for these multipliers, and its round-off."""
        return self.gram.times_with_round_off(self.dual_coef(alpha))

    def candidate(
        self, alpha: Vector, b: Any, edge: float, scores: Vector, round_off: Vector
    ) -> Candidate:
        """Evaluate multipliers and offsets, given `self.scores(alpha)`."""
        coef = self.dual_coef(alpha)
        surplus, unit = self.surplus(scores + b, edge), self.unit(edge)
        round_off = (round_off + np.spacing(np.max(abs(b)) + abs(edge)))[self.rows]
        # A shortfall that is only round-off is no slack: a huge C would magnify it into a gap.
        falls_short = -surplus > np.minimum(8 * round_off, TOLERANCE * unit)
        slack = np.where(falls_short, -surplus, 0)
        return Candidate(
            alpha, surplus, slack, round_off, coef, float(np.vdot(coef, scores)), b, edge
        )

    def __str__(self) -> str:
        settings = [f"{name}={value:g}" for name, value in self.parameters.items()]
        return f"{self.name}({', '.join([*settings, f'kernel={self.gram.kernel}'])})"


@dataclass(frozen=True, eq=False)
class Classification(Problem):
    """Constraints y f ≥ ρ − ξ, with y = ±1. Outside the ν-SVM, ρ = 1."""

    classes: Labels

    libsvm_type = "c_svc"
    notation = "sum(y alpha)", "y f - 1 + xi"

    @property
    def rows(self) -> Indices:
        return np.arange(len(self.y))

    @property
    def sign(self) -> Vector:
        return self.y

    def surplus(self, f: Vector, edge: float) -> Vector:
        return self.y * f - edge

    def unit(self, edge: float) -> float:
        return abs(edge) or self.gram.largest

    def unit_of_pull(self, levels: Vector) -> float:
        # With a group for each class, the levels are those of the margin's two edges.
        return abs(levels[0] - levels[1]) / 2 if len(levels) == 2 else 1.0

    def offsets(self, scores: Vector) -> Offsets:
        positives = self.s[self.y > 0].sum()
        return Offsets.with_fixed_edge(quantile_interval(self.y - scores, self.s, positives), 1.0)


@dataclass(frozen=True, eq=False)
class Regression(Problem):
    """Constraints y − f ≤ ε + ξ⁺ for every row, then f − y ≤ ε + ξ⁻ for every row."""

    libsvm_type = "epsilon_svr"
    notation = "sum(mu)", "epsilon + xi -/+ (y - f)"

    @property
    def rows(self) -> Indices:
        return np.tile(np.arange(len(self.y)), 2)

    @property
    def sign(self) -> Vector:
        return np.repeat([1.0, -1.0], len(self.y))

    @property
    def level(self) -> Any:
        """The middle of the targets. Σμ = 0, so subtracting it changes only b, and saves digits."""
        targets = self.y[self.gram.rows]
        return (targets.min() + targets.max()) / 2

    def surplus(self, f: Vector, edge: float) -> Vector:
        return edge + self.sign * (f - self.y)[self.rows]

    def multipliers(self, dual_coef: Vector) -> Vector:
        # What α⁺ and α⁻ have in common does nothing for f, so one of them is taken to be zero.
        return np.maximum(self.sign * dual_coef[self.rows], 0)

    def cvxpy_targets(self, f_unit: float) -> tuple[dict[str, Vector], float]:
        return {"y": (self.y[self.gram.rows] - self.level) / f_unit}, self.level

    def unit(self, edge: float) -> float:
        return float(np.ptp(self.y[self.gram.rows]) / 2 or abs(self.level) or 1)
