"""Three independent ways from a problem to an answer. None of them calls another."""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from svmlearn.arrays import EPS, Matrix, Vector
from svmlearn.lazy import cp
from svmlearn.reference import smo
from svmlearn.reference.offsets import Interval, Offsets
from svmlearn.reference.problem import TOLERANCE, Answer, Posed, Problem

MOST_STEPS = 50_000  # Pair steps crawl when C is large. The certificate says how far they got.
ADRIFT = 1e-5  # in units of f
LAST_VIOLATION = 1e-13  # relative to the largest gradient at the start; a little above round-off


def solve(problem: Problem, method: str, K: Matrix) -> tuple[Answer, Interval]:
    """The answer by "primal", "dual" or "textbook", and every b that is optimal with it.

    K is the Gram matrix. The package's other methods call the steps below with better numerics.
    """
    if method == "textbook":
        alpha = problem.multipliers(problem.dual_coef(abs(by_pair_steps(problem, K))))
        coef = problem.dual_coef(alpha)
        answer = Answer(alpha * problem.formulation.stretch(coef @ K @ coef))
    else:
        posed = pose(problem, method, features(K)[problem.s > 0])
        posed.programme.solve(cp.CLARABEL)
        answer = replace(read(problem, posed), w=None)  # That w belongs to these features only.
    return with_offsets(problem, answer, scores=K @ problem.dual_coef(answer.alpha))


def by_pair_steps(problem: Problem, K: Matrix) -> Vector:
    """β after the textbook SMO's last step."""
    assert problem.formulation.box_qp
    qp, K = problem.formulation.box_qp(problem), K[np.ix_(problem.rows, problem.rows)]
    beta, largest_gradient = qp.start, abs(qp.t - K @ qp.start).max()
    for step in islice(smo.steps(qp, K, tol=LAST_VIOLATION * largest_gradient), MOST_STEPS):
        beta = step.beta
    return beta


def features(K: Matrix) -> Matrix:
    """Φ with ΦΦᵀ = K. On these features, every kernel is the linear one."""
    eigenvalues, vectors = np.linalg.eigh(K)
    kept = eigenvalues >= 4 * EPS * eigenvalues[-1]  # The others are round-off.
    return vectors[:, kept] * np.sqrt(eigenvalues[kept])


def pose(problem: Problem, method: str, Phi: Matrix) -> Posed:
    """The primal or the dual, on the features of the rows that have any weight."""
    formulation = problem.formulation
    weights = {"s": problem.s[problem.s > 0]} if formulation.weighted else {}
    build = formulation.primal if method == "primal" else formulation.dual
    return build(Phi, problem.targets, **weights, **problem.parameters)


def read(problem: Problem, posed: Posed) -> Answer:
    """The answer in a programme that cvxpy has solved."""
    parts, alpha = posed.alpha_parts, np.zeros(len(problem.rows))
    alpha[problem.s[problem.rows] > 0] = np.concatenate([*map(_value, parts)], axis=None)
    alpha[problem.cap() == 0] = 0
    if len(parts) == 2:
        alpha = problem.multipliers(problem.dual_coef(alpha))
    b, edge, w = map(_value, (posed.b, posed.edge, posed.w))
    return Answer(alpha, b, edge, w, float(posed.programme.value))


def with_offsets(problem: Problem, answer: Answer, scores: Vector) -> tuple[Answer, Interval]:
    """Complete an answer, given w·Φ(x_i). Where b has a choice, all routes take the midpoint."""
    rule = problem.formulation.offsets or (
        lambda *_: Offsets.with_fixed_edge((answer.b, answer.b), problem.fixed_edge)
    )
    best = rule(problem, scores)
    b, edge, (low, high) = best.b, best.edge, best.b_interval
    if np.max(high - low) <= TOLERANCE * problem.unit(edge):
        # A route's own values stand, unless a near tie between two kinks has left them adrift.
        own = b if answer.b is None else answer.b, edge if answer.edge is None else answer.edge
        if np.max(abs(own[0] - b)) + abs(own[1] - edge) <= ADRIFT * problem.unit(edge):
            b, edge = own
        low = high = b
    return replace(answer, b=b, edge=max(float(edge), 0)), (low, high)


def _value(part: Any) -> Any:
    """The multiplier of a constraint, or the value of a variable."""
    return part.dual_value if isinstance(part, cp.Constraint) else getattr(part, "value", part)
