"""The simplex method, for the linear programme of `overlap.py` where there is no SciPy."""

import numpy as np

from svmlearn.arrays import Matrix, Vector

NEGLIGIBLE = 1e-11  # a gain or a pivot this small is round-off
MOST_PIVOTS = 50  # for each variable; only a cycle needs more


def best_in_null_space(c: Vector, A: Matrix, high: Vector) -> Vector | None:
    """Maximise c·x subject to Ax = 0 and 0 ≤ x ≤ high. The rows of A must be independent."""
    tableau, x, basic = A.copy(), np.zeros(len(c)), np.zeros(len(A), int)

    def pivot(row: int, j: int) -> None:
        unit = tableau[row] / tableau[row, j]
        tableau[:] -= np.outer(tableau[:, j], unit)
        tableau[row], basic[row] = unit, j

    for row in range(len(A)):
        pivot(row, int(abs(tableau[row]).argmax()))
    for _ in range(MOST_PIVOTS * len(c)):
        slope = c - c[basic] @ tableau
        gain = np.where(slope > 0, slope * (x < high), -slope * (x > 0))
        if gain[j := int(gain.argmax())] <= NEGLIGIBLE * c.max():
            return x
        # Variable j moves, the basic ones keep Ax = 0, and the first to meet a bound stops them.
        step = np.zeros(len(c))
        step[basic], step[j] = -tableau[:, j], 1
        step *= np.sign(slope[j])
        bound, moving = np.where(step > 0, high, 0), abs(step) > NEGLIGIBLE
        room = np.divide(bound - x, step, out=np.full(len(c), np.inf), where=moving)
        x += room[blocker := int(room.argmin())] * step
        x[blocker] = bound[blocker]
        if blocker != j:
            pivot(basic.tolist().index(blocker), j)
    return None
