"""The KKT certificate: plain NumPy that judges any answer, whoever found it.

The problems are convex, so an answer is optimal exactly when it is feasible for the primal and the
dual, stationary and complementary; the two objectives then meet. w and ξ are not taken on trust
but rebuilt from the multipliers and offsets, so stationarity in w holds by construction.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from svmlearn.arrays import Labels, read_only
from svmlearn.kernels.eigenvalues import describe_indefinite
from svmlearn.models.problem import TOLERANCE, Candidate, Problem
from svmlearn.models.status import BOUNDED, FREE, ZERO, alpha_unit, row_status
from svmlearn.tables import Table, Tabular

VANISHING = 1e-10  # objectives below this, in the problem's own units, count as zero
ROUND_OFF_MARGIN = 30  # the estimate of round-off is good to about an order of magnitude
KKT_ORDER = ("stationarity", "primal feasibility", "dual feasibility", "complementarity")


@dataclass(frozen=True, repr=False, eq=False)
class Certificate(Tabular):
    """Both objectives, their relative gap, each scaled KKT residual and each row's status."""

    title: str
    primal: float
    dual: float
    gap: float
    residuals: Mapping[str, float]
    status: Labels  # "zero", "free" or "bounded", by where the row's multiplier is in its box
    round_off: float  # the error in f that float64 cannot avoid, scaled like the residuals
    gap_round_off: float  # what that error can add to the gap
    indefinite: str | None
    tol: float

    @property
    def worst(self) -> float:
        """The largest of the gap and the residuals."""
        return max(abs(self.gap), *self.residuals.values())

    @property
    def ok(self) -> bool:
        """Whether the answer is proved optimal to within `tol`."""
        return self.indefinite is None and self.worst <= self.tol and self.round_off <= self.tol

    @property
    def precision_limited(self) -> bool:
        """Whether round-off alone can explain why the proof fails."""
        residuals_fit = max(self.residuals.values()) <= self.tol + ROUND_OFF_MARGIN * self.round_off
        gap_fits = abs(self.gap) <= self.tol + ROUND_OFF_MARGIN * self.gap_round_off
        return not self.ok and self.indefinite is None and residuals_fit and gap_fits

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
            f"by their multipliers: {zero} idle, {free} free, {bounded} at the bound",
            self.verdict,
        ]
        return Table(f"KKT certificate of {self.title}", ("condition", "residual", ""), rows, notes)

    def _checks(self) -> dict[str, float]:
        return {**self.residuals, "duality gap": self.gap}


def certify(problem: Problem, at: Candidate, tol: float = TOLERANCE) -> Certificate:
    """Check every KKT condition of the problem at a candidate."""
    primal, dual = float(problem.primal_value(at)), float(problem.dual_value(at))
    f_unit, size = problem.unit(at.edge), max(abs(primal), abs(dual))
    vanishes = objectives_vanish(problem, at, size)
    residuals = _shared_conditions(problem, at) | problem.own_conditions(at)
    names = sorted(residuals, key=lambda name: KKT_ORDER.index(name.partition(":")[0]))
    # A row far from its edge keeps its status whatever its round-off.
    round_off = at.round_off / np.maximum(f_unit, abs(at.surplus))
    eigenvalue = problem.gram.negative_eigenvalue
    return Certificate(
        title=str(problem),
        primal=primal,
        dual=dual,
        gap=0.0 if vanishes else (primal - dual) / size,
        residuals=MappingProxyType({name: abs(float(residuals[name])) for name in names}),
        status=read_only(row_status(problem, at)),
        round_off=float(round_off[problem.s[problem.rows] > 0].max()),
        gap_round_off=0.0 if vanishes else float(abs(at.alpha) @ at.round_off / size),
        indefinite=describe_indefinite(problem.gram.kernel, eigenvalue) if eigenvalue else None,
        tol=tol,
    )


def objectives_vanish(problem: Problem, at: Candidate, size: float) -> bool:
    """Whether objectives of this size are zero for the problem, so that no ratio of them counts."""
    f_unit = problem.unit(at.edge)
    return bool(size <= VANISHING * f_unit * problem.least_alpha_unit(f_unit))


def _shared_conditions(problem: Problem, at: Candidate) -> dict[str, float]:
    """Residuals in units of α and of f, so that no rescaling of the data changes them."""
    unit, cap = alpha_unit(problem, at), problem.cap(at.alpha)
    alpha, f_unit = at.alpha / unit, problem.unit(at.edge)
    balance, surplus = problem.notation
    room_to_spare = np.maximum(at.surplus, 0) if problem.has_slack else at.surplus
    conditions = {
        "dual feasibility: alpha >= 0": max(-alpha.min(), 0),
        f"complementarity: alpha ({surplus}) = 0": np.max(abs(alpha * room_to_spare) / f_unit),
    }
    if problem.has_offset:
        imbalance = np.max(abs(at.dual_coef.sum(axis=0) - problem.coefficient_sum))
        conditions[f"stationarity: {balance} = 0"] = imbalance / unit.max()
    if problem.has_slack:
        room = np.divide(cap - at.alpha, cap, out=np.zeros_like(cap), where=cap > 0)
        conditions |= {
            "dual feasibility: alpha <= cap": max(((at.alpha - cap) / unit).max(), 0),
            "complementarity: (cap - alpha) xi = 0": np.max(abs(room) * at.slack / f_unit),
        }
    return conditions
