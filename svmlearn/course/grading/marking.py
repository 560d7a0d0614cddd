"""From what became of each step to a task's points, with a reason for each point that is lost."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from svmlearn.course.check.feedback import AFTER_HAND_IN, CRASHED, NOT_ATTEMPTED, passed_as
from svmlearn.course.grading.matching import ANSWER, CHECK, GIVEN, SET_UP, Step, is_same_check
from svmlearn.course.grading.running import Outcome
from svmlearn.course.sheets import Check, Task

NO_VERDICT = "Stopped: the check gave no verdict. One of the cells above has broken the kernel."


@dataclass(frozen=True)
class Part:
    """What one check of a task said."""

    check: Check
    passed: bool
    message: str


@dataclass(frozen=True)
class Mark:
    task: Task
    parts: tuple[Part, ...]

    @property
    def passed(self) -> bool:
        return all(part.passed for part in self.parts)

    @property
    def points(self) -> float:
        return sum(part.check.points for part in self.parts if part.passed)

    @property
    def message(self) -> str:
        return most_telling((part.passed, part.message) for part in self.parts)

    @property
    def headline(self) -> str:
        return self.message.partition("\n")[0]


def most_telling(verdicts: Iterable[tuple[bool, str]]) -> str:
    """A failure says more than a check that waits for the hand-in, and that than a pass."""
    return min(verdicts, key=lambda verdict: (verdict[0], verdict[1] == AFTER_HAND_IN))[1]


def mark(task: Task, steps: Sequence[Step], outcomes: Mapping[Step, Outcome]) -> Mark:
    return Mark(task, tuple(_part(check, steps, outcomes) for check in task.checks))


def notes(steps: Sequence[Step], outcomes: Mapping[Step, Outcome]) -> list[str]:
    """What a lecturer may want to look at, whether or not it cost points."""
    found = []
    for step, outcome in ((step, outcomes[step]) for step in steps if step in outcomes):
        owner = "The sheet's own cell" if step.role in (SET_UP, GIVEN) else "The extra cell"
        where = ", ".join(step.tasks) or f"{owner} {step.source.strip()[:30]!r}"
        remarks = [outcome.note, "too much output, which was dropped." * outcome.cut]
        if step.role == CHECK:
            remarks += [outcome.message] * outcome.message.startswith(("Stopped", CRASHED))
        elif outcome.error != "NotImplementedError" and "google.colab" not in step.source:
            remarks.append(" ".join(_failure(outcome).splitlines()))
        found += [f"{where}: {remark.splitlines()[0][:200]}" for remark in remarks if remark]
    return list(dict.fromkeys(found))


def _part(check: Check, steps: Sequence[Step], outcomes: Mapping[Step, Outcome]) -> Part:
    runs = [step for step in steps if is_same_check(step.check, check) and step in outcomes]
    if any(outcomes[step].passed for step in runs):
        return Part(check, check.hidden != "all", passed_as("Correct.", check.hidden))
    answers = [step for step in steps if step.role == ANSWER and check.task in step.tasks]
    # The verdict to show is the one that the student saw: the first on their last answer.
    after = [step for step in runs if not answers or steps.index(step) > steps.index(answers[-1])]
    said = [outcomes[step].message for step in (*after, *runs) if outcomes[step].message]
    message = said[0] if said else NO_VERDICT
    if message.startswith(NOT_ATTEMPTED) or "NameError" in message.partition("\n")[0]:
        answer = outcomes.get(answers[-1], Outcome()) if answers else None
        if answer is None or answer.error == "NotImplementedError":
            message = f"{NOT_ATTEMPTED}: the answer cell is blank or missing."
        else:  # The function does not exist, or lacks something, because its cell failed.
            message = _failure(answer) or message
    return Part(check, False, message)


def _failure(outcome: Outcome) -> str:
    if outcome.stopped:
        return outcome.message
    return f"{CRASHED}: {outcome.error}\n{outcome.text}" if outcome.error else ""
