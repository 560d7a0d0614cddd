"""Run a check cell in a namespace of its own, beside the student's.

A check looks a name up in this order: the answer that it is about; what the sheet's own cells and
earlier checks defined; Python's built-ins; and only then the student's other names.
"""

import builtins
import re
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import numpy.random
import numpy.testing  # NumPy loads these two on first use, which is too late to protect them.

from svmlearn.course import python_text
from svmlearn.course.check import feedback

ABSENT: Any = object()
IPYTHONS_OWN = ("open", "exit", "quit", "display", "get_ipython")
SET_BY_THE_KERNEL = ("_", "input")
# Besides the modules that the sheet imports, whose functions are protected in the same way.
PROTECTED = re.compile(r"builtins|svmlearn\b.*|numpy(\.linalg|\.random|\.testing)?")


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    note: str = ""


class Namespace:
    def __init__(self, student: dict[str, Any]) -> None:
        self.student = student
        self._builtins = dict(vars(builtins))
        self._fallback: dict[str, Any] = {}
        self._own: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._fallback}
        self._given: dict[str, Any] = {}
        self._imported: set[str] = set()
        self._declared_global: set[str] = set()
        self._library_functions: dict[ModuleType, dict[str, Any]] = {}
        self._remember_libraries()

    def adopt(self, source: str, before: Mapping[str, Any]) -> None:
        """Keep what a cell of the sheet's own has just defined, given the names `before` it."""
        assigned, imported = python_text.bound_names(source)
        changed = {name for name, v in self.student.items() if before.get(name, ABSENT) is not v}
        changed = {name for name in changed if not name.startswith("_")}  # such as `import *`
        for name in (assigned | imported | changed) & set(self.student):
            self._given[name] = self.student[name]
            self._own[name] = self._private_copy(self.student[name])
        self._imported |= imported
        for names in re.findall(r"(?m)^\s+global (.*)", source):
            self._declared_global |= python_text.words(names)
        self._remember_libraries()

    def defined_by(self, source: str) -> dict[str, Any]:
        """The present values of what a cell of the sheet's own binds."""
        names = set().union(*python_text.bound_names(source))
        return {name: value for name, value in self._given.items() if name in names}

    @contextmanager
    def as_given(self, answers: Sequence[str]) -> Iterator[None]:
        """For a while, give the student's names the values that the sheet gave them."""
        originals = self._shadowed(answers) | self._given
        kept = {*answers, *self._declared_global}
        with _swapped(self.student, {k: v for k, v in originals.items() if k not in kept}):
            yield

    def run(self, source: str, answers: Sequence[str]) -> Verdict:
        """The check's verdict on the student's values of the names in `answers`."""
        verdict = self._attempt(source, answers)
        if verdict.passed or not (shadowed := self._shadowed(answers)):
            return verdict
        with _swapped(self.student, shadowed):
            second = self._attempt(source, answers)
        note = (
            f"Your code gives a new meaning to {', '.join(sorted(shadowed))}, and your answer "
            "works only with the usual one. That costs nothing, but choose another name."
        )
        return replace(second, note=note) if second.passed else verdict

    def _attempt(self, source: str, answers: Sequence[str]) -> Verdict:
        self._fallback.clear()
        self._fallback.update(self.student | self._builtins)
        with ExitStack() as stack:
            for module, functions in self._library_functions.items():
                stack.enter_context(_swapped(vars(module), functions))
            # A student may have turned warnings into errors.
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(np.errstate(all="ignore"))
            praise = stack.enter_context(feedback.held_praise())
            theirs = {name: self.student.get(name, ABSENT) for name in answers}
            stack.enter_context(_swapped(self._own, theirs))
            scope = self._own
            # A counter that the sheet's own functions update exists only in the student's names.
            if self._declared_global & python_text.words(source):
                stack.enter_context(self.as_given(answers))
                scope = self.student
            try:
                exec(compile(python_text.as_python(source), feedback.CHECK_FILE, "exec"), scope)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                return Verdict(False, str(feedback.from_error(error, source, answers)))
            finally:  # As in any notebook, later cells may use what this one defined.
                for name in set(self._own) - set(self._builtins) - set(self._given):
                    self.student.setdefault(name, self._own[name])
        return Verdict(True, praise[0] if len(praise) == 1 else "Correct.")

    def _shadowed(self, answers: Sequence[str]) -> dict[str, Any]:
        """The built-ins and the sheet's imports that the student has replaced, as they were."""
        usual = {name: ABSENT for name in self._builtins if name not in self._given}
        usual |= {name: value for name, value in self._given.items() if name in self._imported}
        return {
            name: value
            for name, value in usual.items()
            if self.student.get(name, ABSENT) is not value
            and not name.startswith("_")
            and name not in (*IPYTHONS_OWN, *answers)
        }

    def _private_copy(self, value: Any) -> Any:
        """Arrays are copied because of `X -= 1`, and functions look their globals up here."""
        if isinstance(value, np.ndarray) or type(value).__name__ in ("DataFrame", "Series"):
            return value.copy()
        if not isinstance(value, FunctionType) or value.__globals__ is not self.student:
            return value
        copy = FunctionType(value.__code__, self._own, None, value.__defaults__, value.__closure__)
        copy.__kwdefaults__, copy.__dict__ = value.__kwdefaults__, value.__dict__
        return copy

    def _remember_libraries(self) -> None:
        """Against slips such as `np.random.seed = 0`, which would reach the checks too."""
        named = [module for name, module in sys.modules.copy().items() if PROTECTED.fullmatch(name)]
        for module in (*named, *self._given.values()):
            if isinstance(module, ModuleType) and module not in self._library_functions:
                own = {k: v for k, v in vars(module).items() if k not in SET_BY_THE_KERNEL}
                self._library_functions[module] = {k: v for k, v in own.items() if callable(v)}


@contextmanager
def _swapped(names: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Bind these values for a while. A name that is bound again meanwhile keeps its new value."""

    def bind(name: str, value: Any) -> None:
        if value is not ABSENT:
            names[name] = value
        else:
            with suppress(KeyError):
                del names[name]

    before = {k: old for k, v in values.items() if (old := names.get(k, ABSENT)) is not v}
    for name in before:
        bind(name, values[name])
    try:
        yield
    finally:
        for name, old in before.items():
            if names.get(name, ABSENT) is values[name]:
                bind(name, old)
