"""Write marks.csv, and read it or a file that a marking page has saved."""

import json
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from svmlearn.course.marks.record import Batch, Edit, Student, now
from svmlearn.course.marks.results import ADJUSTMENT, all_results
from svmlearn.course.platforms.identifying import folded
from svmlearn.course.spreadsheets import (
    Table,
    TableError,
    number_in,
    read_table,
    revived,
    table_bytes,
)

HEADER = ["student", "sheet", "task", "max_points", "auto_points", "points", "comment"]
NEEDED = ["student", "sheet", "task", "points", "comment"]
TYPED = "typed"  # the column in which a marking page says when


@dataclass(frozen=True)
class Row:
    student: Student
    sheet: str
    task: str
    max_points: float | None = None
    auto_points: float | None = None

    @property
    def edit(self) -> Edit:
        return self.student.edit(self.sheet, self.task)

    @property
    def key(self) -> str:
        return _key(self.student.name, self.sheet, self.task)

    def __str__(self) -> str:
        return f"{self.student.name}, {self.sheet}, {self.task}"


@dataclass(frozen=True)
class Entry:
    """A line of a file, with the row that it is for."""

    place: str
    key: str  # with the student's name as the file has it, which may be a former one
    row: Row
    edit: Edit


def rows_of(batch: Batch) -> list[Row]:
    """A row for every task, and for each edit whose task has gone from the sheet."""
    rows = {}
    for result in all_results(batch):
        for item in result.items:
            most = None if item.question is ADJUSTMENT else item.question.points
            row = Row(result.student, result.paper.name, item.question.id, most, item.automatic)
            rows[row.key] = row
    edited = (Row(s, sheet, t) for s in batch.students for sheet in s.edits for t in s.edits[sheet])
    return [*rows.values(), *(row for row in edited if row.key not in rows and row.edit != Edit())]


def marks_bytes(batch: Batch) -> bytes:
    rows = rows_of(batch)
    added = list(dict.fromkeys(title for row in rows for title in row.edit.other))
    lines: list[list[str | float | None]] = [[*HEADER, *added]]
    for row in rows:
        given = (row.student.name, row.sheet, row.task, row.max_points, row.auto_points)
        other = (_as_typed(row.edit.other.get(title, "")) for title in added)
        lines.append([*given, row.edit.points, row.edit.comment, *other])
    return table_bytes(lines)


def read_entries(path: Path, batch: Batch) -> list[Entry]:
    table, saved = read_table(path), now(path.stat().st_mtime)
    if missing := [title for title in NEEDED if table.column(title) is None]:
        raise TableError([f"{table.places[0]}: the header has no column {', '.join(missing)}."])
    index, faults = _index(batch), []
    entries: dict[str, list[Entry]] = {}
    for place, cells in zip(table.places[1:], table.rows[1:], strict=True):
        try:
            line = _line(table, cells)
            name, rows = _find(line, index)
            found = [_entry(place, name, row, line, saved) for row in rows]
        except ValueError as fault:
            faults.append(f"{place}: {fault}")
            continue
        first = entries.setdefault(found[0].key, found)[0]
        if first.row.task == ADJUSTMENT.id and Edit() in (first.edit, found[0].edit):
            # A row of one's own may stand beside the empty one that was provided.
            entries[first.key] = max(entries[first.key], found, key=lambda e: e[0].edit != Edit())
        elif first is not found[0]:
            earlier = first.place.removeprefix(f"{table.name}, ")
            faults.append(f"{place} is a duplicate of {earlier}: both are for {first.row}.")
    if faults:
        raise TableError(faults)
    return [entry for same in entries.values() for entry in same]


