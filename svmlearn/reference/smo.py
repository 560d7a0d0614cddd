"""Sequential minimal optimisation, as lesson 7 derives it. It solves one problem:

    maximise tᵀβ − ½βᵀKβ    subject to    low ≤ β ≤ high,    Σβ fixed within each group.

Its gradient is t − Kβ. Within a group one variable can rise only if another falls, so β is optimal
when no variable that can rise has a larger gradient than one that can fall.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmlearn.arrays import Indices, Matrix, Vector

# A rule sees, for each pair (i, j), its violation and the curvature along it, and rates the pairs.
Rule = Callable[[Matrix, Matrix], Matrix]

LEAST_CURVATURE = 1e-100  # two copies of a point have none; the step then runs to the box


@dataclass(frozen=True)
class BoxQP:
    """Everything but K, one entry per variable. The feasible `start` fixes each group's sum."""

    t: Vector
    low: Vector
    high: Vector
    group: Indices
    start: Vector

    @classmethod
    def balanced(cls, t: Vector, sign: Vector, cap: Vector) -> Self:
        """β = sign·α with 0 ≤ α ≤ cap, in one group that sums to zero."""
        low, high = np.minimum(sign * cap, 0), np.maximum(sign * cap, 0)
        return cls(t, low, high, np.zeros(len(t), dtype=np.intp), np.zeros(len(t)))

    @classmethod
    def one_sided(cls, t: Vector, cap: Vector, mass: float) -> Self:
        """0 ≤ β ≤ cap, in one group that sums to `mass`."""
        box = cls.balanced(t, np.ones(len(t)), cap)
        return replace(box, start=poured(mass, cap, np.argsort(-t, kind="stable")))

    @classmethod
    def two_sided(cls, t: Vector, sign: Vector, cap: Vector, mass: float) -> Self:
        """The same box, but the α of each sign form a group that sums to `mass`."""
        box, start = cls.balanced(t, sign, cap), np.zeros(len(t))
        for side in (-1, 1):
            members = np.flatnonzero(sign == side)
            steepest_first = members[np.argsort(-side * t[members], kind="stable")]
            start += side * poured(mass, cap, steepest_first)
        return cls(t, box.low, box.high, (sign > 0).astype(np.intp), start)


def poured(mass: float, room: Vector, order: Indices) -> Vector:
    """Fill the room of these variables, one after another, until the mass is used up."""
    amounts = np.zeros(len(room))
    amounts[order] = np.clip(mass - (np.cumsum(room[order]) - room[order]), 0, room[order])
    return amounts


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
    """First order: the pair along which the objective rises fastest."""
    return violation


def most_gain(violation: Matrix, curvature: Matrix) -> Matrix:
    """Second order: the i of the largest violation, and its partner with the largest gain."""
    most_violating = violation.max(axis=1, keepdims=True) == violation.max()
    return most_violating * violation**2 / (2 * curvature)


def at_random(seed: int = 0) -> Rule:
    """Any pair that violates optimality."""
    rng = np.random.default_rng(seed)
    return lambda violation, curvature: rng.random(violation.shape)


def steps(qp: BoxQP, K: Matrix, rule: Rule = most_gain, tol: float = 1e-9) -> Iterator[Step]:
    """Yield pair steps until no pair violates optimality by more than `tol`.

    For clarity every pair is rated, at n² a step. The fast engine gets by with n.
    """
    beta = qp.start.copy()
    gradient = qp.t - K @ beta
    curvature = np.maximum(np.add.outer(np.diag(K), np.diag(K)) - 2 * K, LEAST_CURVATURE)
    same_group = np.equal.outer(qp.group, qp.group)
    while True:
        can_move = same_group & np.outer(beta < qp.high, beta > qp.low)
        violation = np.where(can_move, np.subtract.outer(gradient, gradient), 0)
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
        gradient -= length * (K[i] - K[j])
        yield Step(i, j, violation[i, j], wanted, length, beta.copy())
