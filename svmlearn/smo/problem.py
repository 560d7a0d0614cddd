"""What the fast solver needs to know about the problem that `reference/smo.py` states."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, Self

import numpy as np

from svmlearn.arrays import Indices, Matrix, Singles, Vector
from svmlearn.reference import smo

BARRED = 1e300  # keeps a variable that may not move out of a maximum


class RoughMatrix(Protocol):
    """A matrix in float32, with a diagonal of ones."""

    reach: Vector  # in proportion to the error in each row
    exact: Callable[[Indices, Vector], Vector]  # some rows of K·coef, in float64

    def block(self, rows: Indices, buffer: Singles) -> Singles: ...
    def multiplier(self, rows: Indices) -> Callable[[Indices, Vector], Vector]:
        """A function from some columns and their coefficients to the sums at these rows."""


class LazyMatrix(Protocol):
    """A symmetric matrix that may be too large to store."""

    def block(self, rows: Indices, buffer: Vector | None = None) -> Matrix: ...
    def times_with_round_off(self, coef: Vector, size: Vector) -> tuple[Vector, Vector]: ...
    def rough(self) -> RoughMatrix | None: ...


class BoxQP(smo.BoxQP):
    """The same problem, with the bookkeeping for warm starts, blocks and stopping."""

    def starting_near(self, guess: Vector, eagerness: Vector) -> Self:
        """The same problem from a start near `guess`. The most eager to rise restore the sums."""
        start = np.clip(guess, self.low, self.high)
        for group in range(self.group.max() + 1):
            members = np.flatnonzero(self.group == group)
            lack = (self.start - start)[members].sum()
            side, room = (1, self.high - start) if lack > 0 else (-1, start - self.low)
            most_violating_first = members[np.argsort(-side * eagerness[members])]
            start += side * smo.poured(abs(lack), room, most_violating_first)
        return replace(self, start=np.clip(start, self.low, self.high))

    def free(self, beta: Vector) -> Indices:
        """The variables strictly inside their box."""
        return np.flatnonzero((self.low < beta) & (beta < self.high))

    def objective(self, beta: Vector, gradient: Vector) -> float:
        """½βᵀKβ − tᵀβ, the dual's negative. Kβ is read off the dual's gradient t − Kβ."""
        return float(-beta @ (self.t + gradient) / 2)

    def violation(self, beta: Vector, gradient: Vector, noise: Vector) -> float:
        """By how much the worst pair breaks optimality, beyond the noise in its two gradients."""
        # Adding a handicap is several times faster than selecting the variables that can move.
        rising = gradient - noise - BARRED * (beta >= self.high)
        falling = gradient + noise + BARRED * (beta <= self.low)
        groups = (self.group == 0, self.group == 1) if self.group.any() else (slice(None),)
        spreads = (rising[g].max(initial=-BARRED) - falling[g].min(initial=BARRED) for g in groups)
        return float(max(0, *spreads))

    def levels(self, beta: Vector, gradient: Vector) -> Vector:
        """For each group, the gradient that its free variables share, or would if it had any."""
        levels = np.zeros(self.group.max() + 1)
        for group in range(len(levels)):
            members = self.group == group
            rising, falling = members & (beta < self.high), members & (beta > self.low)
            if (rising & falling).any():
                levels[group] = gradient[rising & falling].mean()
            elif rising.any() or falling.any():
                ends = gradient[rising].max(initial=-np.inf), gradient[falling].min(initial=np.inf)
                levels[group] = np.mean([end for end in ends if np.isfinite(end)])
        return levels

    def gap(self, beta: Vector, excess: Vector) -> float:
        """A bound on how far the objective can still fall, given each gradient less its level."""
        return float(excess @ (np.where(excess > 0, self.high, self.low) - beta))

    def part(self, chosen: Indices, K: Matrix, beta: Vector, gradient: Vector) -> "BoxQP":
        """The problem in the chosen variables, whose matrix is K, with the others held still."""
        t = gradient[chosen] + K @ beta[chosen]
        return BoxQP(t, self.low[chosen], self.high[chosen], self.group[chosen], beta[chosen])


def filler(K: Matrix, free: Indices) -> float:
    """The constant that the finish adds to K. The median, since a far row would swamp the rest."""
    sizes = np.sort(abs(K[free, free]))
    return float(sizes[len(free) // 2] or sizes[-1] or 1) / len(free)
