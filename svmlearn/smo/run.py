"""What a caller allows one solve, and what the solve has used."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from svmlearn.arrays import Vector


@dataclass
class Run:
    """By default a solve goes on until only round-off is left."""

    # A large solve may stop once its relative gap is within `tol`, and its violation within
    # `tol` times `unit(levels)`. A group's level is the pull that its free variables share.
    tol: float = 0
    unit: Callable[[Vector], float] = lambda _: 1.0
    most_steps: float = math.inf
    report: Callable[[float], None] = lambda _: None  # is told the relative gap after each round

    steps: int = 0  # pair steps so far

    @property
    def exhausted(self) -> bool:
        return self.steps >= self.most_steps
