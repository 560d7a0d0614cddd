"""Solve a problem whose matrix is in memory: rounds of pair steps, each finished exactly."""

import numpy as np

from svmlearn import compiling
from svmlearn.arrays import Matrix, Vector
from svmlearn.lazy import Lazy
from svmlearn.smo import uncompiled
from svmlearn.smo.problem import BoxQP
from svmlearn.smo.run import Run

COMPILED = Lazy("svmlearn.smo.pairs"), Lazy("svmlearn.smo.finish")

PAIR_REDUCTION = 1e-3  # pair steps only have to find the free variables; Newton does the rest
PATIENCE = 12  # rounds without a new best, after which round-off is taken to have won
CREEPING = 200  # rounds, and one more for each variable, in which the violation has to halve
LARGEST_FINISH = 4000  # free variables; a larger factor would keep Ctrl-C waiting for a second

# Effort is counted in the matrix entries that pair steps visit, at a few nanoseconds each.
SHORT_EFFORT = 20_000_000  # a walk this short is never worth interrupting
LONGEST_EFFORT = 160_000_000  # control returns to Python this often, so that Ctrl-C works
CHOLESKY_SPEED = 400  # a factor of m variables takes as long as pair steps over m³/400 entries


class Progress:
    """Tells a solver that is still improving from one that round-off keeps circling or creeping."""

    def __init__(self) -> None:
        self.idle = self.slow = 0
        self.objective = self.violation = self.milestone = np.inf

    def stalled(
        self, qp: BoxQP, beta: Vector, gradient: Vector, noise: Vector, violation: float
    ) -> bool:
        objective, round_off = qp.objective(beta, gradient), abs(beta) @ noise
        improved = objective < self.objective - round_off or violation < self.violation
        self.objective = min(self.objective, objective)
        self.violation = min(self.violation, violation)
        self.idle, self.slow = 0 if improved else self.idle + 1, self.slow + 1
        if violation < self.milestone / 2:
            self.milestone, self.slow = violation, 0
        return self.idle >= PATIENCE or self.slow >= CREEPING + len(beta)


def solve_dense(qp: BoxQP, K: Matrix, run: Run, tolerance: float = 0) -> Vector:
    """The β at which no pair violates optimality by more than round-off plus `tolerance`."""
    beta, progress, effort = qp.start.copy(), Progress(), 2 * K.size
    while True:
        pairs, newton = COMPILED if compiling.worthwhile() else (uncompiled, uncompiled)
        # Recomputed every round, so that errors in the running updates cannot pile up.
        gradient, noise = pairs.gradient_and_noise(K, qp.t, beta)
        worst = qp.violation(beta, gradient, noise)
        if (
            worst <= tolerance
            or run.exhausted
            or progress.stalled(qp, beta, gradient, noise, worst)
        ):
            return beta
        target = max(PAIR_REDUCTION * worst, tolerance)
        allowed = int(min(effort // len(beta), run.most_steps - run.steps))
        taken = pairs.update_pairs(K, beta, gradient, noise, qp, target, allowed)
        run.steps, settled = run.steps + taken, taken < allowed
        if run.exhausted or (settled and target == tolerance):
            return beta
        # Neither method may waste much more time than the other has had.
        free = qp.free(beta)
        affordable = settled or min(len(free) ** 3 // CHOLESKY_SPEED, LONGEST_EFFORT) <= effort
        steps = 1 + (effort + SHORT_EFFORT) // (1 + len(free) ** 2)
        affordable &= len(free) <= LARGEST_FINISH
        if not (affordable and newton.finish(qp, K, beta, gradient, free, steps)):
            effort = min(2 * effort, LONGEST_EFFORT)
