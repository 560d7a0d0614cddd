"""From submissions to grades: a row for each student and sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from joblib import Parallel, delayed
from tqdm import tqdm

from svmlearn.course.grading import copying, marking, scratch
from svmlearn.course.grading.collecting import Submission
from svmlearn.course.grading.isolation import Isolation, isolate
from svmlearn.course.grading.marking import Mark
from svmlearn.course.grading.matching import Match
from svmlearn.course.grading.recognising import is_lesson, trace
from svmlearn.course.grading.running import run_steps
from svmlearn.course.grading.stations import Stations
from svmlearn.course.grading.students import HandIn, hand_ins
from svmlearn.course.grading.watching import Limits
from svmlearn.course.grading.written import with_others
from svmlearn.course.sheets import Sheet, every_edition

MOST_COPIES = 5  # of one sheet from one student that are run
UNTOUCHED = "No task is answered in this file. Is it the copy that was worked on, and was it saved?"


@dataclass
class Grade:
    student: str
    file: str
    sheet: Sheet | None = None
    work: Match = field(default_factory=Match)
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    suspicion: str = ""  # for the lecturer only: it names other students
    beside: Sequence[Submission] = ()

    @property
    def score(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.sheet.automatic) if self.sheet else 0


def grade_all(
    submissions: Sequence[Submission],
    sheets: Sequence[Sheet],
    seed: int,
    limits: Limits,
    jobs: int,
    *,
    due: Sequence[Sheet] = (),
    reworded: bool = False,
    isolation: Isolation | None = None,
    files: Mapping[str, Path] | None = None,
    teams: Mapping[str, str] | None = None,
    own_lessons: Sequence[str] = (),
) -> list[Grade]:
    """A grade for each student and sheet, and for each student who handed in no sheet.

    Every submission finds the `files` beside it. Students in one of the `teams` may share work,
    and anyone may quote the text of the lecturer's `own_lessons`.
    """
    origins = {file: trace(file, sheets, due, reworded) for file in submissions}
    found = hand_ins(origins, [sheet.name for sheet in due])
    copies: dict[tuple[str, str], list[HandIn]] = defaultdict(list)
    for hand_in in found:
        copies[hand_in.student, hand_in.origin.name].append(hand_in)

    scratch.compiled_solver()
    # Threads are enough: each only watches the processes that do the work.
    pool = Parallel(jobs, backend="threading", return_as="generator")
    with closing(Stations(isolation or isolate(), seed, files or {})) as stations:
        runs = pool(delayed(_best)(same, due, stations, limits) for same in copies.values())
        grades = list(
            tqdm(runs, total=len(copies), unit="sheet", disable=len(copies) == 1, ascii=True)
        )
    suspicions = copying.suspicions(found, teams, own_lessons)
    for key, grade in zip(copies, grades, strict=True):
        grade.suspicion = suspicions.get(key, "")
    return grades


def _best(
    copies: Sequence[HandIn], due: Sequence[Sheet], stations: Stations, limits: Limits
) -> Grade:
    """Of a student's different answers to one sheet, the best counts, and a note names them all."""
    different: dict[tuple[str, ...], HandIn] = {}
    for copy in sorted(copies, key=lambda copy: not copy.file.is_notebook):
        different.setdefault(_content(copy), copy)
    fullest = sorted(different.values(), key=lambda copy: -len(str(_content(copy))))
    grades = [_grade(copy, due, stations, limits) for copy in fullest[:MOST_COPIES]]
    best = max(grades, key=lambda grade: (bool(grade.sheet), grade.score))
    if len(fullest) > 1:
        scores = [f"{g.file} ({g.score if g.sheet else 'not scored'})" for g in grades]
        scores += [f"{copy.file.path} (not run)" for copy in fullest[MOST_COPIES:]]
        best.notes.append(f"Several files for this sheet: {', '.join(scores)}. {best.file} counts.")
        written = {
            task: with_others(own, {g.file: g.work.written_cells.get(task, []) for g in grades})
            for task, own in best.work.written_cells.items()
        }
        best.work = replace(best.work, written_cells=written)
    best.notes = list(dict.fromkeys([note for copy in copies for note in copy.notes] + best.notes))
    return best


def _content(hand_in: HandIn) -> tuple[str, ...]:
    steps = (" ".join(step.source.split()) for step in hand_in.work.steps if not step.check)
    return *steps, *hand_in.work.written.values()


def _grade(hand_in: HandIn, due: Sequence[Sheet], stations: Stations, limits: Limits) -> Grade:
    file, origin, work = hand_in.file, hand_in.origin, hand_in.work
    if refusal := _refusal(hand_in, due):
        return Grade(hand_in.student, str(file.path), notes=[refusal])
    assert origin.sheet
    outcomes = run_steps(hand_in, stations, limits)
    marks = [marking.mark(task, work.steps, outcomes) for task in origin.sheet.automatic]
    notes = [origin.note, "" if work.attempted else UNTOUCHED, *work.notes]
    notes += marking.notes(work.steps, outcomes)
    if unseen := [m.task.id for m in marks if any(part.check.hidden for part in m.parts)]:
        notes.append(f"Checked after hand-in, with the lecturer's sources: {', '.join(unseen)}.")
    notes = [note for note in notes if note]
    return Grade(
        hand_in.student, str(file.path), origin.sheet, work, marks, notes, "", hand_in.beside
    )


def _refusal(hand_in: HandIn, due: Sequence[Sheet]) -> str:
    file, origin = hand_in.file, hand_in.origin
    if not origin.name:
        what = "a lesson, and not one" if is_lesson(file) else "not one"
        return file.fault or f"{file.path.name} is {what} of the sheets."
    if not origin.sheet:
        return origin.note
    if due and not any(origin.sheet is sheet for sheet in every_edition(due)):
        wanted = " or ".join(str(sheet.identity or sheet.name) for sheet in due)
        return f"Not scored: it is {origin.sheet.identity or origin.name}, but {wanted} is due."
    return ""
