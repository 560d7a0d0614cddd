"""How a check says yes or no."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

NOT_ATTEMPTED = "Not attempted"
WRONG_SHAPE = "Wrong shape"
KNOWN_MISTAKE = "A common mistake"
WRONG = "Wrong"
CRASHED = "Error"
NOT_ALLOWED = "Not allowed"
AFTER_HAND_IN = "This is checked after hand-in."
STILL_BLANK = "replace the line that raises NotImplementedError."
CHECK_FILE = "<check>"

_held: ContextVar[list[str] | None] = ContextVar("held", default=None)

Shape = int | tuple[int | None, ...]  # () is a number, and None is any length


class CheckFailed(AssertionError):
    """The first line has no numbers in it, so that a class's mistakes can be counted by it."""

    def __init__(self, kind: str, message: str, detail: str = "") -> None:
        super().__init__(f"{kind}: {message}\n{detail}".rstrip())
        self.kind = kind

    def _render_traceback_(self) -> list[str]:
        """IPython shows this instead of a traceback, which would lead only into the check."""
        return str(self).splitlines()


def praise(message: str) -> None:
    """Print that the answer is right, unless whoever runs the check has more to ask of it."""
    if (held := _held.get()) is None:
        print(message)
    else:
        held.append(message)


@contextmanager
def held_praise() -> Iterator[list[str]]:
    token = _held.set(held := list[str]())
    try:
        yield held
    finally:
        _held.reset(token)


def passed_as(message: str, hidden: str) -> str:
    """What a passed check says, when none, "some" or "all" of it is hidden."""
    partly = "The visible checks pass. The rest is checked after hand-in."
    return {"all": AFTER_HAND_IN, "some": partly}.get(hidden, message)


def from_error(error: BaseException, source: str, answers: Sequence[str]) -> CheckFailed:
    """Feedback for whatever ended a check cell, which may be made of plain assertions."""
    if isinstance(error, CheckFailed):
        return error
    if type(error) is NotImplementedError:
        return CheckFailed(NOT_ATTEMPTED, STILL_BLANK)
    if isinstance(error, NameError) and error.name in answers:
        return CheckFailed(NOT_ATTEMPTED, f"{error.name} is not defined. Run its answer cell.")
    frames, lines = traceback.extract_tb(error.__traceback__), source.lstrip("\n").splitlines()
    own = [frame for frame in frames if frame.filename == CHECK_FILE and frame.lineno]
    code = "\n".join(lines[(own[-1].lineno or 1) - 1 : own[-1].end_lineno]) if own else ""
    detail = f"{str(error)[:1000]}\nThe check stopped at:\n    {code.strip()}".strip()
    if isinstance(error, AssertionError):
        return CheckFailed(WRONG, "an assertion of the check failed.", detail)
    return CheckFailed(CRASHED, f"the check was ended by {type(error).__name__}.", detail)


def show(values: Mapping[str, Any]) -> str:
    """Named values, written so that they can be pasted into a cell."""
    lines = []
    for name, value in values.items():
        if isinstance(value, np.ndarray) and value.ndim:
            text = np.array2string(value, separator=", ", precision=6, threshold=200)
            lines.append(f"    {name} = np.array({' '.join(text.split())})")
        else:
            lines.append(f"    {name} = {value:{'.6g' if isinstance(value, float) else ''}}")
    return "\n".join(lines)


def unpack(result: Any, shapes: Mapping[str, Shape]) -> list[Any]:
    """The parts of a returned value as numbers and float arrays, or what is wrong with its form."""
    names = ", ".join(shapes)
    if result is None:
        raise CheckFailed(WRONG_SHAPE, f"your function returned None. It should return {names}.")
    if len(shapes) == 1:
        result = [result]
    elif not (isinstance(result, tuple | list) or np.ndim(result)) or len(result) != len(shapes):
        raise CheckFailed(WRONG_SHAPE, f"return these, separated by commas: {names}.")
    return [_part(value, name, shapes[name]) for name, value in zip(shapes, result, strict=True)]


def _part(value: Any, name: str, shape: Shape) -> Any:
    if type(value).__module__.startswith("cvxpy"):
        raise CheckFailed(WRONG_SHAPE, f"{name} is a cvxpy object. Solve, then return its .value.")
    if value is None:
        raise CheckFailed(
            WRONG, f"{name} is None. Was the problem solved, and is it feasible and bounded?"
        )
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        raise CheckFailed(WRONG_SHAPE, f"{name} must be made of numbers.") from None
    wanted = (shape,) if isinstance(shape, int) else shape
    if array.size == 1 and all(size == 1 for size in wanted):
        array = array.reshape([1] * len(wanted))
    if len(wanted) == 1 and array.ndim == 2 and 1 in array.shape:  # a column or a row
        flat = array.ravel()
        array = flat if wanted[0] in (None, flat.size) else array
    fits = (size in (None, found) for size, found in zip(wanted, array.shape, strict=False))
    if array.ndim != len(wanted) or not all(fits):
        expected = str(wanted).replace("None", "any") if wanted else "a single number"
        detail = f"Its shape is {array.shape}, and it should be {expected}."
        raise CheckFailed(WRONG_SHAPE, f"{name} has the wrong shape.", detail)
    if not np.isfinite(array).all():
        raise CheckFailed(WRONG, f"{name} contains NaN or infinity.")
    return array if wanted else float(array)
