"""The ν-property, and the range of ν."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import LINEAR, KernelLike
from svmlearn.models.functions import HARD_MARGIN
from svmlearn.models.overlap import MOST_ROWS, nu_max, nu_min
from svmlearn.models.solution import KernelSolution, gram_for
from svmlearn.reference.problem import TOLERANCE
from svmlearn.tables import Table, Tabular


@dataclass(frozen=True, repr=False)
class NuProperty(Tabular):
    """The two fractions that ν lies between. Rows count by their weight."""

    errors: float  # strictly inside the margin, or strictly outside the tube
    nu: float
    support: float
    applies: bool  # the theorem needs ρ > 0, or ε > 0

    @property
    def holds(self) -> bool:
        return self.errors - 1e-12 <= self.nu <= self.support + 1e-12

    def table(self) -> Table:
        header = "errors", "<=", "nu", "<=", "support vectors"
        row = f"{self.errors:.4f}", "", f"{self.nu:.4f}", "", f"{self.support:.4f}"
        verdict = "The bounds hold." if self.holds else "The bounds do not hold."
        caveat = [] if self.applies else ["The theorem does not apply: the tube has closed."]
        return Table("Fractions of the sample", header, [row], [verdict, *caveat])


def nu_property(fit: KernelSolution) -> NuProperty:
    """Count the errors and the support vectors of a ν-SVM, ν-SVR or one-class fit."""
    problem = fit.problem
    if "nu" not in problem.parameters:
        raise InputError(
            f"nu_property needs a fit by nu_svm, nu_svr or one_class, not by {problem.name}."
        )
    # A row on the edge is no error, though a solver may leave it a hair to the wrong side.
    hair = TOLERANCE * problem.unit(fit.at.edge)
    return NuProperty(
        errors=float(np.average(fit.slack > hair, weights=problem.s)),
        nu=problem.parameters["nu"],
        support=float(problem.s[fit.support].sum() / problem.n),
        applies=bool(fit.at.edge > hair),
    )


def nu_range(
    X: Any, y: Any, *, kernel: KernelLike = LINEAR, sample_weight: Any = None
) -> tuple[float, float]:
    """(ν_min, ν_max): the ν-SVM gives a classifier exactly when ν_min < ν ≤ ν_max."""
    problem = HARD_MARGIN.problem(X, y, kernel, sample_weight)
    gram_for(problem).require_definite()
    low = nu_min(problem)
    if low is None:
        raise TooLargeError(
            f"nu_min could not be computed. With this kernel it needs at most {MOST_ROWS} rows, "
            "and classes that float64 can tell to overlap or not."
        )
    return low, nu_max(problem)
