"""Mercer's condition on a sample: the spectrum of a Gram matrix, and its repair."""

from typing import Any

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import InputError, TooLargeError
from svmlearn.kernels import KernelLike, Precomputed, as_kernel
from svmlearn.kernels.gram import require_symmetry

PRECOMPUTED = Precomputed()
MOST_ROWS = 5000  # eigenvalues cost rows³, and take seconds at this size


def gram_spectrum(X: Any, *, kernel: KernelLike = PRECOMPUTED) -> Vector:
    """The eigenvalues of the kernel's Gram matrix on X, smallest first. With no kernel, of X.

    One that is negative beyond round-off proves that the function is not a kernel.
    """
    kernel = as_kernel(kernel)
    X = kernel.samples("X", X)
    if X.shape[0] > MOST_ROWS:
        raise TooLargeError(
            f"gram_spectrum takes {MOST_ROWS} rows, not {X.shape[0]}. Use a sample."
        )
    K = _square(kernel.evaluate(X, X))
    require_symmetry(K, kernel)
    return np.linalg.eigvalsh(K).astype(float)


def shift_diagonal(K: Any, e: float | None = None) -> Matrix:
    """K + eI, which adds e to every eigenvalue; by default just enough to leave none negative.

    Train on it with `Precomputed()`, and predict with the unshifted kernel values.
    """
    K = _square(validation.matrix("K", K))
    e = max(-gram_spectrum(K)[0], 0) if e is None else validation.non_negative("e", e)
    return K + e * np.eye(len(K))


def _square(K: Matrix) -> Matrix:
    if K.shape[0] != K.shape[1]:
        raise InputError(f"A Gram matrix is square, not of shape {K.shape}. Samples need a kernel.")
    return K
