"""Read a list of the class: Moodle's grading worksheet, Canvas's gradebook, or any other table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from svmlearn.course.spreadsheets import Table, TableError, number_in, read_table, revived
from svmlearn.errors import InputError

MOODLE, CANVAS, GRADESCOPE = "Moodle", "Canvas", "Gradescope"
NAME = ("full name", "name", "student", "student name", "names", "students")
FIRST_NAME = ("first name", "given name", "forename", "first", "vorname", "prénom")
LAST_NAME = ("last name", "surname", "family name", "last", "nachname", "nom")
NUMBERS = ("id", "sid", "student id", "id number", "student number", "username", "login")
HEADER_WITHIN = 10  # rows, in which a header below a title is looked for
ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
PARTICIPANT = re.compile(r"(\D{3,})(\d+)")
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


@dataclass
class Person:
    key: str  # the same in every copy of the roster
    name: str
    email: str = ""
    numbers: list[str] = field(default_factory=list)  # a student number, a login and the like
    row: int = 0  # in the roster's table

    @classmethod
    def called(cls, name: str, email: str, numbers: list[str], row: int = 0) -> "Person":
        key = email.casefold() or " ".join(numbers) or name
        return cls(key, name or email or key, email, numbers, row)


@dataclass
class Roster:
    file: str
    table: list[list[str]]
    people: list[Person]
    separator: str = ","
    platform: str = ""
    column: int = 0  # of the platform's grade
    maximum: str = ""  # of that grade, as the platform wrote it


def read_roster(path: Path, column: str = "") -> Roster:
    """`column` is the title or the number of the assignment in a Canvas gradebook."""
    table = _rectangular(read_table(path))
    roster = _canvas(table, column) or _moodle(table) or _plain(table := _with_header(table))
    if not roster.people:
        raise InputError(f"{table.name} lists no students.")
    first: dict[str, Person] = {}
    if faults := [
        f"{table.places[person.row]}: {person.name} is listed twice. Delete one row or, if they "
        "are two people, add a column of e-mail addresses."
        for person in roster.people
        if first.setdefault(person.key, person) is not person
    ]:
        raise TableError(faults)
    return roster


def read_groups(path: Path) -> dict[str, str]:
    """The group of each name, address or id, as Canvas exports it for a group set."""
    table = _rectangular(read_table(path))
    group = table.column("group name", "group", "team")
    member = table.column("canvas user id", "email", "email address", *NUMBERS, *NAME)
    if group is None or member is None:
        raise InputError(
            f"{table.name} needs a column group_name, and a column canvas_user_id, email or name."
        )
    return {_cell(row, member): _cell(row, group) for row in table.rows[1:] if _cell(row, group)}


def _is_header(table: Table, row: int) -> bool:
    titles = (*NAME, *LAST_NAME, *NUMBERS, "email", "email address", "identifier")
    return replace(table, rows=table.rows[row:]).column(*titles) is not None


def _rectangular(table: Table) -> Table:
    width = len(table.rows[0])
    for n, row in enumerate(table.rows[1:HEADER_WITHIN], 1):
        is_wider = sum(map(bool, row)) > 2 * sum(map(bool, table.rows[0]))
        if not _is_header(table, 0) and (is_wider or _is_header(table, n)):
            raise InputError(f"{table.places[n]} looks like the header. Delete the lines above it.")
    if width == 1:  # A typed list of names such as Doe, Jane.
        return replace(table, rows=[[table.separator.join(row)] for row in table.rows])
    for place, row in zip(table.places, table.rows, strict=True):
        if any(row[width:]):
            raise InputError(f"{place} has more cells than the header. Quote a name with a comma.")
    return replace(table, rows=[(row + [""] * width)[:width] for row in table.rows])


def _cell(row: Sequence[str], column: int | None) -> str:
    return "" if column is None else " ".join(revived(row[column]).split())


def _email_column(rows: Sequence[Sequence[str]]) -> int | None:
    for n, cells in enumerate(zip(*rows, strict=True)):
        if any(ADDRESS.fullmatch(cell.strip()) for cell in cells):
            return n
    return None


def _email(row: Sequence[str], column: int | None) -> str:
    return _cell(row, column) if ADDRESS.fullmatch(_cell(row, column)) else ""


def _canvas(table: Table, wanted: str) -> Roster | None:
    rows, user = table.rows, table.column("ID")
    possible = next((row for row in rows if row[0].strip() == "Points Possible"), None)
    if user is None or not (possible or table.column("SIS Login ID")):
        return None
    possible = possible or [""] * len(rows[0])
    titles = {n: ASSIGNMENT.fullmatch(title.strip()) for n, title in enumerate(rows[0])}
    titles = {n: title for n, title in titles.items() if "read only" not in possible[n]}
    every = {n: title for n, title in titles.items() if title}
    chosen = [n for n, title in every.items() if wanted in (title[0], title[1], title[2])]
    chosen = chosen or [n for n, t in every.items() if wanted.casefold() in t[1].casefold()]
    if not every:
        raise InputError(
            f"{table.name} has no assignment. Publish it, and export the grades again."
        )
    if len(chosen) != 1:
        listed = ", ".join(f'"{title[0]}"' for title in every.values())
        raise InputError(f"Which column of {table.name} is meant? Give --column one of {listed}.")
    logins = [table.column(title) for title in ("SIS User ID", "SIS Login ID")]
    people, email = [], _email_column(rows[1:])
    for n, row in enumerate(rows[1:], 1):
        if number := _cell(row, user):
            numbers = [number, *filter(None, (_cell(row, login) for login in logins))]
            name = _name(table, row) or number
            people.append(Person(f"{CANVAS}:{number}", name, _email(row, email), numbers, n))
    return Roster(table.name, rows, people, table.separator, CANVAS, chosen[0], possible[chosen[0]])


def _moodle(table: Table) -> Roster | None:
    """The headers are in the site's language, so the columns are known by what they hold."""
    rows, is_english = table.rows[1:], table.column("Identifier") == 0 and table.column("Grade")
    participants = [PARTICIPANT.fullmatch(row[0].strip()) for row in rows]
    maximum = table.column("Maximum Grade") if is_english else _maximum_column(rows)
    if is_english and not maximum:
        raise InputError(
            f"{table.name} has no maximum grade. Set the assignment's grade type to Point."
        )
    if not (maximum and rows and (is_english or len({p and p[1] for p in participants}) == 1)):
        return None
    if None in participants and not is_english:
        return None
    name = table.column("Full name") or (1 if maximum > 3 and not is_english else 0)
    people, email = [], _email_column([row[:maximum] for row in rows])
    for n, (row, found) in enumerate(zip(rows, participants, strict=True), 1):
        if not found or number_in(row[maximum]) != number_in(rows[0][maximum]):
            raise InputError(f"{table.places[n]} is not as Moodle wrote it. Download it again.")
        shown = _cell(row, name) or found[0]
        people.append(Person(f"{MOODLE}:{found[2]}", shown, _email(row, email), [], n))
    if not number_in(rows[0][maximum]):
        raise InputError(f"{table.places[1]}: the maximum grade is not a positive number.")
    grade = table.column("Grade") or maximum - 1
    return Roster(table.name, table.rows, people, ",", MOODLE, grade, rows[0][maximum])


