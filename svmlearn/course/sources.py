"""Read a sheet's source, and refuse one that would leak a solution or lose a task."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from svmlearn.course import markers, scaffold
from svmlearn.errors import InputError

CHECK_SUFFIX = "_check"
CHECK_ID = re.compile(rf"(.+){CHECK_SUFFIX}(?:_\d+)?")
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def marks(cell: Any) -> dict[str, Any]:
    """A cell's nbgrader metadata."""
    return dict(cell["metadata"].get("nbgrader", {}))


def checked_task(cell: NotebookNode) -> str | None:
    """The id of the task that this cell checks, if it is a check."""
    found = CHECK_ID.fullmatch(str(marks(cell).get("grade_id")))
    is_check = (marks(cell).get("grade") or "points" in marks(cell)) and not marks(cell).get(
        "solution"
    )
    return found[1] if found and is_check else None


def read_source(file: Path) -> NotebookNode:
    """The source's cells and nbgrader metadata. It may be a built sheet that was edited."""
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
    for cell in _read(file).cells:
        source = scaffold.strip(cell.source)
        if cell.source and not source and not marks(cell):
            continue
        make = (
            nbformat.v4.new_code_cell if cell.cell_type == "code" else nbformat.v4.new_markdown_cell
        )
        # Outputs are left behind, as they could show a solution. Ids outlive stripped metadata.
        metadata = {"nbgrader": marks(cell)} if marks(cell) else {}
        name = marks(cell).get("grade_id", f"cell-{len(notebook.cells)}")
        name = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
        notebook.cells.append(make(source, id=name[:64], metadata=metadata))
        if cell.get("attachments"):
            notebook.cells[-1]["attachments"] = cell.attachments
    for cell in notebook.cells:
        if fault := _fault(cell, notebook.cells):
            raise InputError(f"{file.name}: {_name(cell)} {fault}")
    return notebook


def refuse_mistyped_markers(name: str, source: NotebookNode) -> None:
    """Only before a handout: a sheet that is already out must still be graded."""
    for cell in source.cells:
        replaced = marks(cell).get("solution") and cell.cell_type == "markdown"
        if not replaced and (line := markers.mistyped(cell.source)):
            raise InputError(
                f"{name}: {_name(cell)} has the line {line!r}, which is not a marker, so students "
                "would see what follows it. Write ### BEGIN SOLUTION and ### END SOLUTION, or "
                "### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS. If it is a comment, reword it."
            )


def read_lesson(file: Path) -> NotebookNode:
    """A lecturer's lesson, with its outputs but without what is left of deleted cells."""
    notebook = _read(file)
    notebook.metadata = NotebookNode(kernelspec=NotebookNode(KERNEL))  # It may hold old widgets.
    for cell in notebook.cells:
        drop_unused_pictures(cell)
        if markers.MARKER.search(cell.source) or marks(cell).get("solution"):
            raise InputError(
                f"{file.name}: {_name(cell)} is marked as a solution or as hidden, but students "
                "get all of a lesson. Delete the cell, or move the file up to the other sheets."
            )
    return notebook


def drop_unused_pictures(cell: NotebookNode) -> None:
    """A pasted picture stays in the file when the text that showed it is removed."""
    pictures, text = cell.pop("attachments", {}), unquote(cell.source)
    if used := {name: pictures[name] for name in pictures if f"attachment:{name}" in text}:
        cell["attachments"] = used


def _read(file: Path) -> NotebookNode:
    try:
        if file.suffix != ".md":
            return nbformat.read(file, 4)
        import jupytext  # Imported here because it is slow, and most commands do not need it.

        form = {"extension": ".md", "split_at_heading": True}
        return jupytext.reads(file.read_text(encoding="utf-8-sig"), fmt=form)
    except (ValueError, nbformat.ValidationError) as cause:
        raise InputError(f"{file.name} cannot be read as a notebook: {cause}") from None


def _name(cell: NotebookNode) -> str:
    return f"the cell {marks(cell).get('grade_id') or cell.source[:40]!r}"


def _fault(cell: NotebookNode, cells: list[NotebookNode]) -> str | None:
    name, is_answer, graded = (marks(cell).get(key) for key in ("grade_id", "solution", "grade"))
    ids = [marks(other).get("grade_id") for other in cells]
    answers = [marks(other).get("grade_id") for other in cells if marks(other).get("solution")]
    if region := markers.unpaired(cell.source):
        return f"does not pair each BEGIN {region} with an END {region}."
    if (is_answer or graded) and (not name or ids.count(name) != 1):
        return "needs a grade_id that no other cell has."
    if "BEGIN SOLUTION" in cell.source and not is_answer:
        return 'has a solution, but its nbgrader metadata lacks "solution": true.'
    if is_answer and cell.cell_type == "code" and "BEGIN SOLUTION" not in cell.source:
        return "has no BEGIN SOLUTION marker, so students would get all of it."
    if graded and not isinstance(marks(cell).get("points"), int | float):
        return "needs a number of points."
    if graded and not is_answer and checked_task(cell) not in answers:
        return (
            f"is a check, so its grade_id must be an answer's plus {CHECK_SUFFIX}, or plus "
            f"{CHECK_SUFFIX}_2, {CHECK_SUFFIX}_3 and so on for further checks of that answer."
        )
    return None
