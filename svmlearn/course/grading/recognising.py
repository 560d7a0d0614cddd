"""Find the sheet that a submission came from. Without that very sheet, it is not scored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from svmlearn.course.grading.cells import Cell
from svmlearn.course.grading.collecting import Submission
from svmlearn.course.grading.placing import Placed, first_line, place
from svmlearn.course.identity import Identity, identities
from svmlearn.course.sheets import Sheet, every_edition
from svmlearn.course.workspace import material

NAME_THE_SOURCES = "Name the folder with its source in --sources."
IF_REWORDED = "If you have only reworded the sheet since it went out, add --reworded."


@dataclass(frozen=True)
class Origin:
    """Where a file came from. It has no name if it is not a sheet at all."""

    name: str = ""
    sheet: Sheet | None = None  # the key, if it is at hand
    note: str = ""
    certain: bool = False  # it is the sheet itself, not merely a file with a function of the sheet


def trace(
    file: Submission, sheets: Sequence[Sheet], due: Sequence[Sheet] = (), reworded: bool = False
) -> Origin:
    """Of two sheets with one name, the earlier is the lecturer's own version of the later."""
    named = identities("\n".join([file.label, *(cell.source for cell in file.cells)]))
    if not named:
        return Origin() if is_lesson(file) else _by_content(file.cells, sheets, due, reworded)
    origins = [_by_identity(identity, sheets, reworded) for identity in named]
    # A cell pasted from another sheet brings that sheet's identity along, but none of its tasks.
    holding = [o for o in origins if not o.sheet or _evidence(place(file.cells, o.sheet))]
    if len(holding) > 1:
        note = f"Not scored: it has cells of {' and of '.join(map(str, named))}."
        return Origin(origins[0].name, note=note, certain=True)
    return (holding or origins)[0]


def is_lesson(file: Submission) -> bool:
    titled = bool(file.cells) and first_line(file.cells[0].source) in _lesson_titles()
    return titled and not any(cell.grade_id for cell in file.cells)


@cache
def lessons() -> list[list[str]]:
    """The text of each cell of each lesson."""
    notebooks = (json.loads(file.read_bytes()) for file in material().glob("notebooks/*.ipynb"))
    return [["".join(cell["source"]) for cell in notebook["cells"]] for notebook in notebooks]


def _lesson_titles() -> set[str]:
    return {first_line(cells[0]) for cells in lessons() if cells}


def _by_identity(identity: Identity, sheets: Sequence[Sheet], reworded: bool) -> Origin:
    # A stock sheet may be graded by a lecturer's corrected checks, but never the other way round.
    keys = [
        (sheet, sheet.identity.edition)
        for sheet in every_edition(sheets)
        if sheet.identity and sheet.name == identity.name and sheet.identity.own >= identity.own
    ]
    exact = [sheet for sheet, edition in keys if edition == identity.edition]
    if keys and (exact or reworded):
        first = keys[0][0]
        sheet = exact[0] if exact and not (reworded and _is_own(first)) else first
        note = f"Graded as the stock sheet, since yours has other questions. {IF_REWORDED}"
        return Origin(identity.name, sheet, note * (_is_own(first) and sheet is not first), True)
    if keys:
        note = (
            f"Not scored: it came from edition {identity.edition} of {identity.name}, whose "
            f"questions differ from those of edition {keys[0][1]} here. {NAME_THE_SOURCES} "
            f"{IF_REWORDED}"
        )
    else:
        note = f"Not scored: it came from {identity}, which is not here. {NAME_THE_SOURCES}"
    return Origin(identity.name, note=note, certain=True)


def _by_content(
    cells: Sequence[Cell], sheets: Sequence[Sheet], due: Sequence[Sheet], reworded: bool
) -> Origin:
    """For a sheet that has no identity: it was handed out without one, or it has lost it."""
    by_name = {sheet.name: sheet for sheet in reversed(sheets)}
    text = "\n".join(cell.source for cell in cells)
    ids = {name for cell in cells for name in (cell.grade_id, cell.cell_id)}
    likely = [
        (sheet, place(cells, sheet))
        for sheet in every_edition(by_name.values())
        if any(t.id in ids or any(name in text for name in t.functions) for t in sheet.tasks)
    ]
    written_only = {s.name for s, _ in likely if any(t.id in ids for t in s.tasks if not t.check)}
    likely = [(s, placed) for s, placed in likely if _evidence(placed) or s.name in written_only]
    if not likely:
        return Origin()

    def fit(sheet: Sheet, placed: list[Placed]) -> tuple[float, ...]:
        shared = len(_lines(text) & _printed_lines(sheet.blank))
        is_due, is_own = any(sheet is s for s in every_edition(due)), _is_own(sheet)
        return _evidence(placed), shared, is_due, is_own, _evidence(placed) / len(sheet.tasks)

    sheet, placed = max(likely, key=lambda pair: fit(*pair))
    if len(equals := sorted(s.name for s, p in likely if fit(s, p) == fit(sheet, placed))) > 1:
        note = f"Not scored: it could be {' or '.join(equals)}. Name the sheet in --only."
        return Origin(sheet.name, note=note)
    certain = any(p.checks or p.cell.grade_id or (p.index == 0 and not p.answers) for p in placed)
    changed = {} if reworded else _changed_questions(placed, sheet)
    if variant := [task for task, check_too in changed.items() if check_too]:
        note = (
            f"Not scored: it is not {sheet.name} as given here, for the question and the check of "
            f"{', '.join(variant)} differ. {NAME_THE_SOURCES} {IF_REWORDED}"
        )
        return Origin(sheet.name, note=note, certain=certain)
    note = f"Its question {', '.join(changed)} is worded differently. Is {sheet.name} its sheet?"
    return Origin(sheet.name, sheet, note if changed else "", certain)


def _is_own(sheet: Sheet) -> bool:
    return bool(sheet.identity and sheet.identity.own)


def _evidence(placed: Sequence[Placed]) -> int:
    return len({task.id for cell in placed for task in cell.answers})


def _changed_questions(placed: Sequence[Placed], sheet: Sheet) -> dict[str, bool]:
    """The tasks whose question has lines that the sheet lacks, and if their check differs too."""
    printed, changed, question = _printed_lines(sheet), {}, ""
    for cell in placed:
        was_printed = cell.index or cell.cell.cell_id.startswith("cell-")
        if was_printed and not (cell.cell.is_code or cell.cell.grade_id):
            question = cell.source if cell.index != 0 and cell.cell.cell_id != "cell-0" else ""
        for task in cell.answers:
            if _lines(question) - printed:
                checks = [p for p in placed if p.checks and p.checks[0].task == task.id]
                changed[task.id] = not any(p.untouched for p in checks) and bool(checks)
            question = ""
    return changed


def _printed_lines(sheet: Sheet) -> set[str]:
    return _lines("\n".join(cell.source for cell in sheet.notebook.cells))


def _lines(text: str) -> set[str]:
    return {" ".join(line.split()) for line in text.splitlines()} - {""}
