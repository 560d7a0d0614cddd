"""The data format of LIBSVM and SVMlight: `label index:value …`. scikit-learn parses it."""

import io
import re
from bisect import bisect_left

import numpy as np
from scipy.sparse import csr_array
from sklearn.datasets import load_svmlight_file

from svmlearn.arrays import Indices, Vector
from svmlearn.datasets.schema import Schema
from svmlearn.errors import InputError, TooLargeError

LARGEST_INDEX = 5_000_000  # a linear model holds a number for every index up to the largest
LINE = re.compile(r"\s*[^\s;]+(\s+qid:\d+)?\s+-?\d+:[^\s;]*(\s|$)")
LONG_INDEX = re.compile(r"\s(\d{7,}):")
ROWS_TO_JUDGE = 20  # so many cannot all lack a usual feature by chance


def is_sparse_format(lines: list[str]) -> bool:
    sample = [line for line in lines[:50] if _content(line)]
    return 2 * sum(bool(LINE.match(line)) for line in sample) >= max(len(sample), 1)


def parse(lines: list[str], first_row: int) -> tuple[csr_array, Vector, Indices]:
    """X with a column for each index from 0, the labels, and each sample's line."""
    kept = {row: text for row, text in enumerate(map(_content, lines), first_row) if text}
    rows, texts = np.array(list(kept)), list(kept.values())
    for row, text in kept.items():
        for index in LONG_INDEX.findall(text):
            if float(index) > LARGEST_INDEX:
                raise TooLargeError(
                    f"Line {row} has the feature index {index[:20]}, and the limit is "
                    f"{LARGEST_INDEX:,}. Number the features 1, 2, 3 and so on."
                )
    if isinstance(loaded := _load(texts), Exception):
        culprit = bisect_left(range(len(texts)), True, key=lambda n: _fails(texts[: n + 1]))
        raise InputError(
            f"Line {rows[culprit]} is not a number and then index:value pairs with rising "
            f"indices ({str(_load([texts[culprit]]))[:100]})."
        )
    return csr_array(loaded[0]), loaded[1], rows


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
        raise InputError("The file numbers its features from 0, but the model's start at 1.")
    width = X.shape[1] - schema.first_index
    surplus = np.count_nonzero(np.diff(X[:, schema.first_index + schema.width :].indptr))
    too_wide = schema.usual_width and 2 * surplus > X.shape[0]
    if too_wide or (X.shape[0] >= ROWS_TO_JUDGE and width < schema.usual_width):
        raise InputError(f"The file has {width} features, but the model has {schema.width}.")


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def _load(texts: list[str]) -> tuple[csr_array, Vector] | Exception:
    try:
        return load_svmlight_file(io.BytesIO("\n".join(texts).encode()), zero_based=True)
    except (ValueError, OverflowError) as failure:
        return failure


def _fails(texts: list[str]) -> bool:
    return isinstance(_load(texts), Exception)
