"""One explorer on a web page: it takes the page's messages, and answers with what to show."""

from typing import Any

import numpy as np

from svmlearn.explorers.controls import Choice, Control, Counter
from svmlearn.explorers.interaction import Interaction

Json = dict[str, Any]


def position_of(control: Control, value: Any) -> int:
    """A page knows a control's value only by its place among the control's positions."""
    if isinstance(control, Choice):
        return list(control.options).index(value)
    return int(abs(np.array(control.positions()) - value).argmin())


def menu(name: str, label: str, options: Any, chosen: Any) -> Json:
    options = list(options)
    entries = {"options": [*map(str, options)], "index": options.index(chosen)}
    return {"name": name, "label": label, **entries}


class Session:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction

    def receive(self, kind: str, **message: Any) -> None:
        """Handle "set", "preset", "reset", or an edit of the points."""
        view = self.interaction.view
        if kind == "set":
            name = message["name"]
            view.values[name] = view.controls[name].positions()[message["index"]]
        elif kind in ("preset", "reset"):
            chosen = message.get("preset", "")
            self.interaction.choose(chosen if chosen in view.presets else view.preset)
        else:
            self.interaction.edit(kind, **message)

    def state(self) -> Json:
        interaction, view = self.interaction, self.interaction.view
        frame, readout = interaction.frame()
        return {
            "frame": frame,
            "readout": readout,
            "alt": view.alt,
            "title": type(view).__name__,
            "controls": self.controls(),
            "presets": menu("preset", "preset", *interaction.preset_menu()),
            "classes": interaction.class_menu() if interaction.adds_classes else [],
        }

    def controls(self) -> list[Json]:
        view = self.interaction.view
        values, ends = self.interaction.within_ends(view.values), view.slider_ends()
        described, unused = [], view.unused_controls()
        for name, control in view.controls.items():
            if isinstance(control, Choice):
                entry = menu(name, control.label, control.options, values[name])
            else:
                entry = {
                    "name": name,
                    "label": control.label,
                    "index": position_of(control, values[name]),
                    "last": position_of(control, ends.get(name, control.high)),
                    "text": f"{float(f'{values[name]:.4g}'):g}".replace("-", "−"),
                    "playable": isinstance(control, Counter) and control.playable,
                }
            described.append(entry | {"disabled": name in unused})
        return described
