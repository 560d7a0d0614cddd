"""The kernels. Each is a small immutable object, and `kernel(A, B)` is its Gram matrix."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError

KernelLike = Callable[[Any, Any], Any]

# Products of smaller kernel values are subnormal: no more use than zero, and far slower.
LOWEST_EXPONENT = -200


class Kernel(ABC):
    """A similarity k(x, z) between samples."""

    def __call__(self, A: Any, B: Any) -> Matrix:
        """The matrix of k(a, b), with a row for each row of A and a column for each row of B."""
        A, B = validation.matrix("A", A), validation.matrix("B", B)
        if A.shape[1] != B.shape[1]:
            raise InputError(f"A has {A.shape[1]} features but B has {B.shape[1]}.")
        return self.evaluate(A, B)

    @abstractmethod
    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        """The same matrix, for arrays that are already validated."""

    @property
    def valid_by_construction(self) -> bool:
        """Whether a theorem makes every Gram matrix positive semi-definite."""
        return False

    def diagonal(self, A: Matrix) -> Vector:
        """k(a, a) for each row, in pieces so that the full matrix is never formed."""
        pieces = np.array_split(A, 1 + len(A) // 64)
        return np.concatenate([np.diag(self.evaluate(piece, piece)) for piece in pieces])


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, z) = x·z."""

    valid_by_construction = True

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        return A @ B.T


@dataclass(frozen=True)
class Polynomial(Kernel):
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

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        base = self.gamma * (A @ B.T) + self.coef0
        # NumPy's power is many times slower on negative bases, so the sign is put back after.
        power = np.abs(base) ** self.degree
        return np.copysign(power, base) if self.degree % 2 else power


@dataclass(frozen=True, init=False)
class RBF(Kernel):
    """k(x, z) = exp(−γ‖x − z‖²). Give either `gamma` or the width `sigma`: γ = 1/(2σ²)."""

    gamma: float
    valid_by_construction = True

    def __init__(self, *, gamma: float | None = None, sigma: float | None = None) -> None:
        if (gamma is None) == (sigma is None):
            raise InputError("RBF takes exactly one of gamma and sigma, as in RBF(gamma=0.5).")
        if gamma is None:
            gamma = 0.5 / validation.positive("sigma", sigma) ** 2
        object.__setattr__(self, "gamma", validation.positive("gamma", gamma))

    @property
    def sigma(self) -> float:
        return (2 * self.gamma) ** -0.5

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        # Differences, unlike ‖x‖² + ‖z‖² − 2x·z, lose nothing on data far from the origin.
        exponent = cdist(A, B, "sqeuclidean")
        exponent *= -self.gamma
        return clipped_exp(exponent)

    def diagonal(self, A: Matrix) -> Vector:
        return np.ones(len(A))


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """k(x, z) = tanh(γ x·z + coef0). For most parameters this is not a valid kernel."""

    gamma: float
    coef0: float

    def __post_init__(self) -> None:
        validation.positive("gamma", self.gamma)
        validation.number("coef0", self.coef0)

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        return np.tanh(self.gamma * (A @ B.T) + self.coef0)


@dataclass(frozen=True)
class Precomputed(Kernel):
    """X already holds kernel values: a row per sample and a column per training sample."""

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        return A


@dataclass(frozen=True)
class Custom(Kernel):
    """A user's function from two tables of samples to their Gram matrix."""

    function: KernelLike

    def __repr__(self) -> str:
        return getattr(self.function, "__name__", repr(self.function))

    def evaluate(self, A: Matrix, B: Matrix) -> Matrix:
        contract = "A kernel takes two tables A and B and returns a len(A) x len(B) matrix."
        try:
            values = self.function(A, B)
        except (TypeError, ValueError) as cause:
            raise InputError(f"The kernel {self} failed: {cause}. {contract}") from cause
        if np.shape(values) != (len(A), len(B)):
            raise InputError(
                f"The kernel {self} returned shape {np.shape(values)} for {len(A)} and {len(B)} "
                f"samples. {contract}"
            )
        return validation.matrix(f"The matrix from the kernel {self}", values).copy()


def clipped_exp(exponent: Matrix, lowest: float = -np.inf) -> Matrix:
    """exp, in place. `lowest` is a bound on the exponents, which can save a pass over them."""
    if lowest < LOWEST_EXPONENT:
        np.maximum(exponent, LOWEST_EXPONENT, out=exponent)
    return np.exp(exponent, out=exponent)


def as_kernel(kernel: KernelLike) -> Kernel:
    """Accept a kernel object or any function of two tables."""
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type) or not callable(kernel):
        raise InputError(
            "kernel must be an object such as Linear(), Polynomial(3) or RBF(gamma=0.5), "
            f"or a function of two tables, not {kernel!r}."
        )
    return Custom(kernel)
