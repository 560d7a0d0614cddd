"""Report a run's grades, in a terminal or in a folder."""

import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from svmlearn.course.grading.batch import Grade
from svmlearn.course.grading.isolation import Isolation
from svmlearn.course.grading.watching import Limits
from svmlearn.course.marks import summary
from svmlearn.course.marks.edits import saved_in, take_in
from svmlearn.course.marks.enrolment import enrol
from svmlearn.course.marks.folder import read_batch, write_batch
from svmlearn.course.marks.intake import add_grades
from svmlearn.course.marks.record import RECORD, Batch, now
from svmlearn.course.platforms.downloads import Upload
from svmlearn.course.sheets import Sheet


def write_reports(
    grades: Sequence[Grade],
    folder: Path,
    seed: int,
    limits: Limits,
    isolation: Isolation | None = None,
) -> None:
    """Write the folder that `svmlearn grade --out` writes. Marks that it holds are kept."""
    batch = read_batch(folder) if (folder / RECORD).exists() else Batch(seed, limits)
    batch.seed, batch.limits = seed, limits
    record(grades, folder, batch, isolation)


def record(
    grades: Sequence[Grade],
    folder: Path,
    batch: Batch,
    isolation: Isolation | None,
    uploads: Sequence[Upload] = (),
    only: Sequence[Sheet] = (),
    material: Mapping[str, Path] | None = None,
) -> list[str]:
    """Add the grades to the batch and write its folder. If it had some, say what has changed."""
    taken, began, is_new = saved_in(folder), now(), not batch.works
    changes, before = take_in(batch, folder), summary.scores(batch)
    batch.svmlearn, batch.numpy = version("svmlearn"), version("numpy")
    if isolation:
        batch.isolated, batch.isolation = bool(isolation.command), str(isolation)
    add_grades(batch, grades, uploads, only, material)
    enrol(batch)
    changes += () if is_new else summary.changes(before, batch, began)
    write_batch(folder, batch, changes, taken)
    return changes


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
    lines += [f"  Note: {note}" for note in (*grade.notes, grade.suspicion) if note]
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """A student's text may not send escape codes to the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
