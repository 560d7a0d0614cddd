"""The numerics of the two cvxpy routes: units, refinement and retries.

Clarabel's tolerances are absolute, so the problem is posed in units in which f and α are near 1.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix, Vector, issparse
from svmlearn.errors import InputError, NoSolutionError, PrecisionError, SolverError
from svmlearn.kernels import Gram
from svmlearn.kernels.layouts import LARGEST_VALUE
from svmlearn.lazy import cp
from svmlearn.reference import routes
from svmlearn.reference.problem import Answer, Posed, Problem, Regression

MOST_ROWS = 1000  # an interior-point solve costs rows³, and takes seconds at this size
GOOD_ENOUGH = 1e-9  # an answer worse than this is refined, since f is less exact than the gap
REFINEMENTS = 3
REACH = 100  # a refinement looks this many times further than the residuals are large
MILD_COST = 1e4  # in units of α; beside a larger C, Clarabel loses sight of ‖w‖²
# Clarabel's defaults are too loose for decision values to agree with SMO's to four digits.
CLARABEL: dict[str, Any] = {"tol_gap_abs": 1e-12, "tol_gap_rel": 1e-12, "tol_feas": 1e-12}
# At their defaults it also calls a problem unbounded when it merely has a large C.
CLARABEL |= {"tol_infeas_abs": 1e-15, "tol_infeas_rel": 1e-15}
# Where it stalls depends on the processor's round-off. Shorter steps and a freer scaling of the
# rows and columns take another path, so they get a turn if no answer is certified.
SECOND_PATH: dict[str, Any] = {"max_step_fraction": 0.9, "equilibrate_max_iter": 50}
SECOND_PATH |= {"equilibrate_min_scaling": 1e-30, "equilibrate_max_scaling": 1e30}
WORTH_JUDGING = ("Solved", "AlmostSolved", "InsufficientProgress")


def solve(
    problem: Problem,
    gram: Gram,
    method: str,
    scalable: tuple[str, ...],
    judge: Callable[[Answer, Vector], Any],
    refusal: Callable[[Problem], Exception | None],
    advice: str,
) -> Any:
    """The best (solution, certificate) that `judge` makes of this one route's answers."""
    attempts: list[Any] = []
    Phi, reason = gram.features(), None
    used = np.union1d(Phi.nonzero()[1], 0) if issparse(Phi) else np.arange(Phi.shape[1])
    tries = (
        (settings, scaling)
        for settings in (CLARABEL, CLARABEL | SECOND_PATH)
        for scaling in _scalings(problem, gram, scalable, attempts)
    )
    for settings, (posed, *units) in tries:
        for answer, scores in _answers(posed, method, Phi[:, used], settings, *units):
            w = None  # Only with the linear kernel are the features the data's own.
            if answer.w is not None and problem.origin is not None:
                w = np.zeros((Phi.shape[1], *answer.w.shape[1:]))
                w[used] = answer.w
            with suppress(NoSolutionError):
                attempts.append(judge(replace(answer, w=w), scores))
                attempts.sort(key=lambda attempt: (not attempt[1].ok, attempt[1].worst))
            if attempts and attempts[0][1].worst <= max(GOOD_ENOUGH, attempts[0][1].round_off):
                return attempts[0]
        if attempts and attempts[0][1].ok:
            break
        reason = None if attempts else reason or refusal(problem)
        if reason and not isinstance(reason, PrecisionError):
            break
    if attempts:
        return attempts[0]
    raise reason or SolverError(
        f"cvxpy could not solve the {method} of {problem}. The problem is badly conditioned, or "
        f"has no optimum: standardise X, choose milder parameters{advice}."
    )


def _scalings(
    problem: Problem, gram: Gram, scalable: tuple[str, ...], attempts: list[Any]
) -> Iterator[tuple[Problem, float, float]]:
    """Problems to pose, each with the units of f and α, for as long as none is certified."""
    diagonal, cap = gram.diagonal(), float(problem.cap().max())
    typical = float(np.median(diagonal[diagonal > 0])) if diagonal.any() else 1.0
    f = problem.unit(1.0) if isinstance(problem, Regression) or "f" not in scalable else typical
    alpha = min(cap, f / typical)

    def units(f: float, alpha: float) -> tuple[float, float]:
        return f if "f" in scalable else 1.0, alpha if "alpha" in scalable else 1.0

    yield problem, *units(f, alpha)
    if "alpha" in scalable and MILD_COST * alpha < cap < np.inf:
        # If no multiplier reaches a lower cap, the answer is the same. The certificate will tell.
        milder = {**problem.parameters, "C": problem["C"] * MILD_COST * alpha / cap}
        yield replace(problem, parameters=milder), *units(f, alpha)
        yield problem, *units(f, cap)
    if scalable and attempts:  # Only now is the answer's true size known.
        at = attempts[0][0].at
        yield problem, *units(problem.unit(at.edge), float(abs(at.alpha).mean()) or alpha)
    elif scalable:
        yield problem, *units(f / MILD_COST, alpha * MILD_COST)


