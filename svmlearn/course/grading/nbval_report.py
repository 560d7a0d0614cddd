"""Copied beside the notebook as conftest.py: logs each cell as nbval starts and finishes it.

It imports nothing of svmlearn, which would add a second to every run.
"""

import json
from pathlib import Path
from typing import Any

LOG = "cells.jsonl"
LONGEST_TEXT = 4000


def _log(**event: Any) -> None:
    with Path(__file__).with_name(LOG).open("a", encoding="utf-8") as file:
        file.write(json.dumps(event) + "\n")


def pytest_runtest_call(item: Any) -> None:
    _log(cell=item.cell_num, kernel=item.parent.kernel.km.provisioner.pid)


def pytest_runtest_makereport(item: Any, call: Any) -> None:
    if call.when == "call":
        outputs = item.test_outputs or []
        error: Any = next((out for out in outputs if out.output_type == "error"), {})
        name, text = error.get("ename", ""), error.get("evalue", "")[:LONGEST_TEXT]
        # Newer Pythons have a private subclass for an unclosed bracket.
        name = name.replace("_IncompleteInputError", "SyntaxError")
        cut = any(
            out.output_type == "display_data" and out.metadata.get("output_cut") for out in outputs
        )
        # Judged by the exception, since pytest's own verdict turns to xfail after a time-out.
        _log(cell=item.cell_num, passed=call.excinfo is None, error=name, text=text, cut=cut)
