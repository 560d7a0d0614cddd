"""Solve a problem of any size, a block of variables at a time, in memory linear in the rows."""

import numpy as np

from svmlearn.arrays import EPS, Indices, Vector, sum_by_row
from svmlearn.smo.dense import Progress, solve_dense
from svmlearn.smo.pairs import violation
from svmlearn.smo.problem import BoxQP, LazyMatrix
from svmlearn.threads import single_threaded_blas

DENSE_VARIABLES = 700  # up to here, the whole matrix is cheaper than choosing blocks
NEWCOMERS = 512  # the least number of violators that join the free variables in a block
LARGEST_BLOCK = 6000  # its matrix and the finish's factor take 290 MB each
BLOCK_REDUCTION = 0.1  # while many others are still to move, solving a block finely is wasted
RELATIVE_VIOLATION = 1e-10  # where to stop if the free variables do not fit in one block


def solve(qp: BoxQP, K: LazyMatrix, rows: Indices) -> Vector:
    """The optimal β. Variable j belongs to row `rows[j]` of K; several may share a row.

    No stopping rule has an absolute tolerance, so the scale of the problem does not matter.
    """
    with single_threaded_blas():
        if len(rows) <= DENSE_VARIABLES:
            beta = solve_dense(qp, K.block(rows))
        else:
            beta = _solve_in_blocks(qp, K, rows)
    return _snap_to_bounds(qp, beta)


def _solve_in_blocks(qp: BoxQP, K: LazyMatrix, rows: Indices) -> Vector:
    beta, pull, noise = np.zeros(len(rows)), qp.t.copy(), EPS * abs(qp.t)
    moved, progress = qp.start, Progress()
    while True:
        change, growth = sum_by_row(rows, moved - beta), sum_by_row(rows, abs(moved) - abs(beta))
        product, round_off = K.times_with_round_off(change, growth)
        beta, pull, noise = moved.copy(), pull - product[rows], abs(noise + round_off[rows])

        worst = violation(beta, pull, noise, qp.low, qp.high, qp.group)
        objective = qp.objective(beta, pull)
        small = beta.any() and worst * abs(beta).sum() <= RELATIVE_VIOLATION * abs(objective)
        if worst == 0 or small or progress.stalled(qp, beta, pull, noise, worst):
            return beta

        chosen, complete = _choose_block(qp, beta, pull)
        block = K.block(rows[chosen])
        tolerance = 0 if complete else BLOCK_REDUCTION * worst
        moved = beta.copy()
        moved[chosen] = solve_dense(qp.part(chosen, block, beta, pull), block, tolerance)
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
