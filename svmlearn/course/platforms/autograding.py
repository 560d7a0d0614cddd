"""Inside Gradescope: grade the one submission, and write results.json."""

import json
import secrets
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmlearn.course.grading.batch import Grade, grade_all
from svmlearn.course.grading.collecting import collect
from svmlearn.course.grading.isolation import isolate
from svmlearn.course.grading.watching import Limits
from svmlearn.course.own_files import OwnFiles, for_grading
from svmlearn.course.sheets import Sheet, stock_sheets
from svmlearn.course.workspace import material


def main(root: Path) -> None:
    # A fresh seed, since a student could copy the expected values of fixed inputs from the output.
    sheets, seed = stock_sheets(), secrets.randbelow(10**9)
    files = [replace(file, path="submission" / file.path) for file in collect(root / "submission")]
    grades = grade_all(
        files,
        sheets,
        seed,
        Limits(),
        jobs=1,
        due=sheets,
        isolation=isolate([root / "source", root / "results", material()]),
        files=for_grading((), OwnFiles()),
    )
    scored = {grade.sheet.name: grade for grade in grades if grade.sheet}
    said = [note for grade in grades if not grade.sheet for note in grade.notes]
    said += [f"{sheet.name} was not found." for sheet in sheets if sheet.name not in scored]
    if written := [task.title for sheet in sheets for task in sheet.tasks if not task.check]:
        said.append(f"A person marks these tasks: {'; '.join(written)}.")
    results = {
        "output": "\n".join(said),
        "output_format": "text",  # The default would let a file's name act as HTML.
        "tests": [test for sheet in sheets for test in _tests(sheet, scored.get(sheet.name))],
        "extra_data": {"seed": seed},
    }
    for grade in scored.values():  # Only instructors see what is printed.
        print(*map(ascii, grade.notes), sep="\n")
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")


def _tests(sheet: Sheet, grade: Grade | None) -> Iterator[dict[str, Any]]:
    """One for each check. A check with a hidden part is shown only once the grades are out."""
    sheet = grade.sheet if grade and grade.sheet else sheet  # It may be an earlier edition.
    parts = {(m.task.id, p.check.part): p for m in (grade.marks if grade else ()) for p in m.parts}
    for task, shown in zip(sheet.automatic, sheet.blank.automatic, strict=True):
        for check, visible in zip(task.checks, shown.checks, strict=True):
            part, is_hidden = parts.get((task.id, check.part)), visible.hidden
            yield {
                "name": task.title + (f", check {check.part}" if task.checks[1:] else ""),
                "score": check.points if part and part.passed else 0,
                "max_score": check.points,
                "output": part.message if part else "The sheet was not handed in.",
                "visibility": "after_published" if is_hidden else "visible",
            }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
