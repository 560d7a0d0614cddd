"""Checks of pencil-and-paper answers. The sheet holds only a hash of each one."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from svmlearn.course.check import calling
from svmlearn.course.check.feedback import (
    KNOWN_MISTAKE,
    WRONG,
    WRONG_SHAPE,
    CheckFailed,
    praise,
    unpack,
)

NEAR_MISSES: dict[str, Callable[[float], float]] = {
    "has the wrong sign.": lambda value: -value,
    "is twice what it should be.": lambda value: value / 2,
    "is half of what it should be.": lambda value: 2 * value,
    "is the reciprocal of what it should be.": lambda value: 1 / value if value else 0,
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


def list_fingerprint(entries: Sequence[object]) -> str:
    """The hash that `exact_list` expects for these words or whole numbers, in this order."""
    return hashlib.sha256(repr([_entry(e) for e in entries]).encode()).hexdigest()[:10]


def exact_list(
    function: Callable[[], Any],
    expected: str,
    *,
    length: int,
    options: Sequence[object],
    mistakes: Mapping[str, str] | None = None,
) -> None:
    """`function()` must return the list with this fingerprint. Each entry is one of `options`.

    The list is judged as a whole, so that it cannot be guessed entry by entry. `mistakes` maps
    messages to the fingerprints of typical wrong lists.
    """
    result = calling.call(function, (), [calling.ANYTHING])
    result = result.tolist() if isinstance(result, np.ndarray) else result
    if not isinstance(result, Sequence) or len(result) != length:
        raise CheckFailed(
            WRONG_SHAPE,
            "return a list with one entry for each item.",
            f"It needs {length} entries.",
        )
    if not {_entry(entry) for entry in result} <= {_entry(option) for option in options}:
        known = f"The options are {', '.join(map(repr, options))}."
        raise CheckFailed(WRONG_SHAPE, "an entry is not one of the options.", known)
    if (found := list_fingerprint(list(result))) != expected:
        for message, typical in (mistakes or {}).items():
            if found == typical:
                raise CheckFailed(KNOWN_MISTAKE, message)
        raise CheckFailed(WRONG, "at least one entry is not right. The hints say what to look for.")
    praise("Correct.")


def _entry(entry: object) -> str:
    return f"{float(entry) + 0.0:g}" if isinstance(entry, Real) else str(entry).strip().casefold()


def _matches(name: str, value: float, expected: str) -> bool:
    """Tried a hair to either side, since a right value may sit on a rounding boundary."""
    return any(fingerprint(name, value * nudge) == expected for nudge in (1 - 1e-5, 1 + 1e-5))
