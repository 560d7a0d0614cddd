"""Find the table in a text: its separator, its header, and what is not data. pandas parses it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import pandas as pd

from svmlearn.datasets.numerals import MISSING, is_number
from svmlearn.errors import InputError, TooLargeError

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
SAMPLED_ROWS = 200
MOST_CELLS = 20_000_000  # each is a Python string for a while
ROW_NAMES = re.compile(
    r"|Unnamed: 0(\.\d+)?|\.\.\.1"
)  # as R and pandas head them, even saved twice
TOTALS = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)


@dataclass
class Cells:
    """Stripped strings. Rows and columns are labelled by their place in the file, from 1."""

    frame: pd.DataFrame
    separator: str
    header: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> dict[int, str]:
        return {j: self.header.get(j) or f"column {j}" for j in self.frame.columns}


def find_table(
    lines: list[str], first_row: int, sep: str | None, header: bool | None, known: Collection[str]
) -> Cells:
    """`known` holds the names that a header is expected to have, if any are."""
    separator = sep or _separator(lines)
    cells = Cells(_parse(lines, first_row, separator), separator)
    title = _title_rows(cells.frame)
    cells.frame = _without_blanks(cells.frame.iloc[len(title) :])
    _require_even_rows(cells.frame, separator)
    if header is None:
        header = any(c in known and not is_number(c) for c in cells.frame.iloc[0]) or _has_header(
            cells.frame
        )
    if title and not header and any(map(is_number, title)):
        raise InputError(
            f"Row {first_row} has too few values to be a sample. If it is a title, give "
            f"--skip-rows {cells.frame.index[0] - 1}."
        )
    if title:
        cells.notes.append(f"Skipped the title above row {cells.frame.index[0]}.")
    if header:
        _take_header(cells)
    if cells.frame.empty:
        raise InputError("The file has a header, but no rows of data.")
    _refuse_totals(cells.frame)
    return cells


def _separator(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of pieces. Spaces are the last resort."""
    sample = [line.strip(" ")[:100_000] for line in lines if line.strip()][:SAMPLED_ROWS]

    def agreement(separator: str) -> float:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        share = max(widths.values(), default=0) / len(sample)
        return min(share, 0.3) if separator == " " else share

    try:
        return max(SEPARATORS, key=agreement)
    except csv.Error:
        raise InputError("A quotation mark is opened and never closed.") from None


def _parse(lines: list[str], first_row: int, separator: str) -> pd.DataFrame:
    spaced = separator == " "
    width = max(len(line.split()) if spaced else line.count(separator) + 1 for line in lines)
    if width * len(lines) > MOST_CELLS:
        raise TooLargeError(
            f"{len(lines)} rows of up to {width} values are past the limit of {MOST_CELLS:,} "
            "cells. Use LIBSVM's format, or load the data yourself in Python."
        )
    try:
        frame = pd.read_csv(
            io.StringIO("\n".join(lines)),
            sep=r"\s+" if spaced else separator,
            names=range(1, width + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="c",
        )
    except pd.errors.ParserError as cause:
        raise InputError(f"Check the quotation marks and --sep. pandas reports: {cause}") from None
    frame.index += first_row
    frame = _without_blanks(frame.map(str.strip))
    if frame.empty:
        raise InputError("The file holds no data.")
    return frame


def _without_blanks(frame: pd.DataFrame) -> pd.DataFrame:
    filled = frame != ""
    return frame.loc[filled.any(axis=1), filled.any(axis=0)]


def _title_rows(frame: pd.DataFrame) -> list[str]:
    """The first cell of each leading row that is much emptier than the table, or a comment."""
    filled = (frame.iloc[:SAMPLED_ROWS] != "").sum(axis=1)
    title, usual = [], filled.mode().max()
    for row, count in filled.iloc[:-1].items():
        first = next(cell for cell in frame.loc[row] if cell)
        # R's write.table gives the row names no heading, so a header may be one short.
        if not (count <= usual / 2 or (first.startswith("#") and count < usual - 1)):
            break
        title.append(first)
    return title


def _require_even_rows(frame: pd.DataFrame, separator: str) -> None:
    """A last column that hardly any row reaches comes from a stray separator."""
    reached = frame.iloc[:, -1] != ""
    if len(frame) > 2 and reached.mean() < 0.5 and not reached.iloc[0]:
        name = SEPARATORS.get(separator, repr(separator))
        raise InputError(
            f"Row {reached.idxmax()} has more values than most. Look there for a decimal comma "
            f"or text without quotes, or give --sep if the values are not separated by {name}."
        )


def _refuse_totals(frame: pd.DataFrame) -> None:
    first = frame.iloc[:, 0]
    if TOTALS.fullmatch(first.iloc[-1]) and len(frame) > 2 and (first == first.iloc[-1]).sum() == 1:
        raise InputError(f"Row {frame.index[-1]} ({first.iloc[-1]!r}) is no sample. Delete it.")


def _has_header(frame: pd.DataFrame) -> bool:
    """Each column votes on whether its first cell is like the rest."""
    first, rest = frame.iloc[0], frame.iloc[1:SAMPLED_ROWS]
    headings, values, rare, common = (list[str]() for _ in range(4))
    for j, cell in first.items():
        below = Counter(other for other in rest[j] if other not in MISSING)
        if cell in MISSING:
            continue
        if 2 * sum(map(is_number, below.elements())) > below.total():
            (values if is_number(cell) else headings).append(cell)
        elif cell in below:
            common.append(cell)
        elif below.total() >= 10 and min(below.values()) > 1 and (frame[j] == cell).sum() == 1:
            rare.append(cell)
    # pandas heads unnamed columns 0, 1, 2, …
    numbers = [*filter(is_number, first)]
    if len(numbers) >= 3 - (first.iloc[0] == "") and numbers == [*map(str, range(len(numbers)))]:
        return True
    if not values and len(headings) > len(common):
        return True
    like, unlike = values + common, headings + rare
    if like and unlike:
        raise InputError(
            f"Row {frame.index[0]} may be a header ({unlike[0]!r}) or a sample ({like[0]!r}). "
            "Give --header yes or --header no, or --skip-rows if it is a title."
        )
    return bool(unlike) or not (like or any(map(is_number, first)))


def _take_header(cells: Cells) -> None:
    names, frame = cells.frame.iloc[0].tolist(), cells.frame.iloc[1:]
    if names[-1] == "" and all(names[:-1]) and frame.iloc[:, 0].is_unique:
        names = ["", *names[:-1]]  # as R's write.table leaves them
    cells.header = dict(zip(frame.columns, names, strict=True))
    while len(frame.columns) > 1 and ROW_NAMES.fullmatch(cells.header[frame.columns[0]]):
        cells.notes.append(f"Column {frame.columns[0]} holds row names, and is not a feature.")
        frame = frame.iloc[:, 1:]
    cells.frame = frame
    name, count = Counter(cells.names.values()).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are called {name!r}. Give each a name of its own.")
