"""A station runs one submission at a time, with a scratch folder, nbval and a source of kernels.

Only the scratch folder and the kernel are inside the isolation. nbval and its notebook are not.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from svmlearn.course.grading import nbval_runner, scratch
from svmlearn.course.grading.isolation import Isolation
from svmlearn.course.grading.watching import START_SECONDS, Watch

KERNEL_NAME = "svmlearn-grader"
KERNEL, SERVER = "svmlearn.course.grading.kernel", "svmlearn.course.grading.fork_server"
NBVAL = (
    *("-p", "nbval.plugin", "--nbval-lax", f"--nbval-kernel-name={KERNEL_NAME}"),
    *(f"--nbval-kernel-startup-timeout={START_SECONDS}", "-p", "no:cacheprovider"),
    *("-s", "--tb=no", "--assert=plain", "--noconftest"),
)
# The garbage collector and the debugger would cost each start half a second.
START = (
    "import gc, sys; gc.disable(); sys.modules['debugpy'] = None; "
    "from {} import main; main(*sys.argv[1:])"
)
# To nbval this is the kernel: it asks the server for one, and lives as long as that does.
ASK_SERVER = (
    "import os, socket, sys; s = socket.socket(socket.AF_UNIX); s.connect('server'); "
    "s.sendall(os.fsencode(chr(0).join(sys.argv[1:]))); s.shutdown(socket.SHUT_WR); s.recv(1)"
)


class Station:
    def __init__(self, isolation: Isolation, seed: int) -> None:
        self._place = tempfile.TemporaryDirectory(prefix="svmlearn-", ignore_cleanup_errors=True)
        self.place, self.isolation = Path(self._place.name), isolation
        self.scratch = self.place / "scratch"
        self.environment = scratch.environment(self.scratch, seed, isolation)
        scratch.renew(self.scratch)
        (self.place / "pytest.ini").write_text("[pytest]\n", encoding="utf-8")
        (self.place / "kernels" / KERNEL_NAME).mkdir(parents=True)
        self.runner = _start_runner()
        self.server = self._start_server() if isolation.command else None
        self.resident = _family(self.server)
        self.is_sound = True

    @contextmanager
    def run(self, cells: Sequence[str], folder: Path) -> Iterator[Watch]:
        """Start these cells in this folder. Afterwards nothing of them is left."""
        self.is_sound, log = False, self.place / "log"
        if self.runner.poll() is not None:
            _end(self.runner)
            self.runner = _start_runner()
        log.write_bytes(b"")
        watch = Watch(self.runner, log, self.resident)
        try:
            assert self.runner.stdin
            with suppress(OSError):  # The watch notices a runner that has died.
                self.runner.stdin.write(f"{json.dumps(self._job(cells, folder, log))}\n".encode())
                self.runner.stdin.flush()
            yield watch
        finally:
            is_quiet = watch.stop()
        with suppress(OSError):
            scratch.renew(self.scratch)
            self.is_sound = is_quiet and not (self.server and self.server.poll() is not None)

    def close(self) -> None:
        _end(self.runner)
        if self.server:
            self.server.kill()
            self.server.wait()
        self._place.cleanup()

    def _job(self, cells: Sequence[str], folder: Path, log: Path) -> dict[str, Any]:
        python, arguments = sys.executable, [str(folder), "{connection_file}"]
        command = [python, "-I", "-S", "-c", ASK_SERVER, *arguments]
        if not self.server:
            command = [python, "-P", "-c", START.format(KERNEL), *arguments]
            command = self.isolation.wrap(command, self.scratch)
        kernel = json.dumps({"argv": command, "display_name": KERNEL_NAME})
        (self.place / "kernels" / KERNEL_NAME / "kernel.json").write_text(kernel, encoding="utf-8")
        _write_notebook(self.place / "sheet.ipynb", cells)
        connection = {"connection_file": str(self.scratch / "connection.json")}
        if self.isolation.command:  # Sockets in the scratch folder, by a path that is short enough.
            connection |= {"transport": "ipc", "ip": "socket"}
        own = {"JUPYTER_PATH": str(self.place), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return {
            "arguments": [*NBVAL, str(self.place / "sheet.ipynb")],
            "connection": connection,
            "environment": self.environment | own,
            "folder": str(self.scratch),
            "log": str(log),
        }

    def _start_server(self) -> subprocess.Popen[bytes] | None:
        """Without one, each kernel is started afresh, which is as safe but slower."""
        with socket.socket(socket.AF_UNIX) as listener:
            try:
                listener.bind(str(self.place / "server"))
            except OSError:  # The path is too long for a socket.
                return None
            listener.listen()
            python = [sys.executable, "-P", "-c", START.format(SERVER)]
            server = subprocess.Popen(
                self.isolation.wrap([*python, str(listener.fileno())], self.scratch),
                env=self.environment,
                pass_fds=[listener.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        assert server.stdout
        with server.stdout:
            if b"ready\n" in server.stdout:
                return server
        server.wait()
        return None


class Stations:
    """A station is used again only if the last submission has been cleared out of it."""

    def __init__(self, isolation: Isolation, seed: int, files: Mapping[str, Path]) -> None:
        self.isolation, self.seed, self._is_closed = isolation, seed, False
        self.files = files  # the lecturer's, which every submission finds beside it
        self._idle: list[Station] = []
        self._all: list[Station] = []

    @contextmanager
    def borrow(self) -> Iterator[Station]:
        if self._is_closed:  # Ctrl-C reaches only the main thread.
            raise KeyboardInterrupt
        try:
            station = self._idle.pop()
        except IndexError:
            self._all.append(station := Station(self.isolation, self.seed))
        yield station
        if station.is_sound:
            self._idle.append(station)
        else:
            station.close()

    def close(self) -> None:
        self._is_closed = True
        for station in self._all:
            station.close()


def _start_runner() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", nbval_runner.__file__],
        env={name: value for name, value in os.environ.items() if name != "PYTHONWARNINGS"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def _end(runner: subprocess.Popen[bytes]) -> None:
    """A runner ends when its input does, and its kernel with it."""
    assert runner.stdin
    with suppress(OSError):
        runner.stdin.close()
    runner.wait()


def _family(process: subprocess.Popen[bytes] | None) -> list[psutil.Process]:
    if not process:
        return []
    root = psutil.Process(process.pid)
    return [root, *root.children(recursive=True)]


def _write_notebook(path: Path, sources: Sequence[str]) -> None:
    # With this tag nbval reads all of a cell's output, even what follows an error.
    blank: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [blank | {"source": s, "metadata": {"tags": ["raises-exception"]}} for s in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook), encoding="utf-8")
