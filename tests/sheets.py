"""The stock sheets' sources, and a way to run one task's check in this process."""

import os
from pathlib import Path
from unittest import mock

import pytest

from svmlearn.course.check import CheckFailed
from svmlearn.course.check.trials import SEED_VARIABLE
from svmlearn.course.sheets import read_sources

EXERCISES = Path(__file__).parents[1] / "exercises"
SHEETS = read_sources(EXERCISES / "source")
TASKS = {task.id: task for sheet in SHEETS for task in sheet.automatic}
GIVEN = {task.id: sheet.given_code for sheet in SHEETS for task in sheet.automatic}

every_sheet = pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
every_task = pytest.mark.parametrize("name", TASKS)


def verdict(name, answer, seed=0):
    """The first line of the check's complaint, or "Correct". No other task's answer is defined."""
    namespace = {"__name__": "__main__"}
    with mock.patch.dict(os.environ, {SEED_VARIABLE: str(seed)}):
        try:
            exec("\n".join([*GIVEN[name], answer, TASKS[name].check.source]), namespace)
        except CheckFailed as failure:
            return str(failure).splitlines()[0]
    return "Correct"


def changed(name, old, new):
    """The worked solution with one change."""
    assert old in TASKS[name].answer.source, f"{old!r} is not in the solution of {name}"
    return TASKS[name].answer.source.replace(old, new)


def solution_of(name):
    """What the worked solution returns, for a task whose function takes no arguments."""
    exec(TASKS[name].answer.source, namespace := {})
    return namespace[name]()
