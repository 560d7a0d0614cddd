"""Sort the rows into the three kinds of point, without rounding any multiplier.

An interior-point solver returns no exact zeros, and no fixed threshold suits every scale of data.
But at the optimum a multiplier and its constraint's surplus cannot both be positive, so the two are
weighed against each other, each in its own unit, and the lighter one is taken to be the zero.
"""

import numpy as np

from svmlearn.arrays import Labels, Vector
from svmlearn.models.problem import Candidate, Problem

ZERO, FREE, BOUNDED = "zero", "free", "bounded"

# Where both vanish, a solver leaves both near √tolerance. This tips that tie towards the bound.
TIE_BREAK = 100
NEVER_NEGLIGIBLE = 1e-3  # so that a wrong answer's large multipliers are reported as they are


def alpha_unit(problem: Problem, at: Candidate) -> Vector:
    """The size against which each multiplier is judged."""
    typical = max(abs(at.alpha).max(), problem.least_alpha_unit(problem.unit(at.edge)))
    cap = problem.cap(at.alpha)
    return np.where(cap > 0, np.minimum(cap, typical), typical)


def row_status(problem: Problem, at: Candidate) -> Labels:
    """ "zero", "free" or "bounded" for each row of X."""
    cap, unit = problem.cap(at.alpha), alpha_unit(problem, at)

    def negligible(amount: Vector, distance: Vector) -> Labels:
        weight = TIE_BREAK * np.maximum(distance - 8 * at.round_off, 0) / problem.unit(at.edge)
        return amount / unit <= np.minimum(weight, NEVER_NEGLIGIBLE)

    support = ~negligible(at.alpha, abs(at.surplus)) & (cap > 0)
    bounded = support & negligible(cap - at.alpha, abs(at.surplus))
    status = np.full(len(problem.y), ZERO, dtype=f"U{len(BOUNDED)}")
    status[problem.rows_of(support)] = FREE
    status[problem.rows_of(bounded)] = BOUNDED
    return status
