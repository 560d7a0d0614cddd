"""Read a folder of the first release, whose batch.json has only the seed and the limits."""

import re
import warnings
from collections import defaultdict
from html import unescape
from pathlib import Path

from svmlearn.course.grading.cells import Cell
from svmlearn.course.marks.enrolment import enrol
from svmlearn.course.marks.intake import question_of
from svmlearn.course.marks.record import (
    VERSION,
    Answer,
    Batch,
    Edit,
    Paper,
    Question,
    Verdict,
    Work,
)
from svmlearn.course.marks.results import ADJUSTMENT
from svmlearn.course.marks.tables import file_name
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.sheets import first_edition
from svmlearn.course.spreadsheets import number_in, read_table, revived
from svmlearn.errors import InputError

FAILURE = re.compile(
    r"<h2>✗ ([^<]*): [^<:]*</h2>\n<pre>([^<]*)</pre>(?:\n<p>Your code:</p><pre>([^<]*)</pre>)?"
)
WRITTEN = re.compile(r"<h2>([^<]*)</h2><pre>([^<]*)</pre>")
BY_HAND = "The score was changed by hand."


def migrate(batch: Batch, folder: Path) -> Batch:
    """A score that was edited in grades.csv becomes an adjustment. The old files go to history/."""
    tasks = defaultdict(list)
    for row in _rows(folder / "points.csv", "task", "points", "max_points", "verdict", "file"):
        tasks[row["student"], row["sheet"]].append(row)
    rows = _rows(folder / "grades.csv", "score", "note")
    uploads = {row["student"]: Upload(row["student"], row["student"]) for row in rows}
    batch.version, batch.uploads = VERSION, list(uploads.values())
    enrol(batch)
    students = {key: student for student in batch.students for key in student.uploads}
    for row in rows:
        own, key = tasks[row["student"], row["sheet"]], uploads[row["student"]].key
        # The same student's second copy of a sheet had a row of its own.
        copy = [task for task in own if task["file"] == own[0]["file"]]
        del own[: len(copy)]
        work = Work(key, copy[0]["file"] if copy else "", notes=[row["note"]] * bool(row["note"]))
        if copy:
            _fill(work, copy, batch, folder)
        batch.works.append(work)
        if (difference := _number(row, "score") - work.score) and row["sheet"]:
            students[key].edits[row["sheet"]] = {ADJUSTMENT.id: Edit(difference, BY_HAND)}
    batch.made = {f"feedback/{page.name}": "" for page in folder.glob("feedback/[0-9]*_*.html")}
    papers = batch.papers.values()
    known = {_answers_page(folder, p.name, q.id) for p in papers for q in p.questions}
    if unknown := sorted(page.stem for page in set(folder.glob("written/*.html")) - known):
        advice = "They count once the folder has been graded again with --sources."
        warnings.warn(f"The points of {', '.join(unknown)} are not known. {advice}", stacklevel=1)
    return batch


def _fill(work: Work, rows: list[dict[str, str]], batch: Batch, folder: Path) -> None:
    page = _page(folder / "feedback" / Path(rows[0].get("feedback", "")).name)
    failures = {unescape(task): (unescape(m), unescape(c)) for task, m, c in FAILURE.findall(page)}
    sheet, questions = rows[0]["sheet"], []
    for row in rows:
        points, most = _number(row, "points"), _number(row, "max_points")
        message, code = failures.get(row["task"], (row["verdict"], ""))
        verdict = Verdict(points, most, points >= most and row["task"] not in failures, message)
        work.answers[row["task"]] = Answer([Cell(True, code)] * bool(code), [verdict])
        questions.append(Question(row["task"], row["task"], most))
    work.paper = f"{sheet} {[(question.id, question.points) for question in questions]}"
    if work.paper not in batch.papers:
        batch.papers[work.paper] = Paper(sheet, questions + _written(sheet, questions, folder))
    for question in (q for q in batch.papers[work.paper].questions if q.is_written):
        found = WRITTEN.findall(_page(_answers_page(folder, sheet, question.id)))
        text = next((unescape(t) for name, t in found if unescape(name) == rows[0]["student"]), "")
        work.answers[question.id] = Answer([Cell(False, text)] * (text not in ("", "(no answer)")))


def _written(name: str, automatic: list[Question], folder: Path) -> list[Question]:
    """Their points were not stored, so they are known only for a stock sheet."""
    sheet = first_edition(name)
    stock = {task.id: task for task in sheet.tasks} if sheet else {}
    if not sheet or any(q.id not in stock or stock[q.id].points != q.points for q in automatic):
        return []
    written = (t for t in stock.values() if _answers_page(folder, name, t.id).exists())
    return [Question(t.id, t.title, t.points, True, question_of(t, sheet)) for t in written]


def _answers_page(folder: Path, sheet: str, task: str) -> Path:
    return folder / "written" / f"{file_name(f'{sheet}_{task}')}.html"


def _page(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _rows(path: Path, *needed: str) -> list[dict[str, str]]:
    table = read_table(path)
    header = table.rows[0]
    if missing := [title for title in ("student", "sheet", *needed) if title not in header]:
        raise InputError(f"{path} has lost its column {missing[0]}. Put it back.")
    return [
        dict(zip(header, map(revived, row + [""] * len(header)), strict=False)) | {"": place}
        for place, row in zip(table.places[1:], table.rows[1:], strict=True)
    ]


def _number(row: dict[str, str], title: str) -> float:
    if (number := number_in(row[title])) is None:
        raise InputError(f"{row['']}: the {title} {row[title]!r} is not a number.")
    return number
