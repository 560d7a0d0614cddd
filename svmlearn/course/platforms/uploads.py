"""The roster with the marks filled in, as its platform takes it back."""

import csv
import io
from collections.abc import Mapping

from svmlearn.course.platforms.rosters import MOODLE, Roster
from svmlearn.course.spreadsheets import encoded, inert, number_in, revived, tidy

ADDED = ["total", "max_total"]


def filled_in(roster: Roster, totals: Mapping[str, tuple[float, float]]) -> bytes:
    """`totals` has points and their maximum, by people's keys. Other rows stay as they are."""
    rows = [[_as_text(cell) for cell in row] for row in roster.table]
    columns = [roster.column]
    if not roster.platform:
        rows[0] += [title for title in ADDED if title not in rows[0]]
        rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
        columns = [rows[0].index(title) for title in ADDED]
    # Moodle reads a decimal point in every language. Other files keep the mark that they came with.
    has_commas = roster.platform != MOODLE and (
        "," in roster.maximum or (roster.separator == ";" and "." not in roster.maximum)
    )
    for person in (person for person in roster.people if person.key in totals):
        total = totals[person.key]
        values = [f"{_scaled(*total, roster):.2f}"] if roster.platform else map(tidy, total)
        for column, value in zip(columns, map(str, values), strict=True):
            rows[person.row][column] = value.replace(".", ",") if has_commas else value
    text = io.StringIO()
    csv.writer(text, delimiter=roster.separator).writerows(rows)
    return encoded(text.getvalue())


def _scaled(points: float, maximum: float, roster: Roster) -> float:
    if not ((wanted := number_in(roster.maximum)) and maximum):
        return points
    share = points / maximum
    return wanted * (min(share, 1) if roster.platform == MOODLE else share)  # It refuses more.


def _as_text(cell: str) -> str:
    is_harmless = cell.strip() == "-" or number_in(cell) is not None or cell != revived(cell)
    return cell if is_harmless else inert(cell)
