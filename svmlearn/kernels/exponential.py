"""RBF loops, compiled. exp is most of a fit's time, and NumPy vectorises it only on AVX-512."""

import math

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.compiling import compiled
from svmlearn.kernels.functions import LOWEST_EXPONENT

# ln 2 in two parts, the first short enough that its whole multiples are exact.
LN2_HEAD = math.ldexp(round(math.ldexp(math.log(2), 32)), -32)
LN2_TAIL = -4.2009150726810846e-11
ROUNDER = 1.5 * 2**52  # added to a float, it leaves the nearest integer in the lowest bits
TAYLOR = tuple(1 / math.factorial(k) for k in range(13, -1, -1))  # exact to 4e-18 for |r| ≤ ½ ln 2
TILE = 128


@compiled()
def add_squared_differences(A: Matrix, columns: Matrix, total: Matrix) -> None:
    for i in range(len(A)):
        for k in range(len(columns)):
            a, column, row = A[i, k], columns[k], total[i]
            for j in range(len(row)):
                row[j] += (a - column[j]) ** 2


@compiled(fastmath={"contract"})
def exponentiate(values: Matrix) -> None:
    """Replace each x by exp(x) ≤ 1, as 2ⁿ·exp(r) with a small r, which is good to the last bit."""
    flat = values.reshape(-1)
    for i in range(len(flat)):
        x = flat[i] if flat[i] > LOWEST_EXPONENT else LOWEST_EXPONENT
        x = x if x < 0 else 0.0
        rounded = x * (1 / math.log(2)) + ROUNDER
        n = rounded - ROUNDER
        r, series = (x - n * LN2_HEAD) - n * LN2_TAIL, 0.0
        for coefficient in TAYLOR:
            series = series * r + coefficient
        exponent_bits = (np.float64(rounded).view(np.int64) + 1023) << 52
        flat[i] = series * np.int64(exponent_bits).view(np.float64)


@compiled()
def add_exponential_sums(left: Matrix, right: Matrix, weights: Matrix, sums: Matrix) -> None:
    """sums += exp(left·rightᵀ)·weightsᵀ, in tiles that never leave the processor's cache."""
    for i in range(0, len(left), TILE):
        for j in range(0, len(right), 2 * TILE):
            tile = left[i : i + TILE] @ right[j : j + 2 * TILE].T
            exponentiate(tile)
            for row in range(len(tile)):
                for column in range(len(weights)):
                    sums[i + row, column] += _dot(tile[row], weights[column, j : j + 2 * TILE])


@compiled(fastmath={"reassoc", "contract"})
def _dot(a: Vector, b: Vector) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total
