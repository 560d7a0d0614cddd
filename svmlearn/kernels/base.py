"""What a kernel is, and the rules that make new kernels from old."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Indices, Matrix, Samples, Vector
from svmlearn.errors import InputError

KernelLike = Callable[[Any, Any], Any]


class Kernel(ABC):
    """A similarity k(x, z) between samples. Kernels combine with +, * and non-negative numbers."""

    __array_ufunc__ = None  # so that a NumPy number on the left defers to __rmul__
    thread_safe = False  # A user's own function may not be safe to call from two threads.

    def __init_subclass__(cls) -> None:
        if "evaluate" in vars(cls) and "_plain" not in vars(cls):  # A new k outdates a formula.
            cls._plain = Kernel._plain  # type: ignore[method-assign]

    def __call__(self, A: Any, B: Any) -> Matrix:
        """The matrix of k(a, b), with a row for each sample of A and a column for each of B."""
        return self.evaluate(*self._pair(A, B))

    def formula(self, X: Samples, rows: Indices, columns: Indices) -> Matrix:
        """Part of X's Gram matrix for the certificate, by the plain formula where there is one."""
        return self._plain(X[rows], X[columns])

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return self.evaluate(A, B)

    def _pair(self, A: Any, B: Any) -> tuple[Samples, Samples]:
        A, B = self.samples("A", A), self.samples("B", B)
        if A.shape[1:] != B.shape[1:]:
            raise InputError(f"A has {describe_width(A)} but B has {describe_width(B)}.")
        return A, B

    def samples(self, name: str, value: Any) -> Samples:
        """Validate what this kernel is given: by default, samples of any kind."""
        return validation.table_or_objects(name, value)

    @abstractmethod
    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        """The same matrix as a call gives, for samples that are already validated."""

    @property
    def valid_by_construction(self) -> bool:
        """Whether a theorem makes every Gram matrix positive semi-definite."""
        return False

    def diagonal(self, A: Samples) -> Vector:
        """k(a, a) for each sample, in pieces so that the full matrix is never formed."""
        pieces = (A[start : start + 64] for start in range(0, A.shape[0], 64))
        return np.concatenate([np.diag(self.evaluate(piece, piece)) for piece in pieces])

    def compose(self, feature_map: Callable[[Any], Any]) -> "Kernel":
        """k(Ψ(x), Ψ(z)). Ψ takes all the samples at once, and must map each on its own."""
        if not callable(feature_map):
            raise InputError(f"The feature map must be a function, not {feature_map!r}.")
        return Composition(_operand(self), feature_map)

    def __add__(self, other: KernelLike | float) -> "Kernel":
        return Sum(_operand(self), _operand(other))

    def __mul__(self, other: KernelLike | float) -> "Kernel":
        return Product(_operand(self), _operand(other))

    def __radd__(self, other: KernelLike | float) -> "Kernel":
        return Sum(_operand(other), _operand(self))

    def __rmul__(self, other: KernelLike | float) -> "Kernel":
        return Product(_operand(other), _operand(self))


@dataclass(frozen=True)
class Precomputed(Kernel):
    """X already holds kernel values: a row per sample and a column per training sample."""

    def samples(self, name: str, value: Any) -> Samples:
        return validation.matrix(name, value)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return A

    def formula(self, X: Samples, rows: Indices, columns: Indices) -> Matrix:
        return X[np.ix_(rows, columns)]


@dataclass(frozen=True)
class Custom(Kernel):
    """A user's function from two collections of samples to their Gram matrix."""

    function: KernelLike

    def __repr__(self) -> str:
        return _name_of(self.function)

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        contract = "A kernel takes the samples A and B and returns a len(A) x len(B) matrix."
        try:
            values = self.function(A, B)
        except (TypeError, ValueError) as cause:
            raise InputError(f"The kernel {self} failed: {cause}. {contract}") from cause
        rows, columns = validation.count(A), validation.count(B)
        if np.shape(values) != (rows, columns):
            raise InputError(
                f"The kernel {self} returned shape {np.shape(values)} for {rows} and "
                f"{columns} samples. {contract}"
            )
        return validation.matrix(f"The matrix from the kernel {self}", values).copy()


@dataclass(frozen=True)
class Constant(Kernel):
    """k(x, z) = c: the one feature √c."""

    c: float
    valid_by_construction = True

    def __repr__(self) -> str:
        return f"{self.c:g}"

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return np.full((A.shape[0], B.shape[0]), self.c)


@dataclass(frozen=True, repr=False)
class Combination(Kernel):
    left: Kernel
    right: Kernel
    join: ClassVar[np.ufunc] = np.add

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return self.join(self.left(A, B), self.right(A, B))

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return self.join(*(part._plain(*part._pair(A, B)) for part in (self.left, self.right)))

    @property
    def valid_by_construction(self) -> bool:
        return self.left.valid_by_construction and self.right.valid_by_construction


class Sum(Combination):
    """k₁ + k₂: the two lists of features, one after the other."""

    def __repr__(self) -> str:
        return f"({self.left} + {self.right})"


class Product(Combination):
    """k₁ k₂: every feature of one times every feature of the other."""

    join = np.multiply

    def __repr__(self) -> str:
        return f"{self.left} * {self.right}"


@dataclass(frozen=True)
class Composition(Kernel):
    """k(Ψ(x), Ψ(z)): k's features of Ψ(x)."""

    kernel: Kernel
    feature_map: Callable[[Any], Any]

    def __repr__(self) -> str:
        return f"({self.kernel}).compose({_name_of(self.feature_map)})"

    @property
    def valid_by_construction(self) -> bool:
        return self.kernel.valid_by_construction

    def evaluate(self, A: Samples, B: Samples) -> Matrix:
        return self.kernel(self._mapped(A), self._mapped(B))

    def _plain(self, A: Samples, B: Samples) -> Matrix:
        return self.kernel._plain(self._mapped(A), self._mapped(B))

    def _mapped(self, A: Samples) -> Samples:
        name = f"The result of the feature map {_name_of(self.feature_map)}"
        mapped = self.kernel.samples(name, self.feature_map(A))
        if mapped.shape[0] != A.shape[0]:
            raise InputError(f"{name} has {mapped.shape[0]} rows for {A.shape[0]} samples.")
        return mapped


def as_kernel(kernel: KernelLike) -> Kernel:
    """Accept a kernel object, or any function of two collections of samples."""
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type) or not callable(kernel):
        raise InputError(
            "kernel must be an object such as Linear(), Polynomial(3) or RBF(gamma=0.5), "
            f"or a function of two tables, not {kernel!r}."
        )
    return Custom(kernel)


def describe_width(samples: Samples) -> str:
    """What one sample is, for messages."""
    return f"{samples.shape[1]} features" if samples.ndim == 2 else "one object a sample"


def _operand(value: Any) -> Kernel:
    if isinstance(value, Precomputed):
        raise InputError("Precomputed() cannot be combined: combine the Gram matrices instead.")
    if isinstance(value, Real):
        return Constant(validation.non_negative("A number combined with a kernel", value))
    return as_kernel(value)


def _name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", repr(function))
