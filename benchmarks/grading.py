"""How long a class takes to grade: python -m benchmarks.grading [SHEET] [--students 120]

It needs bubblewrap. The peer is plain nbval on one solved sheet,
which has no isolation, limits, matching or reports.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
import time
from copy import deepcopy
from pathlib import Path

import numpy as np

from svmlearn.course.sheets import Sheet, read_sources
from svmlearn.course.wheel import PACKAGE

SOURCES = Path(__file__).parents[1] / "exercises" / "source"
OPTIONS = ("--out", "marks", "--isolate", "always")
# The body that replaces a solution, and how often.
HABITS = {
    "": 0.745,
    "raise NotImplementedError()": 0.1,
    "return 0": 0.15,
    "while True: pass": 0.005,
}


def answered(sheet: Sheet, rng: np.random.Generator) -> bytes:
    own = deepcopy(sheet)
    for task in own.automatic:
        if body := rng.choice(list(HABITS), p=list(HABITS.values())):
            task.answer.source = f"def {task.id}(*arguments):\n    {body}"
    return own.to_bytes()


def seconds(*arguments: str, folder: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", nargs="?", default="07_regression")
    parser.add_argument("--students", type=int, default=120)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    (sheet,) = (sheet.worked() for sheet in read_sources(SOURCES) if sheet.name == options.sheet)
    work = [answered(sheet, rng) for _ in range(options.students)]
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip does when it installs the package
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        for number, notebook in enumerate(work):
            Path(folder, "class", f"{number}.ipynb").write_bytes(notebook)
        Path(folder, "solved.ipynb").write_bytes(sheet.to_bytes())
        ours = seconds("svmlearn", "grade", "class", *OPTIONS, folder=folder)
        peer = seconds(
            "pytest", "--nbval-lax", "--nbval-current-env", "solved.ipynb", folder=folder
        )
    loops = sum(notebook.count(b"while True: pass") for notebook in work)
    print(f"{len(work)} submissions of {sheet.name}, with {loops} endless loops: {ours:.0f} s")
    print(f"Plain nbval on one: {peer:.1f} s. Ratio a submission: {ours / len(work) / peer:.2f}")


if __name__ == "__main__":
    main()
