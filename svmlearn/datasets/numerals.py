"""Which cells of a table are numbers, which are missing, and what the decimal mark is."""

import re
from collections.abc import Iterable

from svmlearn.errors import InputError

MISSING = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"])
NUMBER = re.compile(r"[-−+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
THOUSANDS = re.compile(r"[-−+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
ENOUGH_FRACTIONS = 1000


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    return NUMBER.fullmatch(cell) is not None


def value_of(cell: str, decimal: str) -> float | None:
    """The number in a cell, if it holds one with this decimal mark."""
    if not is_number(cell) or {".": ",", ",": "."}[decimal] in cell:
        return None
    return float(cell.replace(",", ".").replace("−", "-"))


def decimal_mark(cells: Iterable[str], separator: str) -> str:
    """The mark that most of the first fractions use."""
    votes, doubtful = {".": 0, ",": 0}, ""
    for cell in cells:
        mark = "," if "," in cell else "."
        if mark not in cell or not is_number(cell):
            continue
        votes[mark] += not THOUSANDS.fullmatch(cell)
        if votes[mark] == ENOUGH_FRACTIONS:
            break
        # A point can be a thousands separator only where semicolons suggest decimal commas.
        if not doubtful and (mark == "," or separator == ";"):
            doubtful = cell
    if doubtful and not any(votes.values()):
        mark = "," if "," in doubtful else "."
        raise InputError(
            f"{doubtful!r} may have a decimal mark or a thousands separator. Give "
            f'--decimal "{mark}" if it is a fraction; else save the file without such separators.'
        )
    return max(votes, key=votes.__getitem__)
