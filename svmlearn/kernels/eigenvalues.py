"""What a Gram matrix's eigenvalues tell: whether the kernel is valid, and its features."""

import numpy as np
from numpy.typing import NDArray

from svmlearn.arrays import EPS, Matrix
from svmlearn.errors import IndefiniteKernelError, InputError
from svmlearn.kernels.base import Kernel

CHECKED_ROWS = 1000  # eigenvalues cost rows³, so larger sets are checked on a sample
STORAGE_ERROR = 1e-6  # relative to the largest; lets through a valid K that was kept in float32


def require_symmetry(K: Matrix, kernel: Kernel) -> None:
    """Raise unless k(x, z) = k(z, x)."""
    difference = abs(K - K.T).max()
    if difference > STORAGE_ERROR * abs(K).max():
        raise InputError(
            f"The kernel {kernel} is not symmetric: k(x, z) and k(z, x) differ by up to "
            f"{difference:.3g}. Use (K + K.T) / 2."
        )


def negative(eigenvalues: NDArray[np.floating]) -> float | None:
    """The smallest of the ascending eigenvalues, if it is too negative to be round-off."""
    return float(eigenvalues[0]) if eigenvalues[0] < -STORAGE_ERROR * eigenvalues[-1] else None


def describe_indefinite(kernel: Kernel, eigenvalue: float) -> str:
    """The sentence that errors, warnings and certificates share."""
    return (
        f"The kernel {kernel} is indefinite on these data: its Gram matrix has the eigenvalue "
        f"{eigenvalue:.3g}, so the problem is not convex."
    )


def refuse_indefinite(kernel: Kernel, eigenvalue: float | None) -> None:
    """Raise if a negative eigenvalue was found: no feature space, so nothing for cvxpy to solve."""
    if eigenvalue is not None:
        raise IndefiniteKernelError(
            f"{describe_indefinite(kernel, eigenvalue)} Use a valid kernel such as RBF, "
            "or method='smo' for an uncertified stationary point."
        )


def factorise(K: Matrix, kernel: Kernel) -> Matrix:
    """Φ with ΦΦᵀ = K, one column for each eigenvalue that stands above round-off."""
    eigenvalues, vectors = np.linalg.eigh(K)
    refuse_indefinite(kernel, negative(eigenvalues))
    kept = eigenvalues >= 4 * EPS * eigenvalues[-1]
    return vectors[:, kept] * np.sqrt(eigenvalues[kept])
