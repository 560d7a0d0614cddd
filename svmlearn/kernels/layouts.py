"""Gram matrices that use what is special about their kernel, and the choice between them."""

from functools import cached_property
from typing import Any

import numpy as np

from svmlearn import compiling
from svmlearn.arrays import EPS, Indices, Matrix, Samples, Vector, dense, issparse, read_only
from svmlearn.errors import InputError
from svmlearn.kernels.base import Kernel, KernelLike, Precomputed, as_kernel
from svmlearn.kernels.functions import RBF, Linear, VectorKernel, exponential
from svmlearn.kernels.gram import Gram, Tiles
from svmlearn.lazy import Lazy, sparse
from svmlearn.threads import THREADED_ENTRIES

single_precision = Lazy("svmlearn.kernels.single_precision")

LARGEST_VALUE = 1e100  # leaves room to square and sum kernel values without overflow


class RBFGram(Gram):
    """In large jobs, −γ‖x − z‖² is expanded so that a tile is one matrix product and one exp."""

    kernel: RBF
    EXPANDED_FROM_ROWS = 1000
    # The expansion loses as many digits as γ‖x‖² has, so far-flung data keep the differences.
    LARGEST_EXPANDED = 1e4

    def times(self, coef: Matrix, points: Samples) -> Matrix:
        if len(points) * np.count_nonzero(coef) < THREADED_ENTRIES or self._expansion is None:
            return super().times(coef, points)
        sums = self._sums(self._expand(points), self._expansion, coef.reshape(len(coef), -1))
        return sums.reshape(len(points), *coef.shape[1:])

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        if len(self.X) < self.EXPANDED_FROM_ROWS or self._expansion is None:
            return super().times_with_round_off(coef, size)
        both = np.column_stack([coef, abs(coef) if size is None else size])
        product, magnitude = self._sums(self._expansion, self._expansion, both).T
        return product, EPS * magnitude * (1 + self._expansion[:, -2])

    def rough(self) -> Any:
        if len(self.X) < self.EXPANDED_FROM_ROWS or (expansion := self._expansion) is None:
            return None

        def exact(rows: Indices, coef: Vector) -> Vector:
            return self._sums(expansion[rows], expansion, coef[:, None])[:, 0]

        partners, reach = self._partners(expansion, np.arange(len(self.X))), 1 + expansion[:, -2]
        return single_precision.SinglePrecision(expansion, partners, reach, exact)

    def _own_tiles(self, rows: Indices, columns: Indices) -> Tiles:
        if len(self.X) < self.EXPANDED_FROM_ROWS or self._expansion is None:
            return super()._own_tiles(rows, columns)
        left, right = self._expansion[rows], self._partners(self._expansion, columns)

        def tile(strip: slice, part: slice) -> Matrix:
            exponential.exponentiate(values := left[strip] @ right[part].T)
            return values

        return tile

    def _sums(self, left: Matrix, expansion: Matrix, coef: Matrix) -> Matrix:
        """K·coef, a strip at a time in compiled code, so that threads never wait for Python."""
        columns = np.flatnonzero(coef.any(axis=1))
        right, weights = self._partners(expansion, columns), coef[columns].T.copy()
        sums = np.zeros((len(left), len(weights)))

        def accumulate(strip: slice) -> None:
            exponential.add_exponential_sums(left[strip], right, weights, sums[strip])

        self._for_each_strip(accumulate, len(left), len(right), entries=THREADED_ENTRIES)
        return sums

    @cached_property
    def _expansion(self) -> Matrix | None:
        expansion = self._expand(self.X)
        near = expansion[:, -2].max() <= self.LARGEST_EXPANDED
        return expansion if near and compiling.start() else None

    @cached_property
    def _centre(self) -> Vector:
        return self.X[self.rows].mean(axis=0)

    def _expand(self, points: Matrix) -> Matrix:
        """Rows (u, ‖u‖², 1), where u is the centred point times √γ."""
        rows = np.empty((len(points), points.shape[1] + 2))
        u = np.subtract(points, self._centre, out=rows[:, :-2])
        u *= np.sqrt(self.kernel.gamma)
        rows[:, -2], rows[:, -1] = np.einsum("ij,ij->i", u, u), 1
        return rows

    @staticmethod
    def _partners(expansion: Matrix, columns: Indices) -> Matrix:
        """Rows (2v, −1, −‖v‖²), whose products with the rows above are −‖u − v‖²."""
        rows = expansion.take(columns, axis=0)
        rows *= 2
        rows[:, -2], rows[:, -1] = -1, -expansion[columns, -2]
        return rows


