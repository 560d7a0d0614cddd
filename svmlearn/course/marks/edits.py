"""Take in what people have typed, in marks.csv and on the marking pages."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from svmlearn.course.marks.marks_file import TYPED, Entry, Row, read_entries, rows_of
from svmlearn.course.marks.record import MARKS, Batch, Edit
from svmlearn.course.spreadsheets import TableError, read_table
from svmlearn.errors import InputError

OURS = (MARKS, "grades.csv", "points.csv", "mistakes.csv")


def saved_in(folder: Path) -> list[Path]:
    """The files that marking pages have saved and that lie in the batch's folder."""
    found = []
    for file in sorted(f for f in folder.glob("[!.~]*.csv") if f.name not in OURS):
        try:
            found += [file] * (read_table(file).column(TYPED) is not None)
        except InputError:  # Any other table in the folder is none of our business.
            if file.name.startswith("marks-"):
                raise
    return found


def take_in(batch: Batch, folder: Path, named: Sequence[Path] = ()) -> list[str]:
    """Change the batch's edits, and say how. `named` are saved files, or folders to look in."""
    before = {row.key: row.edit for row in rows_of(batch)}
    changed = _take_marks_file(batch, folder / MARKS) if (folder / MARKS).exists() else {}
    files = dict.fromkeys(saved_in(folder), False)
    for place in named:
        found = sorted(place.glob(f"marks-*{batch.id}*.csv")) if place.is_dir() else [place]
        if not found:
            raise InputError(f"{place} has no file that this batch's marking pages have saved.")
        files |= dict.fromkeys(found, not place.is_dir())
    entries = [(e, files[file]) for file in files for e in _filled(file, batch)]
    latest = {pair[0].row.key: pair for pair in sorted(entries, key=lambda p: p[0].edit.when)}
    faults = []
    for key, (entry, is_named) in latest.items():
        old, typed = before.get(key, Edit()), entry.edit
        # A file given by name also restores marks that an outdated marks.csv has wiped.
        if typed.when <= old.when and not (is_named and old == Edit() and key not in changed):
            if is_named and typed != entry.row.edit:
                warnings.warn(f"{entry.place} is passed over for a later mark.", stacklevel=1)
            continue
        if merged := _merge(old, entry.row.edit, typed):
            _set(entry.row, replace(merged, when=max(typed.when, entry.row.edit.when)))
        else:
            faults.append(
                f"{changed[key].place} and {entry.place} have different new marks for {entry.row}. "
                "Make them agree."
            )
    if faults:
        raise TableError(faults)
    rows = {row.key: row for row in (*rows_of(batch), *(entry.row for entry in changed.values()))}
    return [
        f"{row}: {_describe(row.edit)} (before: {_describe(before.get(key, Edit()))})"
        for key, row in rows.items()
        if row.edit != before.get(key, Edit())
    ]


def _take_marks_file(batch: Batch, path: Path) -> dict[str, Entry]:
    """Only a difference from what the file last held is an edit, for the file may lag behind."""
    changed, listed = {}, dict(batch.listed)
    for entry in read_entries(path, batch):
        row, last = entry.row, batch.listed.get(entry.key, Edit())
        merged = _merge(last, row.edit, entry.edit) or entry.edit
        if merged != row.edit:
            changed[row.key] = entry
        if merged != row.edit or entry.edit.other != row.edit.other:
            when = entry.edit.when if merged != row.edit else row.edit.when
            _set(row, replace(merged, when=when, other=entry.edit.other))
        listed[entry.key] = entry.edit
    batch.listed = {key: edit for key, edit in listed.items() if edit != Edit()}
    return changed


def _filled(file: Path, batch: Batch) -> list[Entry]:
    """In a colleague's copy of marks.csv, an empty row is one that they left to somebody else."""
    is_from_page = read_table(file).column(TYPED) is not None
    return [entry for entry in read_entries(file, batch) if is_from_page or entry.edit != Edit()]


def _merge(old: Edit, one: Edit, other: Edit) -> Edit | None:
    """Both people's changes to `old`, unless they have changed the same cell differently."""
    points = {one.points, other.points} - {old.points} or {old.points}
    comments = {one.comment, other.comment} - {old.comment} or {old.comment}
    if len(points) > 1 or len(comments) > 1:
        return None
    return replace(one, points=points.pop(), comment=comments.pop())


def _set(row: Row, edit: Edit) -> None:
    row.student.edits.setdefault(row.sheet, {})[row.task] = edit


def _describe(edit: Edit) -> str:
    points = "no points" if edit.points is None else f"points {edit.points:g}"
    return f"{points}, comment {edit.comment!r}" if edit.comment else points
