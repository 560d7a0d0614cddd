"""Find the table in a text from its first rows: the separator, the title and the samples."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, pairwise, zip_longest
from statistics import multimode

import pandas as pd

from svmlearn.datasets.header import column_names, has_header
from svmlearn.datasets.numerals import is_number
from svmlearn.datasets.schema import Schema, listed
from svmlearn.errors import InputError, TooLargeError

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
SAMPLED_ROWS = 200
MOST_CELLS = 20_000_000
TOTALS = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)


@dataclass
class Table:
    """Rows and columns go by their place in the file, from 1."""

    separator: str
    rows: dict[int, str]  # the text of each sample
    names: dict[int, str] = field(default_factory=dict)  # without row names and empty columns
    named: bool = False  # whether those came from a header
    empty: list[int] = field(default_factory=list)  # the columns that hold nothing
    notes: list[str] = field(default_factory=list)
    form: str = ""  # of the file, if that was not text with separators

    def split(self, text: str) -> list[str]:
        cells = next(csv.reader([text], delimiter=self.separator, skipinitialspace=True))
        return [cell.strip() for cell in cells]

    def top(self) -> pd.DataFrame:
        """The first rows as text, without the columns that are empty there."""
        rows = [*islice(self.rows, SAMPLED_ROWS)]
        columns = [*zip_longest(*(self.split(self.rows[i]) for i in rows), fillvalue="")]
        cells = pd.DataFrame(columns, range(1, len(columns) + 1), rows, dtype=object).T
        return cells.loc[:, cells.to_numpy(bool).any(axis=0)]

    def rows_with(self, cell: str) -> list[int]:
        """The rows that hold this cell."""
        return [i for i, text in self.rows.items() if cell in text and cell in self.split(text)]


def find_table(
    lines: list[str], first_row: int, sep: str | None, header: bool | None, like: Schema | None
) -> Table:
    sep = sep or _separator(lines)
    table = Table(sep, _rows(_between_spaces(lines) if sep == " " else lines, first_row, sep))
    title = _take_title(table)
    top = table.top()
    if top.empty:
        raise InputError("The file holds no data.")
    if len(table.rows) * top.shape[1] > MOST_CELLS:
        raise TooLargeError(
            f"{len(table.rows)} rows of {top.shape[1]} values are past the limit of {MOST_CELLS:,} "
            "cells. Use LIBSVM's format, or load the data yourself in Python."
        )
    _refuse_stray_rows(table, top)
    row, line = next(iter(table.rows.items()))
    table.named = has_header(top, like, table.rows_with) if header is None else header
    if not table.named and any(map(is_number, title)):
        raise InputError(
            f"Row {first_row} has too few values to be a sample. If it is a title, give "
            f"--skip-rows {row - 1}."
        )
    if title:
        table.notes.append(f"Skipped the title above row {row}.")
    if table.named:
        _take_header(table)
        table.names = column_names(top, line, sep)
        row_names = [j for j in top if j not in table.names]
        table.notes += [f"Column {j} holds row names, and is not a feature." for j in row_names]
    else:
        table.names = {j: f"column {j}" for j in top}
        table.empty = [j for j, _ in enumerate(table.split(line), 1) if j not in top]
    if table.empty:
        table.notes.append(f"Skipped as empty: column {listed(table.empty)}.")
    return table


def _separator(lines: list[str]) -> str:
    """The one that cuts most rows into the same number of pieces. Spaces are the last resort."""
    sample = [line.strip(" ")[:100_000] for line in islice(filter(str.strip, lines), SAMPLED_ROWS)]

    def agreement(sep: str) -> float:
        rows = csv.reader(sample, delimiter=sep, skipinitialspace=True)
        share = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        return min(share, 0.3 * len(sample)) if sep == " " else share

    return max(SEPARATORS, key=agreement)


def _between_spaces(lines: list[str]) -> list[str]:
    """Without the "#" before np.savetxt's header or a comment, which would count as a column."""
    lines = [line.replace("\t", " ").strip() for line in lines]
    width = next((len(line.split()) for line in reversed(lines) if line[:1] not in "#"), 0)
    for i, line in enumerate(lines):
        if line.startswith("# ") and (words := len(line.split()) - 1) >= width:
            lines[i] = line[2:] if words == width else ""
    return lines


def _rows(lines: list[str], first_row: int, sep: str) -> dict[int, str]:
    """The rows that are not blank. A quoted cell may span lines."""
    if any(line.count('"') % 2 for line in lines):
        reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
        ends = [0, *(reader.line_num for _ in reader)]
        lines = ["\n".join(lines[start:end]) for start, end in pairwise(ends)]
    blank = f'{sep} \t\f\v\xa0\u3000"'
    return {i: text for i, text in enumerate(lines, first_row) if text.strip(blank)}


def _take_title(table: Table) -> list[str]:
    """Remove the leading rows that are much emptier, or comments. Give each one's first cell."""
    top = table.top()
    rows = [[*filter(None, cells)] for cells in top.to_numpy()]
    title, usual = [], max(multimode(map(len, rows)), default=0)
    for row, cells in zip(top.index, rows[:-1], strict=False):
        first = cells[0] if cells else ""
        # R's write.table gives the row names no heading, so a header may be one short.
        if len(cells) > usual / 2 and not (first.startswith("#") and len(cells) < usual - 1):
            break
        title.append(first)
        del table.rows[row]
    return title


def _refuse_stray_rows(table: Table, top: pd.DataFrame) -> None:
    """A value where neither the first row nor most others have one, or a last row of totals."""
    sep, reached = table.separator, top.iloc[:, -1] != ""
    width = top.columns[-1] - (reached.mean() < 0.5 and not reached.iloc[0])
    gaps = [j - 1 for j in range(1, width) if j not in top]
    for row, text in table.rows.items():
        cells = table.split(text) if gaps or text.rstrip(sep).count(sep) >= width else []
        if any(cells[width:]) or any(cells[j] for j in gaps if j < len(cells)):
            raise InputError(
                f"Row {row} has more values than most. Look there for a decimal comma or text "
                "without quotes, or give --sep."
            )
    row = max(table.rows)
    last = next(filter(None, table.split(table.rows[row])[: top.columns[0]]), "")
    if TOTALS.fullmatch(last) and len(top) > 2 and table.rows_with(last) == [row]:
        raise InputError(f"Row {row} ({last!r}) is no sample. Delete it.")


def _take_header(table: Table) -> None:
    """Remove it from the rows. Joined files have it again, perhaps in another order or case."""
    header = {*table.split(table.rows.pop(next(iter(table.rows))).casefold())} - {""}
    if not table.rows:
        raise InputError("The file has a header, but no rows of data.")
    clue = max((name for name in header if not is_number(name)), key=len, default="\0")
    for row, text in table.rows.items():
        if clue in text.casefold() and {*table.split(text.casefold())} - {""} == header:
            raise InputError(
                f"Row {row} repeats the header. Delete it if the columns below it are in the "
                "same order, or give --header no if it is a sample."
            )
