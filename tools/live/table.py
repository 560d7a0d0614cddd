"""A small table for the playground. `datasets.read` cannot serve here, because it needs pandas."""

import csv
import io
import math
from dataclasses import dataclass
from typing import Any, Self

from svmlearn.datasets.numerals import MISSING, decimal_mark, is_number, value_of
from svmlearn.errors import InputError
from svmlearn.explorers.own_data import shortened
from tools.live.playground import MOST_ROWS

MOST_COLUMNS = 100


@dataclass(frozen=True)
class Table:
    names: list[str]
    rows: dict[int, list[str]]  # by their line in the text
    separator: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if "\ufffd" in text or "\0" in text:
            raise InputError("This is not UTF-8 text. Save the table as “CSV UTF-8”, or paste it.")
        last_line = text.rstrip().splitlines()[-1] if text.strip() else ""
        separator = next((mark for mark in "\t;," if mark in last_line), " ")
        rows = _rows(text, separator)
        first, *others = rows.values()
        columns = range(len(first))
        numeric = [j for j in columns if any(is_number(row[j]) for row in others)]
        unlike = [j for j in numeric if not is_number(first[j]) and first[j] not in MISSING]
        counted = len(first) > 2 and first == [*map(str, columns)]  # as pandas heads its columns
        if not (unlike or counted):
            return cls([f"column {j + 1}" for j in columns], rows, separator)
        if unlike and any(is_number(first[j]) for j in numeric):
            raise InputError(
                f"The first row may be a header ({first[unlike[0]]!r}) or a sample. "
                "Give every column a name that is no number, or correct that value."
            )
        del rows[min(rows)]
        start = int(first[0] in ("", "Unnamed: 0"))  # R and pandas save the rows' names there.
        names = [shortened(first[j]) or f"column {j + 1}" for j in columns[start:]]
        return cls(names, {line: row[start:] for line, row in rows.items()}, separator)

    def usual_choice(self) -> list[int]:
        """Two features and the class, if a column looks like one. Otherwise x and y."""
        values = [set(column) - MISSING for column in zip(*self.rows.values(), strict=True)]
        last = len(values) - 1
        numeric = [j for j, cells in enumerate(values) if any(map(is_number, cells))]
        texts = [j for j, cells in enumerate(values) if j not in numeric and len(cells) > 1]
        two_valued = [j for j in (*texts, last) if len(values[j]) == 2]
        for label in [*two_valued[-1:], *({last} & {*texts})]:
            if len(features := [j for j in numeric if j != label]) > 1:
                return [*features[:2], label]
        return [numeric[0], numeric[-1]] if len(numeric) > 1 else [0, last]

    def columns(self, chosen: list[int]) -> list[list[Any]]:
        """The numbers of two columns, and the labels of a third if there is one."""
        if len(self.rows) > MOST_ROWS:
            raise InputError(
                f"The table has {len(self.rows):,} rows, and {MOST_ROWS} is the limit."
            )
        if len(set(chosen)) < len(chosen):
            raise InputError("Each axis, and the class, needs a column of its own.")
        for line, row in self.rows.items():
            if gaps := [self.names[j] for j in chosen if row[j] in MISSING]:
                raise InputError(
                    f"Line {line} has no value for {gaps[0]!r}. Add it, or delete the line."
                )
        cells = [row[j] for row in self.rows.values() for j in chosen]
        try:
            decimal = decimal_mark(cells, self.separator)
        except InputError as doubt:
            cause = str(doubt).partition(". ")[0]
            raise InputError(
                f"{cause}. Use decimal points, and commas between the columns."
            ) from None
        return [self._numbers(j, decimal) for j in chosen[:2]] + [
            self._labels(j, decimal) for j in chosen[2:]
        ]

    def _numbers(self, j: int, decimal: str) -> list[float]:
        numbers = []
        for line, row in self.rows.items():
            if (number := value_of(row[j], decimal)) is None or not math.isfinite(number):
                cell = shortened(row[j])
                raise InputError(f"Line {line}, {self.names[j]!r}: {cell!r} is not a number.")
            numbers.append(number)
        return numbers

    def _labels(self, j: int, decimal: str) -> list[Any]:
        """As numbers where they are numbers, so that 1, 1.0 and +1 are one class."""
        labels: list[Any] = [row[j] for row in self.rows.values()]
        labels = self._numbers(j, decimal) if all(map(is_number, labels)) else labels
        if len(classes := sorted(set(labels))) != 2:
            some = ", ".join(repr(shortened(name)) for name in classes[:4]) + ", …" * (
                len(classes) > 4
            )
            raise InputError(f"There must be two classes, and {self.names[j]!r} has {some}.")
        return labels


def _rows(text: str, separator: str) -> dict[int, list[str]]:
    """Without empty rows and columns, which spreadsheets add."""
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        numbered = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        raise InputError(f"Check the quotation marks up to line {reader.line_num}.") from None
    rows = {line: row for line, row in numbered if any(row)}
    if len(rows) < 2:
        raise InputError("The table needs at least two rows.")
    reach = {line: max(j for j, cell in enumerate(row) if cell) + 1 for line, row in rows.items()}
    width = reach[min(rows)]
    if not 2 <= width <= MOST_COLUMNS:
        raise InputError(
            f"The table must have 2 to {MOST_COLUMNS} columns, separated by commas, semicolons, "
            f"tabs or spaces. Its first row has {width}. Delete any title above the table."
        )
    if long := [line for line in rows if reach[line] > width]:
        raise InputError(
            f"Line {long[0]} has {reach[long[0]]} values, but the first row has {width}."
        )
    rows = {line: (row + [""] * width)[:width] for line, row in rows.items()}
    used = [j for j in range(width) if any(row[j] for row in rows.values())]
    return {line: [row[j] for j in used] for line, row in rows.items()}
