"""SMO's pair update, compiled. `reference/smo.py` is the same method written to be read.

The loops over all variables have no branches, so that the compiler vectorises them. A variable
that may not move is kept out of a maximum by a huge handicap instead of by an `if`.

No compiled function returns an array to Python: Numba would turn a Ctrl-C into a SystemError there.
"""

import numpy as np

from svmlearn.arrays import EPS, Indices, Matrix, Vector
from svmlearn.compiling import compiled
from svmlearn.smo.problem import BARRED, BoxQP

TINY = 1e-300  # stands in for zero curvature, so that the step runs to the edge of the box


def gradient_and_noise(K: Matrix, t: Vector, beta: Vector) -> tuple[Vector, Vector]:
    """t − Kβ, and the round-off in each of its entries."""
    gradient, size = t.copy(), np.abs(t)
    _subtract_rows(K, beta, gradient, size)
    return gradient, EPS * size


@compiled()
def _subtract_rows(K: Matrix, beta: Vector, gradient: Vector, size: Vector) -> None:
    for i in range(len(beta)):
        if beta[i] != 0:
            for k in range(len(beta)):
                term = beta[i] * K[i, k]
                gradient[k] -= term
                size[k] += abs(term)


def update_pairs(
    K: Matrix,
    beta: Vector,
    gradient: Vector,
    noise: Vector,
    qp: BoxQP,
    tolerance: float,
    steps: int,
) -> int:
    """Take pair steps in place, and count them: under `steps` once all are within `tolerance`."""
    return int(_steps(K, beta, gradient, noise, qp.low, qp.high, qp.group, tolerance, steps))


@compiled(error_model="numpy")
def _steps(
    K: Matrix,
    beta: Vector,
    gradient: Vector,
    noise: Vector,
    low: Vector,
    high: Vector,
    group: Indices,
    tolerance: float,
    steps: int,
) -> int:
    n, groups = len(beta), group.max() + 1
    diagonal, merit = np.empty(n), np.empty(n)
    to_rise, to_fall = np.full((groups, n), BARRED), np.full((groups, n), BARRED)

    def set_handicaps(k: int) -> None:
        to_rise[group[k], k] = noise[k] if beta[k] < high[k] else BARRED
        to_fall[group[k], k] = noise[k] if beta[k] > low[k] else BARRED

    for k in range(n):
        diagonal[k] = K[k, k]
        set_handicaps(k)

    satisfied = 0
    for turn in range(steps):
        rise, fall = to_rise[turn % groups], to_fall[turn % groups]
        for k in range(n):
            merit[k] = gradient[k] - rise[k]
        i = _argmax(merit)

        # Second-order selection: the partner whose uncut step would gain most.
        strongest, K_i, K_ii = merit[i], K[i], diagonal[i]
        for k in range(n):
            excess = strongest - gradient[k] - fall[k]
            gain = excess * excess / _curvature(K_ii, diagonal[k], K_i[k])
            merit[k] = gain if excess > tolerance else -1.0
        j = _argmax(merit)
        satisfied = satisfied + 1 if merit[j] < 0 else 0
        if satisfied == groups:
            return turn
        if satisfied:
            continue

        room_i, room_j, K_j = high[i] - beta[i], beta[j] - low[j], K[j]
        step = min(
            (gradient[i] - gradient[j]) / _curvature(K_ii, diagonal[j], K_i[j]), room_i, room_j
        )
        beta[i] = high[i] if step == room_i else beta[i] + step
        beta[j] = low[j] if step == room_j else beta[j] - step
        set_handicaps(i)
        set_handicaps(j)
        for k in range(n):
            gradient[k] -= step * (K_i[k] - K_j[k])
    return steps


@compiled(inline="always")
def _curvature(K_ii: float, K_jj: float, K_ij: float) -> float:
    curvature, floor = K_ii + K_jj - 2 * K_ij, EPS * abs(K_ii) + TINY
    return curvature if curvature > floor else floor


@compiled()
def _argmax(values: Vector) -> int:
    """The place of the largest value. Compilers vectorise a maximum of integers, not of floats, so
    the floats are compared by their bits, with the order of the negative ones turned round."""
    bits, best = values.view(np.int64), np.iinfo(np.int64).min
    for k in range(len(bits)):
        best = max(best, bits[k] ^ ((bits[k] >> 63) & 0x7FFFFFFFFFFFFFFF))
    best ^= (best >> 63) & 0x7FFFFFFFFFFFFFFF
    place = 0
    for k in range(len(bits)):
        place = max(place, k if bits[k] == best else 0)
    return place
