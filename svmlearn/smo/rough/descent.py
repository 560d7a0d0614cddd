"""Get near the optimum cheaply: in float32, and on ever fewer variables as the others settle."""

import numpy as np

from svmlearn.arrays import Indices, Mask, Vector, sum_by_row
from svmlearn.smo.problem import BoxQP, RoughMatrix
from svmlearn.smo.rough import loops
from svmlearn.smo.rough.stored import SHRINK, Watch, solve_stored
from svmlearn.smo.run import Run

NEWCOMERS = 384  # the least number of violators that join the free variables in a block
BLOCK_REDUCTION = 0.2  # of the violation, by one block
STAGE_REDUCTION = 0.01  # of the violation, before the settled variables are looked at again
WHOLE = 0.4  # a block that would hold this share of the variables takes them all
FEW_FREE = 400  # with so few, going well past the goal costs next to nothing
FLOOR = 1e-8  # times ‖β‖: below this violation, float32 no longer points the way
PROBES = 64  # rows at which the error of float32 is measured
CORRECTIONS = 3  # of that error, before the rest is left to float64


class Descent:
    """Holds β, and Kβ as running sums. Variable j belongs to row `rows[j]` of K."""

    def __init__(self, qp: BoxQP, K: RoughMatrix, rows: Indices, run: Run) -> None:
        self.qp, self.K, self.rows, self.run = qp, K, rows, run
        self.beta, (self.product, self.error) = qp.start.copy(), np.zeros((2, len(K.reach)))
        self.stuck = False
        # Half of the memory is for a block, and half for Newton's step on it.
        self.largest = min(len(rows), loops.PLACES, run.side(bytes_an_entry=8))
        self.buffer = np.empty(self.largest**2, np.float32)

    def reaches_goal(self) -> bool:
        """Descend until the run's goal is met, or until only float64 can go further."""
        suspects = np.arange(len(self.product))
        self._catch_up(suspects, np.zeros(len(self.beta)))
        for _ in range(CORRECTIONS):
            excess, goal = self._descend_in_stages()
            if not goal:
                break
            probes = np.random.default_rng(0).choice(suspects, PROBES)
            errors = abs(self._exact(probes) - self.product[probes]) / self.K.reach[probes]
            self.error = 2 * errors.max() * self.K.reach
            # Only where an error might hide a violation are the sums worked out again.
            error = self.error[self.rows]
            suspects = _distinct(self.rows[(error > goal / 2) & (abs(excess) <= 2 * error + goal)])
            if not len(suspects):
                return True
            self.product[suspects] = self._exact(suspects)
        return False

    def _descend_in_stages(self) -> tuple[Vector, float]:
        """Returns each gradient less its level, and the goal that was met, or else 0."""
        qp, everything = self.qp, np.arange(len(self.beta))
        while True:
            gradient = qp.t - self.product[self.rows]
            worst = qp.violation(self.beta, gradient, np.zeros(len(gradient)))
            excess, goal = self.run.review(qp, self.beta, gradient, worst)
            if worst <= max(goal, 2 * self._floor()) or self.stuck or self.run.exhausted:
                return excess, goal * (worst <= goal)
            aim = STAGE_REDUCTION * worst
            if aim < 4 * goal:
                aim = goal / 4 if len(qp.free(self.beta)) <= FEW_FREE else 0.9 * goal
            self._descend(everything, aim)

    def _descend(self, among: Indices, aim: float) -> None:
        """Bring the violation among these variables down. Only their own rows' sums keep up."""
        part, own, active = self._part(among), self.rows[among], np.empty(len(among), bool)
        distinct, times, recent = _distinct(own), None, np.empty(0, np.intp)
        watch = Watch(patience=200 + len(among) // 20)
        while not (self.stuck or self.run.exhausted):
            beta, target = self.beta[among], max(aim, self._floor())
            state = part.t - self.product[own], beta, part.low, part.high, part.group
            worst, free = loops.survey(*state, active)
            self.stuck = watch.stalled(worst)
            if worst <= target:
                return
            size = free + max(NEWCOMERS, free // 3)
            if np.count_nonzero(active) <= SHRINK * len(among):
                before = self.beta.copy()
                self._descend(among[active], aim)
                self._catch_up(_distinct(own, without=own[active]), before)
            elif WHOLE * len(among) <= size and len(among) <= self.largest:
                self.product[own] = part.t - self._solve_block(among, target, may_shrink=True)
            else:
                fits = size <= self.largest  # If not, the last newcomers stand in for the free.
                kept = (part.low < beta) & (beta < part.high) & fits
                kept[recent] |= not fits
                room = size - free if fits else self.largest // 2
                recent = _newcomers(state, kept, room)[: self.largest // 2]
                kept[recent] = True
                chosen = among[kept & active]
                before = self.beta[chosen]
                self._solve_block(chosen, max(target, BLOCK_REDUCTION * worst))
                moved = np.flatnonzero(change := self.beta[chosen] - before)
                times = times or self.K.multiplier(distinct)
                self.product[distinct] += times(self.rows[chosen[moved]], change[moved])

    def _solve_block(self, among: Indices, target: float, *, may_shrink: bool = False) -> Vector:
        """Solve for these variables with the others held still, and return their gradients."""
        part, own = self._part(among), self.rows[among]
        gradient, K = part.t - self.product[own], self.K.block(own, self.buffer)
        self.stuck |= not solve_stored(part, K, gradient, target, self.run, may_shrink)
        self.beta[among] = part.start
        return gradient

    def _catch_up(self, rows: Indices, before: Vector) -> None:
        """Add to these rows' sums what β's moves since `before` have changed."""
        change = sum_by_row(self.rows, self.beta - before)
        moved = np.flatnonzero(change)
        self.product[rows] += self.K.multiplier(rows)(moved, change[moved])

    def _exact(self, rows: Indices) -> Vector:
        return self.K.exact(rows, sum_by_row(self.rows, self.beta))

    def _floor(self) -> float:
        return FLOOR * float(np.linalg.norm(self.beta))

    def _part(self, among: Indices) -> BoxQP:
        qp = self.qp
        return BoxQP(qp.t[among], qp.low[among], qp.high[among], qp.group[among], self.beta[among])


def _newcomers(
    state: tuple[Vector, Vector, Vector, Vector, Indices], kept: Mask, most: int
) -> Indices:
    champions = np.full((state[-1].max() + 1, 2, most // (2 * (state[-1].max() + 1))), -1)
    loops.find_champions(*state, kept, champions)
    return champions[champions >= 0]


def _distinct(rows: Indices, without: Indices | None = None) -> Indices:
    counts = np.bincount(rows)
    if without is not None:
        counts[without] = 0
    return np.flatnonzero(counts)
