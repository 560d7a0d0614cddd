"""Sheet 1: a hard-margin fit, and nine samples that might be added to it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from scipy.spatial import ConvexHull

import svmlearn as svm
from svmlearn.arrays import Matrix, Vector
from svmlearn.plots import style

TURN = np.array([[0.96, 0.28], [-0.28, 0.96]])  # The points are laid out with an upright boundary.
POSITIVE = [[1, 1], [1, -1.2], [2.6, 2], [4.2, 0.8], [3.6, -1.6], [3.1, -0.5]]
NEGATIVE = [[-1, 0], [-2.4, 1.9], [-4.2, 1.4], [-4, -1.2], [-2.3, -1.5], [-3.5, 0.8]]
X, Y = np.array(POSITIVE + NEGATIVE) @ TURN, np.repeat([1.0, -1.0], 6)

CANDIDATES = (
    np.array(
        [
            [-0.45, 2.9],
            [-2.7, -0.2],
            [2.6, -2.8],
            [-1.8, 3.2],
            [-0.45, -1.7],
            [5.2, -0.4],
            [0.45, 0],
            [-1.7, -3],
            [2.2, 0.5],
        ]
    )
    @ TURN
)
CANDIDATE_LABELS = np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1])


def draw_margin(ax: Axes, w: Vector, b: float) -> None:
    """The decision boundary and the two margin boundaries, across the whole panel."""
    lines = [
        (0, style.INK, "-", "decision boundary, f = 0"),
        (1, style.COLOUR[1], "--", "margin boundary, f = +1"),
        (-1, style.COLOUR[-1], "-.", "margin boundary, f = −1"),
    ]
    for level, colour, dashes, label in lines:
        foot = (level - b) * w / (w @ w)
        ends = tuple(foot), (foot[0] - w[1], foot[1] + w[0])
        ax.axline(*ends, color=colour, linestyle=dashes, linewidth=1.5, label=label)


def draw_samples(ax: Axes, points: Matrix, y: Vector, kind: str, *, hollow: bool = False) -> None:
    """Circles for the positive class and triangles for the negative one."""
    for side, name in ((1, "+1"), (-1, "−1")):
        ax.plot(
            *points[y == side].T,
            style.MARKER[side],
            color=style.COLOUR[side],
            markerfacecolor="white" if hollow else style.COLOUR[side],
            markeredgewidth=2 if hollow else 0,
            markersize=9,
            label=f"{kind}, y = {name}",
        )


def number(ax: Axes, points: Matrix) -> None:
    """Write 1, 2, 3 and so on beside the points."""
    look: dict[str, Any] = {
        "weight": "bold",
        "path_effects": [withStroke(linewidth=4, foreground="white")],
    }
    for count, point in enumerate(points, 1):
        ax.annotate(str(count), tuple(point), (7, 4), textcoords="offset points", **look)


def finish(ax: Axes, across: tuple[float, float], up: tuple[float, float]) -> None:
    """Equal axes with these limits, and the legend to their right."""
    ax.set(xlim=across, ylim=up, aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.legend(loc="center left", bbox_to_anchor=(1.01, 0.5))


def pictures() -> dict[str, Figure]:
    fit = svm.hard_margin(X, Y)
    with style.style():
        figure, (ax,) = style.new_figure([1], (9, 4.8))
        for side in (1, -1):
            own = X[side == Y]
            ax.fill(*own[ConvexHull(own).vertices].T, color=style.TINT[side])
        draw_margin(ax, fit.w, fit.b)
        draw_samples(ax, X, Y, "training sample")
        draw_samples(ax, CANDIDATES, CANDIDATE_LABELS, "candidate", hollow=True)
        number(ax, CANDIDATES)
        finish(ax, (-5, 6), (-4, 3.6))
    return {"01_one_more_sample": figure}
