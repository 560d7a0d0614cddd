"""Solve roughly on a stored float32 matrix: pair steps, and Newton steps if those are slow."""

import math
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np

from svmlearn.arrays import Singles, Vector
from svmlearn.smo.problem import BoxQP
from svmlearn.smo.rough import loops
from svmlearn.smo.rough.newton import newton_point
from svmlearn.smo.run import Run
from svmlearn.threads import threaded_blas

SHRINK = 0.6  # the settled variables are set aside once only this share is active
SWEEPS = 100  # of two pair steps a variable, in which the violation has to halve
NEWTON_STEPS = 3  # likewise; where these are slow, K is too flat for float32
LARGEST_NEWTON = 8000  # free variables; more would keep Ctrl-C waiting for several seconds
THREADED_NEWTON = 2000  # a smaller factor gains too little from BLAS's threads

# Effort is counted in the matrix entries that pair steps visit.
NEWTON_EFFORT = 2_000_000  # what a Newton step on m variables costs, besides m³/CHOLESKY_SPEED
CHOLESKY_SPEED = 200


@dataclass
class Watch:
    """Notices when the violation has not halved for too long."""

    patience: int
    milestone: float = math.inf
    waited: int = 0

    def stalled(self, violation: float) -> bool:
        if violation < self.milestone / 2:
            self.milestone, self.waited = violation, 0
        self.waited += 1
        return self.waited > self.patience


def solve_stored(
    qp: BoxQP, K: Singles, gradient: Vector, target: float, run: Run, may_shrink: bool
) -> bool:
    """Move `qp.start` and its gradient in place, towards a violation of `target`. False if stuck.

    With `may_shrink`, it also stops once a smaller matrix would do.
    """
    beta, active, effort = qp.start, np.empty(len(K), bool), 0
    sweeps, newton_steps = Watch(SWEEPS), Watch(NEWTON_STEPS)
    state = gradient, beta, qp.low, qp.high, qp.group
    largest = min(LARGEST_NEWTON, run.side(bytes_an_entry=32))
    while not run.exhausted:
        worst, free = loops.survey(*state, active)
        if worst <= target or (may_shrink and active.mean() <= SHRINK):
            break
        # Neither method may waste much more time than the other has had.
        newton = 1 < free <= largest and effort >= NEWTON_EFFORT + free**3 / CHOLESKY_SPEED
        if sweeps.stalled(worst) or (newton and newton_steps.stalled(worst)):
            return False
        if newton:
            with threaded_blas() if free >= THREADED_NEWTON else nullcontext():
                point = newton_point(qp, K, beta, gradient)
            after, effort = gradient.copy(), 0
            loops.subtract_rows(K, point - beta, after)
            if (point - beta) @ (gradient + after) > 0:
                beta[:], gradient[:] = point, after
        before, allowed = beta.copy(), int(min(2 * len(K) + 500, run.most_steps - run.steps))
        taken = loops.pair_steps(K, *state, 0.9 * target, allowed)
        loops.subtract_rows(K, beta - before, gradient)
        run.steps, effort = run.steps + taken, effort + taken * len(K)
    return True