def _line(table: Table, cells: list[str]) -> dict[str, str]:
    titles = list(map(revived, table.rows[0]))
    for known in (*HEADER, TYPED):
        if (column := table.column(known)) is not None:
            titles[column] = known
    at = titles.index("points")
    is_split = table.separator == "," and re.fullmatch(r" *[-+]?\d+,\d+", ",".join(cells[at:][:2]))
    if is_split and len(cells) > len(titles):  # 7,5 as typed in a text editor
        cells = [*cells[:at], is_split[0], *cells[at + 2 :]]
    elif is_split and titles[at + 1] == "comment":
        raise ValueError(
            f"{is_split[0]} may be one number, or points and a comment. Write it with a decimal "
            "point, or add a word to the comment."
        )
    if any(cells[len(titles) :]):
        raise ValueError(
            f'it has more cells than the header. Put a comment with "{table.separator}" in quotes.'
        )
    return dict(zip(titles, map(revived, cells + [""] * len(titles)), strict=False))


Index = dict[str, dict[tuple[str, str], list[Row]]]  # by name, then by sheet and task


def _index(batch: Batch) -> Index:
    index: Index = defaultdict(lambda: defaultdict(list))
    present = {student.name for student in batch.students}
    rows = rows_of(batch)
    for row in rows:
        former = (name for name in row.student.former_names if name not in present)
        for name in (row.student.name, *former):
            index[name][row.sheet, row.task].append(row)
    return dict(index)


def _find(line: dict[str, str], index: Index) -> tuple[str, list[Row]]:
    name, sheet, task = line["student"], line["sheet"], line["task"]
    names = [name] if name in index else [known for known in index if _is_like(known, name)]
    if len(names) != 1:
        raise ValueError(f"there is no student {name!r}. Copy the name from grades.csv.")
    own = index[names[0]]
    keys = [(sheet, task)] if (sheet, task) in own else list(_like(sheet, task, own))
    if len(keys) != 1:
        known = ", ".join(t for s, t in own if _is_like(s, sheet))
        sheets = ", ".join(dict.fromkeys(s for s, _ in own))
        if known:
            raise ValueError(f"{sheet} has no task {task!r}. Its tasks are {known}.")
        raise ValueError(f"{name} has no sheet {sheet!r} in this batch, only {sheets}.")
    return names[0], own[keys[0]]


def _like(
    sheet: str, task: str, own: dict[tuple[str, str], list[Row]]
) -> Iterator[tuple[str, str]]:
    return ((s, t) for s, t in own if _is_like(t, task) and (_is_like(s, sheet) or not sheet))


def _is_like(known: str, typed: str) -> bool:
    """A spreadsheet drops the zeros of 007, capitalises a word, and may drop our apostrophe."""
    one, other = folded(known), folded(typed)
    return one == other or (one.isdigit() and one.lstrip("0") == other.lstrip("0") and bool(other))


def _entry(place: str, name: str, row: Row, line: dict[str, str], saved: str) -> Entry:
    points = number_in(typed) if (typed := line["points"].strip()) else None
    if typed and points is None:
        raise ValueError(f"the points {typed!r} are not a number.")
    # A task's maximum can have been lowered since, and that must not block all other marks.
    if points is not None and row.max_points is not None and points != row.edit.points:
        if points > row.max_points:
            raise ValueError(f"{typed} points are above the maximum of {row.max_points:g} ({row}).")
        if points < 0:
            raise ValueError(f"{typed} points are below 0. A penalty goes in the adjustment row.")
    automatic = number_in(line.get("auto_points", ""))
    if automatic is not None and abs(automatic - (row.auto_points or 0)) > 0.005:
        warnings.warn(f"{place}: auto_points is not read. Type a mark under points.", stacklevel=1)
    when = now(datetime.fromisoformat(line[TYPED]).timestamp()) if line.get(TYPED) else saved
    other = {title: cell for title, cell in line.items() if cell and title not in (*HEADER, TYPED)}
    edit = Edit(points, line["comment"].strip(), when, other)
    return Entry(place, _key(name, row.sheet, row.task), row, edit)


def _as_typed(cell: str) -> str | float:
    return float(cell) if re.fullmatch(r"-\d+(\.\d+)?", cell) else cell


def _key(*names: str) -> str:
    return json.dumps(names)
