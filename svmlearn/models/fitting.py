"""From a user's arguments to a certified Solution, by any method."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlearn import errors, validation
from svmlearn.arrays import Vector, read_only
from svmlearn.kernels import Gram, KernelLike, as_kernel
from svmlearn.kernels.layouts import origin_for
from svmlearn.models import convex
from svmlearn.models.driver import Driver
from svmlearn.models.solution import ClassifierSolution, KernelSolution, gram_for
from svmlearn.reference import routes
from svmlearn.reference.certificate import Certificate, certify, evaluate
from svmlearn.reference.offsets import Interval
from svmlearn.reference.problem import TOLERANCE, Answer, Formulation, Problem, Regression

TEXTBOOK_ROWS = 200  # the textbook SMO scores every pair at every step
STORED_SHARE = 2 / 3  # of the memory that SMO may use, for a kernel that is slow to evaluate
RANGES = {"C": validation.positive, "nu": validation.positive}
RANGES |= {"epsilon": validation.non_negative, "budget": validation.non_negative}
# An explorer collects these warnings here, since Python's own filters are shared by all threads.
doubts: ContextVar[list[str] | None] = ContextVar("doubts", default=None)


@dataclass(frozen=True)
class Model:
    """A formulation, with what the package adds to it."""

    formulation: Formulation
    solution: type[KernelSolution] = ClassifierSolution
    scalable: tuple[str, ...] = ()  # which of "f" and "alpha" the formulation lets take any unit
    require_range: Callable[[Any], None] = lambda problem: None
    refusal: Callable[[Any], Exception | None] = lambda problem: None  # why none was found
    # The way out for too many rows. It is empty if the model sets a limit of its own.
    beyond_cvxpy: str = "Use method='smo', which has no such limit, or"
    # Whether these scores, less their round-off, are those of a w that is worth having.
    usable: Callable[[Any, Vector, Vector], bool] = lambda problem, scores, round_off: True

    @property
    def methods(self) -> tuple[str, ...]:
        """The independent routes. Where there is "smo", "textbook" is a slower form of it."""
        smo = self.formulation.box_qp is not None and self.formulation.offsets is not None
        return ("primal", "dual", "smo") if smo else ("primal", "dual")

    def problem(self, X: Any, y: Any, kernel: KernelLike, weights: Any, **given: Any) -> Problem:
        """Validate the data of two classes or of a regression, and the parameters."""
        kind, classes = self.formulation.kind, None
        parameters = {k: RANGES.get(k, validation.number)(k, v) for k, v in given.items()}
        data = checked(X, kernel, weights)
        if issubclass(kind, Regression):
            y = validation.vector("y", y, len(data["s"]))
        else:
            y, classes = validation.two_classes(y, data["s"])
        return kind(self.formulation, parameters, y=y, classes=classes, **data)

    def fit(self, problem: Problem, method: str, driver: Driver | None = None) -> Any:
        """Solve by one method, and warn unless the certificate proves the answer optimal."""
        offered = self.methods + ("textbook",) * ("smo" in self.methods)
        if method not in offered:
            choices = ", ".join(map(repr, offered))
            raise errors.InputError(
                f"The method of {problem.name} is one of {choices}, not {method!r}."
            )
        self.require_range(problem)
        by = self._by_cvxpy if method in ("primal", "dual") else self._by_smo
        solution, proof = by(problem, gram_for(problem), method, driver or Driver())
        if not proof.ok:
            slow = " Pair steps alone can be slow: use method='smo'." * (method == "textbook")
            warn_uncertified(f"{problem} by method={method!r}: {proof.verdict}{slow}")
        return solution

    def _by_smo(self, problem: Problem, gram: Gram, method: str, driver: Driver) -> "Attempt":
        if method == "textbook":
            _require_rows(gram, TEXTBOOK_ROWS, "method='textbook' takes", self.beyond_cvxpy)
        driver.run.memory_taken = gram.keep_within(STORED_SHARE * driver.run.memory)
        gram.require_symmetry()
        try:
            if method == "textbook":
                found = routes.solve(problem, method, gram.block(np.arange(len(problem.y))))
                return self._judged(problem, gram, method, *found)
            alpha, scores = driver.solve(problem, gram)
            found = routes.with_offsets(problem, Answer(alpha), scores)
            return self._judged(problem, gram, method, *found, max(TOLERANCE, driver.run.tol))
        except errors.NoSolutionError as error:
            if driver.run.exhausted:
                raise errors.SolverError(
                    f"SMO found no margin for {problem} in {driver.run.steps} steps. Allow more."
                ) from None
            # Without a feature space, talk of hulls would blame the data for the kernel.
            gram.require_definite(", or c_svm: SMO found no margin")
            raise self.refusal(problem) or error from None

    def _by_cvxpy(self, problem: Problem, gram: Gram, method: str, _: Driver) -> "Attempt":
        if self.beyond_cvxpy:
            _require_rows(gram, convex.MOST_ROWS, "The cvxpy methods take", self.beyond_cvxpy)
        gram.require_definite(", or method='smo' for an uncertified stationary point")

        def judge(answer: Answer, scores: Vector) -> Attempt:
            found = routes.with_offsets(problem, answer, scores)
            return self._judged(problem, gram, method, *found)

        smo = ", or use method='smo'" * ("smo" in self.methods)
        return convex.solve(problem, gram, method, self.scalable, judge, self.refusal, smo)

    def _judged(
        self,
        problem: Problem,
        gram: Gram,
        method: str,
        answer: Answer,
        b_interval: Interval,
        tol: float = TOLERANCE,
    ) -> "Attempt":
        read_only(answer.alpha)
        at = evaluate(problem, answer)
        if not self.usable(problem, at.scores, at.round_off):
            raise errors.NoSolutionError
        proof = certify(problem, answer, tol, at)
        # An optimum of exactly 0 has no relative gap to close, unless α is rounded to exactly 0.
        flat = abs(at.scores).max() <= TOLERANCE * problem.unit(at.edge)
        if flat and not proof.ok and answer.alpha.any() and isinstance(problem, Regression):
            zero = routes.with_offsets(problem, Answer(0 * answer.alpha), 0 * at.scores)
            if (rounded := self._judged(problem, gram, method, *zero, tol))[1].ok:
                return rounded
        objective = proof.dual if answer.objective is None else answer.objective
        fit = self.solution(objective, method, problem, answer, b_interval)
        vars(fit).update(at=at, gram=gram)  # Both are cached properties, and cost a pass over K.
        return fit, proof


Attempt = tuple[KernelSolution, Certificate]


def checked(X: Any, kernel: KernelLike, weights: Any, *, centred: bool = True) -> dict[str, Any]:
    """The fields of a Problem that do not depend on y, validated."""
    X = (kernel := as_kernel(kernel)).samples("X", X)
    s = validation.weights(weights, X.shape[0])
    return {"kernel": kernel, "X": X, "s": s, "origin": origin_for(kernel, X, s, centred=centred)}


@contextmanager
def collected_doubts() -> Iterator[list[str]]:
    """Warnings about fits that are not certified go into this list instead of to the screen."""
    uncertified: list[str] = []
    collecting = doubts.set(uncertified)
    try:
        yield uncertified
    finally:
        doubts.reset(collecting)


def warn_uncertified(message: str) -> None:
    """The warning points to the user's line rather than to ours."""
    if (collected := doubts.get()) is not None:
        return collected.append(message)
    frame, level, ours = inspect.currentframe(), 1, ("svmlearn.models.", "svmlearn.estimators.")
    while frame and frame.f_globals.get("__name__", "").startswith(ours):
        frame, level = frame.f_back, level + 1
    return warnings.warn(message, errors.NotCertifiedWarning, stacklevel=level)


def _require_rows(gram: Gram, most: int, subject: str, way_out: str) -> None:
    if len(gram.rows) > most:
        raise errors.TooLargeError(
            f"{subject} at most {most} rows, and X has {len(gram.rows)}. "
            f"{way_out} a sample of the rows."
        )
