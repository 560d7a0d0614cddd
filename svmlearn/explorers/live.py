"""An explorer's widgets, wired to its state."""

import json
from functools import partial
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from svmlearn import compiling
from svmlearn.explorers.browser import STILL_STYLE, Canvas
from svmlearn.explorers.controls import Choice, Counter, player
from svmlearn.explorers.interaction import CHANGED, Interaction
from svmlearn.explorers.view import View


class Live:
    """The picture, then the explorer's own controls, then presets and reset."""

    def __init__(self, explorer: View) -> None:
        compiling.start()  # Better to load Numba before the first picture than during a drag.
        self.explorer, self.interaction, self._quiet = explorer, Interaction(explorer), False
        self.canvas = Canvas(alt=explorer.alt, title=type(explorer).__name__)
        self.canvas.on_msg(lambda _, message, __: self.receive(**message))

        self.inputs, self._plays, own = {}, {}, []
        for name, control in explorer.controls.items():
            self.inputs[name] = control.widget(explorer[name])
            self.inputs[name].observe(partial(self._changed, name), "value")
            own.append(self.inputs[name])
            if isinstance(control, Counter) and control.playable:
                own += player(self.inputs[name])
                self._plays[name] = own[-1]

        self.presets = Choice("preset", list(explorer.presets)).widget(explorer.preset)
        # As wide as it can become, so that Reset never moves under the pointer.
        self.presets.layout.width = f"{max(map(len, explorer.presets)) + len(CHANGED) + 10}ch"
        self.presets.observe(self._choose, "value")
        self.reset = widgets.Button(description="Reset", layout={"width": "70px"})
        self.reset.on_click(self._choose)
        classes = Choice("add", self.interaction.class_menu())
        self.label = classes.widget(classes.start)
        common = [self.presets, self.reset, *[self.label] * self.interaction.adds_classes]

        rows = [widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in (own, common)]
        self.widget = widgets.VBox([self.canvas, *rows], layout={"max_width": "920px"})
        self.widget.add_class("svm-live")
        for restarter in (self.presets, self.reset):
            restarter.add_class("svm-restart")
        self.refresh()

    def display(self, still: dict[str, str]) -> None:
        """Two outputs: in a single one, a notebook reopened without its kernel shows neither."""
        display(self.widget._repr_mimebundle_() | {"text/plain": ""}, raw=True)
        display(still | {"text/html": STILL_STYLE + still["text/html"]}, raw=True)

    def refresh(self, answered: str = "") -> None:
        """Send a new frame, and bring the controls into line with it."""
        with self.canvas.hold_sync():
            # The canvas waits for this before it reports another edit, even if drawing fails.
            self.canvas.answered = answered or self.canvas.answered
            frame, self.canvas.readout = self.interaction.frame()
            self.canvas.frame = json.dumps(frame, ensure_ascii=False, separators=(",", ":"))
        self._quiet = True  # One frame for a whole preset, not one for each control.
        try:
            self._update_controls()
        finally:
            self._quiet = False

    def receive(self, kind: str, token: str = "", **edit: Any) -> None:
        """Handle a message from the canvas: an edit of the points, or "ping"."""
        if kind == "ping":
            self.canvas.answered = token
        else:
            self.interaction.edit(kind, label=1 if self.label.index == 0 else -1, **edit)
            self.refresh(token)

    def _update_controls(self) -> None:
        explorer = self.explorer
        for name, end in explorer.slider_ends().items():
            for control in (self.inputs[name], self._plays.get(name, self.inputs[name])):
                control.max = end
        unused = explorer.unused_controls() if explorer.draws_scenes else None
        values = self.interaction.within_ends(explorer.values)
        for name, control in self.inputs.items():
            control.value = values[name]
            if unused is not None:
                control.disabled = name in unused
        names, shown = self.interaction.preset_menu()
        if shown != self.presets.value:
            with self.presets.hold_sync():
                self.presets.options, self.presets.value = names, shown

    def _changed(self, name: str, change: Any) -> None:
        if not self._quiet:
            self.explorer.values[name] = change["new"]
            self.refresh()

    def _choose(self, _: Any) -> None:
        if self._quiet:
            return
        for play in self._plays.values():
            play.playing = False
        chosen = self.presets.value
        self.interaction.choose(chosen if chosen in self.explorer.presets else self.explorer.preset)
        self.refresh()