def _answers(
    problem: Problem,
    method: str,
    Phi: Matrix,
    settings: dict[str, Any],
    f_unit: float,
    alpha_unit: float,
) -> Iterator[tuple[Answer, Vector]]:
    """Ever finer answers, with their scores w·Φ(x_i), in the data's own units."""
    units, level = {"C": alpha_unit, "epsilon": f_unit}, 0.0
    parameters = {name: value / units.get(name, 1) for name, value in problem.parameters.items()}
    scaled = replace(problem, parameters=parameters)
    if isinstance(problem, Regression):
        level = problem.level
        scaled = replace(scaled, y=(problem.y - level) / f_unit)
    feature_unit = np.sqrt(f_unit / alpha_unit)  # f is a sum of α·k, so the other two imply this.
    posed = routes.pose(scaled, method, Phi / feature_unit)
    _require_sound(posed, problem, method)
    for _ in _refine(posed.programme, settings):
        found = routes.read(scaled, posed)
        answer = Answer(
            found.alpha * alpha_unit,
            b=None if found.b is None else found.b * f_unit + level,
            edge=None if found.edge is None else found.edge * f_unit,
            w=None if found.w is None else found.w * f_unit / feature_unit,
            objective=float(posed.programme.value) * f_unit * alpha_unit,
        )
        scores = np.zeros((coef := problem.dual_coef(answer.alpha)).shape)
        scores[problem.s > 0] = Phi @ (
            Phi.T @ coef[problem.s > 0] if answer.w is None else answer.w
        )
        yield answer, scores


def _require_sound(posed: Any, problem: Problem, method: str) -> None:
    """Name what is wrong with a formulation that a user wrote."""
    subject, needed = f"The {method} of {problem.name}", np.count_nonzero(problem.s[problem.rows])
    if not isinstance(posed, Posed):
        raise InputError(f"{subject} must return a Posed, not {type(posed).__name__}.")
    if not posed.programme.is_dcp():
        raise InputError(f"{subject} is not a convex problem by cvxpy's rules. Check its signs.")
    if (given := sum(part.size for part in posed.alpha_parts)) != needed:
        raise InputError(f"{subject} gives {given} multipliers for {needed} constraints.")
    if posed.b is None and not problem.formulation.offsets:
        raise InputError(f"{subject} must say what b is, in its Posed.")
    known = {piece.id for piece in (*posed.programme.constraints, *posed.programme.variables())}
    for part in (*posed.alpha_parts, posed.w, posed.b, posed.edge):
        if isinstance(part, cp.Constraint | cp.Variable) and part.id not in known:
            raise InputError(f"{subject} has something in its Posed that is not in its programme.")


def _refine(programme: Any, settings: dict[str, Any]) -> Iterator[None]:
    """Solve, then zoom in on the answer and solve for its correction, pausing after each.

    Clarabel minimises ½xᵀPx + cᵀx with Ax + s = b, s ≥ 0 and multipliers z. Near the answer, it
    does not matter by how much a large s or z is large. So both are clipped, which leaves a problem
    whose numbers are all near 1. Going through these steps also keeps cvxpy from warning.
    """
    data, chain, inverse = programme.get_problem_data(cp.CLARABEL, solver_opts={})
    A, b, c, equalities = data["A"], data["b"], data["c"], data["dims"].zero
    x, held, zoom, posed = np.zeros(len(c)), np.zeros(len(b)), 1.0, data
    for _ in range(1 + REFINEMENTS):
        result = chain.solve_via_data(programme, posed, solver_opts=dict(settings))
        if str(result.status) not in WORTH_JUDGING:
            return
        x, z = x + zoom * np.array(result.x), held + zoom * np.array(result.z)
        if not abs(np.concatenate([x, z])).max() < LARGEST_VALUE:  # It has diverged, or is NaN.
            return
        known = {"status": "Solved", "obj_val": 0, "solve_time": 0, "iterations": 0}
        programme.unpack(chain.invert(SimpleNamespace(x=x, z=z, **known), inverse))
        yield
        s, gradient = b - A @ x, c + data["P"] @ x if "P" in data else c
        residuals = gradient + A.T @ z, s[:equalities], np.minimum(s, z)[equalities:]
        zoom = REACH * abs(np.concatenate(residuals)).max()
        if not zoom or equalities + data["dims"].nonneg < len(b):  # Other cones have no clipping.
            return
        held = np.concatenate([z[:equalities], np.maximum(z[equalities:] - zoom, 0)])
        posed = data | {"c": (gradient + A.T @ held) / zoom, "b": np.minimum(s / zoom, 1)}
