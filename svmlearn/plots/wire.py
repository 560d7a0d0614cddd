"""A scene as JSON, for the painter in the browser. Places become shares of their panel."""

from base64 import b64encode
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from svmlearn.arrays import Matrix
from svmlearn.plots.axis import Axis, to_shares
from svmlearn.plots.scene import Mark, Panel, Scene

UNITS = 10_000  # across a panel: finer than any screen, and short as text
FAR = 1e4  # in panels; a canvas drops a path whose coordinates are too large
_encoded = WeakKeyDictionary[Mark, dict[str, Any]]()  # Marks of the backdrop are in every frame.


def encode(scene: Scene) -> dict[str, Any]:
    legend = [[name, look] for name, look in scene.legend.items()]
    return {"panels": [*map(_panel, scene.panels)], "legend": legend, "notes": scene.notes()}


def whole(shares: Matrix) -> list[int]:
    """x, y, x, y, …"""
    return (UNITS * shares.clip(-FAR, FAR)).round().astype(int).ravel().tolist()


def _panel(panel: Panel) -> dict[str, Any]:
    for mark in panel.marks:
        if mark not in _encoded:
            _encoded[mark] = _mark(panel, mark)
    shape = np.ptp(panel.x.lim) / np.ptp(panel.y.lim) if panel.aspect == "equal" else None
    marks = sorted(panel.marks, key=lambda mark: mark.look.get("zorder", 2 * (mark.kind == "line")))
    frame = {"width": panel.width, "shape": shape, "title": panel.title}
    return frame | {"x": _axis(panel.x), "y": _axis(panel.y), "marks": [_encoded[m] for m in marks]}


def _axis(axis: Axis) -> dict[str, Any]:
    ticks, labels = axis.labelled_ticks()
    return {"label": axis.label, "at": whole(axis.fraction(np.array(ticks))), "ticks": labels}


def _mark(panel: Panel, mark: Mark) -> dict[str, Any]:
    at, content = to_shares(panel.x, panel.y, mark.points), mark.content
    drawn = np.isfinite(at).all(axis=1)
    # The positions in `at` before which the pen is lifted.
    lifts = sorted({*np.cumsum(drawn)[~drawn].tolist()})
    if mark.kind == "image":
        low, high = mark.look["clim"]
        levels = (255 * np.clip((content - low) / (high - low), 0, 1)).round().astype(np.uint8)
        content = {"shape": levels.shape, "levels": b64encode(levels.tobytes()).decode()}
    rows = None if mark.rows is None else np.asarray(mark.rows)[drawn].tolist()
    parts = {"at": whole(at[drawn]), "lifts": lifts, "rows": rows, "content": content}
    return {"kind": mark.kind, "look": mark.look, **parts}
