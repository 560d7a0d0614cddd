"""The two cvxpy routes: scaling, solver options and failures, kept out of the model files."""

import warnings
from dataclasses import dataclass
from typing import Any

import cvxpy as cp
import numpy as np
from cvxpy.constraints import Inequality

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import SolverError, TooLargeError
from svmlearn.kernels.eigenvalues import refuse_indefinite
from svmlearn.models.problem import Problem

MOST_ROWS = 1000  # an interior-point solve costs rows³, and takes seconds at this size
# Clarabel's defaults are too loose for decision values to agree with SMO's to four digits.
CLARABEL = {"solver": cp.CLARABEL, "tol_gap_abs": 1e-12, "tol_gap_rel": 1e-12, "tol_feas": 1e-12}
# At their defaults it also calls a problem unbounded when it merely has a large C.
CLARABEL |= {"tol_infeas_abs": 1e-15, "tol_infeas_rel": 1e-15}
# It can give up far from the optimum when a residual jumps above a tight `tol_feas`.
PATIENT = {"tol_feas": 1e-7}


@dataclass(frozen=True)
class Answer:
    """What a route found. Only the primal has w and the offsets as variables of its own."""

    alpha: Vector
    objective: float | None = None
    w: Vector | None = None
    scores: Vector | None = None
    b: Any = None
    edge: float | None = None


def features_for(problem: Problem) -> Matrix:
    """Explicit features of the rows, if cvxpy can take this problem at all."""
    gram = problem.gram
    if len(gram.rows) > MOST_ROWS and problem.beyond_cvxpy:
        raise TooLargeError(
            f"The cvxpy routes take at most {MOST_ROWS} rows, and X has {len(gram.rows)}. "
            f"{problem.beyond_cvxpy} or a sample of the rows."
        )
    refuse_indefinite(gram.kernel, gram.negative_eigenvalue)
    return gram.features()


def solve(
    problem: Problem, method: str, Phi: Matrix, scale: tuple[float, float], patient: bool = False
) -> Answer:
    """Solve the primal or the dual in units of f and α, and return the answer in the data's own."""
    rows, (f_unit, alpha_unit) = problem.gram.rows, scale
    targets, level = problem.cvxpy_targets(f_unit)
    # f is a sum of α·k, so this is the unit of Φ that the other two imply.
    feature_unit = np.sqrt(f_unit / alpha_unit)
    units = {"C": alpha_unit, "epsilon": f_unit}
    data: dict[str, Any] = {k: v / units.get(k, 1) for k, v in problem.parameters.items()}
    if problem.has_slack:
        data["s"] = problem.s[rows]
    build = problem.primal if method == "primal" else problem.dual
    programme = build(Phi / feature_unit, **targets, **data)
    _run(programme, problem, method, CLARABEL | PATIENT if patient else CLARABEL)

    value = {variable.name(): variable.value for variable in programme.variables()}
    if method == "primal":
        margins = (c for c in programme.constraints if c.shape and isinstance(c, Inequality))
        multipliers = [constraint.dual_value for constraint in margins]
    else:
        multipliers = [value[v] for v in ("alpha", "alpha_plus", "alpha_minus") if v in value]
    alpha = problem.from_cvxpy(multipliers) * alpha_unit
    objective = float(programme.value) * f_unit * alpha_unit
    if method == "dual":
        return Answer(alpha, objective)

    w = value["w"] * f_unit / feature_unit
    scores = np.zeros((len(problem.y), *w.shape[1:]))
    scores[rows] = Phi @ w
    edge = next((float(value[v]) * f_unit for v in ("rho", "epsilon") if v in value), None)
    b = value.get("b", -value.get("rho", 0)) * f_unit + level
    return Answer(alpha, objective, w, scores, b, edge)


def _run(programme: cp.Problem, problem: Problem, method: str, options: dict[str, Any]) -> None:
    # A stalled solve is kept and cvxpy's warning dropped: the certificate measures the accuracy.
    with warnings.catch_warnings(action="ignore"):
        try:
            programme.solve(**options, accept_unknown=True)
        except cp.SolverError:
            status = "numerical trouble"
        else:
            status = programme.status
    if status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
        problem.explain_failure()
        smo = ", or use method='smo'" if "smo" in problem.methods else ""
        raise SolverError(
            f"cvxpy could not solve the {method} of {problem} (it reports: {status}). The problem "
            f"is badly conditioned: standardise X, choose milder parameters{smo}."
        )
