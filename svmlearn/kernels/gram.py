"""The Gram matrix K of a training set, evaluated piece by piece so that memory stays linear."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from svmlearn.arrays import EPS, Indices, Matrix, Samples, Vector, dense, issparse
from svmlearn.errors import IndefiniteKernelError, InputError
from svmlearn.kernels.base import Kernel, describe_width
from svmlearn.reference import certificate, routes
from svmlearn.threads import THREADED_ENTRIES, on_all_cores

Tiles = Callable[[slice, slice], Matrix]


class Gram:
    """K_ij = k(x_i, x_j) for the rows of X. `rows` lists those of positive weight."""

    tile = 224  # a tile of this height and width stays in the processor's cache
    threaded = True

    def __init__(self, kernel: Kernel, X: Samples, s: Vector) -> None:
        self.kernel, self.X, self.rows = kernel, X, np.flatnonzero(s)
        self.points = X

    def block(self, rows: Indices, buffer: Vector | None = None) -> Matrix:
        """The square part of K on the chosen rows. It may be written into `buffer`."""
        tile = self._own_tiles(rows, rows)
        if len(rows) <= self.tile:
            return np.ascontiguousarray(tile(slice(None), slice(None)))
        n = len(rows)
        K = np.empty((n, n)) if buffer is None else buffer[: n * n].reshape(n, n)

        def fill(strip: slice) -> None:
            for part in _pieces(n, self.tile):
                K[strip, part] = tile(strip, part)

        self._for_each_strip(fill, n, n)
        return K

    def times(self, coef: Matrix, points: Samples) -> Matrix:
        """Σ coef_i k(x_i, x) at each of the points x. Each column of coef gives a column."""
        columns = np.flatnonzero(coef.reshape(len(coef), -1).any(axis=1))
        return self._products(self._tiles(points, columns), points.shape[0], coef[columns])[0]

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        """K·coef, and its float64 error eps·|K|·size. `size` defaults to |coef|."""
        columns, size = np.flatnonzero(coef), abs(coef) if size is None else size
        tile = self._own_tiles(np.arange(len(coef)), columns)
        product, magnitude = self._products(tile, len(coef), coef[columns], size[columns])
        return product, EPS * magnitude

    def keep_within(self, memory: float) -> float:
        """Store K only if it fits this many bytes. Returns how many it takes."""
        return 0

    def rough(self) -> Any:
        """A quicker K in float32, for the first stage of a large fit, if this kernel has one."""
        return None

    def features(self) -> Matrix:
        """Explicit features Φ of the weighted rows, with ΦΦᵀ = K."""
        K = self.block(self.rows)
        # With a unit diagonal, one far row does not swamp the digits of all the others.
        length = np.sqrt(np.diag(K)) if self.kernel.valid_by_construction else np.ones(len(K))
        length = np.where(length > 0, length, 1)[:, None]
        return length * routes.features(K / length / length.T)

    def new_points(self, X: Any) -> Samples:
        """Validate the samples that a fitted model is asked about."""
        X = self.kernel.samples("X", X)
        if X.shape[1:] != self.X.shape[1:]:
            raise InputError(self._wrong_width(X))
        return X if issparse(self.X) else dense(X)

    @cached_property
    def largest(self) -> float:
        """The largest k(x, x): the size of K's entries, or 1 if they all vanish."""
        return float(abs(self.diagonal()).max()) or 1.0

    @cached_property
    def negative_eigenvalue(self) -> float | None:
        """Evidence that the kernel is not valid on these rows, if a sample of them gives any."""
        self.require_symmetry()
        return certificate.negative_eigenvalue(self.kernel, self.X, self.rows)

    def require_symmetry(self) -> None:
        if not self.kernel.valid_by_construction:
            sample = np.random.default_rng(0).permutation(self.rows)[: certificate.CHECKED_ROWS]
            require_symmetry(self.block(sample), self.kernel)

    def require_definite(self, advice: str = "") -> None:
        """Raise if the kernel has no feature space."""
        if self.negative_eigenvalue:
            cause = certificate.describe_indefinite(self.kernel, self.negative_eigenvalue)
            raise IndefiniteKernelError(f"{cause} Use a valid kernel such as RBF{advice}.")

    def diagonal(self) -> Vector:
        """k(x, x) for the weighted rows."""
        return self.kernel.diagonal(self.points[self.rows])

    def _wrong_width(self, X: Samples) -> str:
        return f"X has {describe_width(X)}, but the model was fitted on {describe_width(self.X)}."

    def _tiles(self, points: Samples, columns: Indices) -> Tiles:
        """A function that gives any rectangle of kernel values between points and training rows."""
        others = self.points[columns]
        return lambda strip, part: self.kernel.evaluate(points[strip], others[part])

    def _own_tiles(self, rows: Indices, columns: Indices) -> Tiles:
        """The same, where the points are training rows too."""
        return self._tiles(self.points[rows], columns)

    def _products(
        self, tile: Tiles, height: int, coef: Matrix, size: Vector | None = None
    ) -> tuple[Matrix, Vector]:
        product, magnitude = np.zeros((height, *coef.shape[1:])), np.zeros(height)
        parts = _pieces(len(coef), self.tile)

        def accumulate(strip: slice) -> None:
            for part in parts:
                K = tile(strip, part)
                product[strip] += K @ coef[part]
                if size is not None:
                    magnitude[strip] += abs(K) @ size[part]

        self._for_each_strip(accumulate, height, len(coef))
        return product, magnitude

    def _for_each_strip(
        self, work: Callable[[slice], None], height: int, width: int, entries: int = 0
    ) -> None:
        """Cover the rows with strips of about this many entries, or at least of one tile."""
        strips = _pieces(height, max(self.tile, max(entries, self.tile**2) // max(width, 1)))
        if self.threaded and height * width >= THREADED_ENTRIES:
            on_all_cores(work, strips)
        else:
            for strip in strips:
                work(strip)


def require_symmetry(K: Matrix, kernel: Kernel) -> None:
    """Raise unless k(x, z) = k(z, x)."""
    if (difference := abs(K - K.T).max()) > certificate.STORAGE_ERROR * abs(K).max():
        raise InputError(
            f"The kernel {kernel} is not symmetric: k(x, z) and k(z, x) differ by up to "
            f"{difference:.3g}. Use (K + K.T) / 2."
        )


def _pieces(length: int, most: int) -> list[slice]:
    """Nearly equal slices, none longer than `most`."""
    count = -(-length // most)
    return [slice(i * length // count, (i + 1) * length // count) for i in range(count)]
