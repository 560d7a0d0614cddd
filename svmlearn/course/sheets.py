"""Exercise sheets: one source with nbgrader metadata, and the versions made from it."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from html.entities import html5
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmlearn.course import python_text, scaffold
from svmlearn.course.identity import Identity, identities
from svmlearn.course.markers import HIDDEN, SOLUTION, replace_regions
from svmlearn.course.sources import (
    CHECK_SUFFIX,
    checked_task,
    drop_unused_pictures,
    marks,
    read_source,
)
from svmlearn.course.workspace import is_checkout, material, notebooks_in
from svmlearn.errors import InputError

__all__ = [
    "CHECK_SUFFIX",
    "Check",
    "Sheet",
    "Task",
    "choose",
    "marks",
    "read_sources",
    "stock_sheets",
    "stock_sources",
]

CODE_STUB = ("# YOUR CODE HERE", "raise NotImplementedError()")
TEXT_STUB = "YOUR ANSWER HERE"


@dataclass(frozen=True)
class Check:
    """One check cell. A task with several gets the points of those that pass."""

    task: str
    part: int  # counted from 1 within the task
    cell: NotebookNode
    answer: NotebookNode

    @property
    def source(self) -> str:
        return str(self.cell.source)

    @property
    def points(self) -> float:
        return marks(self.cell).get("points", 0)

    @property
    def hidden(self) -> str:
        """How much of the check this version of the sheet lacks: "", "some" or "all"."""
        recorded = self.cell.metadata.get("svmlearn", {}).get("hidden", "")
        return "all" if python_text.is_empty(self.source) else recorded

    @property
    def names(self) -> tuple[str, ...]:
        """What the check takes from the student, even if the sheet has a thing of that name."""
        if (recorded := self.cell.metadata.get("svmlearn", {}).get("names")) is not None:
            return tuple(recorded)
        assigned, _ = python_text.bound_names(self.answer.source)
        return tuple(sorted(assigned & python_text.words(self.source)))


@dataclass(frozen=True)
class Task:
    """An answer cell, with its first check unless a person marks it."""

    id: str
    points: float
    answer: NotebookNode
    check: NotebookNode | None
    checks: tuple[Check, ...] = ()
    title: str = ""

    @property
    def functions(self) -> list[str]:
        """What the answer cell defines, by which it is recognised if its metadata is lost."""
        return re.findall(r"^def (\w+)", self.answer.source, re.MULTILINE) if self.check else []


@dataclass(frozen=True)
class Sheet:
    name: str
    notebook: NotebookNode
    identity: Identity | None = None
    is_source: bool = True  # and not one of the versions that students get

    @property
    def tasks(self) -> list[Task]:
        cells, tasks = self.notebook.cells, []
        answers = {marks(c).get("grade_id", ""): c for c in cells if marks(c).get("solution")}
        for (name, answer), title in zip(answers.items(), self._titles(), strict=True):
            own = [cell for cell in cells if checked_task(cell) == name]
            checks = tuple(Check(name, n, cell, answer) for n, cell in enumerate(own, 1))
            points = sum(marks(cell).get("points", 0) for cell in own or [answer])
            tasks.append(Task(name, points, answer, own[0] if own else None, checks, title))
        return tasks

    @property
    def automatic(self) -> list[Task]:
        return [task for task in self.tasks if task.check]

    @property
    def given_cells(self) -> list[NotebookNode]:
        """The code that belongs to no task, such as the set-up cell."""
        code = (cell for cell in self.notebook.cells if cell.cell_type == "code")
        return [cell for cell in code if not (marks(cell).get("solution") or checked_task(cell))]

    @property
    def given_code(self) -> list[str]:
        return [cell.source for cell in self.given_cells]

    @cached_property
    def blank(self) -> "Sheet":
        """`for_students`, made once for a whole batch. It is only to be read."""
        return self.for_students()

    def for_students(self) -> "Sheet":
        """Stubs in place of the solutions, and no hidden checks. The other checks are folded."""
        sheet = self._without_hidden_checks()
        for cell in sheet.notebook.cells:
            if checked_task(cell):
                cell.metadata["jupyter"] = scaffold.FOLDED
            if marks(cell).get("solution") and cell.cell_type == "markdown":
                cell.source = TEXT_STUB
                drop_unused_pictures(cell)
            elif cell.cell_type == "code":
                cell.source = replace_regions(cell.source, SOLUTION, CODE_STUB)
        return sheet

    def worked(self) -> "Sheet":
        """The solutions without their markers, and no hidden checks."""
        sheet = self._without_hidden_checks()
        for cell in sheet.notebook.cells:
            cell.source = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", cell.source).rstrip()
        return sheet

    def key(self) -> "Sheet":
        """All that grading needs: the hidden checks, but no solutions."""
        sheet = self.for_students()
        for cell, original in zip(sheet.notebook.cells, self.notebook.cells, strict=True):
            if cell.cell_type == "code" and not marks(cell).get("solution"):
                cell.source = original.source
            if checked_task(cell) and self.is_source:
                cell.metadata["svmlearn"]["hidden"] = ""
        return sheet

    def to_bytes(self) -> bytes:
        """A source as it stands, and any other version as it is handed out."""
        notebook = self.notebook
        if not self.is_source:
            notebook = scaffold.build(self, self.identity or _identify(self))
        return f"{nbformat.writes(notebook)}\n".encode()

    def _without_hidden_checks(self) -> "Sheet":
        """Each check keeps a record of what could otherwise no longer be read off the sheet."""
        sheet = replace(self, notebook=deepcopy(self.notebook), is_source=False)
        for check in (check for task in sheet.automatic for check in task.checks):
            record = {"names": list(check.names), "hidden": check.hidden}
            if (visible := replace_regions(check.source, HIDDEN)) != check.source.rstrip():
                if not python_text.parse(visible):  # The region was the whole of a block.
                    visible = replace_regions(check.source, HIDDEN, ["pass"])
                record["hidden"] = "some" if python_text.judges(visible) else "all"
            check.cell.source, check.cell.metadata["svmlearn"] = visible, record
        for cell in sheet.notebook.cells:
            cell.source = replace_regions(cell.source, HIDDEN)
            drop_unused_pictures(cell)
        return sheet

    def _titles(self) -> list[str]:
        """The heading above each answer, with the task's id where that does not tell them apart."""
        heading, found = "", []
        for cell in self.notebook.cells:
            if marks(cell).get("solution"):
                found.append((heading, marks(cell).get("grade_id", "")))
            elif cell.cell_type == "markdown":
                heading = [heading, *re.findall(r"(?m)^#{2,} +(.*)", cell.source)][-1]
                heading = re.sub(r"\s*\([\d.]+ (point|mark).*\)\s*$", "", heading)
                heading = re.sub(r"\$(\S[^$]*?)(?<!\s)\$", _plain_formula, heading)
        uses = Counter(heading for heading, _ in found)
        return [h if h and uses[h] == 1 else f"{h}: {name}".lstrip(": ") for h, name in found]


