"""Kernels on vectors. Each is a small immutable object, and `kernel(A, B)` is its Gram matrix.

`evaluate` is what the solvers run. `_plain` is the reference formula, which the certificate runs.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn import compiling, validation
from svmlearn.arrays import Matrix, Samples, Vector, dense, issparse
from svmlearn.errors import InputError
from svmlearn.kernels.base import Kernel
from svmlearn.lazy import Lazy, sparse
from svmlearn.reference import kernels as plain

exponential = Lazy("svmlearn.kernels.exponential")

# Products of smaller kernel values are subnormal: no more use than zero, and far slower.
LOWEST_EXPONENT = -200.0
FAR = 16  # from this γx², expanding (x − z)² costs an RBF value more than a digit


class VectorKernel(Kernel):
    """A kernel whose samples are the rows of a table of numbers."""

    thread_safe = True

    def samples(self, name: str, value: Any) -> Samples:
        is_flat = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
        if is_flat and isinstance(next(iter(value), None), str):
            raise InputError(
                f"The samples are strings, and {self} takes numbers. "
                "Strings need a string kernel, such as Spectrum(3)."
            )
        return validation.table(name, value)


@dataclass(frozen=True)
class Linear(VectorKernel):
    """k(x, z) = x·z."""

    valid_by_construction = True
    _plain = staticmethod(plain.linear)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return dense(A @ B.T)

    def diagonal(self, A: Samples) -> Vector:
        return (A * A).sum(axis=1)


@dataclass(frozen=True)
class Polynomial(VectorKernel):
    """k(x, z) = (γ x·z + coef0)^degree."""

    degree: int
    gamma: float = 1
    coef0: float = 1

    def __post_init__(self) -> None:
        validation.whole("degree", self.degree)
        validation.non_negative("gamma", self.gamma)
        validation.number("coef0", self.coef0)

    @property
    def valid_by_construction(self) -> bool:
        return self.coef0 >= 0

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        base = self.gamma * dense(A @ B.T) + self.coef0
        power = base.copy()
        for bit in f"{int(self.degree):b}"[1:]:  # Squaring is many times faster than NumPy's power.
            power *= power
            if bit == "1":
                power *= base
        return power

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return plain.polynomial(A, B, self.degree, self.gamma, self.coef0)


@dataclass(frozen=True, init=False)
class RBF(VectorKernel):
    """k(x, z) = exp(−γ‖x − z‖²). Give either `gamma` or the width `sigma`: γ = 1/(2σ²)."""

    gamma: float
    valid_by_construction = True

    def __init__(self, *, gamma: float | None = None, sigma: float | None = None) -> None:
        if (gamma is None) == (sigma is None):
            raise InputError("RBF takes exactly one of gamma and sigma, as in RBF(gamma=0.5).")
        if gamma is None:
            gamma = 0.5 / validation.positive("sigma", sigma) ** 2
        object.__setattr__(self, "gamma", validation.non_negative("gamma", gamma))

    def __repr__(self) -> str:
        return f"RBF(gamma={self.gamma:g})"

    @property
    def sigma(self) -> float:
        return (2 * self.gamma) ** -0.5 if self.gamma else np.inf

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        if issparse(A) or issparse(B):  # Only the columns far from zero are worth making dense.
            A, B, dot = sparse.csr_array(A), sparse.csr_array(B), Linear()
            far = np.intersect1d(*(M.indices[self.gamma * M.data**2 > FAR] for M in (A, B)))
            distance2 = _squared_distances(dense(A[:, far]), dense(B[:, far]))
            A, B = (M[:, np.setdiff1d(np.union1d(A.indices, B.indices), far)] for M in (A, B))
            distance2 += dot.diagonal(A)[:, None] + dot.diagonal(B) - 2 * dot.evaluate(A, B)
        else:
            distance2 = _squared_distances(A, B)
        distance2 *= -self.gamma
        if compiling.worthwhile() and distance2.flags.c_contiguous:
            exponential.exponentiate(distance2)
            return distance2
        return np.exp(distance2.clip(LOWEST_EXPONENT, 0, distance2), distance2)

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return plain.rbf(A, B, self.gamma)

    def diagonal(self, A: Samples) -> Vector:
        return np.ones(A.shape[0])


@dataclass(frozen=True)
class Sigmoid(VectorKernel):
    """k(x, z) = tanh(γ x·z + coef0). For most parameters this is not a valid kernel."""

    gamma: float
    coef0: float

    def __post_init__(self) -> None:
        validation.non_negative("gamma", self.gamma)
        validation.number("coef0", self.coef0)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return np.tanh(self.gamma * dense(A @ B.T) + self.coef0)

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return plain.sigmoid(A, B, self.gamma, self.coef0)


def _squared_distances(A: Matrix, B: Matrix) -> Matrix:
    """From differences, which lose nothing far from the origin. Both ways give the same bits."""
    total = np.zeros((len(A), len(B)))
    if compiling.worthwhile(A.shape[1] * (4e-6 + 1e-9 * total.size)):
        rows, columns = (np.array(M, float, order="C") for M in (A, B.T))
        exponential.add_squared_differences(rows, columns, total)
    else:
        for a, b in zip(A.T, B.T, strict=True):
            total += np.subtract.outer(a, b) ** 2
    return total
