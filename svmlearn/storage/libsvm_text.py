"""LIBSVM's model format: a header of `key values` lines, `SV`, then a support vector a line."""

import re
import warnings

import numpy as np
from scipy.sparse import csr_array

from svmlearn import libsvm, validation
from svmlearn.arrays import Labels, Samples, Vector
from svmlearn.datasets import sparse_rows
from svmlearn.datasets.schema import Schema
from svmlearn.errors import InputError
from svmlearn.estimators.machine import Machine
from svmlearn.kernels import Precomputed
from svmlearn.storage.model import StoredModel

OPENING = "svm_type"
CLASSIFIERS = ("c_svc", "nu_svc")
TYPES = tuple(dict.fromkeys(libsvm.TYPES.values()))
# By a kernel's name in a file: its class, its parameters, and scikit-learn's name.
KERNELS = {name: (kind, keys, other) for other, (kind, keys, name) in libsvm.KERNELS.items()}
KERNELS["precomputed"] = Precomputed, (), "precomputed"


def write(model: StoredModel) -> str:
    """Every number has the 17 digits that bring a float64 back unchanged."""
    machine, kernel = model.machine, model.machine.kernel
    name = next((name for name, (kind, *_) in KERNELS.items() if type(kernel) is kind), None)
    if name is None:
        raise InputError(f"A model file holds the kernels {', '.join(KERNELS)}, not {kernel}.")
    lines = [
        f"{OPENING} {model.svm_type}",
        f"kernel_type {name}",
        *(f"{key} {getattr(kernel, key):.17g}" for key in KERNELS[name][1]),
        f"nr_class {2 if model.classes is None else len(model.classes)}",
        f"total_sv {machine.counts.sum()}",
        f"rho {_digits(-machine.intercept)}",
    ]
    if model.classes is not None:
        lines += [f"label {_digits(labels_for(model.classes))}", f"nr_sv {_digits(machine.counts)}"]
    lines.append("SV")
    # A precomputed support vector is its serial number, as the feature of index 0.
    first = 0 if model.precomputed else model.schema.first_index
    vectors = machine.vectors[:, None] + 1 if model.precomputed else machine.vectors
    vectors = csr_array(vectors).sorted_indices()
    for coef, start, end in zip(
        machine.dual_coef.T, vectors.indptr, vectors.indptr[1:], strict=False
    ):
        indices = vectors.indices[start:end] + first
        pairs = map("{}:{:.17g}".format, indices, vectors.data[start:end])
        lines.append(" ".join([_digits(coef), *pairs]))
    return "\n".join(lines) + "\n"


def labels_for(classes: Labels) -> Labels:
    """LIBSVM's labels are C ints. Other classes go by their rank, from 0."""
    fit = classes.dtype.kind in "iuf" and (classes % 1 == 0).all() and abs(classes).max() < 2**31
    return classes if fit else np.unique(classes, return_inverse=True)[1]


def read(text: str, schema: Schema | None) -> StoredModel:
    """Without a schema, the features are those that the support vectors have."""
    text = re.sub(r"nan\(\w*\)", "nan", text)  # On Windows, C prints a NaN as -nan(ind).
    top, found, body = text.partition("\nSV\n")
    if not text.endswith("\n"):
        raise InputError(
            "its last line has no newline, so it may have been cut off. If you know that it is "
            "whole, add the newline."
        )
    if not found:
        raise InputError("it ends too early.")
    header = {key: values for key, *values in filter(None, map(str.split, top.split("\n")))}

    def word(key: str, choices: tuple[str, ...]) -> str:
        if " ".join(header.get(key, ())) not in choices:
            raise InputError(f"its {key} must be one of {', '.join(choices)}.")
        return header[key][0]

    def numbers(key: str, count: int = 1) -> Vector:
        if key not in header or len(header[key]) != count:
            raise InputError(
                f"its header should have {count} number{'s' * (count != 1)} for {key}."
            )
        values = validation.floats(key, header[key])
        # At ν = 1, LIBSVM's one-class rho is infinite.
        return values if key == "rho" else validation.vector(key, values, count)

    svm_type, (_, keys, name) = word(OPENING, TYPES), KERNELS[word("kernel_type", tuple(KERNELS))]
    kernel = libsvm.kernel_named(name, {key: float(numbers(key)[0]) for key in keys})
    classifier = svm_type in CLASSIFIERS
    count = validation.whole("nr_class", numbers("nr_class")[0], least=1 if classifier else 2)
    counts = numbers("nr_sv", count) if classifier else numbers("total_sv")
    rho = numbers("rho", count * (count - 1) // 2 if classifier else 1)
    rows = [line.split() for line in body.split("\n") if line.strip()]
    if (
        not len(rows) == numbers("total_sv")[0] == counts.sum()
        or (counts % 1).any()
        or counts.min() < 0
    ):
        raise InputError(
            f"it has {len(rows)} support vectors, but its header counts {counts.sum():g}."
        )

    coef, vectors = np.zeros((0, count - 1)), csr_array((0, 2))
    if rows:
        coef = validation.floats("The table of coefficients", [row[: count - 1] for row in rows])
        if coef.shape[1] != count - 1:
            raise InputError(f"each of its support vectors should have {count - 1} coefficients.")
        features = [" ".join(["0", *row[count - 1 :]]) for row in rows]
        vectors = sparse_rows.parse(features, first_row=top.count("\n") + 3)[0]
    coef[np.isinf(coef)] = np.nan  # LIBSVM divided by a margin of 0, and its sums are ∞ − ∞.
    if np.isnan(coef).any() or np.isnan(rho).any():
        warnings.warn(
            "The model has coefficients that are not numbers, as when LIBSVM finds no margin. "
            "Their decision values are NaN, which votes for the later label.",
            stacklevel=3,
        )
    vectors, schema = (_serial_numbers if name == "precomputed" else _features)(vectors, schema)
    # Nothing obliges another program's coefficients to sum to zero.
    balanced = abs(coef.sum()) <= 1e-12 * abs(coef).sum()
    machine = Machine(kernel, vectors, counts.astype(np.intp), coef.T, -rho, balanced)
    classes = numbers("label", count).astype(int) if classifier else None
    return StoredModel(svm_type, machine, classes, schema)


def _features(vectors: csr_array, schema: Schema | None) -> tuple[Samples, Schema]:
    own, rows = sparse_rows.schema_of(vectors), vectors.shape[0]
    schema = schema or Schema(max(own.width, 1), first_index=own.first_index)
    vectors.resize(rows, schema.first_index + schema.width)
    vectors = vectors[:, schema.first_index :]
    return validation.table("The table of support vectors", vectors) if rows else vectors, schema


def _serial_numbers(vectors: csr_array, schema: Schema | None) -> tuple[Samples, Schema]:
    """Each support vector's column in a matrix of kernel values."""
    serial = vectors[:, :1].toarray().ravel()
    if not np.all((serial >= 1) & (serial < 2**31) & (serial == serial.round())):
        raise InputError(
            "with a precomputed kernel, each support vector must be 0:N, where N is the number of "
            "its training row, from 1."
        )
    return serial.astype(np.intp) - 1, schema or Schema(int(serial.max(initial=1)))


def _digits(values: Labels) -> str:
    return " ".join(f"{value:.17g}" for value in values)
