"""The Gram matrix K of a training set, evaluated piece by piece so that memory stays linear."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import EPS, Indices, Matrix, Vector, read_only
from svmlearn.errors import InputError
from svmlearn.kernels import spectrum
from svmlearn.kernels.functions import (
    RBF,
    Custom,
    Kernel,
    KernelLike,
    Linear,
    Precomputed,
    as_kernel,
    clipped_exp,
)
from svmlearn.threads import on_all_cores

Tiles = Callable[[slice, slice], Matrix]

TILE = 256  # a tile of 256 × 256 values is half a megabyte, and stays in the processor's cache
THREADED_ENTRIES = 2**19  # below this, starting threads costs more than they save
LARGEST_VALUE = 1e100  # leaves room to square and sum kernel values without overflow


class Gram:
    """K_ij = k(x_i, x_j) for the rows of X. `rows` lists those of positive weight."""

    def __init__(self, kernel: Kernel, X: Matrix, s: Vector) -> None:
        self.kernel, self.X, self.rows = kernel, X, np.flatnonzero(s)
        self.points = X

    def block(self, rows: Indices) -> Matrix:
        """The square part of K on the chosen rows."""
        K, tile = np.empty((len(rows), len(rows))), self._tiles(self.points[rows], rows)

        def fill(strip: slice) -> None:
            for part in _pieces(len(rows)):
                K[strip, part] = tile(strip, part)

        self._for_each_strip(fill, len(rows), len(rows))
        return K

    def times(self, coef: Vector, points: Matrix) -> Vector:
        """Σ coef_i k(x_i, x) at each of the points x."""
        return self._products(points, coef)[0]

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        """K·coef, and its float64 error eps·|K|·size. `size` defaults to |coef|."""
        product, magnitude = self._products(self.points, coef, abs(coef) if size is None else size)
        return product, EPS * magnitude

    def features(self) -> Matrix:
        """Explicit features Φ of the weighted rows, with ΦΦᵀ = K."""
        return spectrum.factorise(self.block(self.rows), self.kernel)

    def new_points(self, X: Any) -> Matrix:
        """Validate the samples that a fitted model is asked about."""
        X = validation.matrix("X", X)
        if X.shape[1] != self.X.shape[1]:
            raise InputError(self._wrong_width(X.shape[1]))
        return X

    @cached_property
    def largest(self) -> float:
        """The largest k(x, x): the size of K's entries, or 1 if they all vanish."""
        return float(abs(self.diagonal()).max()) or 1.0

    @cached_property
    def negative_eigenvalue(self) -> float | None:
        """Evidence that the kernel is not valid on these rows, if a sample of them gives any."""
        if self.kernel.valid_by_construction:
            return None
        sample = np.random.default_rng(0).permutation(self.rows)[: spectrum.CHECKED_ROWS]
        K = self.block(sample)
        spectrum.require_symmetry(K, self.kernel)
        return spectrum.negative(np.linalg.eigvalsh(K))

    def diagonal(self) -> Vector:
        """k(x, x) for the weighted rows."""
        return self.kernel.diagonal(self.points[self.rows])

    def _wrong_width(self, width: int) -> str:
        return f"X has {width} features, but the model was fitted on {self.X.shape[1]}."

    def _tiles(self, points: Matrix, columns: Indices) -> Tiles:
        """A function that gives any rectangle of kernel values between points and training rows."""
        others = self.points[columns]
        return lambda strip, part: self.kernel.evaluate(points[strip], others[part])

    def _magnitude(self, tile: Matrix) -> Matrix:
        return abs(tile)

    def _products(self, points: Matrix, coef: Vector, size: Vector | None = None) -> Matrix:
        columns = np.flatnonzero(coef)
        tile, result = self._tiles(points, columns), np.zeros((2, len(points)))
        coef, size = coef[columns], None if size is None else size[columns]

        def accumulate(strip: slice) -> None:
            for part in _pieces(len(columns)):
                K = tile(strip, part)
                result[0, strip] += K @ coef[part]
                if size is not None:
                    result[1, strip] += self._magnitude(K) @ size[part]

        self._for_each_strip(accumulate, len(points), len(columns))
        return result

    def _for_each_strip(self, work: Callable[[slice], None], height: int, width: int) -> None:
        strips = _pieces(height, max(TILE, TILE * TILE // max(width, 1)))
        # A user's own function may not be safe to call from two threads.
        if height * width >= THREADED_ENTRIES and not isinstance(self.kernel, Custom):
            on_all_cores(work, strips)
        else:
            for strip in strips:
                work(strip)


class RBFGram(Gram):
    """On large sets, −γ‖x − z‖² is expanded so that a tile is one matrix product and one exp."""

    kernel: RBF
    EXPANDED_FROM_ROWS = 1000
    # The expansion loses as many digits as γ‖x‖² has, so far-flung data keep the differences.
    LARGEST_EXPANDED = 1e4

    def __init__(self, kernel: Kernel, X: Matrix, s: Vector) -> None:
        super().__init__(kernel, X, s)
        self.centre = np.average(X, axis=0, weights=s)

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        product, round_off = super().times_with_round_off(coef, size)
        if self._expansion is not None:
            round_off *= 1 + self._expansion[:, -2]
        return product, round_off

    def _tiles(self, points: Matrix, columns: Indices) -> Tiles:
        if self._expansion is None:
            return super()._tiles(points, columns)
        left = self._expansion if points is self.points else self._expand(points)
        right = self._expansion[columns]
        right = np.column_stack([2 * right[:, :-2], -right[:, -1], -right[:, -2]])
        reach = np.sqrt(left[:, -2].max()) + np.sqrt(self._expansion[:, -2].max())
        return lambda strip, part: clipped_exp(left[strip] @ right[part].T, lowest=-(reach**2))

    def _magnitude(self, tile: Matrix) -> Matrix:
        return tile

    @cached_property
    def _expansion(self) -> Matrix | None:
        if len(self.X) < self.EXPANDED_FROM_ROWS:
            return None
        expansion = self._expand(self.X)
        return expansion if expansion[:, -2].max() <= self.LARGEST_EXPANDED else None

    def _expand(self, points: Matrix) -> Matrix:
        """Rows (u, ‖u‖², 1), where u is the centred point times √γ."""
        u = np.sqrt(self.kernel.gamma) * (points - self.centre)
        return np.column_stack([u, np.einsum("ij,ij->i", u, u), np.ones(len(u))])


class LinearGram(Gram):
    """The linear kernel on centred data. A shift moves only b, but it would swamp K's digits."""

    def __init__(self, kernel: Kernel, X: Matrix, s: Vector) -> None:
        super().__init__(kernel, X, s)
        self.centre = np.average(X, axis=0, weights=s)
        self.points = read_only(X - self.centre)

    def normal(self, coef: Vector) -> Vector:
        """w = Σ coef_i x_i."""
        return coef @ self.points

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        size, magnitude = abs(coef) if size is None else size, abs(self.points)
        return self.points @ self.normal(coef), EPS * (magnitude @ (size @ magnitude))

    def features(self) -> Matrix:
        return self.points[self.rows]

    def new_points(self, X: Any) -> Matrix:
        return super().new_points(X) - self.centre


class PrecomputedGram(Gram):
    """K is given, and a sample is its row of kernel values."""

    def __init__(self, kernel: Kernel, X: Matrix, s: Vector) -> None:
        if X.shape[0] != X.shape[1]:
            raise InputError(
                f"With Precomputed(), X must be the square Gram matrix, but its shape is {X.shape}."
            )
        super().__init__(kernel, X, s)

    def _tiles(self, points: Matrix, columns: Indices) -> Tiles:
        return lambda strip, part: points[strip].take(columns[part], axis=1)

    def diagonal(self) -> Vector:
        return np.diag(self.X)[self.rows]

    def _wrong_width(self, width: int) -> str:
        return (
            f"With Precomputed(), X needs a column for each of the {len(self.X)} training "
            f"samples, but it has {width}. Pass kernel(X_new, X_train)."
        )


def gram_of(kernel: KernelLike, X: Matrix, s: Vector) -> Gram:
    """The Gram matrix of validated samples X with weights s."""
    kernel = as_kernel(kernel)
    special: dict[type, type[Gram]] = {
        Linear: LinearGram,
        RBF: RBFGram,
        Precomputed: PrecomputedGram,
    }
    gram = special.get(type(kernel), Gram)(kernel, X, s)
    with np.errstate(over="ignore", invalid="ignore"):
        if not 1 / LARGEST_VALUE < gram.largest < LARGEST_VALUE:
            raise InputError(
                f"The largest value of the kernel {kernel} on X is {gram.largest:.3g}, too "
                "extreme to compute with. Standardise X."
            )
    return gram


def _pieces(length: int, size: int = TILE) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]
