"""The exact finish: Newton steps on the free variables.

Pair steps zigzag if K is ill-conditioned. But with the other variables at their bounds, the free
ones face a quadratic with linear constraints, whose minimum is one linear solve away. If a bound
is in the way we stop at it, hold that variable too, and solve again. One Cholesky factor serves
the whole walk, because removing one of its m variables costs only m² operations.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf

from svmlearn.arrays import EPS, Indices, Mask, Matrix, Vector
from svmlearn.compiling import compiled
from svmlearn.smo.problem import BoxQP, filler


def finish(qp: BoxQP, K: Matrix, beta: Vector, gradient: Vector, free: Indices, steps: int) -> bool:
    """Move the free variables in place. True if they reach their minimum within `steps` steps."""
    if len(free) < 2:
        return True
    group, moved = qp.group[free], beta[free]
    R, ridge = np.empty((len(free), len(free))), 4 * EPS
    while True:  # The ridge grows until the factor exists, so even an indefinite K gives descent.
        _regularise(K, free, group, filler(K, free), ridge, R)
        _, failed = dpotrf(R.T, lower=True, clean=False, overwrite_a=True)
        if not failed:
            break
        ridge *= 8
    arrived = _walk(R, gradient[free], moved, qp.low[free], qp.high[free], group, steps)
    beta[free] = moved
    return arrived


@compiled()
def _regularise(
    K: Matrix, free: Indices, group: Indices, constant: float, ridge: float, M: Matrix
) -> None:
    """Fill M's upper triangle with a definite matrix that acts like K on the allowed directions.

    K is often singular. A constant added within each group is invisible to directions that keep
    the group's sum, and fills in the others. A ridge of round-off size turns any flat direction
    that is left into a very long step, which the box then cuts.
    """
    for i in range(len(free)):
        row = K[free[i]]
        for k in range(i, len(free)):
            M[i, k] = row[free[k]] + (constant if group[i] == group[k] else 0.0)
        M[i, i] += ridge * max(M[i, i], constant)


@compiled(error_model="numpy")
def _walk(
    R: Matrix, gradient: Vector, beta: Vector, low: Vector, high: Vector, group: Indices, steps: int
) -> bool:
    """Take Newton steps until no bound is hit. RᵀR is the curvature, and R is overwritten."""
    m = len(beta)
    moving, step, Z = np.ones(m, np.bool_), np.zeros(m), _forward_solve(R, gradient, group)
    for _ in range(steps):
        _newton_step(R, Z, moving, group, step)
        fraction, blocker = 1.0, -1
        for k in range(m):
            if step[k] != 0:
                room = ((high[k] if step[k] > 0 else low[k]) - beta[k]) / step[k]
                if room < fraction:
                    fraction, blocker = room, k
        for k in range(m):
            beta[k] = min(max(beta[k] + fraction * step[k], low[k]), high[k])
            Z[k, 2] *= 1 - fraction
        if blocker < 0:
            return True
        beta[blocker] = high[blocker] if step[blocker] > 0 else low[blocker]
        _hold(R, Z, moving, blocker)
    return False


@compiled(error_model="numpy")
def _forward_solve(R: Matrix, gradient: Vector, group: Indices) -> Matrix:
    """R⁻ᵀ times three columns: the members of group 0, those of group 1, and the gradient."""
    m = len(gradient)
    columns, common = np.zeros((3, m)), np.zeros(2)
    for k in range(m):
        common[group[k]] = gradient[k]
    for k in range(m):
        # A gradient common to a whole group moves nothing; taking it out avoids cancellation.
        columns[group[k], k], columns[2, k] = 1.0, gradient[k] - common[group[k]]
    Z = np.empty((m, 3))
    for k in range(m):
        for c in range(3):
            Z[k, c] = known = columns[c, k] / R[k, k]
            row, rest = R[k, k + 1 :], columns[c, k + 1 :]
            for j in range(len(row)):
                rest[j] -= known * row[j]
    return Z


@compiled(error_model="numpy", fastmath={"reassoc", "contract"})
def _newton_step(R: Matrix, Z: Matrix, moving: Mask, group: Indices, step: Vector) -> None:
    """Fill `step` with the move to the minimum over the moving variables."""
    m = len(step)
    # Making the gradient's column orthogonal to the members' is what keeps the group sums.
    for earlier, later in ((0, 1), (0, 2), (1, 2)):
        overlap, length = 0.0, 0.0
        for k in range(m):
            overlap += Z[k, earlier] * Z[k, later]
            length += Z[k, earlier] ** 2
        for k in range(m if length > 0 else 0):
            Z[k, later] -= overlap / length * Z[k, earlier]

    total, count = np.zeros(2), np.zeros(2)
    for k in range(m - 1, -1, -1):
        step[k] = 0.0
        if moving[k]:
            row, below, known = R[k, k + 1 :], step[k + 1 :], 0.0
            for j in range(len(row)):
                known += row[j] * below[j]
            step[k] = (Z[k, 2] - known) / R[k, k]
            total[group[k]] += step[k]
            count[group[k]] += 1
    # Round-off leaves the sums slightly off, and a group's last free variable must not move.
    for k in range(m):
        if moving[k]:
            step[k] -= total[group[k]] / count[group[k]]


@compiled(error_model="numpy")
def _hold(R: Matrix, Z: Matrix, moving: Mask, held: int) -> None:
    """Remove a variable from the factor, by rotating its row into the rows below."""
    moving[held] = False
    for k in range(held + 1, len(R)):
        if moving[k]:
            length = np.hypot(R[k, k], R[held, k])
            cos, sin = R[k, k] / length, R[held, k] / length
            _rotate(R[k, k:], R[held, k:], cos, sin)
            _rotate(Z[k], Z[held], cos, sin)
    Z[held, 0] = Z[held, 1] = Z[held, 2] = 0.0


@compiled(inline="always")
def _rotate(a: Vector, b: Vector, cos: float, sin: float) -> None:
    for j in range(len(a)):
        a[j], b[j] = cos * a[j] + sin * b[j], cos * b[j] - sin * a[j]
