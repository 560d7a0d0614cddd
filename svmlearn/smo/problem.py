"""The one problem that SMO solves.

    minimise ½βᵀKβ − tᵀβ    subject to    low ≤ β ≤ high,    Σβ fixed within each group.

Its negative gradient t − Kβ is called the *pull*: a variable wants to rise by that much. Within a
group one variable can rise only if another falls, so β is optimal when no variable that can rise
is pulled harder than one that can fall.
"""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from svmlearn.arrays import Indices, Matrix, Vector


class LazyMatrix(Protocol):
    """A symmetric matrix that may be too large to store."""

    def block(self, rows: Indices, buffer: Vector | None = None) -> Matrix: ...
    def times_with_round_off(self, coef: Vector, size: Vector) -> tuple[Vector, Vector]: ...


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
        return replace(box, start=_poured(mass, cap, np.argsort(-t, kind="stable")))

    @classmethod
    def two_sided(cls, t: Vector, sign: Vector, cap: Vector, mass: float) -> Self:
        """The same box, but the α of each sign form a group that sums to `mass`."""
        box, start = cls.balanced(t, sign, cap), np.zeros(len(t))
        for side in (-1, 1):
            members = np.flatnonzero(sign == side)
            start += side * _poured(
                mass, cap, members[np.argsort(-side * t[members], kind="stable")]
            )
        return cls(t, box.low, box.high, (sign > 0).astype(np.intp), start)

    def starting_near(self, guess: Vector, eagerness: Vector) -> Self:
        """The same problem from a start near `guess`. The most eager to rise restore the sums."""
        start = np.clip(guess, self.low, self.high)
        for group in range(self.group.max() + 1):
            members = np.flatnonzero(self.group == group)
            lack = (self.start - start)[members].sum()
            side, room = (1, self.high - start) if lack > 0 else (-1, start - self.low)
            start += side * _poured(
                abs(lack), room, members[np.argsort(-side * eagerness[members])]
            )
        return replace(self, start=np.clip(start, self.low, self.high))

    def free(self, beta: Vector) -> Indices:
        """The variables strictly inside their box."""
        return np.flatnonzero((self.low < beta) & (beta < self.high))

    def objective(self, beta: Vector, pull: Vector) -> float:
        """½βᵀKβ − tᵀβ, with Kβ read off the pull."""
        return float(-beta @ (self.t + pull) / 2)

    def levels(self, beta: Vector, pull: Vector) -> Vector:
        """For each group, the pull that its free variables share, or would share if it had any."""
        levels = np.zeros(self.group.max() + 1)
        for group in range(len(levels)):
            members = self.group == group
            rising, falling = members & (beta < self.high), members & (beta > self.low)
            if (rising & falling).any():
                levels[group] = pull[rising & falling].mean()
            elif rising.any() or falling.any():
                ends = pull[rising].max(initial=-np.inf), pull[falling].min(initial=np.inf)
                levels[group] = np.mean([end for end in ends if np.isfinite(end)])
        return levels

    def gap(self, beta: Vector, excess: Vector) -> float:
        """A bound on how far the objective can still fall, given each pull less its level."""
        return float(excess @ (np.where(excess > 0, self.high, self.low) - beta))

    def part(self, chosen: Indices, K: Matrix, beta: Vector, pull: Vector) -> "BoxQP":
        """The problem in the chosen variables, whose matrix is K, with the others held still."""
        t = pull[chosen] + K @ beta[chosen]
        return BoxQP(t, self.low[chosen], self.high[chosen], self.group[chosen], beta[chosen])


def _poured(mass: float, room: Vector, order: Indices) -> Vector:
    """Fill the room of these variables, one after another, until the mass is used up."""
    amounts = np.zeros(len(room))
    amounts[order] = np.clip(mass - (np.cumsum(room[order]) - room[order]), 0, room[order])
    return amounts
