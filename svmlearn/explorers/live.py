"""An explorer's widgets, wired to its state."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
import traitlets

from svmlearn import compiling
from svmlearn.explorers.blitter import Blitter
from svmlearn.explorers.controls import Choice, Counter, player
from svmlearn.explorers.points import Points

if TYPE_CHECKING:
    from svmlearn.explorers.base import Explorer

HERE = Path(__file__).parent
HINT = "Drag a point; click to add one; double-click to remove one."


class Canvas(anywidget.AnyWidget):
    """A picture and its read-out. It sends pointer events back as custom messages."""

    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")
    png = traitlets.Bytes().tag(sync=True)
    readout = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    editable = traitlets.Bool().tag(sync=True)


class Live:
    """The picture, then the explorer's own controls, then presets and reset."""

    def __init__(self, explorer: "Explorer") -> None:
        compiling.start()  # Better to load Numba before the first picture than during a drag.
        self.explorer, self._quiet = explorer, False
        self._scene: tuple[Any, ...] = ()
        self.canvas = Canvas(alt=explorer.alt, editable=self._points is not None)
        self.canvas.on_msg(lambda _, message, __: self.pointer(**message))

        self.inputs, own = {}, []
        for name, control in explorer.controls.items():
            self.inputs[name] = control.widget(explorer[name])
            self.inputs[name].observe(partial(self._changed, name), "value")
            own.append(self.inputs[name])
            if isinstance(control, Counter) and control.playable:
                own += player(self.inputs[name])

        self.presets = Choice("preset", list(explorer.presets)).widget(explorer.preset)
        self.presets.observe(self._restart, "value")
        self.reset = widgets.Button(description="Reset", layout={"width": "70px"})
        self.reset.on_click(self._restart)
        self.label = Choice("add", ["● +1", "▲ −1"]).widget("● +1")
        common = [self.presets, self.reset]
        if self._points is not None:
            common += [self.label] * self._points.labelled + [widgets.Label(HINT)]

        rows = [widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in (own, common)]
        self.widget = widgets.VBox([self.canvas, *rows], layout={"max_width": "920px"})
        self.refresh()

    def refresh(self) -> None:
        """Send a new frame."""
        explorer = self.explorer
        scene = (explorer.preset, *(explorer[name] for name in explorer.rearranged_by))
        if scene != self._scene:
            self.blitter, self._scene = Blitter(explorer.panels, explorer.arrange), scene
        with self.canvas.hold_sync():
            self.canvas.png, self.canvas.readout = self.blitter.frame(explorer.draw_or_explain)

    def pointer(self, kind: str, x: float, y: float) -> None:
        """Handle an event at (x, y), given as fractions of the picture from its lower left."""
        try:
            pixel = self.blitter.figure.transFigure.transform((x, y))
            label = 1 if self.label.index == 0 else -1
            if self._points is not None and self._points.edit(
                kind, self.blitter.axes[0], pixel, label
            ):
                self.refresh()
        finally:
            self.canvas.send("done")  # The canvas waits for this before it reports another move.

    @property
    def _points(self) -> Points | None:
        return getattr(self.explorer, "points", None)

    def _changed(self, name: str, change: Any) -> None:
        if not self._quiet:
            self.explorer.values[name] = change["new"]
            self.refresh()

    def _restart(self, _: Any) -> None:
        self.explorer.choose(self.presets.value)
        self._quiet = True  # One frame for the whole preset, not one for each control.
        for name, control in self.inputs.items():
            control.value = self.explorer[name]
        self._quiet = False
        self.refresh()
