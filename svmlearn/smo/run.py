"""What a caller allows one solve, and what the solve has used."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from svmlearn.arrays import Vector
from svmlearn.smo.problem import BoxQP

SMALLEST_SIDE = 1024  # a block this small is allowed however little memory there is


@dataclass
class Run:
    """By default a solve goes on until only round-off is left."""

    # A large solve may stop once its relative gap is within `tol`, and its violation within
    # `tol` times `unit(levels)`. It aims at half of each, to be no less exact than LIBSVM.
    tol: float = 0
    unit: Callable[[Vector], float] = lambda _: 1.0
    most_steps: float = math.inf
    report: Callable[[float], None] = lambda _: None  # is told the relative gap after each round
    memory: float = 2**30  # bytes for stored parts of K, and for their factors
    memory_taken: float = 0  # of those, by K itself

    steps: int = 0  # pair steps so far

    def review(
        self, qp: BoxQP, beta: Vector, gradient: Vector, violation: float
    ) -> tuple[Vector, float]:
        """Report the gap. Returns each gradient less its level, and the violation to aim for."""
        levels, size = qp.levels(beta, gradient), abs(qp.objective(beta, gradient))
        excess = gradient - levels[qp.group]
        self.report(gap := qp.gap(beta, excess) / size if size else math.inf)
        # The gap falls in step with the violation, and must meet `tol` too.
        for_the_gap = violation / gap if gap > 0 else math.inf
        return excess, self.tol / 2 * min(self.unit(levels), for_the_gap) if self.tol else 0

    def side(self, bytes_an_entry: int) -> int:
        """The side of the largest square matrix that the memory allows."""
        entries = (self.memory - self.memory_taken) / bytes_an_entry
        return int(min(max(SMALLEST_SIDE**2, entries), 1e12) ** 0.5)

    @property
    def exhausted(self) -> bool:
        return self.steps >= self.most_steps
