"""Turn what a user passes into clean arrays and numbers, or say what is wrong with it."""

import math
from numbers import Real
from typing import Any

import numpy as np

from svmlearn.arrays import Labels, Matrix, Samples, Vector, dense, issparse, read_only
from svmlearn.errors import InputError
from svmlearn.lazy import sparse

# Dense arithmetic is much the faster, so a table stays sparse only if it is both big and thin.
SPARSE_FROM_ENTRIES, SPARSE_UP_TO_SHARE = 2**22, 0.02


def number(name: str, value: Any) -> float:
    """A finite real number."""
    if not isinstance(value, Real) or isinstance(value, bool) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def positive(name: str, value: Any) -> float:
    """A finite number above zero."""
    if number(name, value) <= 0:
        raise InputError(f"{name} must be positive, not {float(value):g}.")
    return float(value)


def non_negative(name: str, value: Any) -> float:
    """A finite number, zero included."""
    if number(name, value) < 0:
        raise InputError(f"{name} must be zero or positive, not {float(value):g}.")
    return float(value)


def share(name: str, value: Any) -> float:
    """A number above zero and at most one."""
    if positive(name, value) > 1:
        raise InputError(f"{name} is a share of the samples: at most 1, not {float(value):g}.")
    return float(value)


def whole(name: str, value: Any, least: int = 1) -> int:
    """A whole number of at least `least`."""
    if number(name, value) < least or value != int(value):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def matrix(name: str, value: Any) -> Matrix:
    """A finite float64 copy of a table with one row per sample."""
    table = floats(name, value)
    if table.ndim != 2:
        hint = f" Use {name}.reshape(-1, 1) for one feature, or [{name}] for one sample."
        raise InputError(
            f"{name} must be a table with one row per sample, but its shape is {table.shape}."
            + (hint if table.ndim == 1 else "")
        )
    if table.size == 0:
        raise InputError(f"{name} is empty: its shape is {table.shape}.")
    return _finite(name, table)


def table(name: str, value: Any) -> Samples:
    """Like `matrix`, but a large sparse table stays sparse."""
    entries = math.prod(value.shape) if issparse(value) and value.ndim == 2 else 0
    if entries < SPARSE_FROM_ENTRIES or value.nnz > SPARSE_UP_TO_SHARE * entries:
        return matrix(name, value)
    rows = sparse.csr_array(value, dtype=np.float64, copy=True)
    if not np.isfinite(rows.data).all():
        row = np.searchsorted(rows.indptr, np.isfinite(rows.data).argmin(), "right") - 1
        raise InputError(f"{name} contains NaN or an infinite value in row {row}.")
    return rows


def table_or_objects(name: str, value: Any) -> Samples:
    """A table if the samples are numbers or equally long rows of numbers, else the objects."""
    if issparse(value):
        return table(name, value)
    items = objects(name, value)
    if all(isinstance(item, Real) for item in items):
        return matrix(name, value)
    lengths = {len(item) if isinstance(item, list | tuple | np.ndarray) else 0 for item in items}
    if (
        lengths != {0}
        and len(lengths) == 1
        and getattr(value, "ndim", 2) > 1  # Some rows of ragged data may be equally long.
        and all(isinstance(x, Real | np.bool_) for x in items[0])
    ):
        return matrix(name, value)
    return items


def strings(name: str, value: Any) -> Samples:
    """An array with one string per sample."""
    items = objects(name, value)
    for row, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(
                f"{name} must hold one string per sample for this kernel, but row {row} is of "
                f"type {type(item).__name__}."
            )
    return items


def count(samples: Any) -> int:
    """How many samples there are. A sparse table has no len."""
    return samples.shape[0] if hasattr(samples, "shape") else len(samples)


def vector(name: str, value: Any, rows: int) -> Vector:
    """A finite float64 copy of one number per row."""
    return _finite(name, one_per_row(name, floats(name, value), rows))


