"""CSV files that people open in a spreadsheet: read as it saves them, and written so that text
stays text. The csv module does the parsing, because a message must name the line at fault."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from svmlearn.datasets.numerals import value_of
from svmlearn.errors import InputError

LARGEST = 20_000_000  # bytes
MOST_FAULTS = 20  # in one message
SAVE_AS = 'In a spreadsheet, choose Save As and then "CSV UTF-8".'
FORMULA = re.compile(r"'*\s*[-=+@]")


class TableError(InputError):
    """All that is wrong with some tables, a line for each fault."""

    def __init__(self, faults: Sequence[str]) -> None:
        more = [f"There are {len(faults) - MOST_FAULTS} more."] if faults[MOST_FAULTS:] else []
        super().__init__(*faults[:MOST_FAULTS], *more, "Nothing was written.")

    def __str__(self) -> str:
        return "\n".join(self.args)


@dataclass(frozen=True)
class Table:
    name: str
    separator: str
    rows: list[list[str]]  # the header too, but no empty rows
    places: list[str]  # of each row, for messages

    def column(self, *titles: str) -> int | None:
        """The first of these titles that the header has, whatever its case and punctuation."""
        header = [_letters(title) for title in self.rows[0]]
        return next((header.index(t) for t in map(_letters, titles) if t in header), None)


def read_table(path: Path) -> Table:
    if path.stat().st_size > LARGEST:
        raise InputError(f"{path.name} is past the limit of {LARGEST // 10**6} MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError(f"{path.name} is not CSV in the UTF-8 encoding. {SAVE_AS}") from None
    if "\0" in text:
        raise InputError(f"{path.name} is not CSV in the UTF-8 encoding. {SAVE_AS}")
    text = re.sub(r"\Asep=.\n", "\n", text)  # Excel's hint
    header = re.sub(r'"[^"]*"', "", text.lstrip().partition("\n")[0])
    separator = max(",;\t", key=header.count)
    csv.field_size_limit(LARGEST)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    rows, places, line = [], [], 1
    try:
        for number, row in enumerate(reader, 1):
            if any(map(str.strip, row)):
                rows.append(row)
                in_sheet = f" (row {number} in a spreadsheet)" if number != line else ""
                places.append(f"{path.name}, line {line}{in_sheet}")
            line = reader.line_num + 1
    except csv.Error as cause:
        raise InputError(
            f"{path.name}, line {line}: check the quotation marks ({cause})."
        ) from None
    if not rows:
        raise InputError(f"{path.name} is empty.")
    return Table(path.name, separator, rows, places)


def number_in(cell: str) -> float | None:
    """With either decimal mark. Points never run into thousands, so 7,5 can only be 7.5."""
    value = value_of(revived(cell).strip(), "," if "," in cell else ".")
    return value if value is not None and math.isfinite(value) else None


def tidy(number: float) -> float:
    """Without the rounding errors of a sum, and without a trailing .0."""
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded


def inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def revived(cell: str) -> str:
    """The inverse of `inert`."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def table_bytes(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """Text is quoted, so that no choice of separator can split a formula out of it."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return encoded(text.getvalue())


def encoded(text: str) -> bytes:
    """Excel needs the byte-order mark in order to read accents."""
    return text.encode("utf-8-sig", errors="replace")


def _cell(value: str | float | None) -> str | float:
    return "" if value is None else inert(value) if isinstance(value, str) else tidy(value)


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())
