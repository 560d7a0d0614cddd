"""Solve a problem of any size, a block of variables at a time, in memory linear in the rows."""

import numpy as np

from svmlearn.arrays import EPS, Indices, Vector, sum_by_row
from svmlearn.smo.dense import Progress, solve_dense
from svmlearn.smo.pairs import violation
from svmlearn.smo.problem import BoxQP, LazyMatrix
from svmlearn.smo.run import Run
from svmlearn.threads import single_threaded_blas
import time
TRACE=False

DENSE_VARIABLES = 700  # up to here, the whole matrix is cheaper than choosing blocks
NEWCOMERS = 512  # the least number of violators that join the free variables in a block
LARGEST_BLOCK = 6000  # its matrix and the finish's factor take 290 MB each
BLOCK_REDUCTION = 0.1  # while many others are still to move, solving a block finely is wasted
RELATIVE_VIOLATION = 1e-10  # where to stop if the free variables do not fit in one block


def solve(qp, K, rows, run):
    with single_threaded_blas():
        if len(rows) <= DENSE_VARIABLES:
            return _snap_to_bounds(qp, solve_dense(qp, K.block(rows), run)), None, None
        beta, pull, noise = _solve_in_blocks(qp, K, rows, run)
    product, round_off = np.empty((2, rows.max() + 1))
    product[rows], round_off[rows] = qp.t - pull, noise
    return _snap_to_bounds(qp, beta), product, round_off


def _solve_in_blocks(qp, K, rows, run):
    beta, pull, noise = np.zeros(len(rows)), qp.t.copy(), EPS * abs(qp.t)
    moved, progress = qp.start, Progress()
    while True:
        t0=time.perf_counter()
        change, growth = sum_by_row(rows, moved - beta), sum_by_row(rows, abs(moved) - abs(beta))
        product, round_off = K.times_with_round_off(change, growth)
        beta, pull, noise = moved.copy(), pull - product[rows], abs(noise + round_off[rows])
        t1=time.perf_counter()
        worst = violation(beta, pull, noise, qp.low, qp.high, qp.group)
        objective = qp.objective(beta, pull)
        small = beta.any() and worst * abs(beta).sum() <= RELATIVE_VIOLATION * abs(objective)
        free = (qp.low < beta) & (beta < qp.high)
        if free.any() and run.tol:
            lv=[np.median(pull[free&(qp.group==g)]) for g in range(qp.group.max()+1)]
            small |= worst<=run.tol*run.unit(lv)
        if worst == 0 or small or progress.stalled(qp, beta, pull, noise, worst):
            return beta, pull, noise

        chosen, complete = _choose_block(qp, beta, pull)
        t2=time.perf_counter()
        block = K.block(rows[chosen])
        t3=time.perf_counter(); s0=run.steps
        tolerance = 0 if complete else BLOCK_REDUCTION * worst
        moved = beta.copy()
        moved[chosen] = solve_dense(qp.part(chosen, block, beta, pull), block, run, tolerance)
        if TRACE: print(f"chg {np.count_nonzero(change)} upd {1e3*(t1-t0):.0f} | worst {worst:.1e} sv {np.count_nonzero(beta)} free {free.sum()} sel {1e3*(t2-t1):.0f} m {len(chosen)} blk {1e3*(t3-t2):.0f} in {1e3*(time.perf_counter()-t3):.0f} steps {run.steps-s0} {complete}")
        del block  # Freed before the next one is made.


def _choose_block(qp: BoxQP, beta: Vector, pull: Vector) -> tuple[Indices, bool]:
    """The free variables and the most eager of the others; and whether few others want to move."""
    free = (qp.low < beta) & (beta < qp.high)
    newcomers = max(NEWCOMERS, int(free.sum()) // 2)
    crowded = free.sum() + newcomers > LARGEST_BLOCK
    if crowded:
        newcomers, free = LARGEST_BLOCK, np.zeros_like(free)
    groups, chosen, violators = qp.group.max() + 1, free.copy(), 0
    share = newcomers // (2 * groups)
    for group in range(groups):
        members = qp.group == group
        level = np.median(pull[members & free]) if (members & free).any() else None
        for movable, side in ((beta < qp.high, 1), (beta > qp.low, -1)):
            able = np.flatnonzero(movable & members & ~free)
            violators += len(able) if level is None else np.sum(side * (pull[able] - level) > 0)
            if len(able) > share:
                able = able[np.argpartition(-side * pull[able], share)[:share]]
            chosen[able] = True
    return np.flatnonzero(chosen), bool(violators <= newcomers // 8)


def _snap_to_bounds(qp: BoxQP, beta: Vector) -> Vector:
    """Remove the crumbs left where two variables should have met their bounds in one step."""
    crumb = 16 * EPS * np.minimum(qp.high - qp.low, abs(beta).max())
    return np.where(
        beta - qp.low <= crumb, qp.low, np.where(qp.high - beta <= crumb, qp.high, beta)
    )
