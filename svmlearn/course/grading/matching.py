"""Turn a submission into the steps that are run: the student's cells in the student's order, with
the sheet's own code and checks in place of the student's copies of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from svmlearn.course import python_text
from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.collecting import Submission
from svmlearn.course.grading.placing import Placed, place
from svmlearn.course.grading.recognising import trace
from svmlearn.course.grading.written import written_answers
from svmlearn.course.sheets import Check, Sheet, marks
from svmlearn.course.sources import CHECK_ID

SET_UP, GIVEN, HELPER, ANSWER, CHECK = "set-up", "given", "helper", "answer", "check"


@dataclass(frozen=True, eq=False)
class Step:
    """One cell of the notebook that is run."""

    role: str
    source: str
    tasks: tuple[str, ...] = ()
    check: Check | None = None


@dataclass
class Match:
    steps: list[Step] = field(default_factory=list)
    written_cells: dict[str, list[Cell]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    attempted: bool = False

    @property
    def written(self) -> dict[str, str]:
        cells = self.written_cells
        return {task: "\n\n".join(cell.source for cell in cells[task]) for task in cells}

    def answers(self, task: str) -> list[str]:
        return [step.source for step in self.steps if step.role == ANSWER and task in step.tasks]


def recognise(cells: Sequence[Cell], sheets: Sequence[Sheet]) -> Sheet | None:
    """The sheet that these cells are graded against, if any."""
    return trace(Submission(PurePosixPath(), tuple(cells)), sheets).sheet


def match(cells: Sequence[Cell], sheet: Sheet) -> Match:
    placed = place(cells, sheet)
    result = Match(
        _with_every_check(_in_order(placed, sheet), sheet), written_answers(placed, sheet)
    )
    own_code = any(step.role == HELPER for step in result.steps)
    answered = any(cell.answers and not cell.untouched for cell in placed)
    result.attempted = own_code or answered or any(result.written.values())
    for task in sheet.automatic:
        if not (count := len(result.answers(task.id))):
            result.notes.append(f"{task.id}: the answer cell is missing.")
        elif count > 1:
            result.notes.append(f"{task.id}: answered in {count} cells, which were run in order.")
    known = {marks(cell).get("grade_id") for cell in sheet.notebook.cells} | {""}
    if foreign := sorted({c.grade_id for c in cells if not CHECK_ID.fullmatch(c.grade_id)} - known):
        result.notes.append(f"Not on this sheet, so not graded: {', '.join(foreign)[:200]}.")
    return result


def _in_order(placed: Sequence[Placed], sheet: Sheet) -> list[Step]:
    cells, code = sheet.notebook.cells, [p for p in placed if p.cell.is_code]
    given = {n: c.source for n, c in enumerate(cells) if any(c is g for g in sheet.given_cells)}
    first_task = min(n for n, cell in enumerate(cells) if marks(cell).get("solution"))
    steps = [Step(SET_UP, source) for n, source in given.items() if n < first_task]
    missing = [n for n in given if n > first_task and all(p.index != n for p in code)]
    worked_on = {task.id for p in code if not p.untouched for task in p.answers}
    for cell in code:
        while missing and missing[0] < (cell.index or 0):
            steps.append(Step(GIVEN, given[missing.pop(0)]))
        if cell.answers:
            # A blank left below the student's own cell would undo the answer.
            if not (cell.untouched and cell.answers[0].id in worked_on):
                steps.append(Step(ANSWER, cell.source, tuple(task.id for task in cell.answers)))
            continue
        if cell.index in given and not (
            cell.index < first_task and all(step.role == SET_UP for step in steps)
        ):
            steps.append(Step(GIVEN, given[cell.index]))
        if _is_own_code(cell):
            steps.append(Step(HELPER, cell.source))
        steps += map(_check_step, cell.checks)
    return steps + [Step(GIVEN, given[n]) for n in missing]


def _is_own_code(cell: Placed) -> bool:
    """A copy of a check cell that now holds something else is the student's own code."""
    is_check = cell.cell.source.startswith("%%check") or (cell.checks and "check." in cell.source)
    return not (cell.untouched or is_check or python_text.is_empty(cell.source))


def _with_every_check(steps: list[Step], sheet: Sheet) -> list[Step]:
    """Each check also runs after the last answer to its task, and once more at the very end.

    The kernel skips a check that has passed. So cells that are out of order cost nothing, and nor
    does an experiment further down.
    """
    checks = [check for task in sheet.automatic for check in task.checks]
    for check in reversed(checks):
        own = [n for n, s in enumerate(steps) if s.role == ANSWER and check.task in s.tasks]
        if own and not any(is_same_check(step.check, check) for step in steps[own[-1] :]):
            steps.insert(own[-1] + 1, _check_step(check))
    return steps + [_check_step(check) for check in checks]


def is_same_check(one: Check | None, other: Check | None) -> bool:
    return one is not None and other is not None and one.cell is other.cell


def _check_step(check: Check) -> Step:
    return Step(CHECK, check.source, (check.task,), check)
