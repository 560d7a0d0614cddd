"""Whether the first row of a table is a header, and which name belongs to which column."""

import re
from collections import Counter
from collections.abc import Callable

import pandas as pd

from svmlearn.datasets.numerals import MISSING, is_number, value_of
from svmlearn.datasets.schema import Schema
from svmlearn.errors import InputError

ROW_NAMES = re.compile(r"|Unnamed: 0(\.\d+)?|\.\.\.1")  # as R and pandas head them, saved twice too


def has_header(
    top: pd.DataFrame, like: Schema | None, rows_with: Callable[[str], list[int]]
) -> bool:
    """A header is unlike the rest: it has text above numbers, or a text that no sample has."""
    rows = top.to_numpy()
    first, numbers = rows[0], [*filter(is_number, rows[0])]
    words = {*first} - {*numbers} - MISSING
    if like and like.named and words & {column.name for column in like.columns}:
        return True
    if like and words and words <= {level for column in like.columns for level in column.levels}:
        return False
    if len(numbers) >= 3 - (first[0] == "") and numbers == [*map(str, range(len(numbers)))]:
        return True  # pandas heads unnamed columns 0, 1, 2, …
    # Copies of the first row may be the headers of joined files, unless two are neighbours.
    copies = (rows == first).all(axis=1)
    rest = rows[1:] if numbers or (copies[1:] & copies[:-1]).any() else rows[~copies]
    headings, new, usual = list[str](), list[str](), list[str]()
    for cell, column in zip(first, rest.T, strict=True):
        below = [other for other in column if other not in MISSING]
        if cell in MISSING:
            continue
        if 2 * sum(map(is_number, below)) > len(below):
            (usual if is_number(cell) else headings).append(cell)
        elif cell in below:
            usual.append(cell)
        elif len(below) >= 10 and min(Counter(below).values()) > 1:
            new.append(cell)
    if len(headings) > len(usual) and not any(map(is_number, usual)):
        return True
    unlike = headings + [cell for cell in new if len(rows_with(cell)) == 1]
    if usual and unlike:
        raise InputError(
            f"Row {top.index[0]} may be a header ({unlike[0]!r}) or a sample ({usual[0]!r}). "
            "Give --header yes or --header no, or --skip-rows if it is a title."
        )
    return bool(unlike) or not (usual or numbers)


def column_names(top: pd.DataFrame, line: str, sep: str) -> dict[int, str]:
    """Each column's name in the header, whose text is `line`. Row names are left out."""
    places, names, first = [*top], [*top.iloc[0]], top.iloc[1:, 0]
    # Fractions in no order are measurements, unless R wrote the file, which puts names in quotes.
    numbers = [value_of(cell.replace(",", "."), ".") or 0 for cell in first]
    unordered, fractions = numbers != sorted(numbers), any(x % 1 for x in numbers)
    measured = unordered and fractions and not line.startswith('"')
    if not names[-1] and all(names[:-1]) and first.is_unique:
        if measured or ((unordered or fractions) and line.rstrip('" ').endswith(sep)):
            raise InputError(
                "The header has a name too few. Name the last column, or move the names one to the "
                "right if the first column holds row names."
            )
        names = ["", *names[:-1]]  # as R's write.table leaves them
    while len(names) > 1 and ROW_NAMES.fullmatch(names[0]) and not measured:
        places, names = places[1:], names[1:]
    found = {j: name or f"column {j}" for j, name in zip(places, names, strict=True)}
    name, count = Counter(found.values()).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are called {name!r}. Give each a name of its own.")
    return found
