"""Try the project under Wine, from a path with a space and an accent, as a new user would."""

import argparse
import csv
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import nbformat

from svmlearn.course.sheets import stock_sources
from tools.browser import running_lab
from tools.web_assets import ROOT
from tools.windows.wine import windows_python

COURSE = Path("cours d'été")  # in the working folder
CHECKOUT, HANDOUT = COURSE / "svmlearn", COURSE / "week 1"
# Under Wine, Python cannot start with its output sent to a file.
THROUGH_A_PIPE = ("bash", "-c", 'exec "$@" > >(cat) 2>&1 < <(:)', "bash")


def tests(python: list[str]) -> None:
    """The status alone is not enough: under Wine, a process that is killed ends with 0."""
    printed = run(python, CHECKOUT, "test", "-q", "--tb=short")
    require(bool(re.search(r"(?m)^\d+ passed", printed)), "the tests did not all pass")


def verify(python: list[str]) -> None:
    require("in all 5 cases" in run(python, CHECKOUT, "verify"), "verify did not agree")


def handout(python: list[str]) -> None:
    """A lecturer makes one, and a student starts it."""
    copy = emptied(COURSE / "my copy")
    emptied(HANDOUT)
    run(python, CHECKOUT, "handout", "../week 1", "--only=1")
    run(python, HANDOUT, "../my copy", "--copy-only")
    require(any(copy.glob("exercises/01_*.ipynb")), "the sheet was not copied")


def lesson(python: list[str]) -> None:
    """The server and the kernel are under Wine, and the browser is this machine's."""
    from playwright.sync_api import expect

    scratch = emptied(COURSE / "jupyter").resolve()
    command = [*THROUGH_A_PIPE, *python, str(CHECKOUT.resolve() / "run.py")]
    with running_lab(scratch, command=command) as lab:
        lab.open("notebooks/04_soft_margin.ipynb")
        lab.command("notebook:run-all-cells")
        outputs = lab.page.evaluate(
            "jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(c => c.outputs ?? [])"
        )
        faults = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        require(not faults, f"the lesson printed {faults}")
        lab.go_to_cell(next(n for n, s in enumerate(lab.sources()) if "explorers.SoftMargin" in s))
        explorer = lab.page.locator(".svm-live").first
        before = explorer.locator(".svm-readout").inner_text()
        explorer.get_by_role("slider").first.press("ArrowRight")
        expect(explorer.locator(".svm-readout")).not_to_have_text(before, timeout=60_000)
        lab.page.screenshot(path="lesson.png")


def grading(python: list[str]) -> None:
    """A solved sheet, a blank one, and a solved one whose first answer never ends."""
    sheet, submissions = stock_sources()[0], emptied(COURSE / "rendus")
    first, full = sheet.automatic[0], sum(task.points for task in sheet.automatic)
    solved = {task.id: task.answer.source for task in sheet.worked().automatic}
    students = {
        "réussi": (solved, full),
        "blank": ({}, 0),
        "endless": (solved | {first.id: "while True:\n    pass"}, full - first.points),
    }
    for name, (answers, _) in students.items():
        notebook = nbformat.reads(sheet.for_students().to_bytes().decode(), 4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.id, cell.source)
        nbformat.write(notebook, emptied(submissions / name) / f"{sheet.name}.ipynb")
    out = emptied(COURSE / "notes")
    run(python, CHECKOUT, "grade", "../rendus", "--out=../notes")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    require(scores == {name: due for name, (_, due) in students.items()}, f"scores of {scores}")


def run(python: list[str], folder: Path, *words: str) -> str:
    """Call the folder's run.py, and show and return what it prints."""
    pipe, lines = subprocess.PIPE, []
    with subprocess.Popen(
        [*python, "run.py", *words], cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as process:
        for line in process.stdout or ():
            lines.append(line.decode("cp1252", "replace"))
            print(lines[-1].rstrip(), flush=True)
    require(process.returncode == 0, f"run.py {words[0]} ended with status {process.returncode}")
    return "".join(lines)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RuntimeError(otherwise)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def copy_checkout() -> None:
    """As it is now. The copy's .venv stays, so that only the first run downloads the libraries."""
    for entry in CHECKOUT.glob("[!.]*/"):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, CHECKOUT / name)


def main() -> int:
    steps: dict[str, Callable[[list[str]], None]]
    steps = {step.__name__: step for step in (verify, handout, lesson, grading, tests)}
    parser = argparse.ArgumentParser("python -m tools.windows", description=__doc__)
    parser.add_argument("folder", type=Path, help="for Wine and the copies; a later run reuses it")
    parser.add_argument("--only", nargs="+", choices=steps, default=list(steps))
    options, results = parser.parse_args(), {}
    if (place := options.folder.resolve()).is_relative_to(ROOT):
        parser.error("Choose a folder outside the repository: Wine's holds a link to every file.")
    place.mkdir(parents=True, exist_ok=True)
    os.chdir(place)
    copy_checkout()
    for name in options.only:
        with windows_python(place / "wine") as python:  # Nothing of one step outlives it.
            print(f"\n== {name}", flush=True)
            began, fault = time.monotonic(), ""
            try:
                steps[name](python)
            except Exception as failure:  # The other steps still run.
                fault = repr(failure)
            results[name] = (fault, time.monotonic() - began)
    for name, (fault, seconds) in results.items():
        print(f"{name}: {f'FAILED: {fault}' if fault else 'passed'} ({seconds:.0f} s)")
    return int(any(fault for fault, _ in results.values()))


if __name__ == "__main__":
    sys.exit(main())
