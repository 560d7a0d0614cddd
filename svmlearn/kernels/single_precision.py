"""The RBF kernel in float32, which takes a third of the time and is good to about six digits."""

import math
from collections.abc import Callable

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from svmlearn.arrays import Indices, Matrix, Singles, Vector
from svmlearn.compiling import compiled
from svmlearn.threads import in_strips

F = np.float32
ROUNDER = F(1.5 * 2**23)  # added to a float32, it leaves the nearest integer in the lowest bits
LOWEST_POWER = F(-60)  # so that no product of two values is subnormal, which is slow
_fit = Chebyshev.interpolate(np.exp2, 5, domain=(-0.5, 0.5))  # exact to 1e-7
SERIES = tuple(map(F, _fit.convert(kind=Polynomial).coef[::-1]))
HEIGHT, WIDTH = 128, 256  # of a tile, which then stays in the processor's cache


class SinglePrecision:
    """K = exp(left·rightᵀ). `exact(rows, coef)` is those rows of K·coef in float64."""

    def __init__(
        self, left: Matrix, right: Matrix, reach: Vector, exact: Callable[[Indices, Vector], Vector]
    ) -> None:
        self.left, self.right = left.astype(F), (right / math.log(2)).astype(F)
        self.reach, self.exact = reach, exact

    def block(self, rows: Indices, buffer: Singles) -> Singles:
        n, left, right = len(rows), self.left[rows], self.right[rows]
        K = buffer[: n * n].reshape(n, n)
        in_strips(lambda strip: _fill(right[strip], left, K[strip]), n, n, HEIGHT)
        return K

    def multiplier(self, rows: Indices) -> Callable[[Indices, Vector], Vector]:
        left = self.left[rows]

        def times(columns: Indices, coef: Vector) -> Vector:
            unit, sums = abs(coef).max(initial=0) or 1.0, np.zeros(len(left))
            right, weights = self.right[columns], (coef / unit).astype(F)

            def add(strip: slice) -> None:
                _add_sums(left[strip], right, weights, sums[strip])

            in_strips(add, len(left), len(right), WIDTH)
            return unit * sums

        return times


@compiled(inline="always")
def _power_of_two(x: F) -> F:
    """2ˣ as 2ⁿ·2ʳ, with n whole and |r| ≤ ½."""
    x = x if x > LOWEST_POWER else LOWEST_POWER
    rounded = x + ROUNDER
    r, series = x - (rounded - ROUNDER), SERIES[0]
    for coefficient in SERIES[1:]:
        series = series * r + coefficient
    return np.int32(F(series).view(np.int32) + (F(rounded).view(np.int32) << 23)).view(F)


@compiled(fastmath={"contract", "nnan", "nsz"})
def _fill(right: Singles, left: Singles, K: Singles) -> None:
    for j in range(0, len(left), WIDTH):
        tile = right @ left[j : j + WIDTH].T
        for i in range(len(tile)):
            powers, row = tile[i], K[i, j : j + WIDTH]
            for k in range(len(row)):
                row[k] = _power_of_two(powers[k])


@compiled(fastmath={"contract", "nnan", "nsz"})
def _add_sums(left: Singles, right: Singles, weights: Singles, sums: Vector) -> None:
    for i in range(0, len(left), WIDTH):
        for j in range(0, len(right), HEIGHT):
            tile = right[j : j + HEIGHT] @ left[i : i + WIDTH].T
            part = np.zeros(tile.shape[1], F)
            for column in range(len(tile)):
                powers, weight = tile[column], weights[j + column]
                for k in range(len(part)):
                    part[k] += weight * _power_of_two(powers[k])
            for k in range(len(part)):
                sums[i + k] += part[k]
