"""Work out which sheet a notebook is, and which of its cells answer which task.

The notebook that is run is the lecturer's sheet with the student's code copied in. Nothing that a
student does to a check cell reaches it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from svmlearn.course.grading.collecting import Cell
from svmlearn.course.sheets import CHECK_SUFFIX, TEXT_STUB, Sheet, Task, marks

GIVEN, HELPER, ANSWER, CHECK = "given", "helper", "answer", "check"


@dataclass(frozen=True, eq=False)
class Step:
    """One cell of the notebook that is run."""

    role: str
    source: str
    task: str = ""


@dataclass
class Match:
    steps: list[Step] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def answers(self, task: str) -> list[str]:
        return [step.source for step in self.steps if (step.role, step.task) == (ANSWER, task)]


def recognise(cells: Sequence[Cell], sheets: Sequence[Sheet]) -> Sheet | None:
    """The sheet that most of the notebook's answer cells belong to."""

    def evidence(sheet: Sheet) -> tuple[int, float]:
        tasks = sheet.tasks
        found = sum(any(_answers(cell, task) for cell in cells) for task in tasks)
        return found, found / len(tasks)

    best = max(sheets, key=evidence, default=None)
    return best if best and evidence(best)[0] else None


def match(cells: Sequence[Cell], sheet: Sheet) -> Match:
    """The steps to run, in the sheet's order, with each of the student's own cells kept before
    the answer or check that it preceded."""
    result, own = Match(), _sort_code(cells, sheet)
    tasks = {task.id: task for task in sheet.automatic}
    given = sheet.given_code
    imports = "\n".join(re.findall(r"(?m)^(?:import|from) [^(\n]*$", "\n".join(given)))
    for cell in sheet.notebook.cells:
        name = marks(cell).get("grade_id", "")
        if name in tasks:
            result.steps += own.pop("", []) + own[name]
        elif name.removesuffix(CHECK_SUFFIX) in tasks:
            # The imports are repeated in case the student has reused a name such as `check`.
            check = Step(CHECK, f"{imports}\n{cell.source}", name.removesuffix(CHECK_SUFFIX))
            result.steps += [*own[name], check]
        elif cell.cell_type == "code" and cell.source in given:
            result.steps.append(Step(GIVEN, cell.source))

    for name in tasks:
        count = len(result.answers(name))
        if not any(_answers(cell, tasks[name]) for cell in cells):
            result.notes.append(f"{name}: the answer cell is missing.")
        elif count > 1:
            result.notes.append(f"{name}: answered in {count} cells; the last one counts.")
    known = {marks(cell).get("grade_id") for cell in sheet.notebook.cells} | {""}
    if foreign := sorted({cell.grade_id.removesuffix(CHECK_SUFFIX) for cell in cells} - known):
        result.notes.append(f"Not on this sheet, so not graded: {', '.join(foreign)[:200]}.")
    result.written = {t.id: _written(cells, sheet, t) for t in sheet.tasks if not t.check}
    return result


def _sort_code(cells: Sequence[Cell], sheet: Sheet) -> dict[str, list[Step]]:
    """The student's code, by the grade_id of the cell at whose place it runs ("" for the top)."""
    own: dict[str, list[Step]] = defaultdict(list)
    tasks, waiting = sheet.automatic, list[Step]()
    unchanged = {c.source.strip() for c in sheet.notebook.cells if not marks(c).get("solution")}
    blanks = [task.answer.source.split() for task in sheet.for_students().automatic]
    for cell in (cell for cell in cells if cell.is_code and cell.source.strip()):
        source = cell.source.replace("NBVAL_", "NBVAL ")  # nbval would obey such comments.
        # A pasted cell keeps the metadata of its original, so what it defines comes first.
        defined = [task for task in tasks if _defines(cell, task)]
        answered = defined or [task for task in tasks if _answers(cell, task)]
        checked = [task for task in tasks if _checks(cell, task)]
        if answered and source.split() in blanks:
            continue
        if answered:
            for task in answered:
                own[task.id] += [*waiting, Step(ANSWER, source, task.id)]
                waiting = []
        elif checked:
            own[checked[0].id + CHECK_SUFFIX] += waiting
            waiting = []
        elif cell.source.strip() not in unchanged:
            waiting.append(Step(HELPER, source))
    own[""] = waiting
    return own


def _defines(cell: Cell, task: Task) -> bool:
    patterns = (rf"(?m)^def {name}\b" for name in task.functions)
    return cell.is_code and any(re.search(pattern, cell.source) for pattern in patterns)


def _answers(cell: Cell, task: Task) -> bool:
    return task.id in (cell.grade_id, cell.cell_id) or _defines(cell, task)


def _checks(cell: Cell, task: Task) -> bool:
    calls = (re.search(rf"check\.\w+\(\s*{name}\b", cell.source) for name in task.functions)
    return task.id + CHECK_SUFFIX in (cell.grade_id, cell.cell_id) or any(calls)


def _written(cells: Sequence[Cell], sheet: Sheet, task: Task) -> str:
    """A written answer: its own cell or, without metadata, the one after the question."""
    found = [cell for cell in cells if _answers(cell, task)]
    if not found:
        question = sheet.notebook.cells[sheet.notebook.cells.index(task.answer) - 1].source
        found = [after for before, after in pairwise(cells) if before.source == question]
    return "\n\n".join(cell.source for cell in found if cell.source.strip() != TEXT_STUB)
