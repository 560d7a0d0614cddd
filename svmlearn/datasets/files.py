"""Read a user's file of samples, and say what was read."""

import csv
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from pandas.errors import ParserError

from svmlearn import validation
from svmlearn.datasets import sources, sparse_rows
from svmlearn.datasets.cells import encode
from svmlearn.datasets.columns import Choice, match_columns, new_columns, places_of
from svmlearn.datasets.layout import find_table
from svmlearn.datasets.schema import DataFile, Schema, holds_classes, spelled
from svmlearn.errors import InputError

__all__ = ["holds_classes", "read", "spelled"]


def read(
    path: str | PathLike[str],
    *,
    target: Choice | None = -1,
    drop_missing: bool = False,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    skip_rows: int = 0,
    header: bool | str | None = None,
    categorical: Sequence[Choice] = (),
    ignore: Sequence[Choice] = (),
    sheet: str | None = None,
    like: Schema | None = None,
    precomputed: bool = False,
) -> DataFile:
    """A CSV, TSV, .xlsx, ARFF or LIBSVM data file, which may be compressed, as `.X` and `.y`.

    The keywords are the command line's options, and errors spell them in that way. A column is a
    name or a place from 1. `like` is the `.schema` of an earlier file or of a loaded model: this
    file is then encoded as that one was, and its target is optional. `precomputed` reads LIBSVM's
    rows of kernel values, without their serial numbers.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f'--decimal is "." or ",", not {decimal!r}.')
    sep = {"tab": "\t", "\\t": "\t", "space": " "}.get(sep or "", sep)
    if sep is not None and (len(sep) != 1 or not sep.isascii() or sep in '"\r\n'):
        raise InputError(f"--sep is one character, tab or space, not {sep!r}.")
    if isinstance(header, str):
        if header not in ("yes", "no"):
            raise InputError(f"--header is yes or no, not {header!r}.")
        header = header == "yes"
    first_row, form = validation.whole("--skip-rows", skip_rows, least=0) + 1, ""
    categorical, ignore = ([x] if isinstance(x, Choice) else x for x in (categorical, ignore))
    text, is_workbook = sources.text_of(Path(path), encoding, sheet)
    lines = text.split("\n")[first_row - 1 :]
    if not any(map(str.strip, lines)):
        raise InputError(f"{path} holds no data{' after the skipped rows' * (first_row > 1)}.")
    opening = next((line for line in lines if line.strip()[:1] not in "%"), "")
    if is_workbook:
        sep, form = ",", "a worksheet"
    elif re.match(r"\s*@(relation|attribute)\s", opening, re.IGNORECASE):
        text, nominal = sources.from_arff("\n".join(lines))
        lines, categorical = text.split("\n"), [*categorical, *nominal]
        first_row, sep, header, form = 0, ",", True, "ARFF"
    if precomputed or (sep is None and sparse_rows.is_sparse_format(lines)):
        if categorical or ignore or target not in (-1, None):
            raise InputError("In LIBSVM's format the label comes first, and no column is chosen.")
        return sparse_rows.read(lines, first_row, drop_missing, like, precomputed)
    try:
        table = find_table(lines, first_row, sep, header, like)
        table.form = form
        if like:
            columns = match_columns(table, like, None if target == -1 else target)
        else:
            columns = new_columns(table, target, ignore)
        coded = set() if like else places_of(table, categorical)
        return encode(table, columns, coded, decimal, drop_missing, like)
    except (csv.Error, ParserError) as cause:
        raise InputError(f"Check the quotation marks and --sep ({cause}).") from None
