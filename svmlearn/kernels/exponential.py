"""exp for whole tiles. It is most of an RBF fit's time, and NumPy vectorises it only on AVX-512."""

import math

import numpy as np
from numba import njit

from svmlearn.arrays import Matrix, Vector

# Products of smaller kernel values are subnormal: no more use than zero, and far slower.
LOWEST_EXPONENT = -200.0
# ln 2 in two parts, the first short enough that its whole multiples are exact.
LN2_HEAD = math.ldexp(round(math.ldexp(math.log(2), 32)), -32)
LN2_TAIL = -4.2009150726810846e-11
ROUNDER = 1.5 * 2**52  # added to a float, it leaves the nearest integer in the lowest bits
TAYLOR = tuple(1 / math.factorial(k) for k in range(13, -1, -1))  # exact to 4e-18 for |r| ≤ ½ ln 2
TILE = 128


def exp_in_place(values: Matrix, factor: float) -> Matrix:
    """Replace each x of a contiguous matrix by exp(factor·x) ≤ 1."""
    _exponentiate(values, factor)
    return values


@njit(cache=True, nogil=True, fastmath={"contract"})
def _exponentiate(values: Matrix, factor: float) -> None:
    """As 2ⁿ·exp(r) with a small r, which is good to the last bit."""
    flat = values.reshape(-1)
    for i in range(len(flat)):
        x = factor * flat[i]
        x = x if x > LOWEST_EXPONENT else LOWEST_EXPONENT
        x = x if x < 0 else 0.0
        rounded = x * (1 / math.log(2)) + ROUNDER
        n = rounded - ROUNDER
        r, series = (x - n * LN2_HEAD) - n * LN2_TAIL, 0.0
        for coefficient in TAYLOR:
            series = series * r + coefficient
        exponent_bits = (np.float64(rounded).view(np.int64) + 1023) << 52
        flat[i] = series * np.int64(exponent_bits).view(np.float64)


@njit(cache=True, nogil=True)
def add_exponential_sums(left: Matrix, right: Matrix, weights: Matrix, sums: Matrix) -> None:
    """sums += exp(left·rightᵀ)·weightsᵀ, in tiles that never leave the processor's cache."""
    for i in range(0, len(left), TILE):
        for j in range(0, len(right), 2 * TILE):
            tile = left[i : i + TILE] @ right[j : j + 2 * TILE].T
            _exponentiate(tile, 1.0)
            for row in range(len(tile)):
                for column in range(len(weights)):
                    sums[i + row, column] += _dot(tile[row], weights[column, j : j + 2 * TILE])


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _dot(a: Vector, b: Vector) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total
