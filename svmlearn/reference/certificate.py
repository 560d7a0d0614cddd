"""The KKT certificate: it tests any answer, and takes nothing from the solver on trust.

The problems are convex, so an answer is optimal exactly when it is feasible for the primal and the
dual, stationary and complementary; the two objectives then meet. w and ξ are rebuilt here from the
data, the multipliers and the offsets, so stationarity in w holds by construction.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from svmlearn.arrays import EPS, Indices, Labels, Matrix, Samples, Vector, read_only
from svmlearn.reference.problem import NOISE, TOLERANCE, Answer, Candidate, Problem
from svmlearn.tables import Table, Tabular
from svmlearn.threads import in_chunks

KKT_ORDER = ("stationarity", "primal feasibility", "dual feasibility", "complementarity")
# Programs look `residuals` up by its keys, so the standard terms are put in only for display.
STANDARD_TERMS = {
    "complementarity": "complementary slackness",
    "cap": "upper bound",
    "mu": "beta",
    "lead": "f_y - f_m",
    "overlap": "column . residual",
}
ZERO, FREE, BOUNDED = "zero", "free", "bounded"
EXPLAINED = 30  # a failure within this many times the estimated round-off is put down to it
TIE_BREAK = 100  # where a multiplier and its surplus both vanish, this favours the bound
NEVER_NEGLIGIBLE = 1e-3  # so that a wrong answer's large multipliers are reported as they are
CHECKED_ROWS = 1000  # eigenvalues cost rows³, so a larger set is checked on a sample
STORAGE_ERROR = 1e-6  # of an eigenvalue, relative; lets through a valid K that was kept in float32


def evaluate(problem: Problem, answer: Answer) -> Candidate:
    """Work out what the multipliers and offsets imply."""
    alpha, b, edge, coef = answer.alpha, answer.b, answer.edge, problem.dual_coef(answer.alpha)
    scores, size, reach = kernel_sums(problem, coef)
    surplus = problem.surplus(scores + b, edge)
    size = size.reshape(len(size), -1).max(axis=1)  # A multi-class model has several f.
    round_off = (EPS * size + np.spacing(np.max(abs(b)) + abs(edge)))[problem.rows]
    # A shortfall that is only round-off is no slack: a huge C would magnify it into a gap.
    forgiven = -surplus <= np.minimum(NOISE * round_off, TOLERANCE * problem.unit(edge))
    slack, norm2 = np.where(forgiven, 0, -surplus), float(np.vdot(coef, scores))
    reach = reach[problem.rows]
    return Candidate(alpha, surplus, slack, round_off, reach, coef, scores, norm2, b, edge)


def kernel_sums(problem: Problem, coef: Vector) -> tuple[Vector, Vector, Vector]:
    """At each row i: Σ K_ij coef_j, the sum of those terms' sizes, and the largest |K_ij|."""
    if problem.origin is not None:  # The linear kernel has a shortcut, through w.
        Phi = centred(problem)
        length = np.sqrt((Phi * Phi).sum(axis=1))
        reach = length * length[problem.s > 0].max()
        return Phi @ (Phi.T @ coef), abs(Phi) @ (abs(Phi).T @ abs(coef)), reach
    n, support = len(coef), np.unique(np.nonzero(coef)[0])
    scores, size, reach = np.zeros(coef.shape), np.zeros(coef.shape), np.zeros(n)

    def add(rows: Indices, columns: Indices) -> None:
        K = problem.kernel.formula(problem.X, rows, columns)
        scores[rows] += K @ coef[columns]
        K = abs(K) if K.min() < 0 else K
        size[rows] += K @ abs(coef[columns])
        reach[rows] = np.maximum(reach[rows], K.max(axis=1))

    in_chunks(add, np.arange(n), support, threads=problem.kernel.thread_safe)
    return scores, size, reach


