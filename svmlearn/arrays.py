"""Names for the arrays that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Singles = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]
Samples = Any  # a Matrix, a sparse CSR array, or an array of objects such as strings

EPS = float(np.finfo(np.float64).eps)


def issparse(array: Any) -> bool:
    """Whether this is one of SciPy's sparse arrays, without loading SciPy."""
    return hasattr(type(array), "tocsr")


def dense(array: Samples) -> Samples:
    """An ordinary array, even from a sparse one."""
    return array.toarray() if issparse(array) else array


def sum_by_row(rows: Indices, values: Vector) -> Vector:
    """Add up the values that belong to the same row."""
    return np.bincount(rows, values).astype(float, copy=False)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock an array, so that a result cannot drift away from its certificate."""
    array.setflags(write=False)
    return array
