"""Judge a student's primal or dual answer by feasibility and value, so that any optimum passes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from svmlearn.course.check.feedback import KNOWN_MISTAKE, WRONG, CheckFailed
from svmlearn.models.solution import KernelSolution
from svmlearn.reference.certificate import in_standard_terms

SOLVER_ACCURACY = 5e-3  # relative; cvxpy's default solver for these problems is a first-order one
SAME_MISTAKE = 1e-2


def judge_primal(
    fit: KernelSolution, answer: Mapping[str, Any], mistakes: Mapping[str, Any]
) -> None:
    """Raise unless the answer's w, b and edge are feasible and as good as the fit's."""
    edge_name = "rho" if "rho" in answer else "epsilon"
    w, b, edge = answer["w"], answer["b"], answer.get(edge_name, fit.at.edge)
    if not (complaint := _primal_complaint(fit, w, b, edge)):
        return
    if not _primal_complaint(fit, w, -b, edge):
        raise CheckFailed(KNOWN_MISTAKE, "b has the wrong sign. Here f(x) = w.x + b.")
    if edge_name in answer and not _primal_complaint(fit, w, edge, b):
        raise CheckFailed(KNOWN_MISTAKE, f"b and {edge_name} are swapped.")
    _recognise(w, {message: other.w for message, other in mistakes.items()})
    if _has_slack(fit) and answer["value"] < fit.objective - _allowance(fit.objective):
        complaint = "your value is below the optimum. Is slack non-negative, and counted in full?"
    raise CheckFailed(WRONG, complaint)


def judge_dual(fit: KernelSolution, answer: Mapping[str, Any], mistakes: Mapping[str, Any]) -> None:
    """Raise unless the answer's multipliers are feasible and as good as the fit's."""
    multipliers = {name: value for name, value in answer.items() if name.startswith("alpha")}
    proof = fit.certificate(**multipliers)
    broken = [
        in_standard_terms(name.partition(": ")[2])
        for name, residual in proof.residuals.items()
        if name.startswith(("stationarity", "dual feasibility")) and residual > SOLVER_ACCURACY
    ]
    if not broken and _close(proof.dual, fit.objective):
        return
    # Different multipliers can give the same function, so it is the functions that are compared.
    gram, own = fit.gram, fit.problem.dual_coef(np.concatenate(list(multipliers.values())))
    scores = gram.times(own, gram.points)
    _recognise(scores, {text: gram.times(coef, gram.points) for text, coef in mistakes.items()})
    if broken:
        bound = f"The upper bound here is {fit.problem.cap().max():.4g}."
        message = f"your multipliers break the constraint {broken[0]}."
        raise CheckFailed(WRONG, message, bound if "upper bound" in message else "")
    raise CheckFailed(
        WRONG,
        "your multipliers are feasible but not optimal. Look at the objective again.",
        f"Their dual value is {proof.dual:.6g}, and the optimum is {fit.objective:.6g}.",
    )


def _primal_complaint(fit: KernelSolution, w: Any, b: float, edge: float) -> str | None:
    problem = fit.problem
    slack = np.maximum(-problem.surplus(fit.X @ w + b, edge), 0)
    if edge < -SOLVER_ACCURACY:
        return f"{'rho' if hasattr(fit, 'rho') else 'epsilon'} may not be negative."
    if not _has_slack(fit) and slack.max() > SOLVER_ACCURACY:
        return "some sample is inside your margin, so a constraint is broken."
    at = replace(fit.at, norm2=float(w @ w), slack=slack, edge=edge)
    value = problem.formulation.primal_value(problem, at)
    return None if _close(value, fit.objective) else "your answer is feasible but not optimal."


def _has_slack(fit: KernelSolution) -> bool:
    return bool(np.isfinite(fit.problem.cap(fit.answer.alpha)).all())


def _close(value: float, optimum: float) -> bool:
    return abs(value - optimum) <= _allowance(optimum)


def _allowance(optimum: float) -> float:
    return SOLVER_ACCURACY * max(abs(optimum), 0.1)


def _recognise(found: Any, mistakes: Mapping[str, Any]) -> None:
    for message, typical in mistakes.items():
        if np.abs(found - typical).max() <= SAME_MISTAKE * np.abs(typical).max():
            raise CheckFailed(KNOWN_MISTAKE, message)
