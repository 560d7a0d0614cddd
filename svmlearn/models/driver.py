"""The SMO route: warm starts, stopping rules and the progress bar, kept out of the model files."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from svmlearn.arrays import Vector
from svmlearn.errors import InputError
from svmlearn.models.problem import TOLERANCE, Problem
from svmlearn.models.solution import KernelSolution
from svmlearn.smo import BoxQP, Run, solve

EXACT_ROWS = 2000  # up to here an exact answer costs little more than a rough one


@dataclass
class Driver:
    """Serves one fit, which may take more than one solve."""

    warm_start: KernelSolution | None = None
    progress: bool = False
    tol: float = 0  # if positive, a large fit may stop at this accuracy
    run: Run = field(default_factory=Run)
    _running_sums: tuple[Vector, Vector, Vector] | None = None

    def multipliers(self, problem: Problem) -> Vector:
        """Solve the problem's `box_qp`."""
        self.run.tol, self.run.unit = self.early_stop(problem), problem.unit_of_pull
        with self._reporting(problem) as self.run.report:
            beta, running_sums = solve(self._start(problem), problem.gram, problem.rows, self.run)
        if self.run.tol and running_sums:
            self._running_sums = problem.dual_coef(abs(beta)), *running_sums
        return problem.multipliers(problem.dual_coef(abs(beta)))

    def early_stop(self, problem: Problem) -> float:
        """The accuracy at which this problem may stop, or 0 if it is solved exactly."""
        return self.tol if len(problem.gram.rows) > EXACT_ROWS else 0

    def scores(self, problem: Problem, alpha: Vector) -> tuple[Vector, Vector]:
        """`problem.scores`, except that a rough fit reuses the solver's, to save a pass over K."""
        if self._running_sums and np.array_equal(self._running_sums[0], problem.dual_coef(alpha)):
            return self._running_sums[1:]
        return problem.scores(alpha)

    def _start(self, problem: Problem) -> BoxQP:
        qp, earlier = problem.box_qp(), self.warm_start
        if earlier is None:
            return qp
        if not isinstance(earlier, KernelSolution) or len(earlier.at.alpha) != len(qp.t):
            raise InputError(
                "warm_start must be an earlier fit of the same kind of model to the same rows."
            )
        # Each multiplier keeps its place in its box, so what was at a bound is at a bound again.
        alpha, cap = earlier.at.alpha, earlier.problem.cap(earlier.at.alpha)
        cap = np.where(np.isinf(cap), alpha.sum() / 2, cap)
        share = np.divide(alpha, cap, out=np.zeros(len(cap)), where=cap > 0)
        guess = share * (qp.low + qp.high)
        return qp.starting_near(guess, eagerness=-problem.sign * earlier.at.surplus)

    @contextmanager
    def _reporting(self, problem: Problem) -> Iterator[Callable[[float], None]]:
        if not self.progress:
            yield Run.report
            return
        from tqdm import tqdm  # Imported here because most fits show no bar.

        goal, layout = (
            math.log(min(self.run.tol or TOLERANCE, 0.1)),
            "{l_bar}{bar}| {elapsed}{postfix}",
        )
        with tqdm(desc=problem.name, total=100, bar_format=layout) as bar:

            def report(gap: float) -> None:
                """The bar fills with the digits that the gap has lost."""
                bar.n = max(bar.n, min(int(100 * math.log(np.clip(gap, 1e-300, 1)) / goal), 99))
                bar.set_postfix_str(f"gap {gap:.0e}")

            yield report
            bar.n = bar.n if self.run.exhausted else 100
