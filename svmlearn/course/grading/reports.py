"""Write a batch's results. Whatever a student wrote, their name included, stays text."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from svmlearn.course.check.feedback import AFTER_HAND_IN, NOT_ATTEMPTED
from svmlearn.course.grading import pages
from svmlearn.course.grading.batch import Grade
from svmlearn.course.grading.isolation import Isolation
from svmlearn.course.grading.watching import Limits


def write_reports(
    grades: Sequence[Grade],
    folder: Path,
    seed: int,
    limits: Limits,
    isolation: Isolation | None = None,
) -> None:
    """Write the tables, a page for each submission, and a page for each written task."""
    links = [f"feedback/{n:03}_{_file_name(g.student)}.html" for n, g in enumerate(grades, 1)]
    rows = [(g.student, _sheet(g), g.score, g.max_score, " ".join(_notes(g))) for g in grades]
    _table(folder / "grades.csv", ["student", "sheet", "score", "max_score", "note"], rows)
    points = [
        (g.student, _sheet(g), m.task.id, m.points, m.task.points, m.headline, g.file, link)
        for g, link in zip(grades, links, strict=True)
        for m in g.marks
    ]
    header = ["student", "sheet", "task", "points", "max_points", "verdict", "file", "feedback"]
    _table(folder / "points.csv", header, points)
    _table(folder / "mistakes.csv", ["submissions", "sheet", "task", "mistake"], _mistakes(grades))
    for grade, link in zip(grades, links, strict=True):
        pages.write_feedback(folder / link, grade)
    _written_answers(grades, folder / "written")
    record = {"seed": seed, "limits": asdict(limits), "svmlearn": version("svmlearn")}
    if isolation:
        record |= {"isolated": bool(isolation.command), "isolation": str(isolation)}
    (folder / "batch.json").write_text(json.dumps(record, indent=1), encoding="utf-8")


def standing(grade: Grade) -> str:
    """One submission's result, for a terminal."""
    tasks, marks = grade.sheet.tasks if grade.sheet else [], {m.task.id: m for m in grade.marks}
    width = max((len(task.title) for task in tasks), default=0)
    score = f"{grade.score:g} of {grade.max_score:g} points" if grade.sheet else "not scored"
    lines = [f"{grade.file}: {score}"]
    for task in tasks:
        if mark := marks.get(task.id):
            result = f"{mark.points:g}/{task.points:g}  {mark.headline}"
        else:
            state = "Answered" if grade.work.written[task.id] else "Blank"
            result = f"-/{task.points:g}  {state}. A person marks this task."
        lines.append(f"  {task.title:{width}}  {result}")
    text = "\n".join([*lines, *(f"  Note: {note}" for note in _notes(grade))])
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)  # No escape codes for the terminal.


def _notes(grade: Grade) -> list[str]:
    return [*grade.notes, grade.suspicion] if grade.suspicion else grade.notes


def _mistakes(grades: Sequence[Grade]) -> list[tuple[Any, ...]]:
    failed = ((g, m) for g in grades for m in g.marks if not m.passed)
    counts = Counter((_sheet(g), m.task.id, m.headline) for g, m in failed)
    no_mistake = (NOT_ATTEMPTED, AFTER_HAND_IN)
    return [(n, *key) for key, n in counts.most_common() if not key[2].startswith(no_mistake)]


def _written_answers(grades: Sequence[Grade], folder: Path) -> None:
    by_sheet = defaultdict(list)  # Two variants of one name do not share a page.
    for grade in grades:
        by_sheet[id(grade.sheet)].append(grade)
    for same in by_sheet.values():
        if sheet := same[0].sheet:
            for task in (task for task in sheet.tasks if not task.check):
                page = folder / f"{_file_name(f'{sheet.name}_{task.id}')}.html"
                while page.exists():
                    page = page.with_stem(f"{page.stem}_2")
                pages.write_answers(page, sheet, task, same)


def _table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Excel needs the byte-order mark in order to read accents.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [header, *([*map(_inert, row)] for row in rows)]
        )


def _inert(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[-=+@]", value) else value


def _sheet(grade: Grade) -> str:
    return grade.sheet.name if grade.sheet else ""


def _file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text)[:60]
