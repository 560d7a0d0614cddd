"""Checks of pencil-and-paper answers. The sheet holds only a hash of each one."""

import hashlib
from collections.abc import Callable
from typing import Any

from svmlearn.course.check import calling
from svmlearn.course.check.feedback import KNOWN_MISTAKE, WRONG, CheckFailed, praise, unpack

NEAR_MISSES: dict[str, Callable[[float], float]] = {
    "has the wrong sign.": lambda value: -value,
    "is twice too large.": lambda value: value / 2,
    "is half of what it should be.": lambda value: 2 * value,
    "is upside down.": lambda value: 1 / value if value else 0,
}


def fingerprint(name: str, value: float) -> str:
    """The hash that `exact` expects for the part `name`, from four significant digits."""
    return hashlib.sha256(f"{name} {round(value, 7) + 0.0:.3e}".encode()).hexdigest()[:10]


def exact(function: Callable[[], Any], **fingerprints: str) -> None:
    """`function()` must return the numbers with these fingerprints, in this order."""
    # Nothing can tell whether a constant was found by hand, so any library may be called.
    result = calling.call(function, (), [calling.ANYTHING])
    values = unpack(result, dict.fromkeys(fingerprints, ()))
    for (name, expected), value in zip(fingerprints.items(), values, strict=True):
        if not _matches(name, value, expected):
            for message, correct in NEAR_MISSES.items():
                if _matches(name, correct(value), expected):
                    raise CheckFailed(KNOWN_MISTAKE, f"{name} {message}")
            advice = "" if value.is_integer() else "If you rounded, keep four significant digits."
            raise CheckFailed(WRONG, f"{name} is not right.", advice)
    praise("Correct.")


def _matches(name: str, value: float, expected: str) -> bool:
    """Tried a hair to either side, since a right value may sit on a rounding boundary."""
    return any(fingerprint(name, value * nudge) == expected for nudge in (1 - 1e-5, 1 + 1e-5))
