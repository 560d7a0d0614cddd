"""Run a notebook through nbval in a scratch folder.

A cell that breaks a limit is named, everything is stopped, and the rest is run again without it.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat

from svmlearn.course.check.trials import SEED_VARIABLE
from svmlearn.course.grading import kernel_limits, nbval_report
from svmlearn.course.grading.matching import ANSWER, CHECK, GIVEN, HELPER, Step
from svmlearn.course.grading.watching import START_SECONDS, Limits, Watch
from svmlearn.errors import SVMError

MOST_BAD_HELPERS = 5
STARTS = 3  # kernels that start together can pick the same free port, and then one dies
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Outcome:
    passed: bool
    error: str = ""  # the exception's name, or "" if the cell was stopped
    text: str = ""
    cut: bool = False  # some of its output was dropped


def run_steps(steps: Sequence[Step], seed: int, limits: Limits) -> dict[Step, Outcome]:
    """What became of each step."""
    outcomes: dict[Step, Outcome] = {}
    remaining, bad_helpers = list(steps), 0
    while any(step.role == CHECK for step in remaining):
        finished, culprit, reason = _run_until_stopped(remaining, seed, limits)
        # The first verdict stands: a later run may lack a cell that this one had.
        outcomes = finished | outcomes
        if culprit is None:
            break
        if culprit.role != CHECK or culprit not in outcomes:
            outcomes[culprit] = Outcome(False, text=reason)
        remaining = [
            s for s in remaining if s is not culprit and not (s.role == CHECK and s in outcomes)
        ]
        bad_helpers += culprit.role == HELPER
        if bad_helpers >= MOST_BAD_HELPERS:
            remaining = [step for step in remaining if step.role != HELPER]
    return outcomes


def _run_until_stopped(
    steps: list[Step], seed: int, limits: Limits
) -> tuple[dict[Step, Outcome], Step | None, str]:
    """The finished steps, and the step that had to be stopped with the reason, if there was one."""
    steps = [Step(GIVEN, Path(kernel_limits.__file__).read_text(encoding="utf-8")), *steps]
    for _ in range(STARTS):
        with tempfile.TemporaryDirectory(prefix="svmlearn-", ignore_cleanup_errors=True) as scratch:
            watch = Watch(_start(steps, Path(scratch), seed), Path(scratch, nbval_report.LOG))
            try:
                culprit, reason = watch.until_done([step.role == GIVEN for step in steps], limits)
            finally:
                watch.stop()
        if not reason or any(step.role in (HELPER, ANSWER) for step in steps[: culprit + 1]):
            break
    else:
        raise SVMError(f"The grader could not run the sheet's own cells: {reason}")
    results = {
        e["cell"]: Outcome(e["passed"], e["error"], e["text"], e["cut"]) for e in watch.results
    }
    return (
        {steps[i]: outcome for i, outcome in results.items()},
        steps[culprit] if reason else None,
        reason,
    )


def _start(steps: list[Step], scratch: Path, seed: int) -> subprocess.Popen[bytes]:
    (scratch / "work").mkdir()
    cells = [nbformat.v4.new_code_cell(step.source) for step in steps]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), scratch / "work" / "sheet.ipynb")
    (scratch / "conftest.py").write_bytes(Path(nbval_report.__file__).read_bytes())
    (scratch / "pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith(("PYTEST_", "PYTHONWARN"))
    }
    environment |= dict.fromkeys([*ONE_THREAD, "PYTEST_DISABLE_PLUGIN_AUTOLOAD"], "1")
    environment |= dict.fromkeys(["IPYTHONDIR", "TMPDIR", "TEMP", "TMP"], str(scratch))
    environment |= {SEED_VARIABLE: str(seed), "MPLBACKEND": "agg"}
    options = ["-p", "nbval.plugin", "--nbval-lax", "--nbval-current-env", "-s", "--tb=no"]
    options += [f"--nbval-kernel-startup-timeout={START_SECONDS}", "-p", "no:cacheprovider"]
    return subprocess.Popen(
        [sys.executable, "-m", "pytest", *options, "work/sheet.ipynb"],
        cwd=scratch,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
