"""Call a student's function, and notice if it hands its work to a ready-made solver."""

import sys
import traceback
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from types import FrameType
from typing import Any

from svmlearn.course.check.feedback import (
    CRASHED,
    NOT_ALLOWED,
    NOT_ATTEMPTED,
    STILL_BLANK,
    CheckFailed,
)

ANYTHING = "anything"
READY_MADE = (
    *("svmlearn", "sklearn", "libsvm", "liblinear"),
    *("cvxpy", "cvxopt", "scipy.optimize", "osqp", "scs", "qpsolvers"),
)
# Sheets name what they allow by the paths of the first release.
RELEASED_AS = {
    "svmlearn.reference.smo.": "svmlearn.smo.textbook.",
    "svmlearn.reference.": "svmlearn.models.",
    "svmlearn.models.functions.": "svmlearn.models.{}.",
    "svmlearn.models.further.": "svmlearn.models.",
}


def call(function: Callable[..., Any], arguments: Sequence[Any], allowed: Sequence[str]) -> Any:
    """`function(*arguments)` on copies, with every way of failing turned into feedback."""
    arguments = deepcopy(arguments)
    forbidden: list[str] = []
    permitted = tuple(allowed)
    trusted: FrameType | None = None  # an allowed call: what it calls in turn is its own business

    def watch(frame: FrameType, event: str, _: Any) -> None:
        nonlocal trusted
        if frame is trusted and event == "return":
            trusted = None
        elif trusted is None and event == "call" and not forbidden:
            called = f"{frame.f_globals.get('__name__')}.", frame.f_code.co_name
            if _inside(*called, permitted):
                trusted = frame
            elif _inside(*called, READY_MADE):
                forbidden.append(frame.f_globals["__name__"].partition(".")[0])

    previous = sys.getprofile()
    sys.setprofile(previous if ANYTHING in allowed else watch)
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        sys.setprofile(previous)
        raise _explain(error, function) from None
    finally:
        sys.setprofile(previous)
    if forbidden:
        raise CheckFailed(
            NOT_ALLOWED, f"this task's work may not be handed to that part of {forbidden[0]}."
        )
    return result


@cache  # It is asked at every call that the student's function makes.
def _inside(module: str, function: str, packages: tuple[str, ...]) -> bool:
    names = [module]
    for place, released in RELEASED_AS.items():
        if module.startswith(place):
            names.append(released.format(function) + module.removeprefix(place))
            break
    return any(name.startswith(f"{package}.") for name in names for package in packages)


def _explain(error: BaseException, function: Callable[..., Any]) -> CheckFailed:
    frames = list(traceback.walk_tb(error.__traceback__))
    home = getattr(function, "__globals__", None)
    own = [(frame, line) for frame, line in frames if frame.f_globals is home]
    if type(error) is NotImplementedError and own and own[-1] == frames[-1]:
        return CheckFailed(NOT_ATTEMPTED, STILL_BLANK)
    place = "".join(traceback.StackSummary.extract(own[-1:]).format()).partition("line")[2]
    detail = f"{str(error)[:500]}\n{'At line' + place.rstrip() if place else ''}"
    return CheckFailed(CRASHED, f"your function raised {type(error).__name__}.", detail)