class LinearGram(Gram):
    """The linear kernel on centred data. A shift moves only b, but it would swamp K's digits."""

    def __init__(self, kernel: Kernel, X: Samples, s: Vector, centred: Any) -> None:
        super().__init__(kernel, X, s)
        origin = centred if np.ndim(centred) else origin_for(kernel, X, s, centred=centred)
        self.centre = dense(origin)[0]
        self.points = self._shifted(X)

    def normal(self, coef: Matrix) -> Matrix:
        """w = Σ coef_i x_i."""
        return self.points.T @ coef

    def times(self, coef: Matrix, points: Samples) -> Matrix:
        return points @ self.normal(coef)

    def times_with_round_off(
        self, coef: Vector, size: Vector | None = None
    ) -> tuple[Vector, Vector]:
        size, magnitude = abs(coef) if size is None else size, abs(self.points)
        return self.times(coef, self.points), EPS * (magnitude @ (size @ magnitude))

    def features(self) -> Matrix:
        return self.points[self.rows]

    def new_points(self, X: Any) -> Samples:
        return self._shifted(super().new_points(X))

    def _shifted(self, X: Samples) -> Samples:
        if issparse(X):
            return X - sparse.csr_array(self.centre[None])[np.zeros(X.shape[0], int)]
        return read_only(X - self.centre)


class PrecomputedGram(Gram):
    """K is given, and a sample is its row of kernel values."""

    def __init__(self, kernel: Kernel, X: Matrix, s: Vector) -> None:
        if X.shape[0] != X.shape[1]:
            raise InputError(
                f"With Precomputed(), X must be the square Gram matrix, but its shape is {X.shape}."
            )
        super().__init__(kernel, X, s)

    def diagonal(self) -> Vector:
        return np.diag(self.X)[self.rows]

    def _tiles(self, points: Samples, columns: Indices) -> Tiles:
        return lambda strip, part: points[strip].take(columns[part], axis=1)

    def _own_tiles(self, rows: Indices, columns: Indices) -> Tiles:
        return _tiles_of(self.X, rows, columns)

    def _wrong_width(self, X: Samples) -> str:
        return (
            f"With Precomputed(), X needs a column for each of the {len(self.X)} training "
            f"samples, but it has {X.shape[1]}. Pass kernel(X_new, X_train)."
        )


class CostlyGram(Gram):
    """For strings, users' functions and combinations: evaluated only once, if all of K fits."""

    room: float = 128e6  # bytes, which is enough for 4,000 rows
    tile = 2000
    threaded = False

    def keep_within(self, memory: float) -> float:
        self.room = min(self.room, memory)
        return 0 if self._stored is None else self._stored.nbytes

    def _own_tiles(self, rows: Indices, columns: Indices) -> Tiles:
        if self._stored is None:
            return super()._own_tiles(rows, columns)
        return _tiles_of(self._stored, rows, columns)

    @cached_property
    def _stored(self) -> Matrix | None:
        fits = 8 * self.X.shape[0] ** 2 <= self.room
        return self.kernel.evaluate(self.X, self.X) if fits else None


def gram_of(kernel: KernelLike, X: Samples, s: Vector, *, centred: Any = True) -> Gram:
    """The Gram matrix of validated samples X with weights s. `centred` may be the origin itself."""
    kernel = as_kernel(kernel)
    gram: Gram
    if type(kernel) is Linear:
        gram = LinearGram(kernel, X, s, centred)
    elif isinstance(kernel, Precomputed):
        gram = PrecomputedGram(kernel, X, s)
    elif not isinstance(kernel, VectorKernel) or issparse(X):
        gram = CostlyGram(kernel, X, s)
    else:
        gram = (RBFGram if type(kernel) is RBF else Gram)(kernel, X, s)
    with np.errstate(over="ignore", invalid="ignore"):
        if not 1 / LARGEST_VALUE < gram.largest < LARGEST_VALUE:
            raise InputError(
                f"The largest value of the kernel {kernel} on X is {gram.largest:.3g}, too "
                "extreme to compute with. Standardise X."
            )
    return gram


def origin_for(kernel: Kernel, X: Samples, s: Vector, *, centred: bool = True) -> Samples:
    """The row from which the linear kernel measures the samples. Other kernels have none."""
    if type(kernel) is not Linear:
        return None
    # The median, because one far row would drag the mean away from all the others.
    origin = (median_row(X[s > 0]) if centred else np.zeros(X.shape[1]))[None]
    return sparse.csr_array(origin) if issparse(X) else origin


def median_row(X: Samples) -> Vector:
    """A middle value of each column. In a sparse table, few columns have any but zero."""
    if not issparse(X):
        return np.partition(X, len(X) // 2, axis=0)[len(X) // 2]
    filled = np.bincount(X.indices, minlength=X.shape[1]) > X.shape[0] / 2
    middle = np.zeros(X.shape[1])
    middle[filled] = median_row(dense(X[:, filled]))
    return middle


def _tiles_of(K: Matrix, rows: Indices, columns: Indices) -> Tiles:
    return lambda strip, part: K[np.ix_(rows[strip], columns[part])]
