"""The kernel in which a submission runs. The grader's steps call it as `_svmlearn`."""

import ast
import builtins
import gc
import io
import os
import random
import re
import sys
import zlib
from subprocess import SubprocessError
from typing import Any

import numpy as np
from ipykernel.kernelapp import IPKernelApp
from IPython.core.error import StdinNotImplementedError, UsageError

from svmlearn.course.check.live import publish, report_error
from svmlearn.course.check.namespace import Namespace
from svmlearn.course.check.trials import CHECK_VARIABLE, SEED_VARIABLE

NAME = "_svmlearn"
REPORT = "application/x-svmlearn+json"
MOST_CHARACTERS = 20_000  # of output, for each cell
LONGEST_MESSAGE = 4000
# What fails here but not on the student's own machine: Colab's drive, a download, a prompt.
NOT_HERE = (ImportError, OSError, SubprocessError, StdinNotImplementedError, UsageError)
SEEDERS = (random.seed, np.random.seed)  # kept here, since a cell may overwrite them
INSTALLER = re.compile(
    r"\b(pip3?|uv|conda|mamba|apt|apt-get|brew)\b.*\b(\w*install|remove|up\w+)\b"
)


class Grader:
    def __init__(self, shell: Any) -> None:
        self.shell, self.namespace = shell, Namespace(shell.user_ns)
        self.seed = os.environ[SEED_VARIABLE]
        self.passed: set[str] = set()
        self._seed_generators("")
        self.spent, self.skipping, self.new_cell = 0, False, False
        # New streams, because IPython puts the old ones' methods back when a cell ends.
        self.streams: dict[str, Any] = {}
        for name in ("stdout", "stderr"):
            self.streams[name] = stream = _Unclosable()
            stream.write = self._limited(getattr(sys, name).write)  # type: ignore[method-assign]
        shell.display_pub.publish = self._limited(shell.display_pub.publish)
        system = shell.system
        shell.system = lambda command: None if INSTALLER.search(command) else system(command)
        shell.ast_transformers.append(self)
        shell.ast_node_interactivity = "none"
        shell.InteractiveTB.set_mode("Minimal")
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        # The kernel's own exit() would end it during the next cell, which would get the blame.
        shell.user_ns.update(exit=sys.exit, quit=sys.exit)

    def given(self, source: str, answers: list[str]) -> None:
        """Run a cell of the sheet's own, untouched by what the student has rebound."""
        with self.namespace.as_given(answers):
            before = dict(self.shell.user_ns)
            self.shell.run_cell(source)
            self.namespace.adopt(source, before)
            defined = self.namespace.defined_by(source)
        self.shell.user_ns.update(defined)

    def begin(self) -> None:
        """The imports are over. They make many objects and no garbage, so the collector was off."""
        gc.freeze()
        gc.enable()

    def check(self, token: str, key: str, source: str, answers: list[str]) -> None:
        """Run a check, unless it has passed, and report under the token that the grader chose."""
        if key in self.passed:
            return
        os.environ.update({SEED_VARIABLE: self.seed, CHECK_VARIABLE: key})
        self._seed_generators(key)
        verdict = self.namespace.run(source, answers)
        if verdict.passed:
            self.passed.add(key)
        message = verdict.message[:LONGEST_MESSAGE].encode(errors="replace").decode()
        self._report(token=token, passed=verdict.passed, message=message, note=verdict.note)

    def visit(self, cell: ast.Module) -> ast.Module:
        """Put each statement of a cell under `with _svmlearn`."""
        if self.new_cell:  # Magics such as %time pass their own code through here too.
            self.new_cell = False
            for n, statement in enumerate(cell.body):
                if getattr(statement, "module", "") != "__future__":
                    guard = ast.With([ast.withitem(ast.Name(NAME, ast.Load()))], [statement])
                    cell.body[n] = ast.copy_location(guard, statement)
        return cell

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        """Go on after a statement that fails only here, and after those that depended on it."""
        if isinstance(error, NOT_HERE) and not self.skipping:
            self.skipping = True
            self._report_error(error)
        return self.skipping and isinstance(error, Exception)

    def _seed_generators(self, key: str) -> None:
        """For answers, and checks of plain assertions, that draw from the global generators."""
        number = zlib.crc32(f"{self.seed} {key}".encode())
        for seed in SEEDERS:
            seed(number)

    def _before_cell(self, _: object) -> None:
        self.spent, self.skipping, self.new_cell = 0, False, True
        vars(sys).update(self.streams)

    def _after_cell(self, result: Any) -> None:
        vars(sys).update(self.streams)  # Without them, IPython cannot start the next cell.
        # Said here as well, since a cell can switch off IPython's own report.
        if result and (error := result.error_before_exec or result.error_in_exec) is not None:
            self._report_error(error)

    def _report_error(self, error: BaseException) -> None:
        text = str(error)[:LONGEST_MESSAGE].encode(errors="replace").decode()
        report_error(self.shell, type(error).__name__, text)

    def _report(self, **facts: Any) -> None:
        publish(self.shell, "display_data", {"data": {REPORT: facts}, "metadata": {}})

    def _limited(self, send: Any) -> Any:
        """Drop what a cell prints or displays beyond the limit. Chatter should cost no points."""

        def guarded(*arguments: Any, **options: Any) -> Any:
            size = sum(len(str(part)) for part in (*arguments, *options.values()))
            before, self.spent = self.spent, self.spent + size
            if self.spent <= MOST_CHARACTERS:
                return send(*arguments, **options)
            if before <= MOST_CHARACTERS:
                self._report(cut=True)
            return size

        return guarded


class _Unclosable(io.StringIO):
    def close(self) -> None:
        pass


def main(folder: str, connection_file: str) -> None:
    app = IPKernelApp.instance()
    app.initialize(["-f", connection_file, "--HistoryManager.enabled=False"])
    os.chdir(folder)  # Only now, since the sockets may have relative paths.
    setattr(builtins, NAME, Grader(app.shell))
    # As in Jupyter, the folder's modules come after the standard library's and before the rest.
    installed = (n for n, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), "")
    app.start()
