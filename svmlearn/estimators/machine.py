"""A fitted model as LIBSVM lays it out: all that prediction needs, and all that a file holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np

from svmlearn import libsvm, pickles
from svmlearn.arrays import Indices, Matrix, Samples, Vector
from svmlearn.kernels import Gram, Kernel, Linear, Precomputed, gram_of
from svmlearn.models.solution import ClassifierSolution, KernelSolution


@dataclass(frozen=True, eq=False)
class Machine:
    """One function f for each pair of classes (i, j), with i < j, positive on the side of i.

    The support vectors are sorted by class. Each has a coefficient against every other class, so
    `dual_coef` has one row fewer than there are classes. A regression or one-class model has a
    single count, row and function.
    """

    kernel: Kernel
    vectors: Samples  # with a precomputed kernel, their columns in X
    counts: Indices
    dual_coef: Matrix
    intercept: Vector
    balanced: bool = True  # whether each function's coefficients sum to zero

    __reduce__ = pickles.reduce_record

    @classmethod
    def of(cls, fit: KernelSolution) -> Self:
        """One fit, in LIBSVM's scaling."""
        groups, scale = [fit.support], libsvm.scale_of(fit)
        if isinstance(fit, ClassifierSolution):
            groups, scale = [fit.support[fit.problem.y[fit.support] == y] for y in (-1, 1)], -scale
        rows, counts = np.concatenate(groups), np.array([*map(len, groups)])
        vectors = rows if isinstance(fit.kernel, Precomputed) else fit.X[rows]
        # A one-class boundary's width goes into the offset, so that f ≥ 0 is exactly "inlier".
        intercept = scale * np.array([fit.b + getattr(fit, "boundary_width", 0)])
        coef, balanced = scale * fit.dual_coef[None, rows], fit.problem.balance == 0
        return cls(fit.kernel, vectors, counts, coef, intercept, balanced)

    def turned_round(self) -> Self:
        """The same two classes in the other order. f = 0 still goes to the same one."""
        order = np.roll(np.arange(self.counts.sum()), self.counts[1])
        return replace(
            self,
            vectors=self.vectors[order],
            counts=self.counts[::-1],
            dual_coef=-self.dual_coef[:, order],
            intercept=np.spacing(abs(self.intercept) + 1e-200) - self.intercept,
        )

    def decision_values(self, X: Any) -> Matrix:
        """A row for each sample and a column for each function."""
        if len(self.counts) <= 2:
            return self._sums(X, [slice(None)])[0] + self.intercept
        if isinstance(self.kernel, Linear):
            return self.kernel.samples("X", X) @ self.normals.T + self.intercept
        sums = self._sums(X, self._classes)
        values = [sums[i][:, j - 1] + sums[j][:, i] for i, j in pairs(len(self.counts))]
        return np.column_stack(values) + self.intercept

    @cached_property
    def normals(self) -> Matrix:
        """The w of each function, for the linear kernel."""
        if not self.counts.any():
            return np.zeros((len(self.intercept), self.vectors.shape[1]))
        if len(self.counts) <= 2:
            return self.dual_coef @ self._gram.points
        parts = [self.dual_coef[:, own] @ self._gram.points[own] for own in self._classes]
        return np.array([parts[i][j - 1] + parts[j][i] for i, j in pairs(len(self.counts))])

    def _sums(self, X: Any, groups: Sequence[slice]) -> list[Matrix]:
        """For each group of support vectors, its share of every row's Σ coef·k."""
        X = self.kernel.samples("X", X)
        if not self.counts.any():
            return [np.zeros((X.shape[0], len(self.dual_coef))) for _ in groups]
        if isinstance(self.kernel, Linear):
            return [X @ self.normals.T]
        if isinstance(self.kernel, Precomputed):
            return [X[:, self.vectors[own]] @ self.dual_coef[:, own].T for own in groups]
        points, sums = self._gram.new_points(X), []
        for own in groups:
            coef = np.zeros(self.dual_coef.T.shape)
            coef[own] = self.dual_coef.T[own]
            sums.append(self._gram.times(coef, points))
        return sums

    @cached_property
    def _gram(self) -> Gram:
        # Coefficients that sum to zero give the same w from centred vectors, with more digits.
        return gram_of(self.kernel, self.vectors, np.ones(self.counts.sum()), centred=self.balanced)

    @property
    def _classes(self) -> list[slice]:
        ends = np.cumsum(self.counts)
        return [slice(end - count, end) for end, count in zip(ends, self.counts, strict=True)]


def pairs(classes: int) -> list[tuple[int, int]]:
    """(0, 1), (0, 2), …, (1, 2), …: the order of the functions."""
    return list(combinations(range(classes), 2))


def tally(values: Matrix, classes: int) -> tuple[Matrix, Matrix]:
    """Each class's votes, and its summed decision values. 0 or NaN votes for the later class."""
    votes, sums = np.zeros((2, len(values), classes))
    for f, (i, j) in zip(values.T, pairs(classes), strict=True):
        votes[:, i] += f > 0
        votes[:, j] += ~(f > 0)
        sums[:, i] += f
        sums[:, j] -= f
    return votes, sums


def ranked_votes(values: Matrix, classes: int) -> Matrix:
    """The votes plus less than ±⅓ from the summed values, which can only break a tie."""
    votes, sums = tally(values, classes)
    return votes + sums / (3 * (abs(sums) + 1))
