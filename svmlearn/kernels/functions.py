"""Kernels on vectors. Each is a small immutable object, and `kernel(A, B)` is its Gram matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from svmlearn import validation
from svmlearn.arrays import Matrix, Samples, Vector, dense
from svmlearn.errors import InputError
from svmlearn.kernels.base import Kernel
from svmlearn.kernels.exponential import exp_in_place


class VectorKernel(Kernel):
    """A kernel whose samples are the rows of a table of numbers."""

    def samples(self, name: str, value: Any) -> Samples:
        return validation.table(name, value)


@dataclass(frozen=True)
class Linear(VectorKernel):
    """k(x, z) = x·z."""

    valid_by_construction = True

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
        validation.positive("gamma", self.gamma)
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
        object.__setattr__(self, "gamma", validation.positive("gamma", gamma))

    def __repr__(self) -> str:
        return f"RBF(gamma={self.gamma:g})"

    @property
    def sigma(self) -> float:
        return (2 * self.gamma) ** -0.5

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        if issparse(A) or issparse(B):
            dot = Linear()
            distance2 = dot.diagonal(A)[:, None] + dot.diagonal(B) - 2 * dot.evaluate(A, B)
        else:  # Differences, unlike that expansion, lose nothing on data far from the origin.
            distance2 = cdist(A, B, "sqeuclidean")
        return exp_in_place(np.ascontiguousarray(distance2), -self.gamma)

    def diagonal(self, A: Samples) -> Vector:
        return np.ones(A.shape[0])


@dataclass(frozen=True)
class Sigmoid(VectorKernel):
    """k(x, z) = tanh(γ x·z + coef0). For most parameters this is not a valid kernel."""

    gamma: float
    coef0: float

    def __post_init__(self) -> None:
        validation.positive("gamma", self.gamma)
        validation.number("coef0", self.coef0)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return np.tanh(self.gamma * dense(A @ B.T) + self.coef0)
