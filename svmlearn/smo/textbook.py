"""SMO as the lesson derives it: plain NumPy, one pair at a time, reporting every step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.smo.problem import BoxQP

# A rule sees, for each pair (i, j), its violation and the curvature along it, and scores the pairs.
Rule = Callable[[Matrix, Matrix], Matrix]

LEAST_CURVATURE = 1e-12  # two copies of a point have none; the step then runs to the box


@dataclass(frozen=True)
class Step:
    """β_i rose and β_j fell by `length`; without the box they would have moved by `wanted`."""

    i: int
    j: int
    violation: float
    wanted: float
    length: float
    beta: Vector  # after the step


def steepest(violation: Matrix, curvature: Matrix) -> Matrix:
    """First order: the pair along which the objective falls fastest."""
    return violation


def most_gain(violation: Matrix, curvature: Matrix) -> Matrix:
    """Second order: among the partners of the most eager i, the one that promises most."""
    most_eager = violation.max(axis=1, keepdims=True) == violation.max()
    return most_eager * violation**2 / (2 * curvature)


def at_random(seed: int = 0) -> Rule:
    """Any pair that violates optimality."""
    rng = np.random.default_rng(seed)
    return lambda violation, curvature: rng.random(violation.shape)


def steps(qp: BoxQP, K: Matrix, rule: Rule = most_gain, tol: float = 1e-9) -> Iterator[Step]:
    """Yield pair steps until no pair violates optimality by more than `tol`.

    For clarity every pair is scored, at n² a step. The compiled engine gets by with n.
    """
    beta = qp.start.copy()
    pull = qp.t - K @ beta
    curvature = np.maximum(np.add.outer(np.diag(K), np.diag(K)) - 2 * K, LEAST_CURVATURE)
    same_group = np.equal.outer(qp.group, qp.group)
    while True:
        can_move = same_group & np.outer(beta < qp.high, beta > qp.low)
        violation = np.where(can_move, np.subtract.outer(pull, pull), 0)
        if violation.max() <= tol:
            return
        score = np.where(violation > tol, rule(violation, curvature), -np.inf)
        i, j = divmod(int(score.argmax()), len(beta))

        wanted = violation[i, j] / curvature[i, j]
        room_i, room_j = qp.high[i] - beta[i], beta[j] - qp.low[j]
        length = min(wanted, room_i, room_j)
        # A variable that meets its bound is put exactly on it, not within round-off of it.
        beta[i] = qp.high[i] if length == room_i else beta[i] + length
        beta[j] = qp.low[j] if length == room_j else beta[j] - length
        pull -= length * (K[i] - K[j])
        yield Step(i, j, violation[i, j], wanted, length, beta.copy())
