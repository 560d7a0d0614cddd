"""Numbered samples beside a margin, drawn so that their looks give no multiplier away."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from svmlearn.arrays import Matrix, Vector
from svmlearn.plots import style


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
