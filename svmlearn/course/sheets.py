"""Exercise sheets: one source with nbgrader metadata, and the versions made from it."""

import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from svmlearn.course.workspace import material
from svmlearn.errors import InputError

CHECK_SUFFIX = "_check"
CODE_STUB = ("# YOUR CODE HERE", "raise NotImplementedError()")
TEXT_STUB = "YOUR ANSWER HERE"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def marks(cell: Any) -> dict[str, Any]:
    """A cell's nbgrader metadata."""
    return dict(cell["metadata"].get("nbgrader", {}))


@dataclass(frozen=True)
class Task:
    """An answer cell, with its check unless a person marks it."""

    id: str
    points: float
    answer: NotebookNode
    check: NotebookNode | None

    @property
    def functions(self) -> list[str]:
        """What the answer cell defines, by which it is recognised if its metadata is lost."""
        return re.findall(r"^def (\w+)", self.answer.source, re.MULTILINE) if self.check else []


@dataclass(frozen=True)
class Sheet:
    name: str
    notebook: NotebookNode

    @property
    def tasks(self) -> list[Task]:
        by_id = {marks(cell).get("grade_id"): cell for cell in self.notebook.cells}
        tasks = []
        for name, cell in by_id.items():
            if marks(cell).get("solution"):
                check = by_id.get(f"{name}{CHECK_SUFFIX}")
                tasks.append(Task(str(name), marks(check or cell).get("points", 0), cell, check))
        return tasks

    @property
    def automatic(self) -> list[Task]:
        return [task for task in self.tasks if task.check]

    @property
    def given_code(self) -> list[str]:
        """The code that belongs to no task, such as the set-up cell."""
        code = (cell for cell in self.notebook.cells if cell.cell_type == "code")
        return [c.source for c in code if not (marks(c).get("solution") or marks(c).get("grade"))]

    def for_students(self) -> "Sheet":
        """Stubs in place of the solutions, and no hidden checks. The other checks are folded."""
        notebook = deepcopy(self.notebook)
        for cell in notebook.cells:
            if marks(cell).get("grade") and not marks(cell).get("solution"):
                cell.metadata["jupyter"] = {"source_hidden": True}
            if marks(cell).get("solution") and cell.cell_type == "markdown":
                cell.source = TEXT_STUB
            elif cell.cell_type == "code":
                cell.source = _replace_regions(cell.source, "SOLUTION", CODE_STUB)
                cell.source = _replace_regions(cell.source, "HIDDEN TESTS", ())
        return Sheet(self.name, notebook)

    def worked(self) -> "Sheet":
        """The solutions without their markers, and no hidden checks."""
        notebook = deepcopy(self.notebook)
        for cell in notebook.cells:
            cell.source = _replace_regions(cell.source, "HIDDEN TESTS", ())
            cell.source = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", cell.source).rstrip()
        return Sheet(self.name, notebook)

    def to_bytes(self) -> bytes:
        return f"{nbformat.writes(self.notebook)}\n".encode()


def stock_sheets() -> list[Sheet]:
    """The student sheets that came with the package."""
    files = sorted((material() / "exercises").glob("*.ipynb"))
    return [Sheet(file.stem, nbformat.read(file, 4)) for file in files]


def read_sources(folder: Path) -> list[Sheet]:
    """The sheets in a folder of sources, which are notebooks or Jupytext Markdown."""
    files = sorted(file for kind in ("*.md", "*.ipynb") for file in folder.glob(kind))
    sheets = [sheet for sheet in map(_read_source, files) if sheet.tasks]
    if not sheets:
        raise InputError(
            f"{folder} holds no sheet: no .md or .ipynb file in it has an answer cell."
        )
    if len({sheet.name for sheet in sheets}) < len(sheets):
        raise InputError(f"{folder} has both a .md and an .ipynb source of one sheet. Keep one.")
    return sheets


def _read_source(file: Path) -> Sheet:
    try:
        if file.suffix == ".md":
            import jupytext  # Optional: only lecturers who write Markdown need it.

            form = {"extension": ".md", "split_at_heading": True}
            notebook = jupytext.reads(file.read_text(encoding="utf-8-sig"), fmt=form)
        else:
            notebook = nbformat.read(file, 4)
    except ImportError:
        raise InputError(f"To read {file.name}, run: python -m pip install jupytext") from None
    except (ValueError, nbformat.ValidationError) as cause:
        raise InputError(f"{file.name} cannot be read as a notebook: {cause}") from None

    cells = []
    for number, cell in enumerate(notebook.cells):
        make = (
            nbformat.v4.new_code_cell if cell.cell_type == "code" else nbformat.v4.new_markdown_cell
        )
        # Outputs are left behind, as they could show a solution. Ids outlive stripped metadata.
        metadata = {"nbgrader": marks(cell)} if marks(cell) else {}
        name = re.sub(r"[^\w-]", "_", marks(cell).get("grade_id", f"cell-{number}"), flags=re.ASCII)
        cells.append(make(cell.source, id=name[:64], metadata=metadata))
    sheet = Sheet(file.stem, nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL}))
    sheet.notebook.cells = cells
    if fault := _fault(sheet):
        raise InputError(f"{file.name}: {fault}")
    return sheet


def _fault(sheet: Sheet) -> str | None:
    """Anything that would leak a solution or lose a task."""
    cells = sheet.notebook.cells
    ids = [marks(cell).get("grade_id") for cell in cells if marks(cell).get("grade_id")]
    answers = {task.id for task in sheet.tasks}
    for cell in cells:
        name, is_answer = marks(cell).get("grade_id"), marks(cell).get("solution")
        where = f"the cell {name or cell.source[:40]!r}"
        for region in ("SOLUTION", "HIDDEN TESTS"):
            markers = re.findall(f"(BEGIN|END) {region}", cell.source)
            if markers != ["BEGIN", "END"] * (len(markers) // 2):
                return f"{where} does not pair each BEGIN {region} with an END {region}."
        if (is_answer or marks(cell).get("grade")) and ids.count(name) != 1:
            return f"{where} needs a grade_id that no other cell has."
        if "BEGIN SOLUTION" in cell.source and not is_answer:
            return f'{where} has a solution, but its nbgrader metadata lacks "solution": true.'
        if is_answer and cell.cell_type == "code" and "BEGIN SOLUTION" not in cell.source:
            return f"{where} has no BEGIN SOLUTION marker, so students would get all of it."
        if marks(cell).get("grade") and not isinstance(marks(cell).get("points"), int | float):
            return f"{where} needs a number of points."
        if marks(cell).get("grade") and str(name).removesuffix(CHECK_SUFFIX) not in answers:
            return f"{where} is a check, so its grade_id must be an answer's plus {CHECK_SUFFIX}."
    return None


def _replace_regions(source: str, region: str, stub: tuple[str, ...]) -> str:
    pattern = rf"(?ms)^([ \t]*)[^\n]*BEGIN {region}.*?END {region}[^\n]*\n?"
    return re.sub(pattern, lambda m: "".join(f"{m[1]}{line}\n" for line in stub), source).rstrip()
