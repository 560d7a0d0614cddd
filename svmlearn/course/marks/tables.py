"""grades.csv, points.csv and mistakes.csv."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from svmlearn.course.check.feedback import AFTER_HAND_IN, NOT_ATTEMPTED
from svmlearn.course.marks.record import Batch, Student, Work
from svmlearn.course.marks.results import NOTHING, Result, results_of, works_of
from svmlearn.course.spreadsheets import table_bytes

GRADES = ["student", "sheet", "score", "max_score", "note", "total", "max_total"]
POINTS = ["student", "sheet", "task", "points", "max_points", "verdict", "file", "feedback"]
MISTAKES = ["submissions", "sheet", "task", "mistake"]


@dataclass(frozen=True)
class Line:
    """A row of grades.csv, which has a feedback page. Without a result it was not scored."""

    student: Student
    page: str
    result: Result | None
    work: Work | None
    max_total: float

    @property
    def notes(self) -> list[str]:
        """Those that the student may see."""
        return (self.work.notes if self.work else [] if self.result else [NOTHING]) + (
            self.result.notes if self.result else []
        )

    @property
    def remarks(self) -> list[str]:
        """Those for the lecturer only."""
        items = self.result.items if self.result else []
        outdated = ", ".join(item.question.id for item in items if item.is_outdated)
        remarks = [self.student.doubt, self.work.suspicion if self.work else ""]
        remarks += [f"The answer has changed since it was marked: {outdated}."] * bool(outdated)
        remarks += [
            f"{item.question.id} has more points than its maximum."
            for item in items
            if item.points > item.question.points > 0
        ]
        if self.work and self.work.is_behind:
            remarks.append("It was graded before the checks changed. Grade this file again.")
        if self.result and not self.work:
            remarks.append("No file was scored, so these points were all given by hand.")
        return list(filter(None, remarks))


def lines_of(batch: Batch) -> list[Line]:
    lines: list[Line] = []
    for student in batch.students:
        results = results_of(batch, student)
        own: list[tuple[Result | None, Work | None, float]]
        own = [(result, result.work, result.paper.points) for result in results if result.counts]
        owed = sum(result.paper.points for result in results if not result.counts)
        unscored = [work for work in works_of(batch, student) if not work.paper]
        own += [(None, work, owed * (not n)) for n, work in enumerate(unscored)]
        for parts in own or [(None, None, owed)]:
            page = f"feedback/{len(lines) + 1:03}_{file_name(student.name)}.html"
            lines.append(Line(student, page, *parts))
    return lines


def tables(lines: list[Line]) -> dict[str, bytes]:
    points, mistakes = [], Counter[tuple[str, str, str]]()
    for line in lines:
        if not (line.result and line.work):
            continue
        for item in (item for item in line.result.items if item.answer.verdicts):
            task = (line.result.paper.name, item.question.id)
            verdict = (item.automatic, item.question.points, item.headline)
            points.append((line.student.name, *task, *verdict, line.work.file, line.page))
            if not (item.passed or item.headline.startswith((NOT_ATTEMPTED, AFTER_HAND_IN))):
                mistakes[*task, item.headline] += 1
    counted = ((count, *mistake) for mistake, count in mistakes.most_common())
    return {
        "grades.csv": table_bytes([GRADES, *_grades(lines)]),
        "points.csv": table_bytes([POINTS, *points]),
        "mistakes.csv": table_bytes([MISTAKES, *counted]),
    }


def file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text)[:60]


def _grades(lines: list[Line]) -> Iterator[list[str | float]]:
    for line in lines:
        result, note = line.result, " ".join(line.notes + line.remarks)
        questions = result.paper.questions if result else []
        most = sum(question.points for question in questions if not question.is_written)
        sheet, total = (result.paper.name, result.total) if result else ("", 0)
        score = line.work.score if line.work else 0
        yield [line.student.name, sheet, score, most, note, total, line.max_total]
