"""The data format of LIBSVM and SVMlight: `label index:value …`. scikit-learn parses it."""

import io
import re
from bisect import bisect_left
from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from sklearn.datasets import load_svmlight_file

from svmlearn import validation
from svmlearn.arrays import Indices, Vector, dense, issparse
from svmlearn.datasets.numerals import is_number
from svmlearn.datasets.schema import DataFile, Schema, listed, summary
from svmlearn.errors import InputError, TooLargeError

LARGEST_INDEX = 5_000_000  # a linear model holds a number for every index up to the largest
# Loose enough that a faulty line is reported as one, but not so that a row with a time of day fits.
LINE = re.compile(r"([-+]?[\w.]+([eE][-+]\d+)?|\d+(,\d+)+)(\s+(qid|-?\d+):[^\s:;,|]*(,\d+)?)+")
SERIAL = re.compile(r"^(\s*\S+)\s+0:\S*")
LONG_INDEX = re.compile(r"\s(\d{7,}):")
ROWS_TO_JUDGE = 20  # so many cannot all lack a usual feature by chance


def is_sparse_format(lines: list[str]) -> bool:
    contents = islice(filter(None, map(_content, lines)), 50)
    sample = [line for line in contents if not is_number(line)]  # A row of zeros is just its label.
    return 2 * sum(bool(LINE.fullmatch(line)) for line in sample) >= max(len(sample), 1)


def read(
    lines: list[str], first_row: int, drop: bool, like: Schema | None, precomputed: bool
) -> DataFile:
    X, y, rows = (_kernel_values if precomputed else parse)(lines, first_row)
    complete, notes = np.isfinite(y + abs(X).sum(axis=1)), []
    if not complete.all():
        where = listed(rows[~complete])
        if not (drop and complete.any()):
            raise InputError(f"Lines with NaN or inf: {where}. Mend them, or give --drop-missing.")
        notes.append(f"Dropped for missing values: lines {where}.")
        X, y, rows = X[complete], y[complete], rows[complete]
        X.resize(len(y), X.indices.max(initial=1) + 1)
    like = None if precomputed else like
    if like:
        require_match(X, like)
    schema = like or schema_of(X)
    X.resize(len(y), max(X.shape[1], schema.first_index + schema.width))
    X = validation.table("X", X[:, schema.first_index :])
    if not schema.first_index and len(y) > 2 and (np.diff(dense(X[:, :1]).T) == 1).all():
        notes.append("Feature 0 counts the rows, as it does before a precomputed kernel's values.")
    form = "LIBSVM's format" + ", kernel values" * precomputed
    return DataFile(X, y, rows, schema, summary(X, y, form, notes, "the label"))


def holds_gram_matrix(data: DataFile) -> bool:
    """Whether feature 0 holds serial numbers, whose columns make a symmetric matrix."""
    if data.schema.first_index or issparse(data.X) or len(data.X) < 2:
        return False
    serial = data.X[:, 0]
    if len(set(serial) & set(range(1, data.X.shape[1]))) < len(serial):
        return False
    gram = data.X[:, serial.astype(int)]
    return np.allclose(gram, gram.T, rtol=1e-4)


def parse(lines: list[str], first_row: int) -> tuple[csr_array, Vector, Indices]:
    """X with a column for each index from 0, the labels, and each sample's line."""
    kept = {row: text for row, text in enumerate(map(_content, lines), first_row) if text}
    rows, texts = np.array(list(kept)), list(kept.values())
    for row, text in kept.items():
        if max(map(float, LONG_INDEX.findall(text)), default=0) > LARGEST_INDEX:
            raise TooLargeError(
                f"Line {row} has a feature index past the limit of {LARGEST_INDEX:,}. Number the "
                "features 1, 2, 3 and so on."
            )
    if loaded := _load(texts):
        return csr_array(loaded[0]), loaded[1], rows
    # scikit-learn does not say which line it failed on.
    culprit = bisect_left(range(len(texts)), True, key=lambda n: not _load(texts[: n + 1]))
    raise InputError(
        f"Line {rows[culprit]} is not a number and then index:value pairs with rising indices. "
        "If the file is a table, give --sep. Only a precomputed kernel may have 0:?."
    )


def schema_of(X: csr_array) -> Schema:
    first = 0 if (X.indices == 0).any() else 1
    usual = np.flatnonzero(np.bincount(X.indices) > 0.9 * X.shape[0])
    reach = int(usual.max(initial=first - 1)) + 1 - first
    return Schema(X.shape[1] - first, first_index=first, usual_width=reach)


def require_match(X: csr_array, schema: Schema) -> None:
    """The format leaves zeros out, so only a feature that most rows have can be out of place."""
    own = schema_of(X)
    if any(column.levels for column in schema.columns if column.features):
        raise InputError("The model was trained on a table with text columns, so it needs one.")
    if own.first_index < schema.first_index:
        raise InputError(
            "The file numbers its features from 0, but the model's start at 1. If it holds kernel "
            "values, it needs a model with a precomputed kernel."
        )
    width = X.shape[1] - schema.first_index
    surplus = np.count_nonzero(np.diff(X[:, schema.first_index + schema.width :].indptr))
    too_wide = schema.usual_width and 2 * surplus > X.shape[0]
    if too_wide or (X.shape[0] >= ROWS_TO_JUDGE and width < schema.usual_width):
        raise InputError(f"The file has {width} features, but the model has {schema.width}.")


def _kernel_values(lines: list[str], first_row: int) -> tuple[csr_array, Vector, Indices]:
    """LIBSVM ignores the serial number, and takes the values by their place in the line."""
    layout = "A precomputed kernel needs `label 0:serial 1:value 2:value ...`, zeros included."
    for row, line in enumerate(lines, first_row):
        if _content(line) and not SERIAL.match(line):
            raise InputError(f"Line {row} has no serial number. {layout}")
    X, y, rows = parse([SERIAL.sub(r"\1", line) for line in lines], first_row)
    if (short := np.diff(X.indptr) < X.shape[1] - 1).any():
        raise InputError(f"Line {rows[short][0]} lacks some of {X.shape[1] - 1} values. {layout}")
    return X, y, rows


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def _load(texts: list[str]) -> tuple[csr_array, Vector] | None:
    try:
        return load_svmlight_file(io.BytesIO("\n".join(texts).encode()), zero_based=True)
    except (ValueError, OverflowError):
        return None
