"""ε-SVR with an infinite C: the flattest function whose tube holds every row.

An answer with no multiplier at its upper bound has no slack, and is optimal for every larger C. So
C is raised until that happens, and the certificate at that C is the proof.
"""

from dataclasses import replace

import numpy as np

from svmlearn.errors import PrecisionError
from svmlearn.models import limits
from svmlearn.models.driver import Driver
from svmlearn.models.fitting import collected_doubts, warn_uncertified
from svmlearn.models.functions import EPSILON_SVR
from svmlearn.models.solution import RegressionSolution, gram_for
from svmlearn.reference.problem import TOLERANCE, Problem

# In units of f over the kernel's size. Beyond the last, round-off in f exceeds the tolerance.
COSTS = 1e2, 1e4, 1e6, 1e8, 1e10


def with_cost(problem: Problem, C: float) -> Problem:
    return replace(problem, parameters={**problem.parameters, "C": C})


def hard_tube(problem: Problem, method: str, driver: Driver) -> RegressionSolution:
    """The fit at a C that is as good as infinite. Only the last fit's warning is passed on."""
    unit, needed = problem.unit(1.0) / gram_for(problem).largest, np.inf
    for cost in COSTS:
        with collected_doubts() as messages:
            fit = EPSILON_SVR.fit(with_cost(problem, cost * unit), method, driver)
        outside = fit.slack[problem.s > 0].max()
        if not (len(fit.bounded) and outside) or driver.run.exhausted:
            for message in messages:
                warn_uncertified(message)
            return fit
        needed = min(needed, fit.epsilon + outside)
        if fit.at.round_off.max() > TOLERANCE * problem.unit(1.0):
            break
    fit.gram.require_definite(", or a finite C")
    raise PrecisionError(
        f"C is infinite, but no tube with epsilon={fit.epsilon:g} holds every row with the kernel "
        f"{problem.kernel}, to working precision. Use a finite C, a richer kernel or a wider tube: "
        f"epsilon={limits.round_up(needed)} is enough."
    )
