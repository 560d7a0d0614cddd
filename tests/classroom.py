"""A small sheet of a lecturer's own, and ways to answer it, hand it in and read the marks."""

import csv
import json
from copy import deepcopy

from nbformat import v4

from svmlearn.cli import main
from svmlearn.course.sheets import read_sources

code, text = v4.new_code_cell, v4.new_markdown_cell
SET_UP = "import numpy as np\n\nfrom svmlearn.course import check\n\nSIDES = 2"
WIDTH = "t.call(w, width=())\n    t.expect('width', SIDES / np.sqrt(sum(w * w)))"
NORMAL = "t.call(w, u=len(w))\n    t.expect('u', w / np.sqrt(w @ w))"
RIGHT = {"width": "SIDES / np.linalg.norm(w)", "normal": "w / np.linalg.norm(w)"}
FULL = 5


def graded_cell(cell, name, **marks):
    cell.metadata["nbgrader"] = {"grade_id": name, **marks}
    return cell


def check_cell(name, points, source):
    return graded_cell(code(source), name, grade=True, points=points)


def answer_cell(name, source=None):
    stub = f"def {name}(w):\n    ### BEGIN SOLUTION\n    pass\n    ### END SOLUTION"
    return graded_cell(code(source or stub), name, solution=True)


def task(name, points, body, question="Return it."):
    """The question, the answer and the check for a function of a random vector w."""
    check = f"@check.task({name})\ndef _(t):\n    w = t.rng.uniform(1, 2, t.d)\n    {body}"
    heading = text(f"## The {name} of the margin ({points} points)\n\n{question}")
    return [heading, answer_cell(name), check_cell(f"{name}_check", points, check)]


def save(path, content):
    content = json.dumps(content) if isinstance(content, dict) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def source(folder, *cells, name="09_margins", set_up=SET_UP):
    """Save a source and read it back. Without cells it has two tasks; a written one ends it."""
    cells = cells or [*task("width", 2, WIDTH), *task("normal", 3, NORMAL)]
    written = graded_cell(text("The model answer."), "why", solution=True, grade=True, points=1)
    cells = [text(f"# {name}"), code(set_up), *cells, text("## Why?\n\nExplain $w$."), written]
    save(folder / f"{name}.ipynb", v4.new_notebook(cells=cells))
    return next(sheet for sheet in read_sources(folder) if sheet.name == name)


def built(sheet):
    """The blank notebook as it is handed out."""
    return v4.reads(sheet.for_students().to_bytes().decode())


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def answered(notebook, answers=RIGHT, first=(), last=()):
    """A copy whose functions return these expressions, with cells after the set-up and last."""
    notebook = deepcopy(notebook)
    for name, expression in answers.items():
        head = cell(notebook, name).source.splitlines()[0]
        cell(notebook, name).source = f"{head}\n    return {expression}"
    for at, added in ((len(notebook.cells), last), (2, first)):
        added = [added] if isinstance(added, str) else added
        notebook.cells[at:at] = [code(new) if isinstance(new, str) else new for new in added]
    return notebook


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(place, out, *options):
    """One at a time unless the options differ, since each further job takes seconds to start."""
    assert main(["grade", str(place), "--out", str(out), "--jobs=1", *map(str, options)]) == 0
    return table(out / "grades.csv")


def grade_class(folder, uploads, *options):
    """The row of each student, who hands in a notebook, or files by their names."""
    for student, upload in uploads.items():
        for name, content in ({"sheet.ipynb": upload} if "cells" in upload else upload).items():
            save(folder / "in" / student / name, content)
    sources = ["--sources", folder / "sources"] * (folder / "sources").exists()
    rows = grade(folder / "in", folder / "out", *sources, *options)
    assert sorted(row["student"] for row in rows) == sorted(uploads)
    return {row["student"]: row | {"score": float(row["score"])} for row in rows}


def feedback(folder, student):
    (page,) = (folder / "out" / "feedback").glob(f"*_{student.replace(' ', '_')}.html")
    return page.read_text(encoding="utf-8")


def with_text(notebook, written):
    """A copy in which the written task is answered."""
    notebook = deepcopy(notebook)
    cell(notebook, "why").source = written
    return notebook


def solutions(folder):
    """The small sheet's source, and answers that score 5, 2 and 0 from the checks."""
    blank = built(source(folder))
    answers = [RIGHT, {"width": RIGHT["width"], "normal": "w"}, {"width": "0", "normal": "w"}]
    texts = ["It is the distance.", "It is a normal.", "I do not know."]
    return [with_text(answered(blank, a), t) for a, t in zip(answers, texts, strict=True)]


def type_marks(out, *edits):
    """Fill in marks.csv. An edit is a student, a task, points and perhaps a comment."""
    rows = table(out / "marks.csv")
    for student, name, points, *comment in edits:
        (row,) = (row for row in rows if (row["student"], row["task"]) == (student, name))
        row.update(points=points, comment="".join(comment))
    with (out / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])


def marks(*arguments):
    return main(["marks", *map(str, arguments)])


def totals(out):
    return {row["student"]: float(row["total"]) for row in table(out / "grades.csv")}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def copy_of(files, folder):
    for name, content in files.items():
        save(folder / name, content)
    return folder
