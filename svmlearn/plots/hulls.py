"""Convex hulls of the classes, and their closest points."""

from svmlearn.arrays import Matrix, Vector
from svmlearn.plots import marks
from svmlearn.plots.marks import Look
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import COLOUR, GREEN
from svmlearn.theory import reduced_hull

BRIDGE: Look = {"color": GREEN, "linewidth": 3, "marker": "D", "markersize": 5, "zorder": 4}


def draw_hulls(ax: Chart, X: Matrix, y: Vector, cap: float = 1, *, filled: bool = True) -> None:
    """Each class's hull, reduced so that no sample weighs more than `cap`."""
    for side, colour in COLOUR.items():
        corners = reduced_hull(X[y == side], cap)
        face = (colour, 0.2 if filled else 0)
        marks.area(ax, corners, facecolor=face, edgecolor=(colour, 0.7), linewidth=1)


def draw_bridge(ax: Chart, plus: Vector, minus: Vector) -> None:
    marks.line(ax, *zip(plus, minus, strict=True), **BRIDGE)
