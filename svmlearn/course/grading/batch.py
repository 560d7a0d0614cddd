"""From submissions to grades: name the students, run each notebook, and score each task."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from joblib import Parallel, delayed
from tqdm import tqdm

from svmlearn import c_svm, datasets
from svmlearn.course.check.feedback import CRASHED, NOT_ATTEMPTED
from svmlearn.course.grading.collecting import Submission
from svmlearn.course.grading.matching import ANSWER, CHECK, Match, Step, match, recognise
from svmlearn.course.grading.running import Outcome, run_steps
from svmlearn.course.grading.watching import Limits
from svmlearn.course.sheets import Sheet, Task


@dataclass(frozen=True)
class Mark:
    task: Task
    passed: bool
    message: str

    @property
    def points(self) -> float:
        return self.task.points if self.passed else 0

    @property
    def headline(self) -> str:
        return self.message.partition("\n")[0]


@dataclass
class Grade:
    student: str
    file: str
    sheet: Sheet | None = None
    work: Match = field(default_factory=Match)
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.sheet.automatic) if self.sheet else 0


def grade_all(
    submissions: Sequence[Submission], sheets: Sequence[Sheet], seed: int, limits: Limits, jobs: int
) -> list[Grade]:
    """A grade for every notebook, and for every student who handed in none."""
    grades = _identify(submissions, sheets)
    _flag_duplicates(grades)
    c_svm(*datasets.overlapping())  # Compiles the solver now, not within somebody's time limit.
    # Threads are enough: each only watches the processes that do the work.
    pool = Parallel(jobs, backend="threading", return_as="generator_unordered")
    runs = pool(delayed(_run)(grade, seed, limits) for grade in grades)
    for _ in tqdm(runs, total=len(grades), unit="sheet", disable=len(grades) == 1, ascii=True):
        pass
    return grades


def _identify(submissions: Sequence[Submission], sheets: Sequence[Sheet]) -> list[Grade]:
    found = [recognise(submission.cells, sheets) for submission in submissions]
    names = _students([submission.path for submission in submissions], found)
    handed_in = {name for name, s in zip(names, submissions, strict=True) if s.is_notebook}
    grades = []
    for name, submission, sheet in zip(names, submissions, found, strict=True):
        if submission.is_notebook or name not in handed_in:
            handed_in.add(name)
            grade = Grade(name, str(submission.path), sheet)
            if sheet:
                grade.work = match(submission.cells, sheet)
                grade.notes += grade.work.notes
            else:
                grade.notes.append(submission.fault or "The notebook is not one of the sheets.")
            grades.append(grade)
    return grades


def _students(paths: Sequence[PurePosixPath], sheets: Sequence[Sheet | None]) -> list[str]:
    """The sub-folder's name, else the file's."""
    parts = [path.parts for path in paths]
    repeated = any(n > 1 for n in Counter(sheet.name for sheet in sheets if sheet).values())
    # One folder around everything is the export's wrapper, if it holds some sheet twice.
    while repeated and all(len(p) > 1 and p[0] == parts[0][0] for p in parts):
        parts = [p[1:] for p in parts]
    return [p[0] if len(p) > 1 else PurePosixPath(p[0]).stem for p in parts]


def _flag_duplicates(grades: Sequence[Grade]) -> None:
    by_student, by_answers = defaultdict(list), defaultdict(list)
    for grade in grades:
        if grade.sheet:
            by_student[grade.student, grade.sheet.name].append(grade)
            if answers := tuple(step.source for step in grade.work.steps if step.role == ANSWER):
                by_answers[answers].append(grade)
    for same in (same for same in by_student.values() if len(same) > 1):
        for grade in same:
            grade.notes.append(
                f"Duplicate: one of {len(same)} files for this sheet ({grade.file})."
            )
    for same in by_answers.values():
        if (students := len({grade.student for grade in same})) > 1:
            for grade in same:
                grade.notes.append(f"Duplicate: {students} students handed in exactly this code.")


def _run(grade: Grade, seed: int, limits: Limits) -> None:
    if grade.sheet is None:
        return
    outcomes = run_steps(grade.work.steps, seed, limits)
    for step in grade.work.steps:
        outcome = outcomes.get(step, Outcome(True))
        where = step.task or f"The extra cell {step.source.strip()[:30]!r}"
        if outcome.cut:
            grade.notes.append(f"{where}: too much output, which was dropped.")
        if not outcome.passed and (step.role != CHECK or not outcome.error):
            grade.notes.append(f"{where}: {_describe(outcome).splitlines()[0][:200]}")
    for task in grade.sheet.automatic:
        mark = _mark(task, [step for step in grade.work.steps if step.task == task.id], outcomes)
        grade.marks.append(mark)
        if mark.message.startswith(f"{CRASHED}: your function"):
            grade.notes.append(f"{task.id}: {mark.headline}")


def _mark(task: Task, steps: list[Step], outcomes: dict[Step, Outcome]) -> Mark:
    *answers, check = (outcomes.get(step, Outcome(False, text="it was not run.")) for step in steps)
    if check.passed:
        return Mark(task, True, "Correct.")
    if check.error == "NameError":  # The function does not exist, so the cause is in the answer.
        if not answers or answers[-1].error == "NotImplementedError":
            return Mark(task, False, f"{NOT_ATTEMPTED}: the answer cell is blank or missing.")
        if not answers[-1].passed:
            return Mark(task, False, _describe(answers[-1]))
    return Mark(task, False, _describe(check))


def _describe(outcome: Outcome) -> str:
    if outcome.error == "CheckFailed":
        return outcome.text or outcome.error
    if outcome.error:
        return f"{CRASHED}: {outcome.error}\n{outcome.text}"
    return f"Stopped: {outcome.text or 'it could not be run.'}"