def certify(
    problem: Problem, answer: Answer, tol: float = TOLERANCE, at: Candidate | None = None
) -> "Certificate":
    """Check every KKT condition. `at` is `evaluate(problem, answer)`, if the caller has kept it."""
    at, formulation = at or evaluate(problem, answer), problem.formulation
    primal, dual = formulation.primal_value(problem, at), formulation.dual_value(problem, at)
    size = max(abs(primal), abs(dual)) or 1.0  # Objectives that are both exactly 0 have no gap.
    residuals = _shared_conditions(problem, at) | formulation.conditions(problem, at)
    names = [name for kind in KKT_ORDER for name in residuals if name.startswith(kind)]

    # A row far from its edge keeps its status whatever its error, and one of weight 0 has none.
    counted = problem.s[problem.rows] > 0
    f_size = np.maximum(problem.unit(at.edge), abs(at.surplus))[counted]
    untrue = [0 if answer.objective is None else (answer.objective - dual) / size]
    if answer.w is not None:
        claimed = problem.surplus(centred(problem) @ answer.w + at.b, at.edge)
        untrue += list((claimed - at.surplus)[counted] / f_size)
    eigenvalue = negative_eigenvalue(problem.kernel, problem.X, np.flatnonzero(problem.s))
    return Certificate(
        title=str(problem),
        primal=float(primal),
        dual=float(dual),
        gap=float((primal - dual) / size),
        residuals=MappingProxyType({n: abs(float(residuals[n])) for n in [*names, *residuals]}),
        status=read_only(row_status(problem, at)),
        round_off=float(np.max(at.round_off[counted] / f_size)),
        gap_round_off=float(_objective_round_off(problem, at) / size),
        indefinite=describe_indefinite(problem.kernel, eigenvalue) if eigenvalue else None,
        tol=tol,
        misreported=float(np.max(np.abs(untrue))),
    )


def _shared_conditions(problem: Problem, at: Candidate) -> dict[str, float]:
    """Residuals in units of α and of f, so that no rescaling of the data changes them."""
    alpha, cap, unit = at.alpha, problem.cap(at.alpha), _alpha_unit(problem, at)
    f_unit, (balance, constraint) = problem.unit(at.edge), problem.notation
    constraint = problem.formulation.constraint or constraint

    def product(multiplier: Vector, distance: Vector) -> float:
        """Beside a huge multiplier, a small one still counts in full if it moves f by a unit."""
        weight = abs(multiplier) * np.maximum(1 / unit, at.reach / f_unit)
        return np.max(np.minimum(weight, 1) * distance / f_unit)

    conditions = {
        "dual feasibility: alpha >= 0": max(np.max(-alpha / unit), 0),
        f"complementarity: alpha ({constraint}) = 0": product(alpha, np.maximum(at.surplus, 0)),
    }
    if balance:
        imbalance = np.max(abs(at.dual_coef.sum(axis=0) - problem.balance))
        conditions[f"stationarity: {balance} = 0"] = imbalance / unit.max()
    if np.isfinite(cap).any():
        conditions["dual feasibility: alpha <= cap"] = max(np.max((alpha - cap) / unit), 0)
    if np.isfinite(cap).all():
        conditions["complementarity: (cap - alpha) xi = 0"] = product(cap - alpha, at.slack)
    return conditions


def _objective_round_off(problem: Problem, at: Candidate) -> float:
    """An error in f costs α. But a tube of no width has no room for one, and may pay the cap."""
    cap, distance = problem.cap(at.alpha), abs(at.surplus) + np.spacing(abs(problem.y).max())
    closed = (at.edge + abs(at.surplus) <= 2 * NOISE * at.round_off) & np.isfinite(cap)
    return abs(at.alpha) @ at.round_off + at.alpha.any() * cap[closed] @ distance[closed]


def row_status(problem: Problem, at: Candidate) -> Labels:
    """Whether each row's multiplier is zero, free or bounded.

    cvxpy returns no exact zeros. But a multiplier and its constraint's surplus cannot both be
    positive, so each is weighed in its own unit, and the lighter one is taken to be the zero.
    """
    cap, unit = problem.cap(at.alpha), _alpha_unit(problem, at)
    distance = np.maximum(abs(at.surplus) - NOISE * at.round_off, 0) / problem.unit(at.edge)
    negligible = unit * np.minimum(TIE_BREAK * distance, NEVER_NEGLIGIBLE)
    support = (at.alpha > negligible) & (cap > 0)
    rows = getattr(problem, "pairs", problem.rows)  # In ranking, a constraint is about two rows.
    status = np.full(len(problem.y), ZERO, dtype=f"U{len(BOUNDED)}")
    status[rows[support]] = FREE
    status[rows[support & (cap - at.alpha <= negligible)]] = BOUNDED
    return status


