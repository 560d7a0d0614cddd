"""The `%%check` and `%%score` cells of a built sheet, as they run in the student's own kernel."""

import os
import re
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.core.magic import Magics, cell_magic, magics_class, no_var_expand

from svmlearn.course.check.feedback import AFTER_HAND_IN, passed_as
from svmlearn.course.check.namespace import Namespace


@dataclass(frozen=True)
class Result:
    earned: bool
    headline: str
    answers: dict[str, Any]  # as they were when the check ran


@magics_class
class SheetMagics(Magics):
    shell: Any

    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self.namespace, self.results = Namespace(shell.user_ns), dict[tuple[str, int], Result]()
        self.folder = Path(shell.starting_dir)

    def adopt_this_cell(self) -> None:
        """When the running cell ends, keep what it has defined for the checks."""
        before = dict(self.shell.user_ns)

        def adopt(result: Any) -> None:
            self.shell.events.unregister("post_run_cell", adopt)
            self.namespace.adopt(result.info.raw_cell if result else "", before)

        self.shell.events.register("post_run_cell", adopt)

    @no_var_expand
    @cell_magic
    def check(self, line: str, cell: str) -> None:
        """Run a task's check, and keep the verdict for the score."""
        task, *rest = shlex.split(line)
        options = dict(option.split("=") for option in rest)
        names, hidden = options.get("names", task).split(","), options.get("hidden", "")
        key = task, int(options.get("part", 1))
        self.results.pop(key, None)  # An interrupted check leaves no earlier verdict standing.
        verdict = self.namespace.run(cell, names)
        message = passed_as(verdict.message, hidden) if verdict.passed else verdict.message
        answers = {name: self.shell.user_ns.get(name) for name in names}
        earned = verdict.passed and hidden != "all"
        self.results[key] = Result(earned, re.split("[:\n]", message)[0], answers)
        if verdict.passed:
            print(f"{message}\n{verdict.note}".strip())
        else:
            report_error(self.shell, "CheckFailed", message)

    @no_var_expand
    @cell_magic
    def score(self, line: str, cell: str) -> None:
        """Show each task's points, and where this notebook is."""
        tasks = [row for text in cell.splitlines() if (row := shlex.split(text, comments=True))]
        width, score, most = max(len(title) for _, title, *_ in tasks), 0.0, 0.0
        for task, title, marker, *parts in tasks:
            points = [float(part) for part in parts]
            if marker == "person":
                print(f"{title:{width}}    - of {sum(points):<3g} A person marks this task.")
                continue
            results = [self._result(task, part) for part in range(1, len(points) + 1)]
            earned = sum(p for p, result in zip(points, results, strict=True) if result.earned)
            # A failure says more than a check that waits for the hand-in, and that than a pass.
            worst = min(results, key=lambda r: (r.earned, r.headline == AFTER_HAND_IN))
            print(f"{title:{width}}  {earned:3g} of {sum(points):<3g} {worst.headline}")
            score, most = score + earned, most + sum(points)
        print(f"\nYour score from the automatic checks: {score:g} of {most:g} points.\n")
        print(self._whereabouts(*shlex.split(line)))

    def _result(self, task: str, part: int) -> Result:
        if not (result := self.results.get((task, part))):
            return Result(False, "Its check has not been run.", {})
        for name, checked in result.answers.items():
            if callable(checked) and self.shell.user_ns.get(name) is not checked:
                return Result(False, "Your answer has changed. Run its check again.", {})
        return result

    def _whereabouts(self, name: str) -> str:
        # Jupyter's server names the notebook, but only as it was called when the kernel started.
        file = self.folder / Path(os.environ.get("JPY_SESSION_NAME", f"{name}.ipynb")).name
        if not file.is_file():
            return f"Hand in this notebook. It is in the folder {self.folder}"
        quoted = f'"{file}"' if os.name == "nt" else shlex.quote(str(file))
        return (
            f"Hand in this file:\n    {file}\n"
            "To grade the saved file as your lecturer will, choose File > New > Terminal and type:"
            f"\n    svmlearn grade {quoted}"
        )


def report_error(shell: Any, name: str, text: str) -> None:
    """Show an error without raising one. nbval then fails the cell, and Run All goes on."""
    publish(shell, "error", {"ename": name, "evalue": text, "traceback": text.splitlines()})


def publish(shell: Any, kind: str, content: dict[str, Any]) -> None:
    """Send a message of Jupyter's protocol, past any display hook that a cell has replaced."""
    with suppress(AttributeError, ValueError):  # A cell may have replaced or closed the stream.
        sys.stdout.flush()  # What the answer printed comes first.
    shell.kernel.send_response(shell.kernel.iopub_socket, kind, content)


def load(shell: Any) -> None:
    if not isinstance(
        sheet := shell.magics_manager.registry.get(SheetMagics.__name__), SheetMagics
    ):
        shell.register_magics(sheet := SheetMagics(shell))
    sheet.adopt_this_cell()