def _maximum_column(rows: Sequence[Sequence[str]]) -> int | None:
    """The same number in every row, after the grades, and before three or more other columns."""
    columns = list(zip(*rows, strict=True))
    values = [{number_in(cell) for cell in cells} for cells in columns]
    for n in reversed(range(3, len(columns) - 2)):
        are_grades = all(number_in(cell) is not None for cell in columns[n - 1] if cell.strip())
        if are_grades and len(values[n]) == 1 and None not in values[n] and values[n + 1] == {None}:
            return n
    return None


def _with_header(table: Table) -> Table:
    """A typed list may be just names, just addresses, or both."""
    rows, email = table.rows, _email_column(table.rows)
    if _is_header(table, 0) or (email is not None and _email_column(rows[:1]) is None):
        return table
    is_last_and_first = (
        email is None
        and len(rows[0]) == 2
        and not any(re.search(r"\d", cell) for row in rows for cell in row)
    )
    rows = [[",".join(row)] for row in rows] if is_last_and_first else rows
    if len(rows[0]) > (1 if email is None else 2):
        raise InputError(
            f'{table.name} has no column of names or addresses. Call it "name" or "email".'
        )
    header = ["email" if n == email else "name" for n in range(len(rows[0]))]
    return replace(table, rows=[header, *rows], places=[table.name, *table.places])


def _plain(table: Table) -> Roster:
    rows, email = table.rows, _email_column(table.rows[1:])
    columns, people = [table.column(title) for title in NUMBERS], []
    for n, row in enumerate(rows[1:], 1):
        numbers = list(filter(None, (_cell(row, column) for column in columns)))
        if (person := Person.called(_name(table, row), _email(row, email), numbers, n)).key:
            people.append(person)
    return Roster(table.name, rows, people, table.separator)


def _name(table: Table, row: Sequence[str]) -> str:
    first, last = table.column(*FIRST_NAME), table.column(*LAST_NAME)
    whole = table.column(*NAME)
    if first is not None and (last is not None or whole == table.column("name")):
        return f"{_cell(row, first)} {_cell(row, whole if last is None else last)}".strip()
    return _cell(row, last if whole is None else whole)
