"""Nothing vanishes off a chart: an arrowhead at the edge points to it."""

from dataclasses import replace

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.plots.axis import Axis, from_shares, to_shares
from svmlearn.plots.scene import Mark
from svmlearn.plots.style import INK

INSET = 0.05  # of the panel: room for the arrowhead between a marker and the edge
HAIR = 1e-9
# Matplotlib's markers for arrowheads, by the coordinate and the end of its axis that they point to.
ARROWHEADS = {(0, 0): 4, (0, 1): 5, (1, 1): 6, (1, 0): 7}


def kept_in_sight(x: Axis, y: Axis, mark: Mark) -> list[Mark]:
    """Markers beyond the edge wait just inside it. A line is pointed to once all of it has gone."""
    at = to_shares(x, y, mark.points)
    beyond = np.where(abs(at - 0.5) > 0.5 + HAIR, np.sign(at - 0.5), 0)
    if not beyond.any():
        return [mark]
    if mark.look.get("linestyle") in ("none", ""):
        inside = np.where(beyond, at.clip(INSET, 1 - INSET), at)
        arrowheads = _arrowheads(x, y, at[beyond.any(axis=1)], INK)
        return [replace(mark, points=from_shares(x, y, inside)), *arrowheads]
    drawn = ~np.isnan(at).any(axis=1)
    if (abs(beyond[drawn].mean(axis=0)) < 1).all():
        return [mark]
    nearest = at[drawn][[np.linalg.norm(at[drawn] - 0.5, axis=1).argmin()]]
    return _arrowheads(x, y, nearest, mark.look["color"])


def _arrowheads(x: Axis, y: Axis, at: Matrix, colour: str) -> list[Mark]:
    look = {"linestyle": "none", "markersize": 7, "mfc": "none", "mec": colour, "mew": 1.6}
    look |= {"zorder": 6}
    farther, found = abs(at - 0.5).argmax(axis=1), []
    for (coordinate, end), marker in ARROWHEADS.items():
        tips = at[(farther == coordinate) & ((at[:, coordinate] > 0.5) == end)]
        if len(tips):
            tips = np.where(abs(tips - 0.5) > 0.5, tips.clip(INSET, 1 - INSET), tips)
            tips[:, coordinate] = abs(end - INSET / 10)
            found.append(Mark("line", from_shares(x, y, tips), look | {"marker": marker}))
    return found
