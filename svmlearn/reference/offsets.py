"""b, ρ and ε from w alone.

With w fixed, the primal is a piecewise linear function of each offset, with a kink where a row
meets its edge. Its minimum is therefore a weighted quantile of the kinks. This is the textbook
rule (solve on a free support vector, else take the interval that the others allow), but it needs no
decision about which multipliers are free, so it is as exact for cvxpy's answers as for SMO's.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svmlearn.arrays import EPS, Vector
from svmlearn.reference.problem import NOISE, Problem

Interval = tuple[float, float]


def quantile_interval(values: Vector, weights: Vector, mass: float) -> Interval:
    """All points with weight at most `mass` strictly below them and at least `mass` up to them."""
    order = np.argsort(values)
    order = order[weights[order] > 0]
    reached = np.cumsum(weights[order])
    # ν·l/2 is often meant to be a whole number of rows, and misses it by round-off.
    tie = NOISE * EPS * len(order) * mass
    low, high = np.searchsorted(reached, [mass - tie, mass + tie])
    kinks = np.append(values[order], np.inf)
    return float(kinks[min(low, len(order) - 1)]), float(kinks[high])


def representative(interval: Interval) -> float:
    """The midpoint, or the finite end."""
    low, high = interval
    return low if np.isinf(high) else (low + high) / 2


@dataclass(frozen=True)
class Offsets:
    """The chosen b and edge (ρ or ε), and every b that would have been as good."""

    b: Any
    edge: float
    b_interval: tuple[Any, Any]

    @classmethod
    def with_fixed_edge(cls, b_interval: Interval, edge: float) -> Self:
        return cls(representative(b_interval), edge, b_interval)

    @classmethod
    def from_sides(cls, plus: Interval, minus: Interval) -> Self:
        """Solve the ν models' two equations: edge + b ∈ plus and edge − b ∈ minus."""
        total, difference = representative(plus), representative(minus)
        b_interval = (plus[0] - minus[1]) / 2, (plus[1] - minus[0]) / 2
        return cls((total - difference) / 2, (total + difference) / 2, b_interval)


def best_b(problem: Problem, scores: Vector) -> Offsets:
    """For a fixed edge. As b rises past a kink, its constraint starts or stops paying for slack."""
    edge, weights = problem.fixed_edge, problem.s[problem.rows]
    kinks = -problem.sign * problem.surplus(scores, edge)
    holding_up = weights[problem.sign > 0].sum()
    return Offsets.with_fixed_edge(quantile_interval(kinks, weights, holding_up), edge)
