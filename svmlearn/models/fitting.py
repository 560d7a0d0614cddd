"""From a user's arguments to a certified Solution, by any of the three routes."""

import inspect
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels, Samples, Vector, read_only
from svmlearn.errors import (
    IndefiniteKernelError,
    InputError,
    NoSolutionError,
    NotCertifiedWarning,
    SolverError,
)
from svmlearn.kernels import Gram, KernelLike, as_kernel, gram_of
from svmlearn.kernels.eigenvalues import describe_indefinite
from svmlearn.models import convex
from svmlearn.models.certificate import Certificate, certify
from svmlearn.models.driver import Driver
from svmlearn.models.problem import TOLERANCE, Problem
from svmlearn.models.solution import KernelSolution

S = TypeVar("S", bound=KernelSolution)

GOOD_ENOUGH = 1e-9  # a cvxpy answer worse than this is worth a second solve in better units


def labelled(
    X: Any, y: Any, kernel: KernelLike, sample_weight: Any
) -> tuple[Gram, Vector, Vector, Labels]:
    """Validated data for a classifier."""
    X, s = weighted(X, kernel, sample_weight)
    signs, classes = validation.two_classes(y, s)
    return gram_of(kernel, X, s), signs, s, classes


def measured(X: Any, y: Any, kernel: KernelLike, sample_weight: Any) -> tuple[Gram, Vector, Vector]:
    """Validated data for a regression."""
    X, s = weighted(X, kernel, sample_weight)
    return gram_of(kernel, X, s), validation.vector("y", y, len(s)), s


def unlabelled(X: Any, kernel: KernelLike, sample_weight: Any) -> tuple[Gram, Vector, Vector]:
    """Validated data for a one-class model, to which the origin matters."""
    X, s = weighted(X, kernel, sample_weight)
    return gram_of(kernel, X, s, centred=False), read_only(np.ones(len(s))), s


def fit(problem: Problem, method: str, kind: type[S], driver: Driver | None = None) -> S:
    """Solve by one route, and warn unless the certificate proves the answer optimal."""
    if method not in problem.methods:
        offered = ", ".join(map(repr, problem.methods))
        raise InputError(f"The method of {problem.name} is one of {offered}, not {method!r}.")
    if method == "smo":
        solution, certificate = _by_smo(problem, kind, driver or Driver())
    else:
        solution, certificate = _by_cvxpy(problem, method, kind)
    if not certificate.ok:
        message = f"{problem} by method={method!r}: {certificate.verdict}"
        warnings.warn(message, NotCertifiedWarning, stacklevel=_callers_level())
    return solution


def weighted(X: Any, kernel: KernelLike, sample_weight: Any) -> tuple[Samples, Vector]:
    """Validated samples and their weights."""
    X = as_kernel(kernel).samples("X", X)
    return X, validation.weights(sample_weight, X.shape[0])


def _by_smo(problem: Problem, kind: type[S], driver: Driver) -> tuple[S, Certificate]:
    eigenvalue = problem.gram.negative_eigenvalue
    try:
        return _assemble(
            problem, "smo", convex.Answer(problem.smo(driver.multipliers)), kind, driver
        )
    except NoSolutionError:
        if driver.run.exhausted:
            raise SolverError(
                f"SMO found no margin for {problem} within {driver.run.steps} steps. Allow more."
            ) from None
        if eigenvalue is None:
            raise
    # Without a feature space, talk of hulls and overlap would blame the data for the kernel.
    raise IndefiniteKernelError(
        f"{describe_indefinite(problem.gram.kernel, eigenvalue)} SMO found no margin. "
        "Use a valid kernel such as RBF, or c_svm."
    )


def _by_cvxpy(problem: Problem, method: str, kind: type[S]) -> tuple[S, Certificate]:
    Phi = convex.features_for(problem)
    best = _assemble(
        problem, method, convex.solve(problem, method, Phi, problem.first_units()), kind
    )
    for patient, enough in ((False, GOOD_ENOUGH), (True, TOLERANCE)):
        if best[1].worst <= enough:
            break
        # The solver's tolerances are absolute, and only now is the answer's true size known.
        with suppress(SolverError):
            answer = convex.solve(problem, method, Phi, problem.better_units(best[0].at), patient)
            again = _assemble(problem, method, answer, kind)
            best = min(best, again, key=lambda attempt: attempt[1].worst)
    return best


def _assemble(
    problem: Problem,
    method: str,
    answer: convex.Answer,
    kind: type[S],
    driver: Driver | None = None,
) -> tuple[S, Certificate]:
    alpha = answer.alpha
    scores, round_off = driver.scores(problem, alpha) if driver else problem.scores(alpha)
    own_scores = scores if answer.scores is None else answer.scores
    problem.require_usable(own_scores, round_off)

    offsets = problem.offsets(own_scores)
    low, high = offsets.b_interval
    if np.max(high - low) <= TOLERANCE * problem.unit(offsets.edge):
        b = offsets.b if answer.b is None else answer.b
        edge = offsets.edge if answer.edge is None else answer.edge
        offsets = replace(offsets, b=b, edge=edge, b_interval=(b, b))

    at = problem.candidate(read_only(alpha), offsets.b, max(offsets.edge, 0), scores, round_off)
    objective = float(problem.dual_value(at)) if answer.objective is None else answer.objective
    solution = kind(objective, method, problem, at, offsets.b_interval, answer.w)
    return solution, certify(
        problem, at, max(TOLERANCE, driver.early_stop(problem) if driver else 0)
    )


def _callers_level() -> int:
    """The stack level at which a warning points to the user's line rather than to ours."""
    ours = (Path(__file__).parent, Path(__file__).parents[1] / "estimators")
    frame, level = inspect.currentframe(), 0
    while frame and Path(frame.f_code.co_filename).parent in ours:
        frame, level = frame.f_back, level + 1
    return level
