"""Say which of the sheet's cells, if any, each cell of a submission stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from svmlearn.course import scaffold
from svmlearn.course.grading.cells import Cell
from svmlearn.course.sheets import Check, Sheet, Task, marks


@dataclass(frozen=True)
class Placed:
    cell: Cell
    index: int | None = None  # in the sheet; None for a cell that the student added
    answers: tuple[Task, ...] = ()
    checks: tuple[Check, ...] = ()
    untouched: bool = False  # as it was handed out

    @property
    def source(self) -> str:
        return scaffold.strip(self.cell.source)


def place(cells: Sequence[Cell], sheet: Sheet) -> list[Placed]:
    """Metadata may be lost or copied, so what a cell holds counts before what it is called."""
    tasks, printed = sheet.automatic, sheet.notebook.cells
    blank = [code_words(cell.source) for cell in sheet.blank.notebook.cells]
    position = {id(cell): n for n, cell in enumerate(printed)}
    named = {marks(c).get("grade_id"): n for n, c in enumerate(printed) if marks(c).get("grade_id")}
    given = {code_words(cell.source): position[id(cell)] for cell in sheet.given_cells}
    openings = {
        first_line(cell.source): n
        for n, cell in enumerate(printed)
        if cell.cell_type == "markdown" and not marks(cell).get("solution")
    }
    checks = [check for task in tasks for check in task.checks]

    def one(cell: Cell) -> Placed:
        index = named.get(cell.grade_id, named.get(cell.cell_id))
        if not cell.is_code:
            return Placed(cell, openings.get(first_line(cell.source)) if index is None else index)
        text = code_words(scaffold.strip(cell.source))
        called = tuple(task for task in tasks if position[id(task.answer)] == index)
        if answers := tuple(task for task in tasks if _defines(cell, task)) or called:
            index = position[id(answers[0].answer)]
            return Placed(cell, index, answers, untouched=text == blank[index])
        found = [c for c in checks if text and text == blank[position[id(c.cell)]]]
        found = found or [c for c in checks if position[id(c.cell)] == index]
        if found := found or [c for task in tasks if _checks(cell, task) for c in task.checks]:
            index = position[id(found[0].cell)]
            return Placed(cell, index, checks=tuple(found), untouched=text == blank[index])
        index = given.get(text, index) if text else index
        if index is not None and printed[index].cell_type != "code":
            return Placed(cell, index)
        return Placed(cell, index, untouched=index is not None and text == blank[index])

    return [one(cell) for cell in cells]


def code_words(source: str) -> str:
    """The code without its comment lines and its layout, which exports and formatters change."""
    return " ".join(re.sub(r"(?m)^\s*#.*", "", source).split())


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0].strip()


def _defines(cell: Cell, task: Task) -> bool:
    patterns = (rf"(?m)^def {name}\b" for name in task.functions)
    return not cell.source.startswith("%%check") and any(
        re.search(p, cell.source) for p in patterns
    )


def _checks(cell: Cell, task: Task) -> bool:
    if cell.source.startswith("%%check"):
        return first_line(cell.source).split()[1:2] == [task.id]
    return any(re.search(rf"\bcheck\.\w+\(\s*{name}\b", cell.source) for name in task.functions)
