"""What a built sheet has beyond its source: its identity, the lines that run each check in the
checks' own namespace, and an ending with the score and what to hand in."""

import re
import shlex
from copy import deepcopy
from typing import TYPE_CHECKING

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from svmlearn.course.identity import LINE, Identity
from svmlearn.course.python_text import is_empty

if TYPE_CHECKING:
    from svmlearn.course.sheets import Check, Sheet

GIVEN_LINE = "%reload_ext svmlearn.course.check"
HEADING = "## Your score, and what to hand in"
ENDING = f"""{HEADING}

1. Choose *Kernel ▸ Restart Kernel and Run All Cells*. The cell below then shows your score.
2. Save the sheet, with *File ▸ Save Notebook*.
3. Hand in this notebook, `{{name}}.ipynb`, and any file of your own that it imports or reads.
   The cell below says where the notebook is. *File ▸ Download* also gives you a copy of it."""
FOLDED = {"source_hidden": True}


def build(sheet: "Sheet", identity: Identity) -> NotebookNode:
    """The notebook that is handed out."""
    notebook = deepcopy(sheet.notebook)
    copy_of = {id(old): new for old, new in zip(sheet.notebook.cells, notebook.cells, strict=True)}
    for cell in sheet.given_cells:
        if not cell.source.startswith("%%"):  # A cell magic must stay on the first line.
            copy_of[id(cell)].source = f"{GIVEN_LINE}\n{cell.source}"
    for task in sheet.automatic:
        copy_of[id(task.answer)].metadata["tags"] = ["raises-exception"]  # Run All goes on.
        for check in task.checks:
            body = "# This is checked after hand-in." if is_empty(check.source) else check.source
            copy_of[id(check.cell)].source = f"{_check_line(check)}\n{body}"

    code = [n for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    first = code[0] if code else len(notebook.cells)
    if not (code and notebook.cells[first].source.startswith(GIVEN_LINE)):
        notebook.cells.insert(first, new_code_cell(GIVEN_LINE, id="svmlearn-start"))
    label = f"{GIVEN_LINE}\n# Run this cell first. This is {identity}."
    notebook.cells[first].source = notebook.cells[first].source.replace(GIVEN_LINE, label, 1)

    rows = [f"%%score {shlex.quote(sheet.name)}", f"# This is {identity}."]
    for task in sheet.tasks:
        points = [check.points for check in task.checks] or [task.points]
        marker = "checks" if task.checks else "person"
        rows.append(shlex.join([task.id, task.title, marker, *(f"{p:g}" for p in points)]))
    notebook.cells += [
        new_markdown_cell(ENDING.format(name=sheet.name), id="svmlearn-ending"),
        new_code_cell("\n".join(rows), id="svmlearn-score", metadata={"jupyter": FOLDED}),
    ]
    notebook.metadata["svmlearn"] = {"sheet": str(identity)}
    return notebook


def strip(source: str) -> str:
    """A cell's text without what `build` added, which for its own cells leaves nothing."""
    if source.startswith(("%%score", HEADING)):
        return ""
    lines = re.sub(r"\A%%check\b.*\n?", "", source).split("\n")
    added = (line == GIVEN_LINE or (line.startswith("#") and LINE.search(line)) for line in lines)
    return "\n".join(line for line, drop in zip(lines, added, strict=True) if not drop)


def _check_line(check: "Check") -> str:
    options = [f"part={check.part}"] * (check.part > 1)
    options += [f"hidden={check.hidden}"] * bool(check.hidden)
    options += [f"names={','.join(check.names)}"] * (check.names != (check.task,))
    return f"%%check {shlex.join([check.task, *options])}"
