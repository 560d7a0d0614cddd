"""Regressions of one variable: the function, its tube and its loss."""

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.models.solution import RegressionSolution
from svmlearn.plots import marks, notes, plane
from svmlearn.plots.marks import Look
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import GREY, INK

TUBE = "#DDEFE8"
POINTS = 400


def frame(ax: Chart, X: Matrix, y: Vector, pad: float = 0.3) -> None:
    across, up = 0.03 * np.ptp(X) or 1, pad * np.ptp(y) or 1
    ax.set(xlim=(X.min() - across, X.max() + across), ylim=(y.min() - up, y.max() + up))
    ax.set(xlabel="x", ylabel="y")


def tube_legend() -> dict[str, Look]:
    inside = {"marker": "o", "linestyle": "none", "mec": GREY, "mfc": "white"}
    return {
        "tube": marks.swatch(TUBE),
        "α = 0": inside,
        "α⁺ > 0": plane.sample_look(1),
        "α⁻ > 0": plane.sample_look(-1),
        "free": marks.ring(),
    }


def grid(ax: Chart) -> Vector:
    return np.linspace(*ax.get_xlim(), POINTS)


def draw_regression(ax: Chart, fit: RegressionSolution) -> None:
    """f in its tube, and the samples by kind."""
    x = grid(ax)
    f = fit.predict(x[:, None])
    marks.band(ax, x, f - fit.epsilon, f + fit.epsilon, color=TUBE)
    for side in (-1, 1):
        marks.line(ax, x, f + side * fit.epsilon, **plane.EDGE)
    marks.line(ax, x, f, color=INK)
    draw_kinds(ax, np.column_stack([fit.X, fit.problem.y]), fit)


def draw_kinds(ax: Chart, places: Matrix, fit: RegressionSolution) -> None:
    """Samples with α⁺ > 0 are blue circles, and those with α⁻ > 0 orange triangles."""
    with marks.making_room(len(fit.free)):
        idle, used = np.delete(np.arange(len(places)), fit.support), fit.support
        marks.dots(ax, *places[idle].T, rows=idle, **marks.ring(GREY, size=0.75), zorder=1)
        plane.draw_samples(ax, places[used], np.sign(fit.dual_coef[used]), rows=used)
        marks.dots(ax, *places[fit.free].T, rows=fit.free, **marks.ring(size=1.8))
    notes.attach_fit(ax, fit)


def frame_loss(ax: Chart, reach: float) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-0.08 * reach, reach))
    ax.set(xlabel="residual y − f(x)", ylabel="loss")


def draw_loss(ax: Chart, fit: RegressionSolution) -> None:
    """max(0, |y − f| − ε), with each sample at its place on it."""
    reach, epsilon = ax.get_xlim()[1], fit.epsilon
    marks.band(ax, [-epsilon, epsilon], *ax.get_ylim(), color=TUBE)
    marks.line(ax, [-epsilon - reach, -epsilon, epsilon, epsilon + reach], [reach, 0, 0, reach])
    draw_kinds(ax, np.column_stack([fit.problem.y - fit.predict(fit.X), fit.slack]), fit)
