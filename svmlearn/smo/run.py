"""What a caller allows one solve, and what the solve has used."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from svmlearn.arrays import Vector


@dataclass
class Run:
    """By default a solve goes on until only round-off is left."""

    # A large solve may stop once its relative gap is within `tol`, and its violation within
    # `tol` times `unit(levels)`. It aims at half of each, to be no less exact than LIBSVM.
    tol: float = 0
    unit: Callable[[Vector], float] = lambda _: 1.0
    most_steps: float = math.inf
    report: Callable[[float], None] = lambda _: None  # is told the relative gap after each round

    steps: int = 0  # pair steps so far

    def goal(self, levels: Vector, violation: float, gap: float) -> float:
        """The violation to aim for. The gap falls in step with it, and must meet `tol` too."""
        for_the_gap = violation / gap if gap > 0 else math.inf
        return self.tol / 2 * min(self.unit(levels), for_the_gap) if self.tol else 0

    @property
    def exhausted(self) -> bool:
        return self.steps >= self.most_steps
