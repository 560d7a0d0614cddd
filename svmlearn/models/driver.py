"""The SMO route: warm starts, stopping rules and the progress bar."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from svmlearn.arrays import Vector
from svmlearn.errors import InputError
from svmlearn.kernels import Gram
from svmlearn.models.solution import KernelSolution
from svmlearn.reference import epsilon_svr, nu_svr, smo
from svmlearn.reference.problem import NOISE, TOLERANCE, Problem, Regression
from svmlearn.smo import BoxQP, Run, solve

EXACT_ROWS = 2000  # up to here an exact answer costs little more than a rough one


@dataclass
class Driver:
    """Serves one fit, which may take more than one solve."""

    warm_start: KernelSolution | None = None
    progress: bool = False
    tol: float = 0  # if positive, a large fit may stop at this accuracy
    run: Run = field(default_factory=Run)

    def solve(self, problem: Problem, gram: Gram) -> tuple[Vector, Vector]:
        """The optimal multipliers, and their scores w·Φ(x_i)."""
        assert problem.formulation.box_qp
        self.run.tol = self.tol if len(gram.rows) > EXACT_ROWS else 0
        self.run.unit = partial(_unit_of_gradient, problem)
        qp = problem.formulation.box_qp(problem)
        coef, scores, round_off = self._minimise(problem, gram, qp)
        if isinstance(problem, Regression) and (budget := abs(qp.start).sum()):
            unspent = abs(coef).sum() < (1 - TOLERANCE) * budget
            if unspent or nu_svr.offsets(problem, scores).edge <= NOISE * round_off.max():
                # ν-SVR's tube has closed. With ε = 0, β keeps the digits that padding α costs.
                closed = self._minimise(problem, gram, epsilon_svr.box_qp(problem))
                coef, scores = closed[:2] if abs(closed[0]).sum() <= budget else (coef, scores)
        stretch = problem.formulation.stretch(coef @ scores)
        return stretch * problem.multipliers(coef), stretch * scores

    def _minimise(
        self, problem: Problem, gram: Gram, qp: smo.BoxQP
    ) -> tuple[Vector, Vector, Vector]:
        with self._reporting(problem) as self.run.report:
            beta, sums = solve(self._start(problem, qp), gram, problem.rows, self.run)
        coef = problem.dual_coef(abs(beta))
        # The solver's running sums are good enough for a rough fit, and save a pass over K.
        return coef, *(sums if sums and self.run.tol else gram.times_with_round_off(coef))

    def _start(self, problem: Problem, qp: smo.BoxQP) -> smo.BoxQP:
        earlier = self.warm_start
        if earlier is None:
            return qp
        if not isinstance(earlier, KernelSolution) or len(earlier.answer.alpha) != len(qp.t):
            raise InputError(
                "warm_start must be an earlier fit of the same kind of model to the same rows."
            )
        # Each multiplier keeps its place in its box, so what was at a bound is at a bound again.
        alpha, cap = earlier.at.alpha, earlier.problem.cap(earlier.at.alpha)
        cap = np.where(np.isinf(cap), alpha.sum() / 2, cap)
        share = np.divide(alpha, cap, out=np.zeros(len(cap)), where=cap > 0)
        guess = share * (qp.low + qp.high)
        return BoxQP(**vars(qp)).starting_near(guess, eagerness=-problem.sign * earlier.at.surplus)

    @contextmanager
    def _reporting(self, problem: Problem) -> Iterator[Callable[[float], None]]:
        if not self.progress:
            yield Run.report
            return
        from tqdm import tqdm  # Imported here because most fits show no bar.

        goal = math.log(min(self.run.tol or TOLERANCE, 0.1))
        layout = "{l_bar}{bar}| {elapsed}{postfix}"
        with tqdm(desc=problem.name, total=100, bar_format=layout) as bar:

            def report(gap: float) -> None:
                """The bar fills with the digits that the gap has lost."""
                bar.n = max(bar.n, min(int(100 * math.log(np.clip(gap, 1e-300, 1)) / goal), 99))
                bar.set_postfix_str(f"gap {gap:.0e}")

            yield report
            bar.n = bar.n if self.run.exhausted else 100


def _unit_of_gradient(problem: Problem, levels: Vector) -> float:
    """What a tolerance on SMO's violation is relative to: never more than LIBSVM's 1."""
    if problem.balance:  # The one level is ρ, and LIBSVM's f is ours divided by the cap.
        return min(abs(levels[0]), problem.formulation.cap(problem))
    if len(levels) == 2 and not isinstance(problem, Regression):  # They are the margin's edges.
        return min(abs(levels[0] - levels[1]) / 2, problem.formulation.cap(problem))
    return min(problem.unit(1.0), 1.0)
