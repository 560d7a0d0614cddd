"""A picture of a comparison, for data with any number of features."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from svmlearn.models.comparison import Comparison
from svmlearn.models.solution import ClassifierSolution, RegressionSolution
from svmlearn.plots import marks, plane, tube
from svmlearn.plots.figures import StyledAxes, blank_figure, text_look
from svmlearn.plots.style import BLUE, FAINT, HEIGHT, INK, ORANGE, WIDTH, style

# Nested marks, so that three answers in one place can all be seen.
LOOKS: dict[str, marks.Look] = {
    "primal": {"marker": "o", "ms": 9, "mfc": "none", "mec": BLUE, "ls": "none"},
    "dual": {"marker": "x", "ms": 5, "color": ORANGE, "ls": "none"},
    "smo": {"marker": ".", "ms": 3, "color": INK, "ls": "none"},
}
MOST_ROWS = 10


def save_agreement(titled: Mapping[str, Comparison], path: Path) -> None:
    """A row for each comparison: the fit, and every method's multipliers against KKT's demands."""
    shown = list(titled.items())[:MOST_ROWS]
    with style():
        figure = blank_figure((WIDTH, HEIGHT * len(shown) + 0.3), compress=False)
        parts = figure.subfigures(len(shown), squeeze=False).flat
        for part, (title, comparison) in zip(parts, shown, strict=True):
            left, right = part.subplots(1, 2, subplot_kw={"axes_class": StyledAxes})
            part.suptitle(title, parse_math=False, **text_look({"size": "large"}))
            _draw_fit(left, comparison)
            _draw_multipliers(right, comparison)
            for ax in (left, right):
                ax.locator_params(nbins=5)
        marks.legend(left, LOOKS | {"where KKT allows a sample": marks.swatch(FAINT)})
        figure.savefig(path)


def _draw_fit(ax: Axes, comparison: Comparison) -> None:
    fit = comparison.reference
    if isinstance(fit, ClassifierSolution) and fit.X.shape[1] == 2:
        plane.frame(ax, fit.X)
        plane.draw_classifier(ax, fit)
    elif isinstance(fit, RegressionSolution) and fit.X.shape[1] == 1:
        tube.frame(ax, fit.X, fit.problem.y)
        tube.draw_regression(ax, fit)
    else:
        f = fit.decision_function(fit.X)
        for method, other in comparison.solutions.items():
            ax.plot(f, other.decision_function(fit.X), **LOOKS[method])
        ax.set(xlabel=f"f(x) by {fit.method}", ylabel="f(x) by each method")


def _draw_multipliers(ax: Axes, comparison: Comparison) -> None:
    at = comparison.reference.at
    cap = comparison.reference.problem.cap(at.alpha).max()
    top = min(cap, 1.1 * at.alpha.max())
    corners = [min(at.surplus.min(), 0), 0, 0, at.surplus.max()], [top, top, 0, 0]
    allowed = np.array(corners)[:, int(top < cap) :]
    ax.plot(*allowed, color=FAINT, linewidth=14, solid_joinstyle="miter")
    for method, fit in comparison.solutions.items():
        ax.plot(fit.at.surplus, fit.at.alpha, **LOOKS[method])
    ax.set(xlabel="constraint's surplus (0 if active)", ylabel="its multiplier α")
