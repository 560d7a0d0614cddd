"""The KKT conditions as pictures: each multiplier against its own constraint."""

import numpy as np

from svmlearn.models.solution import ClassifierSolution
from svmlearn.plots import marks, plane
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import FAINT, GREEN, GREY, ORANGE
from svmlearn.reference.certificate import KKT_ORDER, Certificate, in_standard_terms
from svmlearn.reference.problem import TOLERANCE

ALLOWED = {"color": FAINT, "linewidth": 14, "zorder": 0.5, "solid_joinstyle": "miter"}
REACH = (-2.5, 4.0)
CHECKS = (*KKT_ORDER, "duality gap")
SMALLEST_RESIDUAL = 1e-16


def frame_staircase(ax: Chart, cap: str = "C", margin: str = "y f(x)") -> None:
    """The only places where KKT lets a soft-margin sample be."""
    ax.set(xlim=REACH, ylim=(-0.12, 1.12), xlabel=margin, ylabel="multiplier α")
    ax.set(yticks=[0, 1], yticklabels=["0", cap])
    marks.line(ax, [REACH[0], 1, 1, REACH[1]], [1, 1, 0, 0], **ALLOWED)
    marks.vertical(ax, 0, color=GREY, linewidth=1, linestyle=":")
    marks.text(ax, -0.1, 0.5, "misclassified", ha="right", color=GREY)
    marks.text(ax, 1.3, 0.5, "← on the margin\n     boundary", color=GREY)


def draw_staircase(ax: Chart, fit: ClassifierSolution) -> None:
    margins = 1 + fit.at.surplus / fit.rho
    places = np.column_stack([margins, fit.alpha / fit.problem.cap(fit.alpha)])
    plane.draw_kinds(ax, places, fit.problem.y, fit)


def frame_residuals(ax: Chart) -> None:
    """A KKT table whose rows are bars, with the tolerance marked."""
    marks.logarithmic(ax, "x")
    ax.set(xlim=(SMALLEST_RESIDUAL, 10), ylim=(len(CHECKS) - 0.6, -0.75), yticks=[])
    ax.set(xticks=[1e-12, TOLERANCE, 1], xlabel="residual")
    for row, name in enumerate(CHECKS):
        marks.text(ax, 3 * SMALLEST_RESIDUAL, row - 0.3, in_standard_terms(name))
        marks.line(ax, [SMALLEST_RESIDUAL, TOLERANCE], [row + 0.05] * 2, **marks.swatch(FAINT))


def draw_residuals(ax: Chart, proof: Certificate) -> None:
    residuals = {**proof.residuals, "duality gap": abs(proof.gap)}
    for row, kind in enumerate(CHECKS):
        worst = max(value for name, value in residuals.items() if name.startswith(kind))
        end, passes = np.clip(worst, 8 * SMALLEST_RESIDUAL, 3), worst <= proof.tol
        colour = GREEN if passes else ORANGE
        marks.line(ax, [SMALLEST_RESIDUAL, end], [row + 0.05] * 2, **marks.swatch(colour))
        if not passes:
            marks.dots(ax, end, row + 0.05, marker="X", ms=13, mfc=ORANGE, mec="white")
