"""What a reader can do to an explorer, and the frames that answer. No widget is involved."""

from dataclasses import dataclass
from math import isclose
from typing import Any

import numpy as np

from svmlearn.arrays import Matrix, Vector
from svmlearn.explorers.points import Points
from svmlearn.explorers.view import View
from svmlearn.lazy import Lazy
from svmlearn.plots import wire
from svmlearn.plots.axis import from_shares, to_shares
from svmlearn.plots.style import style

blitter = Lazy("svmlearn.explorers.blitter")

CHANGED = " (changed)"


class SceneFrames:
    """Each frame is the arranged scene with `draw`'s marks added."""

    figure = None

    def __init__(self, view: View) -> None:
        with style():
            self.view, self.backdrop = view, view.arranged_scene()

    def encoded(self) -> tuple[dict[str, Any], str]:
        with style():
            scene = self.backdrop.copy()
            readout = self.view.draw_or_explain(scene.panels)
        return wire.encode(scene), readout

    def shares(self, places: Matrix) -> Matrix:
        first = self.backdrop.panels[0]
        return to_shares(first.x, first.y, places)

    def place(self, share: Vector) -> Vector:
        first = self.backdrop.panels[0]
        return from_shares(first.x, first.y, share[None])[0]


@dataclass
class Earlier:
    """What Undo goes back to. An edit of the points leaves the controls out."""

    places: Matrix
    labels: Vector
    preset: str
    values: dict[str, Any] | None


class Interaction:
    def __init__(self, view: View) -> None:
        self.view, self.history = view, list[Earlier]()
        self._arranged_for: tuple[Any, ...] = ()
        self._remark = ""

    @property
    def points(self) -> Points | None:
        points = getattr(self.view, "points", None)
        return points if isinstance(points, Points) else None

    @property
    def adds_classes(self) -> bool:
        """Whether the reader can add points, and chooses a class for them."""
        return self.points is not None and self.points.labelled

    @property
    def frames(self) -> Any:
        view = self.view
        state = (view.preset, *(view[name] for name in view.rearranged_by))
        if state != self._arranged_for:
            self._frames = SceneFrames(view) if view.draws_scenes else blitter.PictureFrames(view)
            self._arranged_for = state
        return self._frames

    @property
    def changed(self) -> bool:
        """Whether Reset would alter anything."""
        view = self.view
        now, start = map(self.within_ends, (view.values, view.preset_values(view.preset)))
        moved = not all(_same(now[name], start[name]) for name in view.controls)
        return moved or (self.points is not None and self.points.edited)

    def preset_menu(self) -> tuple[list[str], str]:
        """The menu's entries, and the one that is shown. A changed preset gets its own."""
        view = self.view
        names, shown = [*view.presets], view.preset + CHANGED * self.changed
        if shown not in names:
            names.insert(names.index(view.preset) + 1, shown)
        return names, shown

    def class_menu(self) -> list[str]:
        """The classes that a new point can have, the positive one first."""
        own = getattr(self.view, "own_data", None)
        negative, positive = own.names if own and len(own.names) == 2 else ("−1", "+1")
        return [f"● {positive}", f"▲ {negative}"]

    def frame(self) -> tuple[dict[str, Any], str]:
        """What the painter needs, and the read-out."""
        frame, readout = self.frames.encoded()
        if self.points is not None:
            frame["handles"] = wire.whole(self.frames.shares(self.points.places).clip(0, 1))
            frame["undoable"] = bool(self.history)
        readout, self._remark = self._remark + readout, ""
        return frame, readout

    def within_ends(self, values: dict[str, Any]) -> dict[str, Any]:
        """What the sliders show. A value past an early end is kept, for when the end moves back."""
        return values | {n: min(values[n], end) for n, end in self.view.slider_ends().items()}

    def choose(self, preset: str) -> None:
        """Another preset keeps the controls that no preset sets. The same one resets them all."""
        view = self.view
        owned = set[str]().union(*view.presets.values())
        kept = {name: view[name] for name in view.controls.keys() - owned if preset != view.preset}
        self._remember(dict(view.values))
        view.choose(preset)
        view.values |= kept

    def edit(
        self, kind: str, row: int = 0, at: Any = (0.5, 0.5), label: int = 1, fresh: bool = True
    ) -> None:
        """Apply "add", "move", "remove", "clear" or "undo".

        `at` gives shares of the first panel. The moves of one drag are undone together, so only
        the first is `fresh`.
        """
        points = self.points
        if points is None or (kind in ("move", "remove") and not 0 <= row < len(points.places)):
            return
        if kind == "undo":
            return self._undo()
        if kind == "add" and len(points.places) >= points.most:
            self._remark = f"There is room for only {points.most:,} points. "
            return
        if fresh and (kind != "clear" or len(points.places)):
            self._remember(None)
        place = self.frames.place(np.clip(at, 0, 1))
        if kind == "add":
            points.add(place, label)
        elif kind == "move":
            points.places[row] = place
        else:
            points.remove(row if kind == "remove" else slice(None))

    def _remember(self, values: dict[str, Any] | None) -> None:
        if (points := self.points) is not None:
            earlier = Earlier(points.places.copy(), points.labels.copy(), self.view.preset, values)
            self.history.append(earlier)

    def _undo(self) -> None:
        if not self.history:
            return
        earlier = self.history.pop()
        if earlier.values is not None:
            self.view.choose(earlier.preset)
            self.view.values = earlier.values
        assert self.points is not None
        self.points.places, self.points.labels = earlier.places, earlier.labels


def _same(value: Any, other: Any) -> bool:
    """A slider that is moved away and back can differ in its last digits."""
    if isinstance(value, float):
        return isclose(value, other, rel_tol=1e-9)
    return value is other or bool(value == other)
