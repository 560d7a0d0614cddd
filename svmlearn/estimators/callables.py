"""What an estimator passes to a user's kernel function.

Our own way is arrays, a few rows at a time, which keeps the memory linear. scikit-learn passes X
untouched, with the whole training set as the second argument. A function gets the first if it can.
"""

from typing import Any

import numpy as np

from svmlearn.arrays import Matrix, Samples
from svmlearn.kernels import Kernel, KernelLike, as_kernel
from svmlearn.kernels.base import Custom

SAME = 1e-4  # relative to the largest value; lets through a function that works in float32


def as_arrays(function: KernelLike, X: Any) -> Samples | None:
    """X as we would pass it, unless the function fails on that or depends on the other rows."""
    kernel = as_kernel(function)
    if isinstance(function, Kernel):
        return kernel.samples("X", X)
    try:
        rows = kernel.samples("X", X)
        # Neither is square, so a product meant for sparse matrices cannot pass as elementwise.
        piece, strip = kernel.evaluate(rows[:2], rows[-3:]), kernel.evaluate(rows[:4], rows)
    except Exception:  # If the fault is the function's own, it shows again on the untouched X.
        return None
    return rows if np.abs(piece - strip[:2, -3:]).max() <= SAME * abs(strip).max() else None


def whole_gram(function: KernelLike, X: Any, training: Any) -> Matrix:
    """The kernel's values as scikit-learn gets them."""
    return Custom(function).evaluate(X, training)
