"""Which cells of a table are numbers, which are missing, and what the decimal mark is."""

import re
from collections.abc import Iterable

from svmlearn.errors import InputError

MISSING = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"])
NUMBER = re.compile(r"[-−+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
THOUSANDS = re.compile(r"[-−+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
NEARLY_A_NUMBER = re.compile(
    r"(\W|[A-Z]{3} )*[0-9].*"
)  # an amount, a measure with its unit, a date


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    return NUMBER.fullmatch(cell) is not None


def value_of(cell: str, decimal: str) -> float | None:
    """The number in a cell, if it holds one with this decimal mark."""
    if not is_number(cell) or {".": ",", ",": "."}[decimal] in cell:
        return None
    return float(cell.replace(",", ".").replace("−", "-"))


def decimal_mark(cells: Iterable[str], separator: str) -> str:
    """The mark that most of the fractions use."""
    numbers = [cell for cell in cells if is_number(cell)]
    with_mark = {mark: [cell for cell in numbers if mark in cell] for mark in ".,"}
    clear = {
        mark: sum(not THOUSANDS.fullmatch(cell) for cell in found)
        for mark, found in with_mark.items()
    }
    # A point can be a thousands separator only where semicolons suggest decimal commas.
    doubtful = with_mark[","] + with_mark["."] * (separator == ";")
    if doubtful and not any(clear.values()):
        mark = "," if "," in doubtful[0] else "."
        raise InputError(
            f"{doubtful[0]!r} may have a decimal mark or a thousands separator. Give "
            f'--decimal "{mark}" if it is a fraction; else save the file without such separators.'
        )
    return max(clear, key=clear.__getitem__)
