"""The steps of `pairs.py` and `finish.py` in NumPy, for small fits and where there is no Numba."""

import numpy as np

from svmlearn import compiling
from svmlearn.arrays import EPS, Indices, Matrix, Vector
from svmlearn.smo.problem import BoxQP, filler

PAIR_SECONDS, NEWTON_SECONDS = 3e-5, 3e-4  # roughly what one step takes here


def gradient_and_noise(K: Matrix, t: Vector, beta: Vector) -> tuple[Vector, Vector]:
    return t - beta @ K, EPS * (abs(t) + abs(beta) @ abs(K))


def update_pairs(
    K: Matrix,
    beta: Vector,
    gradient: Vector,
    noise: Vector,
    qp: BoxQP,
    tolerance: float,
    steps: int,
) -> int:
    members, diagonal, satisfied = np.equal.outer(np.unique(qp.group), qp.group), np.diag(K), 0
    for turn in range(steps):
        compiling.worthwhile(PAIR_SECONDS)
        group = members[turn % len(members)]
        strength = np.where(group & (beta < qp.high), gradient - noise, -np.inf)
        i = _last_argmax(strength)
        excess = np.where(group & (beta > qp.low), strength[i] - gradient - noise, 0)
        curvature = np.maximum(K[i, i] + diagonal - 2 * K[i], EPS * abs(K[i, i]) + 1e-300)
        with np.errstate(over="ignore"):
            j = _last_argmax(np.where(excess > tolerance, excess * excess / curvature, -1))
            wanted = (gradient[i] - gradient[j]) / curvature[j]
        satisfied = 0 if excess[j] > tolerance else satisfied + 1
        if satisfied == len(members):
            return turn
        if not satisfied:
            step = min(wanted, room_i := qp.high[i] - beta[i], room_j := beta[j] - qp.low[j])
            beta[i] = qp.high[i] if step == room_i else beta[i] + step
            beta[j] = qp.low[j] if step == room_j else beta[j] - step
            gradient -= step * (K[i] - K[j])
    return steps


def finish(qp: BoxQP, K: Matrix, beta: Vector, gradient: Vector, free: Indices, steps: int) -> bool:
    """It factorises afresh at each step, where the compiled walk downdates one factor."""
    gradient, ridge = gradient[free], 4 * EPS
    while steps and len(free) > 1:
        compiling.worthwhile(NEWTON_SECONDS + 1e-10 * len(free) ** 3)
        members = np.equal.outer(qp.group[free], np.unique(qp.group[free])).astype(float)
        mean, M = members @ (members / members.sum(axis=0)).T, K[np.ix_(free, free)]
        M += (constant := filler(K, free)) * (mean > 0)
        try:
            L = np.linalg.cholesky(M + np.diag(ridge * np.maximum(np.diag(M), constant)))
        except np.linalg.LinAlgError:
            ridge *= 8
            continue
        Z = np.linalg.solve(L, np.column_stack([members, gradient - mean @ gradient]))
        sums = np.linalg.qr(Z[:, :-1])[0]
        step = np.linalg.solve(L.T, Z[:, -1] - sums @ (Z[:, -1] @ sums))
        step -= mean @ step
        wall = np.where(step > 0, qp.high[free], qp.low[free])
        room = np.divide(wall - beta[free], step, out=np.ones(len(free)), where=step != 0)
        blocker, fraction = room.argmin(), min(room.min(), 1)
        beta[free] = np.clip(beta[free] + fraction * step, qp.low[free], qp.high[free])
        if fraction == 1:
            return True
        beta[free[blocker]], steps = wall[blocker], steps - 1
        free, gradient = np.delete(free, blocker), np.delete((1 - fraction) * gradient, blocker)
    return len(free) < 2


def _last_argmax(values: Vector) -> int:
    """Ties go the same way as in the compiled steps."""
    return len(values) - 1 - int(values[::-1].argmax())
