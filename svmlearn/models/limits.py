"""When a classifier has no usable optimum, and what may truthfully be said about why.

A solver that finds no margin has not shown that there is none. So the data are blamed only if
`overlap.py` confirms it, and otherwise the error blames the precision.
"""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np

from svmlearn.arrays import EPS, Vector
from svmlearn.errors import NoSolutionError, PrecisionError
from svmlearn.kernels import RBF, Linear, Polynomial, Precomputed
from svmlearn.models.overlap import MOST_ROWS, NO_OVERLAP, nu_max, nu_min
from svmlearn.reference import nu_svm
from svmlearn.reference.problem import NOISE, Problem

RESCALE = "If X has columns of very different scale or a far row, standardise it."
APART = "Move or remove points until the classes are apart."


def separates(problem: Problem, scores: Vector, round_off: Vector) -> bool:
    """Whether w keeps the classes apart by more than round-off."""
    worst = np.where(problem.s > 0, problem.y * scores - NOISE / 2 * round_off, np.inf)
    return bool(worst[problem.y > 0].min() + worst[problem.y < 0].min() > 0)


def earns(problem: Problem, scores: Vector, round_off: Vector) -> bool:
    """Whether w earns more from ρ than it pays in slack. w = 0 breaks even."""
    worst = scores - NOISE / 2 * problem.y * round_off
    best = nu_svm.offsets(problem, worst)
    slack = np.maximum(-problem.surplus(worst + best.b, best.edge), 0)
    return bool(problem["nu"] * best.edge > problem.cap() @ slack)


def known_nu_min(problem: Problem) -> float | None:
    """ν_min, unless the kernel's values may have lost what tells the rows apart."""
    exact = type(problem.kernel) in (Linear, Polynomial, RBF, Precomputed)
    return nu_min(problem) if exact else None


def no_margin(problem: Problem) -> NoSolutionError:
    low = known_nu_min(problem)
    way_out = "Allow slack with c_svm or nu_svm, or use a richer kernel."
    if low:
        return NoSolutionError(
            f"The classes are not separable with the kernel {problem.kernel}: their convex hulls "
            f"meet, so no hard margin exists. {way_out}",
            reason=f"No hard margin exists: the convex hulls of the two classes meet. {APART}",
        )
    state = (
        "are not separable to working precision" if low is None else "can only just be separated"
    )
    return PrecisionError(
        f"The classes {state} with the kernel {problem.kernel}: this method cannot tell their "
        f"margin from zero. {RESCALE} {way_out}",
        reason=f"No hard margin was found: the classes' convex hulls meet, or nearly so. {APART}",
    )


def require_nu(problem: Problem) -> None:
    if problem["nu"] > nu_max(problem) * (1 + NOISE * EPS):
        # ν_min needs the kernel, and this refusal should be immediate on large data.
        low = known_nu_min(problem) if len(problem.y) <= MOST_ROWS else None
        raise NoSolutionError(
            f"nu={problem['nu']:g} is too large for {problem.s[problem.y > 0].sum():g} positives "
            f"in {problem.n:g} rows: the largest is {round_down(nu_max(problem))}, twice the "
            f"smaller class's share. The usable range is {_nu_range(problem, low)}.",
            reason=f"ν is too large: the largest is {round_down(nu_max(problem))}, twice the "
            "smaller class's share of the samples. Beyond it, that class's multipliers cannot add "
            "up to ν/2.",
        )


def small_nu(problem: Problem) -> NoSolutionError:
    nu, low, high = problem["nu"], known_nu_min(problem), nu_max(problem)
    if low is not None and low >= high * (1 - NO_OVERLAP):
        return NoSolutionError(
            f"No nu gives a classifier with the kernel {problem.kernel}: the classes overlap so "
            f"fully that w = 0 right up to the largest, {round_down(high)}. Use a richer kernel.",
            reason="No ν gives a classifier: the classes overlap so fully that w = 0 for every ν.",
        )
    if low is not None and nu <= low * (1 + NO_OVERLAP):
        return NoSolutionError(
            f"nu={nu:g} is too small for classes that overlap this much: the optimum is w = 0, "
            f"which is no classifier. The usable range is {_nu_range(problem, low)}.",
            reason="ν is too small: the reduced hulls still overlap, so the optimum is w = 0, "
            f"which is no classifier. Raise ν above {round_up(low)}.",
        )
    return PrecisionError(
        f"nu={nu:g} is too small for the kernel {problem.kernel}: the margin rho cannot be told "
        f"from zero at this method's precision. In exact arithmetic the range is "
        f"{_nu_range(problem, low)}. {RESCALE} Otherwise raise nu, or use a richer kernel.",
        reason="ν is too small: the reduced hulls overlap, or so nearly that the margin ρ cannot "
        "be told from zero. Raise ν.",
    )


def _nu_range(problem: Problem, low: float | None) -> str:
    return f"{'nu_min' if low is None else round_up(low)} < nu <= {round_down(nu_max(problem))}"


def round_up(limit: float, direction: str = ROUND_CEILING) -> str:
    """A limit to four digits, rounded so that the range it quotes really works."""
    return f"{float(Context(prec=4, rounding=direction).create_decimal(f'{limit:.14g}')):g}"


def round_down(limit: float) -> str:
    return round_up(limit, ROUND_FLOOR)
