"""The processes that run nbval, and the job that one of them is given for a notebook."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from svmlearn.course.grading import nbval_runner
from svmlearn.course.grading.isolation import Isolation
from svmlearn.course.grading.watching import START_SECONDS, Watch

KERNEL_NAME = "svmlearn-grader"
NBVAL = (
    *("-p", "nbval.plugin", "--nbval-lax", f"--nbval-kernel-name={KERNEL_NAME}"),
    *(f"--nbval-kernel-startup-timeout={START_SECONDS}", "-p", "no:cacheprovider"),
    *("-s", "--tb=no", "--assert=plain", "--noconftest"),
)
# The garbage collector, and the tools that ipykernel and Numba load if they can, would cost each
# start half a second.
START_KERNEL = (
    "import gc, sys; gc.disable(); sys.modules.update(debugpy=None, coverage=None); "
    "from svmlearn.course.grading.kernel import main; main(*sys.argv[1:])"
)


class Runners:
    """A runner that has finished its notebook in good order is given the next one."""

    def __init__(self, isolation: Isolation) -> None:
        self.isolation = isolation
        self._idle: list[subprocess.Popen[bytes]] = []
        self._all: list[subprocess.Popen[bytes]] = []
        self._is_closed = False

    @contextmanager
    def run(
        self, cells: Sequence[str], scratch: Path, work: Path, environment: dict[str, str]
    ) -> Iterator[Watch]:
        """Start these cells in `work`. What the kernel may not see goes beside `scratch`."""
        place = scratch.parent
        _write_notebook(place / "sheet.ipynb", cells)
        (place / "pytest.ini").write_text("[pytest]\n", encoding="utf-8")
        command = [sys.executable, "-P", "-c", START_KERNEL, str(work), "{connection_file}"]
        kernel = {"argv": self.isolation.wrap(command, scratch), "display_name": KERNEL_NAME}
        (place / "kernels" / KERNEL_NAME).mkdir(parents=True)
        (place / "kernels" / KERNEL_NAME / "kernel.json").write_text(json.dumps(kernel), "utf-8")
        connection = {"connection_file": str(scratch / "connection.json")}
        if self.isolation.command:  # Sockets in the scratch folder, by a path that is short enough.
            connection |= {"transport": "ipc", "ip": "socket"}
        own = {"JUPYTER_PATH": str(place), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        job = {
            "arguments": [*NBVAL, str(place / "sheet.ipynb")],
            "connection": connection,
            "environment": environment | own,
            "folder": str(scratch),
            "log": str(place / "log"),
        }
        process = self._take()
        watch = Watch(process, place / "log")
        try:
            assert process.stdin
            with suppress(OSError):  # The watch notices a runner that has died.
                process.stdin.write(f"{json.dumps(job)}\n".encode())
                process.stdin.flush()
            yield watch
        finally:
            watch.stop()
            if watch.done:
                self._idle.append(process)

    def close(self) -> None:
        """A runner ends when its input does, and its kernel with it."""
        self._is_closed = True
        for process in self._all:
            with suppress(OSError):
                process.stdin.close()  # type: ignore[union-attr]
            process.wait()

    def _take(self) -> subprocess.Popen[bytes]:
        if self._is_closed:  # Ctrl-C reaches only the main thread.
            raise KeyboardInterrupt
        with suppress(IndexError):
            return self._idle.pop()
        self._all.append(process := _start())
        return process


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", nbval_runner.__file__],
        env={name: value for name, value in os.environ.items() if name != "PYTHONWARNINGS"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def _write_notebook(path: Path, sources: Sequence[str]) -> None:
    # With this tag nbval reads all of a cell's output, even what follows an error.
    blank: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [blank | {"source": s, "metadata": {"tags": ["raises-exception"]}} for s in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook), encoding="utf-8")
