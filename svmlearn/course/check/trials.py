"""Checks that run a function on fresh random inputs."""

import inspect
import os
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmlearn import datasets
from svmlearn.arrays import Matrix, Vector
from svmlearn.course.check import calling, optimality
from svmlearn.course.check.feedback import (
    KNOWN_MISTAKE,
    NOT_ATTEMPTED,
    WRONG,
    CheckFailed,
    Shape,
    praise,
    show,
    unpack,
)
from svmlearn.models.solution import KernelSolution

SEED_VARIABLE = "SVMLEARN_SEED"  # set by the grader; a student's own checks are new every time
CHECK_VARIABLE = "SVMLEARN_CHECK"  # the task and part that the grader is running


class Trial:
    """One round of a check. Inputs grow from round to round, so the first to fail is small."""

    def __init__(
        self, function: Callable[..., Any], allow: list[str], rng: Any, number: int
    ) -> None:
        self.rng: np.random.Generator = rng
        self.number, self.n, self.d = number, 4 + 2 * number, 2 + number % 2
        self._function, self._allow = function, allow
        self._given: dict[str, Any] = {}
        self._returned: dict[str, Any] = {}

    def separable(self) -> tuple[Matrix, Vector]:
        """n samples with d features and labels ±1, which a hyperplane separates."""
        return self._disguise(*datasets.separable(self.n, seed=self._seed()))

    def overlapping(self) -> tuple[Matrix, Vector]:
        """Two classes of different sizes whose convex hulls meet."""
        X, y = datasets.overlapping(self.n + 4, distance=4, seed=self._seed())
        stray = self.rng.dirichlet(np.ones(np.sum(y < 0))) @ X[y < 0]
        X, y = self._disguise(np.vstack([X, stray]), np.append(y, 1), flat=True)
        return X, y * self.rng.choice([-1, 1])

    def regression(self) -> tuple[Matrix, Vector]:
        """A noisy linear function of d − 1 features."""
        X = self.rng.normal(size=(self.n + 3, self.d - 1)).round(2)
        return X, (X.sum(axis=1) + self.rng.normal(2, 0.6, len(X))).round(2)

    def number_between(self, low: float, high: float) -> float:
        """A random parameter with few digits."""
        return round(self.rng.uniform(low, high), 3)

    def call(self, *arguments: Any, **returns: Shape) -> Any:
        """Run the student's function. The keywords name what it returns, and give the shapes."""
        names = [*inspect.signature(self._function).parameters, *"abcdefghij"]
        self._given, self._returned = dict(zip(names, arguments, strict=False)), {}
        parts = unpack(calling.call(self._function, arguments, self._allow), returns)
        self._returned = dict(zip(returns, parts, strict=True))
        return parts[0] if len(parts) == 1 else parts

    def require(self, condition: Any, message: str) -> None:
        """Fail with the message unless the condition holds everywhere."""
        if not np.all(condition):
            raise CheckFailed(WRONG, message)

    def mistake(self, condition: Any, message: str) -> None:
        """Fail with the message if the condition, which gives away a known mistake, holds."""
        if np.all(condition):
            raise CheckFailed(KNOWN_MISTAKE, message)

    def expect(
        self, name: str, right: Any, mistakes: Mapping[str, Any] | None = None, tol: float = 1e-6
    ) -> None:
        """The returned part `name` must be close to `right`. `mistakes` maps messages to values."""

        def matches(value: Any) -> bool:
            return bool(np.all(abs(self._returned[name] - np.asarray(value)) <= tol * size))

        size = max(float(np.abs(right).max()), 0.1)
        if not matches(right):
            known = {**(mistakes or {}), f"{name} has the wrong sign.": -np.asarray(right, float)}
            for message, value in known.items():
                self.mistake(matches(value), message)
            raise CheckFailed(WRONG, f"{name} is not right.", f"Expected:\n{show({name: right})}")

    def solves_primal(self, fit: KernelSolution, mistakes: Mapping[str, Any] | None = None) -> None:
        """The returned w, b, rho or epsilon, and value must be optimal for the fit's problem.

        `mistakes` maps each message to the fit that a student with that mistake would get.
        """
        optimality.judge_primal(fit, self._returned, mistakes or {})
        self._expect_value(fit)

    def solves_dual(self, fit: KernelSolution, mistakes: Mapping[str, Any] | None = None) -> None:
        """The returned multipliers and value must be optimal for the fit's problem.

        `mistakes` maps each message to the dual_coef that a student with that mistake would get.
        """
        optimality.judge_dual(fit, self._returned, mistakes or {})
        self._expect_value(fit)

    def _expect_value(self, fit: KernelSolution) -> None:
        doubled = {"the value is twice what it should be. Did you drop the 1/2?": 2 * fit.objective}
        self.expect("value", fit.objective, doubled, optimality.SOLVER_ACCURACY)

    def _seed(self) -> int:
        return int(self.rng.integers(2**32))

    def _disguise(self, X: Matrix, y: Vector, flat: bool = False) -> tuple[Matrix, Vector]:
        """Turn, shift and shuffle, so that no answer can lean on a lucky symmetry."""
        d = 2 if flat else self.d
        X = np.column_stack([X, self.rng.normal(size=(len(X), d - 2))])
        X = X @ np.linalg.qr(self.rng.normal(size=(d, d)))[0] + self.rng.uniform(0.5, 1.5, d)
        order = self.rng.permutation(len(y))
        return X[order].round(3), y[order]

    def _evidence(self) -> str:
        parts = {"Called with:": self._given, "It returned:": self._returned}
        return "".join(f"\n{title}\n{show(values)}" for title, values in parts.items() if values)


def task(
    function: Callable[..., Any], *, allow: str = "", trials: int = 6
) -> Callable[[Callable[[Trial], None]], None]:
    """Decorate a function of one `Trial`: it is run at once, `trials` times, on this answer.

    `allow` names, separated by spaces, the ready-made libraries that the answer may call, or is
    "anything".
    """

    def run(check: Callable[[Trial], None]) -> None:
        if not callable(function):
            raise CheckFailed(WRONG, "the task's name is no longer a function. Run its cell again.")
        # Each check has a stream of its own, so its inputs do not depend on what ran before. The
        # stream comes from names alone, so it outlasts a corrected check and another Python.
        stream = zlib.crc32(f"{os.environ.get(CHECK_VARIABLE, '')} {check.__name__}".encode())
        seed = os.environ.get(SEED_VARIABLE)
        rng = np.random.default_rng(None if seed is None else [int(seed), stream])
        for number in range(trials):
            trial = Trial(function, allow.split(), rng, number)
            try:
                check(trial)
            except CheckFailed as failure:
                if failure.kind != NOT_ATTEMPTED:
                    failure.args = (f"{failure}{trial._evidence()}",)
                raise failure from None
        praise("Correct." if trials == 1 else f"Correct on {trials} fresh random inputs.")

    return run