def negative_eigenvalue(kernel: Any, X: Samples, rows: Indices) -> float | None:
    """Evidence that the kernel is invalid on these rows. The KKT conditions then prove nothing."""
    if kernel.valid_by_construction:
        return None
    sample = np.random.default_rng(0).permutation(rows)[:CHECKED_ROWS]
    least, most = np.linalg.eigvalsh(kernel.formula(X, sample, sample))[[0, -1]]
    return float(least) if least < -STORAGE_ERROR * most else None


def describe_indefinite(kernel: Any, eigenvalue: float) -> str:
    return (
        f"The kernel {kernel} is indefinite on these data: its Gram matrix has the eigenvalue "
        f"{eigenvalue:.3g}, so the problem is not convex."
    )


def _alpha_unit(problem: Problem, at: Candidate) -> Vector:
    """The size against which each multiplier is judged: the largest one, or its own cap."""
    cap, largest = problem.cap(at.alpha), abs(at.alpha).max() or 1.0
    return np.where(cap > 0, np.minimum(cap, largest), largest)


def in_standard_terms(condition: str) -> str:
    """A key of `Certificate.residuals`, or a part of one, as people read it."""
    return re.sub(r"\w+", lambda word: STANDARD_TERMS.get(word[0], word[0]), condition)


def centred(problem: Problem) -> Matrix:
    """The linear kernel's features."""
    return problem.X - problem.origin[np.zeros(len(problem.y), dtype=int)]


@dataclass(frozen=True, repr=False, eq=False)
class Certificate(Tabular):
    """Both objectives, their relative gap, each scaled KKT residual and each row's status."""

    title: str
    primal: float
    dual: float
    gap: float
    residuals: Mapping[str, float]
    status: Labels
    round_off: float  # the error in f that float64 cannot avoid, scaled like the residuals
    gap_round_off: float  # what that error can add to the gap
    indefinite: str | None
    tol: float
    misreported: float = 0  # how far the solver's own objective and w are from those rebuilt here

    @property
    def worst(self) -> float:
        """The largest of the gap and the residuals."""
        return float(np.max(np.abs([*self._checks().values(), self.misreported])))

    @property
    def ok(self) -> bool:
        """Whether the answer is proved optimal to within `tol`."""
        limits = self.worst, self.round_off, self.gap_round_off
        return self.indefinite is None and all(value <= self.tol for value in limits)

    @property
    def precision_limited(self) -> bool:
        """Whether round-off alone can explain why the proof fails."""
        residuals_fit = max(self.residuals.values()) <= self.tol + EXPLAINED * self.round_off
        rest_fits = self.worst <= self.tol + EXPLAINED * max(self.round_off, self.gap_round_off)
        return not self.ok and self.indefinite is None and residuals_fit and rest_fits

    @property
    def verdict(self) -> str:
        """The conclusion, in words."""
        if self.ok:
            return f"Certified optimal to within {self.tol:g}."
        if self.indefinite:
            return f"Not certified. {self.indefinite} At best this is a stationary point."
        if self.precision_limited:
            return (
                f"Not certified: float64 precision is the limit. Round-off is about "
                f"{self.round_off:.1g} in f and {self.gap_round_off:.1g} in the gap. "
                "Standardise X or choose milder parameters."
            )
        failed = [name for name, value in self._checks().items() if not abs(value) <= self.tol]
        kinds = dict.fromkeys(name.partition(":")[0] for name in failed)
        return f"Not optimal: off by {self.worst:.1g}. Fails: {', '.join(kinds)}."

    def table(self) -> Table:
        rows = [
            (name, f"{value:.1e}", "ok" if abs(value) <= self.tol else "FAILS")
            for name, value in self._checks().items()
        ]
        zero, free, bounded = (np.sum(self.status == kind) for kind in (ZERO, FREE, BOUNDED))
        notes = [
            f"primal {self.primal:.10g}, dual {self.dual:.10g}",
            f"multipliers: {zero} zero, {free} free, {bounded} bounded",
            self.verdict,
        ]
        return Table(f"KKT certificate of {self.title}", ("condition", "residual", ""), rows, notes)

    def _checks(self) -> dict[str, float]:
        claims = {"the solver's own objective and w": self.misreported}
        checks = {in_standard_terms(name): value for name, value in self.residuals.items()}
        checks["duality gap"] = self.gap
        return checks | ({} if self.misreported <= self.tol else claims)
