"""Write a batch's results. Whatever a student wrote, their name included, stays text."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from html import escape
from importlib.metadata import version
from pathlib import Path
from typing import Any

from svmlearn.course.check.feedback import NOT_ATTEMPTED
from svmlearn.course.grading.batch import Grade
from svmlearn.course.grading.watching import Limits

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body {{ font: 16px/1.4 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere; background: #f4f4f4; padding: 0.7em }}
h2 {{ font-size: 1.1em; margin: 1.6em 0 0.3em }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def write_reports(grades: Sequence[Grade], folder: Path, seed: int, limits: Limits) -> None:
    """Write the tables, a page for each submission, and a page for each written task."""
    pages = [f"feedback/{n:03}_{_file_name(g.student)}.html" for n, g in enumerate(grades, 1)]
    rows = [(g.student, _sheet(g), g.score, g.max_score, " ".join(g.notes)) for g in grades]
    _table(folder / "grades.csv", ["student", "sheet", "score", "max_score", "note"], rows)
    points = [
        (g.student, _sheet(g), m.task.id, m.points, m.task.points, m.headline, g.file, page)
        for g, page in zip(grades, pages, strict=True)
        for m in g.marks
    ]
    header = ["student", "sheet", "task", "points", "max_points", "verdict", "file", "feedback"]
    _table(folder / "points.csv", header, points)
    _table(folder / "mistakes.csv", ["submissions", "sheet", "task", "mistake"], _mistakes(grades))
    for grade, page in zip(grades, pages, strict=True):
        _page(folder / page, f"{grade.student}: {_sheet(grade) or grade.file}", _feedback(grade))
    _written_answers(grades, folder / "written")
    record = {"seed": seed, "limits": asdict(limits), "svmlearn": version("svmlearn")}
    (folder / "batch.json").write_text(json.dumps(record, indent=1), encoding="utf-8")


def standing(grade: Grade) -> str:
    """One submission's result, for a terminal."""
    width = max((len(mark.task.id) for mark in grade.marks), default=0)
    lines = [f"{grade.file}: {grade.score:g} of {grade.max_score:g} points"]
    lines += [
        f"  {m.task.id:{width}}  {m.points:g}/{m.task.points:g}  {m.headline}" for m in grade.marks
    ]
    lines += [
        f"  {name}: {'answered' if text else 'blank'}; a person marks it"
        for name, text in grade.work.written.items()
    ]
    text = "\n".join([*lines, *(f"  Note: {note}" for note in grade.notes)])
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)  # No escape codes for the terminal.


def _mistakes(grades: Sequence[Grade]) -> list[tuple[Any, ...]]:
    failed = ((g, m) for g in grades for m in g.marks if not m.passed)
    counts = Counter((_sheet(g), m.task.id, m.headline) for g, m in failed)
    return [(n, *key) for key, n in counts.most_common() if not key[2].startswith(NOT_ATTEMPTED)]


def _feedback(grade: Grade) -> str:
    parts = [
        f"<p><b>{grade.score:g} of {grade.max_score:g} points</b> from the automatic checks.</p>"
    ]
    parts += [f"<p>{escape(note)}</p>" for note in grade.notes]
    for mark in grade.marks:
        sign = "✓" if mark.passed else "✗"
        parts.append(
            f"<h2>{sign} {escape(mark.task.id)}: {mark.points:g} of {mark.task.points:g}</h2>"
        )
        if not mark.passed:
            parts.append(_verbatim(mark.message))
            parts += [
                f"<p>Your code:</p>{_verbatim(code)}"
                for code in grade.work.answers(mark.task.id)[-1:]
            ]
    if grade.work.written:
        parts.append(f"<p>Marked by a person: {escape(', '.join(grade.work.written))}.</p>")
    return "\n".join(parts)


def _written_answers(grades: Sequence[Grade], folder: Path) -> None:
    pages = defaultdict(list)
    for grade in grades:
        for task, text in grade.work.written.items():
            answer = f"<h2>{escape(grade.student)}</h2>{_verbatim(text or '(no answer)')}"
            pages[f"{_sheet(grade)}_{task}"].append(answer)
    for name, answers in pages.items():
        _page(folder / f"{_file_name(name)}.html", name, "\n".join(answers))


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


def _page(path: Path, title: str, body: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PAGE.format(title=escape(title), body=body), encoding="utf-8", errors="replace")


def _verbatim(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def _sheet(grade: Grade) -> str:
    return grade.sheet.name if grade.sheet else ""


def _file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text)[:60]
