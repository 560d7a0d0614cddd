"""Answers that each check must refuse or accept. Each sheet's module has these four names.

SLIPS: a task, a piece of its solution, a plausible replacement, and what the check then says.
OTHER_WAYS: right answers that are written differently from the solution.
NEW_TASKS: the ids of the tasks that the first edition did not have.
PASTED: for each new task with a check, the nearest cell of a lesson, made into an answer.
"""

from importlib import import_module

from tests.sheets import SHEETS

BY_SHEET = {sheet.name: import_module(f"{__name__}.sheet_{sheet.name[:2]}") for sheet in SHEETS}
SLIPS = [slip for module in BY_SHEET.values() for slip in module.SLIPS]
OTHER_WAYS = {n: code for module in BY_SHEET.values() for n, code in module.OTHER_WAYS.items()}
PASTED = {n: code for module in BY_SHEET.values() for n, code in module.PASTED.items()}
