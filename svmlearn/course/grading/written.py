"""Find the answers to the tasks that a person marks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from svmlearn.course import scaffold
from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.placing import Placed
from svmlearn.course.sheets import TEXT_STUB, Sheet


def with_others(answer: Sequence[Cell], others: Mapping[str, Sequence[Cell]]) -> list[Cell]:
    """The checks choose which of several files counts, but a marker should see all that differs."""
    shown, seen = list(answer), [[], list(answer)]
    for file, cells in others.items():
        if [cell.source for cell in cells] not in ([c.source for c in old] for old in seen):
            seen.append(list(cells))
            shown += [Cell(False, f"The answer in another file, {file}:"), *cells]
    return shown


def written_answers(placed: Sequence[Placed], sheet: Sheet) -> dict[str, list[Cell]]:
    """For each task, whatever the student put between its question and the sheet's next cell."""
    cells, tasks = sheet.notebook.cells, [task for task in sheet.tasks if not task.check]
    found: dict[str, list[Cell]] = {task.id: [] for task in tasks}
    answer_at = {n: task.id for task in tasks for n, c in enumerate(cells) if c is task.answer}
    question_at = {n - 1: task for n, task in answer_at.items() if cells[n - 1].cell_type != "code"}
    current, moved_away = None, False
    for item in placed:
        cell, printed = item.cell, ""
        if item.index is not None and not (cell.is_code and item.index not in answer_at):
            current, moved_away = (question_at | answer_at).get(item.index), False
            printed = "" if item.index in answer_at else cells[item.index].source
        elif item.index is not None:
            moved_away = True  # Another task's code has begun, or has been moved here.
            continue
        elif cell.source.startswith(scaffold.HEADING):
            printed = scaffold.ENDING.format(name=sheet.name)
        if cell.is_code and (item.untouched or not item.source.strip()):
            continue
        skipped = {line.strip() for line in (*printed.splitlines(), TEXT_STUB) if line.strip()}
        lines = (line for line in cell.source.splitlines() if line.strip() not in skipped)
        if current and not moved_away and (text := "\n".join(lines).strip()):
            found[current].append(replace(cell, source=text))
    return found
