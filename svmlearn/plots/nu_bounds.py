"""The ν-property as two curves on either side of the diagonal."""

from collections.abc import Callable

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.errors import NoSolutionError
from svmlearn.models.solution import KernelSolution
from svmlearn.plots import marks
from svmlearn.plots.marks import Look
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREEN, GREY, PURPLE
from svmlearn.theory import nu_property

SUPPORT: Look = {"color": PURPLE, "marker": "v", "markevery": 3}
ERRORS: Look = {"color": GREEN, "marker": "s", "markevery": 3, "markersize": 5}


def fractions(fit_at: Callable[[float], KernelSolution], nus: Vector) -> Matrix:
    """Rows (ν, errors, support vectors), for those ν that have a solution."""
    rows = []
    for nu in nus:
        try:
            report = nu_property(fit_at(nu))
        except NoSolutionError:
            continue
        rows.append((nu, report.errors, report.support))
    return np.reshape(rows, (-1, 3))


def frame(ax: Chart, highest: float = 1) -> None:
    ax.set(xlim=(0, highest), ylim=(0, 1.05), xlabel="ν", ylabel="fraction of the samples")
    marks.line(ax, [0, highest], [0, highest], color=GREY, linewidth=1)


def draw_curves(ax: Chart, curves: Matrix) -> None:
    nus, errors, support = curves.T
    marks.line(ax, nus, support, **SUPPORT)
    marks.line(ax, nus, errors, **ERRORS)


def draw_current(ax: Chart, fit: KernelSolution) -> str:
    """Ring this fit's two fractions, and give the inequality in words."""
    report = nu_property(fit)
    marks.dots(ax, [report.nu] * 2, [report.errors, report.support], **marks.ring())
    relation = "≤" if report.nu <= report.support + 1e-12 else ">"
    return (
        f"errors {report.errors:.3f} ≤ ν = {report.nu:.3f} {relation} "
        f"support vectors {report.support:.3f}"
    )
