"""Run a submission's steps through nbval.

A cell that breaks a limit is named, everything is stopped, and the rest is run again without it.
"""

import re
import secrets
from dataclasses import dataclass
from typing import Any

from svmlearn.course.grading import scratch
from svmlearn.course.grading.matching import (
    ANSWER,
    CHECK,
    GIVEN,
    HELPER,
    SET_UP,
    Step,
    is_same_check,
)
from svmlearn.course.grading.stations import Stations
from svmlearn.course.grading.students import HandIn
from svmlearn.course.grading.watching import Limits
from svmlearn.errors import SVMError

MOST_BAD_HELPERS = 5
STARTS = 3  # kernels that start together can pick the same free port, and then one dies
BEGIN = Step(SET_UP, "")


@dataclass(frozen=True)
class Outcome:
    """What became of a step. Only a check's own report, under the grader's token, is a pass."""

    passed: bool = False
    message: str = ""  # the check's verdict, or why the cell was stopped
    note: str = ""
    error: str = ""  # the name of what the cell raised
    text: str = ""
    cut: bool = False  # some of its output was dropped
    stopped: bool = False


def run_steps(hand_in: HandIn, stations: Stations, limits: Limits) -> dict[Step, Outcome]:
    outcomes: dict[Step, Outcome] = {}
    remaining, bad_helpers = list(hand_in.work.steps), 0
    while any(step.role == CHECK for step in remaining):
        finished, culprit, reason = _run_until_stopped(remaining, hand_in, stations, limits)
        # The first verdict stands: a later run may lack a cell that this one had.
        outcomes = finished | outcomes
        if culprit is None:
            break
        if culprit.role != CHECK or culprit not in outcomes:
            outcomes[culprit] = Outcome(message=f"Stopped: {reason}", stopped=True)
        remaining = _without(culprit, remaining)
        bad_helpers += culprit.role == HELPER
        if bad_helpers >= MOST_BAD_HELPERS:
            remaining = [step for step in remaining if step.role != HELPER]
    return outcomes


def _without(culprit: Step, steps: list[Step]) -> list[Step]:
    """A check that had to be stopped is tried again only on a new answer."""
    at = steps.index(culprit)
    later = steps[at + 1 :]
    anew = (
        n for n, s in enumerate(later) if s.role == ANSWER and set(s.tasks) & set(culprit.tasks)
    )
    until = next(anew, len(later))
    kept = [step for step in later[:until] if not is_same_check(step.check, culprit.check)]
    return steps[:at] + kept + later[until:]


def _run_until_stopped(
    steps: list[Step], hand_in: HandIn, stations: Stations, limits: Limits
) -> tuple[dict[Step, Outcome], Step | None, str]:
    """The finished steps, and the step that had to be stopped with the reason, if there was one."""
    set_up = [step for step in steps if step.role == SET_UP]
    steps = [*set_up, BEGIN, *steps[len(set_up) :]]
    tokens = [secrets.token_hex(16) for _ in steps]
    answers = sorted({name for step in steps if step.check for name in step.check.names})
    cells = [_code(step, token, answers) for step, token in zip(steps, tokens, strict=True)]
    trusted = [step.role == SET_UP for step in steps]
    for _ in range(STARTS):
        with stations.borrow() as station:
            folder, notes = scratch.furnish(station.scratch, hand_in.file.path, hand_in.beside)
            notes += scratch.add_material(folder, stations.files)
            hand_in.notes += [note for note in notes if note not in hand_in.notes]
            with station.run(cells, folder) as watch:
                culprit, reason = watch.until_done(trusted, limits)
        if not reason or steps[culprit].role != SET_UP:
            break
    else:
        raise SVMError(f"The grader could not run the sheet's own cells: {reason}")
    finished = {steps[e["cell"]]: _outcome(e, tokens[e["cell"]]) for e in watch.results}
    return finished, steps[culprit] if reason else None, reason


def _code(step: Step, token: str, answers: list[str]) -> str:
    if step is BEGIN:
        return "_svmlearn.begin()"
    if step.role in (SET_UP, GIVEN):
        return f"_svmlearn.given({step.source!r}, {answers!r})"
    if check := step.check:
        key = f"{check.task} {check.part}"
        return f"_svmlearn.check({token!r}, {key!r}, {check.source!r}, {list(check.names)!r})"
    # nbval would obey such comments.
    return re.sub(r"(?m)^(\s*#[\s#]*NBVAL)_", r"\1 ", step.source) or "pass"


def _outcome(event: dict[str, Any], token: str) -> Outcome:
    reports = [report for report in event["reports"] if isinstance(report, dict)]
    verdict = next((report for report in reports if report.get("token") == token), {})
    return Outcome(
        passed=verdict.get("passed") is True,
        message=str(verdict.get("message", "")),
        note=str(verdict.get("note", "")),
        error=event["error"],
        text=event["text"],
        cut=any(report.get("cut") for report in reports),
    )
