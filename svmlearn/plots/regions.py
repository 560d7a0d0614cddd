"""Any number of classes in the plane: their samples, and the region that each one wins."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.plots import marks, plane
from svmlearn.plots.marks import THIN, Look
from svmlearn.plots.scene import Chart
from svmlearn.plots.style import CLASSES, INK

TIE = {"tied vote": {"marker": "s", "mfc": "white", "markersize": 11, "linestyle": "none"}}


def look(index: int) -> Look:
    colour, _, marker = CLASSES[index]
    return {"marker": marker, "color": colour, "linestyle": "none", "markersize": 5}


def legend(names: Sequence[str]) -> dict[str, Look]:
    return {name: look(index) for index, name in enumerate(names)}


def draw_classes(ax: Chart, X: Matrix, y: Any) -> None:
    """y holds the index of each sample's class."""
    for index in np.unique(y):
        rows = np.flatnonzero(y == index)
        marks.dots(ax, *X[rows].T, rows=rows, **look(int(index)))


def leads_of(values: Matrix) -> Matrix:
    """How far each class's row of values is above the largest of the other rows."""
    return np.array(
        [own - np.delete(values, m, axis=0).max(axis=0) for m, own in enumerate(values)]
    )


def draw_winners(ax: Chart, leads: Matrix, size: int = plane.GRID) -> None:
    """Tint each class where its row of leads, given at `plane.grid_points`, is positive."""
    for lead, (_, tint, _) in zip(leads, CLASSES, strict=False):
        plane.draw_region(ax, lead.reshape(size, size), fc=tint, ec=INK, lw=THIN)
