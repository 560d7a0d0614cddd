"""The feedback pages and the pages of written answers. What a student wrote stays text."""

from collections.abc import Sequence
from html import escape
from pathlib import Path, PurePosixPath

from svmlearn.course.check.feedback import AFTER_HAND_IN
from svmlearn.course.grading import markup
from svmlearn.course.grading.batch import Grade
from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.marking import Mark
from svmlearn.course.sheets import Sheet, Task

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body {{ font: 16px/1.5 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
pre, .answer {{ white-space: pre-wrap; overflow: auto; overflow-wrap: anywhere }}
pre, .answer {{ background: #f4f4f4; padding: 0.7em; margin: 0.4em 0 }}
h2 {{ font-size: 1.1em; margin: 1.6em 0 0.3em; border-top: 1px solid #ccc; padding-top: 0.8em }}
p {{ margin: 0.5em 0 }}
img {{ max-width: 100% }}
pre {{ font-size: 0.9em }}
math {{ font-size: 1.1em; font-family: "Cambria Math", "STIX Two Math", math }}
mtd[columnalign=left] {{ text-align: left }}
mtd[columnalign=right] {{ text-align: right; padding-right: 0 }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def write_feedback(path: Path, grade: Grade) -> None:
    if not grade.sheet:
        _write(path, f"{grade.student}: {grade.file}", [_paragraph(note) for note in grade.notes])
        return
    score = f"<b>{grade.score:g} of {_points(grade.max_score)}</b> from the automatic checks"
    said_below = {f"{mark.task.id}: {mark.headline}" for mark in grade.marks}
    notes = (_paragraph(note) for note in grade.notes if note not in said_below)
    parts = [f"<p>{score}, for {escape(grade.file)}.</p>", *notes]
    marks = {mark.task.id: mark for mark in grade.marks}
    for task in grade.sheet.tasks:
        if task.id in marks:
            parts += _task(marks[task.id], grade.work.answers(task.id))
        else:
            heading = f"{escape(task.title)}: {_points(task.points)}, marked by a person"
            parts += [f"<h2>{heading}</h2>", _answer(grade, task)]
    _write(path, f"{grade.student}: {grade.sheet.name}", parts)


def write_answers(path: Path, sheet: Sheet, task: Task, grades: Sequence[Grade]) -> None:
    """The question, and everyone's answer to it."""
    cells = sheet.notebook.cells
    before = cells[max(cells.index(task.answer) - 1, 0)]
    question = before.source.split("\n", 1)[-1] if before.source.startswith("#") else before.source
    parts = [markup.show(Cell(False, question.strip()), {}, PurePosixPath())]
    parts += [f"<h2>{escape(grade.student)}</h2>{_answer(grade, task)}" for grade in grades]
    _write(path, f"{sheet.name}: {task.title}", parts)


def _task(mark: Mark, code: Sequence[str]) -> list[str]:
    sign = "✓" if mark.passed else "…" if mark.message == AFTER_HAND_IN else "✗"
    points = f"{mark.points:g} of {_points(mark.task.points)}"
    parts = [f"<h2>{sign} {escape(mark.task.title)}: {points}</h2>"]
    for part in mark.parts:
        headline, _, detail = part.message.partition("\n")
        earned = f"{part.check.points * part.passed:g} of {_points(part.check.points)}"
        label = f"Check {part.check.part}, {earned}. " if len(mark.parts) > 1 else ""
        parts += [_paragraph(label + headline), _verbatim(detail) if detail else ""]
    return parts + [f"<p>Your code:</p>{_verbatim(source)}" for source in code]


def _answer(grade: Grade, task: Task) -> str:
    files, folder = {file.path: file for file in grade.beside}, PurePosixPath(grade.file).parent
    shown = (markup.show(cell, files, folder) for cell in grade.work.written_cells[task.id])
    return "".join(shown) or "<p>(no answer)</p>"


def _points(number: float) -> str:
    return f"{number:g} point{'s' * (number != 1)}"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _verbatim(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def _write(path: Path, title: str, parts: Sequence[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    page = PAGE.format(title=escape(title), body="\n".join(parts))
    path.write_text(page, encoding="utf-8", errors="replace")
