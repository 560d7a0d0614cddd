"""Names for the arrays that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Labels = NDArray[Any]

EPS = float(np.finfo(np.float64).eps)


def sum_by_row(rows: Indices, values: Vector) -> Vector:
    """Add up the values that belong to the same row."""
    return np.bincount(rows, values).astype(float, copy=False)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Lock an array, so that a result cannot drift away from its certificate."""
    array.setflags(write=False)
    return array
