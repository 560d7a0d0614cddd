"""Solve one problem by every method, and see whether they agree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from svmlearn.errors import InputError, SolverError
from svmlearn.models.catalogue import MODELS, model_of, solve
from svmlearn.models.fitting import warn_uncertified
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.problem import TOLERANCE, Formulation
from svmlearn.tables import Table, Tabular, shown

# Near an optimum the objective is flat, so f is known less well than the objective is.
DECISION_TOLERANCE = 1e-4


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Tabular):
    """The methods side by side. α is never compared: it need not be unique."""

    solutions: Mapping[str, KernelSolution]
    failures: Mapping[str, str]  # why each of these methods broke down

    @property
    def objective_difference(self) -> float:
        """The spread of the optimal values, relative to the largest."""
        values = np.array([fit.objective for fit in self.solutions.values()])
        return float(np.ptp(values) / (abs(values).max() or 1))

    @property
    def decision_difference(self) -> float:
        """The largest spread of f at a training row, relative to the size of f."""
        fit = self.reference
        f = np.array([other._fitted_values() for other in self.solutions.values()])
        return float(
            np.ptp(f, axis=0).max() / max(fit.problem.unit(fit.answer.edge), np.ptp(f) / 2)
        )

    @property
    def agree(self) -> bool:
        """Whether every method gave an answer, with the same objective and decision values."""
        return (
            not self.failures
            and self.objective_difference <= TOLERANCE
            and self.decision_difference <= DECISION_TOLERANCE
        )

    def table(self) -> Table:
        rows = []
        for method, fit in self.solutions.items():
            proof = fit.certificate()
            numbers = f"{fit.objective:.12g}", f"{proof.gap:.1e}", shown(fit.b, digits=8)
            rows.append((method, *numbers, str(len(fit.support)), "ok" if proof.ok else "FAILS"))
        notes = [
            *self.failures.values(),
            f"The methods {'agree' if self.agree else 'DISAGREE'}: objectives differ by "
            f"{self.objective_difference:.1e}, decision values by {self.decision_difference:.1e}.",
        ]
        low, high = self.reference.b_interval
        if np.any(low < high):
            notes.append(
                f"b is not unique: any value in [{shown(low)}, {shown(high)}] is optimal, "
                "and every method chooses by the same midpoint rule."
            )
        header = "method", "objective", "gap", "b", "support vectors", "KKT"
        return Table(str(self.reference.problem), header, rows, notes)

    @property
    def reference(self) -> KernelSolution:
        """The last method's fit, which is the most exact."""
        return list(self.solutions.values())[-1]


def compare(model: Callable[..., Any] | Formulation, *data: Any, **parameters: Any) -> Comparison:
    """Fit a model function, or a formulation of your own, by each of its methods.

    For example `compare(nu_svm, X, y, nu=0.3, kernel=RBF(gamma=0.5))`. The result has `.agree`,
    and `.solutions` by method.
    """
    if isinstance(model, Formulation):
        methods, model = model_of(model).methods, partial(solve, model)
    elif callable(model) and model in MODELS:
        methods = MODELS[model].methods
    else:
        names = ", ".join(known.__name__ for known in MODELS)
        raise InputError(
            f"compare takes a model function first, or a Formulation. The functions are {names}."
        )
    if "method" in parameters:
        raise InputError("compare runs every method, so leave out the method argument.")
    solutions, failures = {}, {}
    for method in methods:
        try:
            solutions[method] = model(*data, **parameters, method=method)
        except SolverError as error:
            if method == methods[-1] and not solutions:
                raise
            failures[method] = f"By method={method!r}: {error}"
    result = Comparison(MappingProxyType(solutions), MappingProxyType(failures))
    if not (result.agree or failures) and all(f.certificate().ok for f in solutions.values()):
        warn_uncertified(
            f"Every method of {result.reference.problem} is optimal to within {TOLERANCE:g}, but "
            "the objective is too flat for that to fix f: the decision values differ by "
            f"{result.decision_difference:.1g}. Standardise X or choose milder parameters."
        )
    return result