def stock_sheets() -> list[Sheet]:
    """The student sheets that came with the package."""
    sheets = []
    for file in notebooks_in(material(), "exercises").values():
        notebook = nbformat.read(file, 4)
        named = identities(notebook.metadata.pop("svmlearn", {}).get("sheet", ""))
        for cell in notebook.cells:
            cell.source = scaffold.strip(cell.source)
        notebook.cells = [cell for cell in notebook.cells if not cell.id.startswith("svmlearn-")]
        sheets.append(Sheet(file.stem, notebook, named[0] if named else None, is_source=False))
    return sheets


def stock_sources() -> list[Sheet]:
    """The stock sheets with their solutions, which only a checkout has."""
    if not is_checkout(material()):
        return []
    sheets = read_sources(material() / "exercises" / "source")
    return [replace(s, identity=s.identity and replace(s.identity, own=False)) for s in sheets]


def read_sources(folder: Path, *, required: bool = True) -> list[Sheet]:
    """The sheets in a folder of sources, which are notebooks or Jupytext Markdown."""
    files = sorted(file for kind in ("*.md", "*.ipynb") for file in folder.glob(kind))
    sheets = [sheet for file in files if (sheet := Sheet(file.stem, read_source(file))).tasks]
    if required and not sheets:
        raise InputError(
            f"{folder} holds no sheet: no .md or .ipynb file in it has an answer cell."
        )
    if len({sheet.name for sheet in sheets}) < len(sheets):
        raise InputError(f"{folder} has both a .md and an .ipynb source of one sheet. Keep one.")
    stock = {sheet.name: sheet for sheet in stock_sheets()}
    return [replace(sheet, identity=_identify(sheet, stock.get(sheet.name))) for sheet in sheets]


def choose(names: Sequence[str], only: Sequence[str], kind: str = "sheet") -> list[str]:
    """The names with these numbers or names; all of them if none is given."""
    chosen = set() if only else set(names)
    for wanted in map(str.strip, only):
        found = {name for name in names if name == wanted or name.split("_")[0] == wanted.zfill(2)}
        if not found:
            raise InputError(f"There is no {kind} {wanted!r}. Choose from {', '.join(names)}.")
        chosen |= found
    return sorted(chosen)


def _plain_formula(formula: re.Match[str]) -> str:
    """For a terminal. HTML has LaTeX's names for the Greek letters and the commonest signs."""
    return re.sub(r"\\([A-Za-z]+)", lambda name: html5.get(f"{name[1]};", name[0]), formula[1])


def _identify(source: Sheet, stock: Sheet | None = None) -> Identity:
    def content(sheet: Sheet) -> list[tuple[str, object, object]]:
        cells = sheet.notebook.cells
        return [(c.source, marks(c).get("points"), c.metadata.get("svmlearn")) for c in cells]

    blank = source.for_students()
    if stock and stock.identity and content(stock) == content(blank):
        return stock.identity
    # Imports are left out with the checks, because a corrected check may need another one.
    text = "\n".join(
        marks(cell).get("grade_id", "") + re.sub(r"(?m)^(from \S+ )?import .*", "", cell.source)
        for cell in blank.notebook.cells
        if not checked_task(cell)
    )
    return Identity(
        source.name, hashlib.sha256("".join(text.split()).encode()).hexdigest()[:8], True
    )
