"""Solve a problem of any size, a block of variables at a time, in memory linear in the rows.

Each round takes the free variables and the worst violators, solves for them with the others held
still, and updates every gradient by the columns of K that moved.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmlearn import compiling
from svmlearn.arrays import EPS, Indices, Mask, Vector, sum_by_row
from svmlearn.lazy import Lazy
from svmlearn.reference import smo
from svmlearn.smo.dense import Progress, solve_dense
from svmlearn.smo.problem import BoxQP, LazyMatrix
from svmlearn.smo.run import Run
from svmlearn.threads import single_threaded_blas

rough = Lazy("svmlearn.smo.rough")

DENSE_VARIABLES = 500  # up to here, the whole matrix is cheaper than choosing blocks
UNCOMPILED_VARIABLES = 1000  # a larger problem does not try NumPy's steps first
NEWCOMERS = 256  # the least number of violators that join the free variables in a block
LARGEST_BLOCK = 8000  # its matrix takes 512 MB
BLOCK_REDUCTION = 0.25  # while many others are still to move, solving a block finely is wasted
CHEAP_FINISH = 400  # with this few free variables, exact costs no more than good enough
RELATIVE_VIOLATION = 1e-10  # where an exact solve stops if it has too many variables to finish


class Result(NamedTuple):
    beta: Vector
    # Kβ and its round-off at each row, if the solver kept them as running sums.
    running_sums: tuple[Vector, Vector] | None = None


def solve(qp: smo.BoxQP, K: LazyMatrix, rows: Indices, run: Run) -> Result:
    """The optimal β. Variable j belongs to row `rows[j]` of K; several may share a row.

    No stopping rule has an absolute tolerance, so the scale of the problem does not matter.
    """
    qp = BoxQP(**vars(qp))
    if len(rows) <= DENSE_VARIABLES:
        return Result(_snap_to_bounds(qp, solve_dense(qp, K.block(rows), run)))
    if len(rows) > UNCOMPILED_VARIABLES:
        compiling.start()
    with single_threaded_blas():
        beta, running_sums = _solve_roughly(qp, K, rows, run)
        if running_sums is None:
            beta, running_sums = _solve_in_blocks(replace(qp, start=beta), K, rows, run)
    return Result(_snap_to_bounds(qp, beta), running_sums)


def _solve_roughly(qp: BoxQP, K: LazyMatrix, rows: Indices, run: Run) -> Result:
    """It has running sums only if it is good enough to be the answer."""
    if (single := K.rough()) is None:
        return Result(qp.start)
    descent = rough.Descent(qp, single, rows, run)
    done = descent.reaches_goal()
    return Result(descent.beta, (descent.product, descent.error) if done else None)


def _solve_in_blocks(qp: BoxQP, K: LazyMatrix, rows: Indices, run: Run) -> Result:
    beta, moved, progress = np.zeros(len(rows)), qp.start, Progress()
    product, round_off = np.zeros((2, rows.max() + 1))
    recent = np.zeros(len(rows), bool)
    largest = min(LARGEST_BLOCK, run.side(bytes_an_entry=16))  # A block's factor is as large.
    # One buffer serves every block: fresh memory costs as much as filling it.
    buffer = np.empty(min(len(rows), largest) ** 2)
    while True:
        change, growth = sum_by_row(rows, moved - beta), sum_by_row(rows, abs(moved) - abs(beta))
        more, more_round_off = K.times_with_round_off(change, growth)
        beta, product, round_off = moved.copy(), product + more, abs(round_off + more_round_off)
        gradient, noise = qp.t - product[rows], EPS * abs(qp.t) + round_off[rows]

        worst = qp.violation(beta, gradient, noise)
        excess, goal = run.review(qp, beta, gradient, worst)
        size = abs(qp.objective(beta, gradient))
        exact = beta.any() and worst * abs(beta).sum() <= RELATIVE_VIOLATION * size
        if (
            worst <= goal
            or exact
            or run.exhausted
            or progress.stalled(qp, beta, gradient, noise, worst)
        ):
            return Result(beta, (product, round_off))

        kept = (qp.low < beta) & (beta < qp.high)
        if kept.sum() + NEWCOMERS > largest:  # Not all fit, so the last newcomers stand in.
            kept = recent & (recent.cumsum() <= largest // 2)
            room = largest // 2
        else:
            room = min(max(NEWCOMERS, kept.sum() // 3), largest - kept.sum())
        recent, complete = _newcomers(qp, beta, excess, kept, room)
        chosen = np.flatnonzero(kept | recent)
        block = K.block(rows[chosen], buffer)
        finest = 0 if len(qp.free(beta)) <= CHEAP_FINISH else goal / 2
        tolerance = finest if complete else max(BLOCK_REDUCTION * worst, finest)
        moved = beta.copy()
        moved[chosen] = solve_dense(qp.part(chosen, block, beta, gradient), block, run, tolerance)


def _newcomers(qp: BoxQP, beta: Vector, excess: Vector, kept: Mask, room: int) -> tuple[Mask, bool]:
    """The most eager of the variables that are not kept; and whether few of those want to move."""
    groups, chosen, violators = qp.group.max() + 1, np.zeros_like(kept), 0
    share = room // (2 * groups)
    for group in range(groups):
        candidates = (qp.group == group) & ~kept
        for movable, side in ((beta < qp.high, 1), (beta > qp.low, -1)):
            able = np.flatnonzero(movable & candidates)
            eagerness = side * excess[able]
            violators += int(np.count_nonzero(eagerness > 0))
            chosen[
                able if len(able) <= share else able[np.argpartition(-eagerness, share)[:share]]
            ] = True
    return chosen, bool(violators <= room // 8)


def _snap_to_bounds(qp: BoxQP, beta: Vector) -> Vector:
    """Remove the crumbs left where two variables should have met their bounds in one step."""
    crumb = 16 * EPS * np.minimum(qp.high - qp.low, abs(beta).max())
    return np.where(
        beta - qp.low <= crumb, qp.low, np.where(qp.high - beta <= crumb, qp.high, beta)
    )
