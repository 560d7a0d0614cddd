"""Read a user's file of samples, and say what was read."""

import unicodedata
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from svmlearn import validation
from svmlearn.arrays import Labels
from svmlearn.datasets import sparse_rows
from svmlearn.datasets.cells import SEPARATORS, Cells, find_table
from svmlearn.datasets.columns import Choice, describe_columns, match_columns
from svmlearn.datasets.encoding import drop_incomplete_rows, features, targets
from svmlearn.datasets.numerals import decimal_mark
from svmlearn.datasets.schema import Column, DataFile, Schema, listed
from svmlearn.errors import InputError

MOST_CLASSES = 20  # a column of whole numbers with more values than this is taken for a quantity


def read(
    path: str | PathLike[str],
    *,
    target: Choice | None = -1,
    drop_missing: bool = False,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    skip_rows: int = 0,
    header: bool | None = None,
    categorical: Sequence[Choice] = (),
    ignore: Sequence[Choice] = (),
    like: Schema | None = None,
) -> DataFile:
    """A CSV, TSV or LIBSVM data file, as `.X` and `.y`.

    The keywords are the command line's options, and errors spell them in that way. A column is a
    name or a place from 1. `like` is the `.schema` of an earlier file or of a loaded model: this
    file is then encoded as that one was, and its target is optional.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'--decimal is "." or ",", not {decimal!r}.')
    sep = {"tab": "\t", "\\t": "\t", "space": " "}.get(sep or "", sep)
    if sep is not None and (len(sep) != 1 or not sep.isascii() or sep in '"\r\n'):
        raise InputError(f"--sep is one character, tab or space, not {sep!r}.")
    skipped = validation.whole("--skip-rows", skip_rows, least=0)
    lines = _text(Path(path), encoding).split("\n")[skipped:]
    if not any(line.strip() for line in lines):
        raise InputError(f"{path} holds no data{' after the skipped rows' * bool(skipped)}.")
    if sep is None and sparse_rows.is_sparse_format(lines):
        if categorical or ignore or target not in (-1, None):
            raise InputError("In LIBSVM's format the label comes first, and no column is chosen.")
        return _sparse_file(lines, skipped + 1, drop_missing, like)

    known = [column.name for column in like.columns] if like and like.named else []
    cells = find_table(lines, skipped + 1, sep, header, known)
    if like is None:
        chosen = ([one] if isinstance(one, Choice) else one for one in (categorical, ignore))
        columns = describe_columns(cells, target, *chosen)
    else:
        columns = match_columns(cells, like, None if target == -1 else target)
    return _table_file(cells, columns, decimal, drop_missing, like)


def holds_classes(y: Labels) -> bool:
    """Whether a target is more likely a class than a quantity."""
    if y.dtype.kind == "U":
        return True
    count = len(np.unique(y))
    return count <= 2 or (count <= min(MOST_CLASSES, len(y) / 2) and bool((y == y.round()).all()))


def spelled(label: float | str) -> str:
    """A class or a prediction as it is printed: 3 and not 3.0."""
    return label if isinstance(label, str) else repr(float(label) + 0.0).removesuffix(".0")


def _text(path: Path, encoding: str) -> str:
    advice = "Save it as UTF-8 CSV, or give --encoding, such as cp1252 or utf-16."
    try:
        text = path.read_text(encoding=encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{path} is not {encoding} text. {advice}") from None
    except LookupError:
        raise InputError(f"There is no text encoding {encoding!r}. {advice}") from None
    if "\0" in text:
        raise InputError(f"{path} is not {encoding} text. {advice}")
    return unicodedata.normalize("NFC", text)


def _table_file(
    cells: Cells, columns: dict[int, Column], decimal: str | None, drop: bool, like: Schema | None
) -> DataFile:
    roles = ("feature",) if like else ("feature", "target")
    drop_incomplete_rows(cells, [j for j, c in columns.items() if c.role in roles], drop)
    numeric = [j for j, c in columns.items() if c.role != "ignored" and not c.levels]
    decimal = decimal or decimal_mark(cells.frame[numeric].to_numpy().flat, cells.separator)
    X, y, about_target = features(cells, columns, decimal), None, "No target."
    for j, column in columns.items():
        if column.role == "target" and (y := targets(cells, j, column, decimal)) is not None:
            about_target = _about_target(repr(cells.names[j]), y)
    if texts := [repr(c.name) for c in columns.values() if c.features and c.levels]:
        cells.notes.append(f"One-hot encoded: {listed(texts)}.")
    if unused := [repr(name) for j, name in cells.names.items() if j not in columns]:
        cells.notes.append(f"Not used by the model: {listed(unused)}.")
    if like is None and len(X) > MOST_CLASSES and (np.diff(X[:, 0]) == 1).all():
        first = next(c.name for c in columns.values() if c.features)
        cells.notes.append(f'{first!r} counts the rows. If it is no feature, --ignore "{first}".')
    form = f"separated by {SEPARATORS.get(cells.separator, repr(cells.separator))}"
    form += ", with decimal commas" * (decimal == ",") + ", no header" * (not cells.header)
    notes = f"Read {len(X)} rows and {X.shape[1]} features ({form}).", *cells.notes, about_target
    width = X.shape[1]
    schema = like or Schema(width, tuple(columns.values()), bool(cells.header), usual_width=width)
    return DataFile(X, y, cells.frame.index.to_numpy(), schema, notes)


def _sparse_file(lines: list[str], first_row: int, drop: bool, like: Schema | None) -> DataFile:
    X, y, rows = sparse_rows.parse(lines, first_row)
    complete, notes = np.isfinite(y + abs(X).sum(axis=1)), []
    if not complete.all():
        where = listed([*map(str, rows[~complete])])
        if not (drop and complete.any()):
            raise InputError(f"Lines with NaN or inf: {where}. Mend them, or give --drop-missing.")
        notes.append(f"Dropped for missing values: lines {where}.")
        X, y, rows = X[complete], y[complete], rows[complete]
    if like:
        sparse_rows.require_match(X, like)
    schema = like or sparse_rows.schema_of(X)
    X.resize(len(y), max(X.shape[1], schema.first_index + schema.width))
    X = validation.table("X", X[:, schema.first_index :])
    opening = f"Read {len(y)} rows and {X.shape[1]} features (LIBSVM's format)."
    return DataFile(X, y, rows, schema, (opening, *notes, _about_target("the label", y)))


def _about_target(name: str, y: Labels) -> str:
    if not holds_classes(y):
        return f"Target: {name}, numbers from {y.min():g} to {y.max():g}."
    counted = [
        f"{spelled(c)} ({n})" for c, n in zip(*np.unique(y, return_counts=True), strict=True)
    ]
    return f"Target: {name}, with the classes {listed(counted)}."
