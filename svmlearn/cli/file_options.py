"""The options that say how to read a data file."""

import argparse
from pathlib import Path
from typing import Any

from svmlearn import datasets
from svmlearn.datasets.schema import DataFile

NAMES = (
    "target",
    "categorical",
    "ignore",
    "drop_missing",
    "sep",
    "decimal",
    "encoding",
    "skip_rows",
    "header",
    "sheet",
)


def declare(parser: argparse.ArgumentParser, *, training: bool) -> None:
    add = parser.add_argument_group("reading FILE (CSV, TSV, .xlsx, ARFF or LIBSVM)").add_argument
    add("--target", metavar="COLUMN", help="a name, or a place from 1 (default: the last)")
    add("--drop-missing", action="store_true", default=None, help="leave out incomplete rows")
    if training:
        add("--scale", action="store_true", default=None, help="map each feature to [-1, 1]")
        add("--categorical", metavar="COLUMN", action="append", help="one-hot encode; may repeat")
        add("--ignore", metavar="COLUMN", action="append", help="leave out; may repeat")
    add("--sep", metavar="CHARACTER", help="or tab, or space (default: found from the file)")
    add("--decimal", metavar="MARK", help='"." or "," (default: found from the file)')
    add("--encoding", metavar="NAME", help="such as cp1252 or utf-16 (default: utf-8)")
    add("--skip-rows", metavar="N", type=int, help="lines to pass over at the top")
    add("--header", choices=["yes", "no"], help="whether the first row names the columns")
    add("--sheet", metavar="NAME", help="the worksheet, if a workbook has several")


def path(text: str) -> Path:
    """The shells of Windows leave a ~ to the program."""
    return Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)


def read(file: Path, options: argparse.Namespace, **defaults: Any) -> DataFile:
    given = {name: value for name in NAMES if (value := getattr(options, name, None)) is not None}
    return datasets.read(file, **defaults | given)