def shaped_like(name: str, value: Any, other: Any) -> Any:
    """A finite replacement for a number or an array."""
    if np.ndim(other) == 0:
        return number(name, value)
    array = floats(name, value)
    if array.shape not in (other.shape, (*other.shape, 1)):
        raise InputError(f"{name} has shape {array.shape}, but this model's has {other.shape}.")
    return _finite(name, array.reshape(other.shape))


def weights(value: Any, rows: int) -> Vector:
    """Sample weights; None gives every row the weight 1."""
    s = vector("sample_weight", np.ones(rows) if value is None else value, rows)
    if s.min() < 0:
        raise InputError(
            f"sample_weight is {s.min():g} in row {s.argmin()}, but a weight counts copies of "
            "a row and cannot be negative."
        )
    if not s.any():
        raise InputError("sample_weight is zero in every row, which leaves nothing to fit.")
    return s


def class_labels(value: Any, s: Vector) -> tuple[Labels, Labels]:
    """The labels, and in order the classes that have any weight."""
    labels = one_per_row("y", np.asarray(value), len(s))
    try:
        missing = np.flatnonzero(labels != labels)
        classes = np.unique(labels[s > 0])
    except TypeError:
        raise InputError(
            "y has missing labels or mixes numbers with text. Give every row a label of one kind."
        ) from None
    if len(missing):
        raise InputError(f"y contains NaN in row {missing[0]}. Label that row or drop it.")
    if len(classes) == 1:
        among = "" if s.all() else " among the rows of positive weight"
        raise InputError(
            f"y has only one class{among} ({classes.tolist()[0]!r}). "
            "A classifier needs samples of two classes."
        )
    return labels, read_only(classes)


def two_classes(value: Any, s: Vector) -> tuple[Vector, Labels]:
    """The labels as ±1, and the two classes in order: the larger one is +1."""
    labels, classes = class_labels(value, s)
    if len(classes) > 2:
        raise InputError(
            f"y has {len(classes)} classes, but this model separates exactly two. Use SVC or "
            "multiclass_svm for more, or epsilon_svr or nu_svr for a numeric target."
        )
    return read_only(np.where(labels == classes[1], 1.0, -1.0)), classes


def objects(name: str, value: Any) -> Labels:
    """The samples one by one. NumPy, left to itself, would look inside those that have a length."""
    if isinstance(value, str | bytes | set | dict) or not np.iterable(value):
        raise InputError(f"{name} must be a list of samples, not one {type(value).__name__}.")
    # A data frame iterates over its columns' names.
    items = np.fromiter(np.asarray(value) if hasattr(value, "columns") else value, dtype=object)
    if len(items) == 0:
        raise InputError(f"{name} is empty.")
    return read_only(items)


def floats(name: str, value: Any) -> Matrix:
    """A float64 copy of any shape, which need not be finite."""
    try:
        array = np.asarray(dense(value))
        if np.iscomplexobj(array):
            raise TypeError("found complex numbers")
        return np.array(array, dtype=np.float64, order="C")
    except (TypeError, ValueError) as cause:
        raise InputError(
            f"{name} must hold real numbers only, the same count in every row ({cause})."
        ) from None


def one_per_row(name: str, array: Labels, rows: int) -> Labels:
    if array.shape not in [(rows,), (rows, 1)]:
        raise InputError(
            f"{name} has shape {array.shape}, but X has {rows} rows. Give one value per row."
        )
    return array.reshape(rows)


def _finite(name: str, array: Matrix) -> Matrix:
    if not np.isfinite(array).all():
        first = np.argwhere(~np.isfinite(array))[0]
        kind = "NaN" if np.isnan(array[tuple(first)]) else "an infinite value"
        place = ", ".join(f"{axis} {i}" for axis, i in zip(("row", "column"), first, strict=False))
        raise InputError(f"{name} contains {kind} in {place}. Fill it in or drop that row.")
    return read_only(array)
