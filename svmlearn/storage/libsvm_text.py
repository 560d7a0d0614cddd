"""LIBSVM's model format: a header of `key values` lines, `SV`, then a support vector a line."""

import numpy as np
from scipy.sparse import csr_array

from svmlearn import libsvm, validation
from svmlearn.arrays import Labels, Vector
from svmlearn.datasets import sparse_rows
from svmlearn.datasets.schema import Schema
from svmlearn.errors import InputError
from svmlearn.estimators.machine import Machine
from svmlearn.storage.model import StoredModel

OPENING = "svm_type"
CLASSIFIERS = ("c_svc", "nu_svc")
TYPES = tuple(dict.fromkeys(libsvm.TYPES.values()))
KERNELS = {name: (kind, keys) for kind, keys, name in libsvm.KERNELS.values()}


def write(model: StoredModel) -> str:
    """Every number has the 17 digits that bring a float64 back unchanged."""
    machine, kernel = model.machine, model.machine.kernel
    name = next((name for name, (kind, _) in KERNELS.items() if type(kernel) is kind), None)
    if name is None:
        raise InputError(f"A model file holds the kernels {', '.join(KERNELS)}, not {kernel}.")
    lines = [
        f"{OPENING} {model.svm_type}",
        f"kernel_type {name}",
        *(f"{key} {getattr(kernel, key):.17g}" for key in KERNELS[name][1]),
        f"nr_class {max(len(machine.counts), 2)}",
        f"total_sv {machine.counts.sum()}",
        f"rho {_digits(-machine.intercept)}",
    ]
    if model.classes is not None:
        lines += [f"label {_digits(labels_for(model.classes))}", f"nr_sv {_digits(machine.counts)}"]
    lines.append("SV")
    vectors = csr_array(machine.vectors).sorted_indices()
    for coef, start, end in zip(
        machine.dual_coef.T, vectors.indptr, vectors.indptr[1:], strict=False
    ):
        indices = vectors.indices[start:end] + model.schema.first_index
        pairs = map("{}:{:.17g}".format, indices, vectors.data[start:end])
        lines.append(" ".join([_digits(coef), *pairs]))
    return "\n".join(lines) + "\n"


def labels_for(classes: Labels) -> Labels:
    """LIBSVM's labels are C ints. Other classes go by their rank, from 0."""
    fit = classes.dtype.kind in "iuf" and (classes % 1 == 0).all() and abs(classes).max() < 2**31
    return classes if fit else np.unique(classes, return_inverse=True)[1]


def read(text: str, schema: Schema | None) -> StoredModel:
    """Without a schema, the features are those that the support vectors have."""
    top, found, body = text.partition("\nSV\n")
    if not found or not text.endswith("\n"):
        raise InputError("it ends too early.")
    header = {key: values for key, *values in filter(None, map(str.split, top.split("\n")))}

    def word(key: str, choices: tuple[str, ...]) -> str:
        if " ".join(header.get(key, ())) not in choices:
            raise InputError(f"its {key} must be one of {', '.join(choices)}.")
        return header[key][0]

    def numbers(key: str, count: int = 1) -> Vector:
        if len(header.get(key, ())) != count:
            raise InputError(
                f"its header should have {count} number{'s' * (count != 1)} for {key}."
            )
        return validation.vector(key, header[key], count)

    svm_type, (kind, keys) = word(OPENING, TYPES), KERNELS[word("kernel_type", tuple(KERNELS))]
    kernel = kind(**{key: float(numbers(key)[0]) for key in keys})
    count = validation.whole("nr_class", numbers("nr_class")[0], least=2)
    classifier = svm_type in CLASSIFIERS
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
        coef = validation.matrix("The table of coefficients", [row[: count - 1] for row in rows])
        features = [" ".join(["0", *row[count - 1 :]]) for row in rows]
        vectors = sparse_rows.parse(features, first_row=top.count("\n") + 3)[0]
    own = sparse_rows.schema_of(vectors)
    schema = schema or Schema(max(own.width, 1), first_index=own.first_index)
    vectors.resize(len(rows), schema.first_index + schema.width)
    vectors = vectors[:, schema.first_index :]
    vectors = validation.table("The table of support vectors", vectors) if rows else vectors
    # Nothing obliges another program's coefficients to sum to zero.
    balanced = abs(coef.sum()) <= 1e-12 * abs(coef).sum()
    machine = Machine(kernel, vectors, counts.astype(np.intp), coef.T, -rho, balanced)
    classes = numbers("label", count).astype(int) if classifier else None
    return StoredModel(svm_type, machine, classes, schema)


def _digits(values: Labels) -> str:
    return " ".join(f"{value:.17g}" for value in values)
