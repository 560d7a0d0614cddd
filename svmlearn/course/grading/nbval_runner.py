"""A script: run a notebook under nbval, and write a line of JSON as each cell starts and ends.

It imports nothing of svmlearn, which would add a second to every run.
"""

import gc
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

LONGEST_TEXT = 4000


class Log:
    def __init__(self) -> None:
        # A copy that the kernel does not inherit, so that nothing a cell prints can get in.
        self.file = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def write(self, **event: Any) -> None:
        print(json.dumps(event), file=self.file, flush=True)

    def pytest_collection_finish(self, session: Any) -> None:
        """The notebook holds the hidden checks, so it is gone before the kernel starts."""
        Path(session.config.args[0]).unlink()
        gc.enable()

    def pytest_runtest_call(self, item: Any) -> None:
        if item.cell_num == 0:  # nbval would wait for a dead kernel until its own time limit.
            kernel = item.parent.kernel.km.provisioner.process
            threading.Thread(target=lambda: os._exit(kernel.wait()), daemon=True).start()
        self.write(cell=item.cell_num)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if call.when != "call":
            return
        if call.excinfo:  # Every cell may raise, so nbval has lost the kernel.
            os._exit(1)
        outputs = item.test_outputs
        error: Any = next((out for out in outputs if out.output_type == "error"), {})
        # Newer Pythons have a private subclass for an unclosed bracket.
        name = error.get("ename", "").replace("_IncompleteInputError", "SyntaxError")
        shown = [out.data for out in outputs if out.output_type == "display_data"]
        reports = [data[kind] for data in shown for kind in data if "svmlearn" in kind]
        text = error.get("evalue", "")[:LONGEST_TEXT]
        self.write(cell=item.cell_num, error=name, text=text, reports=reports)


if __name__ == "__main__":
    gc.disable()
    # jsonschema would spend two seconds on this grammar for addresses, which nbformat never uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    import pytest

    sys.exit(pytest.main(sys.argv[1:], plugins=[Log()]))
