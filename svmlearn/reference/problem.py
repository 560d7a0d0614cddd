"""What every formulation has in common.

Each fits f(x) = w·Φ(x) + b under a list of constraints: "f is past an edge at this row, or pays
for its slack ξ". `edge` is the level ρ of a classifier's margin boundaries, or a tube's half-width
ε. Constraint j has a sign ±1 and a Lagrange multiplier α_j between 0 and its upper bound `cap`, and
w = Σ sign_j α_j Φ(x_j). `scores` are the decision values without the offset, w·Φ(x_i).
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from svmlearn.arrays import Indices, Labels, Samples, Vector, sum_by_row

TOLERANCE = 1e-6  # of every certificate: well above round-off, well below anything visible
NOISE = 8  # a quantity within this many times its estimated round-off may well be zero


@dataclass(frozen=True)
class Posed:
    """A primal or a dual in cvxpy, and where its answer is to be read.

    In a primal, `alpha` is the constraint that the multipliers belong to, and the others are
    variables. In a dual, `alpha` is a variable, and `b` may be the constraint `y @ alpha == 0`,
    whose multiplier it is. A regression gives `alpha` as a list: α⁺, then α⁻.
    """

    programme: Any
    alpha: Any
    w: Any = None
    b: Any = None
    edge: Any = None  # only if ρ or ε is a variable

    @property
    def alpha_parts(self) -> list[Any]:
        """`alpha` as a list, even if it has one part."""
        return list(self.alpha) if isinstance(self.alpha, list | tuple) else [self.alpha]


@dataclass(frozen=True)
class Answer:
    """What a route claims. Only the primal has a w of its own, and SMO has no objective."""

    alpha: Vector
    b: Any = None
    edge: Any = None
    w: Any = None
    objective: float | None = None


@dataclass(frozen=True)
class Candidate:
    """An answer as the certificate sees it, with all that the KKT conditions speak of."""

    alpha: Vector  # one for each constraint, like the next four
    surplus: Vector  # how far f is past the constraint's edge; negative where it falls short
    slack: Vector  # ξ, the least that makes the constraint hold
    round_off: Vector  # the error in `surplus` that float64 cannot avoid
    reach: Vector  # the largest kernel value at its row: how far a unit of α can move f
    dual_coef: Vector  # one for each row: its coefficient in w
    scores: Vector  # w·Φ(x_i)
    norm2: float  # ‖w‖²
    b: Any
    edge: float


@dataclass(frozen=True, eq=False)
class Problem:
    """A formulation with its data. The constraints are a classifier's: y f ≥ ρ − ξ, with y = ±1."""

    formulation: "Formulation"
    parameters: Mapping[str, float]  # also read as problem["C"]
    kernel: Any
    X: Samples
    y: Vector
    s: Vector  # sample weights: row i counts as s_i copies
    classes: Labels | None = None  # the labels that −1 and +1 stand for
    # With the linear kernel, Φ(x) = x − origin. That moves only b, and saves digits.
    origin: Samples = None

    notation = "sum(y alpha)", "y f - 1 + xi"  # how to print the balance, and one constraint
    balance = 0  # what stationarity in b asks of the sum of the rows' coefficients

    def __getitem__(self, name: str) -> float:
        return self.parameters[name]

    def __str__(self) -> str:
        settings = [f"{name}={value:g}" for name, value in self.parameters.items()]
        return f"{self.name}({', '.join([*settings, f'kernel={self.kernel}'])})"

    @property
    def name(self) -> str:
        return self.formulation.name

    @cached_property
    def n(self) -> float:
        """l, the number of samples: the sum of the weights."""
        return float(self.s.sum())

    @cached_property
    def rows(self) -> Indices:
        """The row of X that each constraint is about."""
        return np.arange(len(self.y))

    @cached_property
    def sign(self) -> Vector:
        """+1 for a constraint that holds f up, and −1 for one that holds it down."""
        return self.y

    @property
    def targets(self) -> Any:
        """What `primal` and `dual` are given as y."""
        return self.y[self.s > 0]

    @property
    def fixed_edge(self) -> float:
        """The edge, unless the formulation makes it a variable."""
        return 1.0

    def cap(self, alpha: Vector | None = None) -> Vector:
        """Each multiplier's upper bound, which is also the weight of its slack in the primal."""
        s = self.s[self.rows]
        return np.where(s > 0, self.formulation.cap(self), 0) * s

    def surplus(self, f: Vector, edge: float) -> Vector:
        """How far f, given at the rows, is past each constraint's edge."""
        return self.y * f - edge

    def unit(self, edge: float) -> float:
        """The natural size of f, against which errors in f are judged."""
        return abs(edge) or 1.0

    def dual_coef(self, alpha: Vector) -> Vector:
        """The coefficient of each row in w."""
        return sum_by_row(self.rows, self.sign * alpha)

    def multipliers(self, dual_coef: Vector) -> Vector:
        """The multipliers that give these coefficients."""
        return self.sign * dual_coef


class Regression(Problem):
    """The constraints are y − f ≤ ε + ξ⁺ for every row, then f − y ≤ ε + ξ⁻ for every row."""

    notation = "sum(mu)", "epsilon + xi -/+ (y - f)"

    @cached_property
    def rows(self) -> Indices:
        return np.tile(np.arange(len(self.y)), 2)

    @cached_property
    def sign(self) -> Vector:
        return np.repeat([1.0, -1.0], len(self.y))

    @property
    def fixed_edge(self) -> float:
        return self.parameters.get("epsilon", 0.0)

    @cached_property
    def level(self) -> float:
        """The middle of the targets. Σβ = 0, so subtracting it changes only b, and saves digits."""
        return float(self.targets.min() + self.targets.max()) / 2

    def surplus(self, f: Vector, edge: float) -> Vector:
        return edge + self.sign * (f - self.y)[self.rows]

    def unit(self, edge: float) -> float:
        return float(np.ptp(self.targets) / 2 or abs(self.level) or 1)

    def multipliers(self, dual_coef: Vector) -> Vector:
        # What α⁺ and α⁻ have in common does nothing for f, so one of them is taken to be zero.
        return np.maximum(self.sign * dual_coef[self.rows], 0)


@dataclass(frozen=True)
class Formulation:
    """One kind of support vector machine, as a record of functions."""

    name: str
    # Each takes the features X, then y, then the parameters by name, and the weights as `s`.
    primal: Callable[..., Posed]
    dual: Callable[..., Posed]
    # For the certificate: the two objectives of a (problem, candidate), without cvxpy.
    primal_value: Callable[[Any, Candidate], float]
    dual_value: Callable[[Any, Candidate], float]
    # The residuals, by name, of KKT conditions that only this formulation has.
    conditions: Callable[[Any, Candidate], dict[str, float]] = lambda problem, at: {}
    cap: Callable[[Any], Any] = lambda problem: np.inf  # of a multiplier, at a row of weight 1
    offsets: Callable[[Any, Vector], Any] | None = None  # the best for given scores w·Φ(x_i)
    box_qp: Callable[[Any], Any] | None = None  # the dual in the form that SMO solves
    stretch: Callable[[Any], float] = lambda norm2: 1.0  # turns that form's answer into α
    kind: type[Problem] = Problem
    weighted: bool = False  # whether `primal` and `dual` take `s`
    constraint: str = ""  # how to print one constraint, if not as its kind does
