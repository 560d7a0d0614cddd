"""A script that runs notebooks under nbval, one for each line of JSON on its standard input.

It stays outside the isolation, and only the kernel is inside. So it is started once for many
submissions, and no cell can reach its log. It imports nothing of svmlearn, which is slow to load.
"""

import gc
import json
import os
import queue
import sys
import threading
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

LONGEST_TEXT = 4000


class Log:
    """A plug-in for pytest that writes a line of JSON as each cell starts and ends."""

    def __init__(self, path: str) -> None:
        self.path, self.is_over = Path(path), False

    def write(self, **event: Any) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps(event), file=file)

    def pytest_runtest_call(self, item: Any) -> None:
        if item.cell_num == 0:
            kernel = item.parent.kernel.km.provisioner.process
            threading.Thread(target=self._die_with, args=[kernel], daemon=True).start()
        self.write(cell=item.cell_num)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if call.excinfo:  # Every cell may raise, so nbval has lost the kernel.
            os._exit(1)
        if call.when != "call":
            return
        outputs, self.is_over = item.test_outputs, item is item.session.items[-1]
        error: Any = next((out for out in outputs if out.output_type == "error"), {})
        # Newer Pythons have a private subclass for an unclosed bracket.
        name = str(error.get("ename", "")).replace("_IncompleteInputError", "SyntaxError")
        shown = [out.data for out in outputs if out.output_type == "display_data"]
        reports = [data[kind] for data in shown for kind in data if "svmlearn" in kind]
        text = str(error.get("evalue", ""))[:LONGEST_TEXT]
        self.write(cell=item.cell_num, error=name, text=text, reports=reports)

    def _die_with(self, kernel: Any) -> None:
        """nbval would wait for a dead kernel until its own time limit."""
        kernel.wait()
        if not self.is_over:
            os._exit(1)


def main() -> None:
    # jsonschema would spend two seconds on this grammar for addresses, which nbformat never uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    import nbval.kernel
    import pytest
    from jupyter_client.manager import KernelManager

    gc.freeze()  # pytest collects garbage after every run, and need not go through the libraries.
    jobs = queue.SimpleQueue[str]()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    while job := json.loads(jobs.get()):
        os.environ.clear()
        os.environ.update(job["environment"])
        # nbval has no option for the connection, and a kernel without a network needs its own.
        nbval.kernel.KernelManager = partial(KernelManager, **job["connection"])
        with chdir(job["folder"]):
            pytest.main(job["arguments"], plugins=[log := Log(job["log"])])
        if not log.is_over:
            sys.exit(1)
        log.write(done=True)


def _listen(jobs: queue.SimpleQueue[str]) -> None:
    """When the grader has gone, so does this, even in the middle of an endless loop."""
    for line in sys.stdin:
        jobs.put(line)
    os._exit(0)


if __name__ == "__main__":
    main()
